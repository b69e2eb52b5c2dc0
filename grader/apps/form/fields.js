// The values of the controls that fields.html makes, as the text of each part. It needs no Jupyter.

/** @import { Layout } from "./block.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Control */

/** @type {(form: Element, name?: string) => Control[]} */
export function controlsOf(form, name) {
  const all = /** @type {Control[]} */ ([...form.querySelectorAll("input[name], textarea[name]")]);
  return all.filter((control) => name === undefined || control.name === name);
}

/** @type {(control: unknown) => control is HTMLInputElement & {type: "radio" | "checkbox"}} */
export const isOption = (control) => control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type);

/** What a part asks for, in a few words. A written part has its form to itself. @type {(form: Element, name: string) => string} */
export function labelOf(form, name) {
  const [control] = controlsOf(form, name);
  const words = control.closest("fieldset, label.number")?.querySelector("legend, span")?.firstChild;
  return control.ariaLabel ?? words?.textContent?.trim() ?? "";
}

/** @type {(form: Element, header: string) => Layout} */
export function layoutOf(form, header) {
  const names = [...new Set(controlsOf(form).map((control) => control.name))];
  return { header, names, prose: Boolean(form.querySelector("textarea")) };
}

/** A part's text, after the user has changed one of its controls. @type {(form: Element, changed: Control) => string} */
export function textAfter(form, changed) {
  if (!isOption(changed)) return changed.value;
  const options = controlsOf(form, changed.name).filter(isOption);
  for (const other of options) {
    const exclusive = "alone" in changed.dataset || "alone" in other.dataset;
    if (changed.checked && other !== changed && exclusive) other.checked = false;
  }
  return options.flatMap((option) => (option.checked ? option.value : [])).join(", ");
}

/** Show a part's text in its controls. @type {(form: Element, name: string, text: string) => void} */
export function fill(form, name, text) {
  const controls = controlsOf(form, name);
  const options = controls.filter(isOption);
  if (!options.length) {
    // Setting an equal value would move the caret, and drop a space that was just typed.
    if (controls[0].value.trim() !== text.trim()) controls[0].value = text;
    return;
  }
  const named = options[0].type === "radio" ? [text] : text.split(",");
  const chosen = named.map((each) => {
    const listed = options.filter((option) => !("typed" in option.dataset));
    return listed.find((option) => option.value.toLowerCase() === each.trim().toLowerCase());
  });
  if (text && chosen.includes(undefined)) {
    const typed = options.find(({ value }) => value === text) ?? addTyped(options, text);
    for (const option of options) option.checked = option === typed;
  } else for (const option of options) option.checked = chosen.includes(option);
}

/**
 * A choice typed in the student's own words, such as "no", becomes one more option.
 * @type {(options: HTMLInputElement[], text: string) => HTMLInputElement}
 */
function addTyped(options, text) {
  const { type, name } = options[0];
  const input = Object.assign(document.createElement("input"), { type, name, value: text, checked: true });
  Object.assign(input.dataset, { typed: "", alone: "" });
  const label = document.createElement("label");
  label.append(input, `As you typed it: ${text}`);
  options[0].closest(".options")?.append(label);
  return input;
}
