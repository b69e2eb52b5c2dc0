// Sends each action to Python, and shows the screen that comes back. Nothing is graded here.

import { copyRubric } from "../form/copy-rubric.js";
import { element, showEarlier } from "../form/earlier.js";
import { labelOf } from "../form/fields.js";
import { patch } from "../form/patch.js";
import { UnsavedEdits } from "./unsaved.js";

/** @import { Answers, Edit } from "../form/newest.js" */
/** @import { Mount } from "../page/app" */
/**
 * @typedef {object} Reply
 * @property {string} action
 * @property {string} sheet Names the form on the screen.
 * @property {Answers} history Of that form's parts.
 * @property {string} trouble Why the answers could not be saved.
 * @property {boolean} stored False while progress is off.
 * @property {string} [problem] The host got no reply, and has said why.
 * @property {string} [html] None for a draft, which leaves the screen alone.
 * @property {string} [route]
 * @property {string} [file]
 * @property {string} [name]
 */

const PATIENCE_MS = 4000; // before saying that Python is silent
const NOT_SAVED = "Your latest typing is not saved yet. Keep this page open, and it will be saved if the quiz responds again.";

/** @type {(within: Element | null, selector: string) => HTMLInputElement[]} */
const findAll = (within, selector) =>
  /** @type {HTMLInputElement[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @type {(form: HTMLFormElement | null) => string} */
const valuesOf = (form) => JSON.stringify(form && [...new FormData(form)]);

/** @type {(text: string, name?: string) => void} */
function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: name?.endsWith(".html") ? "text/html" : "text/csv" }));
  element("a", { href, download: name }).click();
}

/**
 * The first control of the next part, if there is one.
 * @param {HTMLInputElement} control
 */
function boxAfter(control) {
  const boxes = findAll(control.form, "input, textarea");
  return boxes.slice(boxes.indexOf(control)).find((each) => each.name !== control.name);
}

/**
 * "None of these" and the other checkboxes exclude each other.
 * @param {HTMLInputElement} box
 */
function keepAlone(box) {
  for (const other of findAll(box.closest("fieldset"), "input")) {
    if (other !== box && ("alone" in box.dataset || "alone" in other.dataset)) other.checked = false;
  }
}

/** @type {Mount<Reply>} */
export function mount(el, send, { overhear, openNotebook, history, keep } = {}) {
  const root = element("section", { className: "lfl-quiz tex2jax_ignore mathjax_ignore" });
  const screen = element("div");
  const spoken = element("div", { className: "spoken", role: "status" });
  const silent = element("p", {
    className: "note silent",
    hidden: true,
    textContent:
      "The quiz is not responding. In a notebook, wait for the other cells to finish, or restart " +
      "the kernel. Otherwise, start the quiz again and reload this page.",
  });
  root.ariaLabel = "Quiz";
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter and the arrows
  const notSaved = element("p", { className: "note silent not-saved", role: "alert", hidden: true });
  const [saving, earlier] = [element("span", { className: "quiet kept" }), element("div")];
  root.append(screen, silent, notSaved, spoken);
  el.append(root);

  /** @param {string} selector */
  const find = (selector) => findAll(screen, selector).at(0);
  let waiting = 0; // the timer that runs while a reply is awaited
  let deadline = 0;
  let drawn = "";
  let route = "";
  let sheet = "";
  let drafting = 0; // the timer that runs while a draft's reply is awaited
  /** Rubric clicks that wait their turn. @type {string[]} */
  const scores = [];
  const mounted = new AbortController();
  const unsaved = new UnsavedEdits(keep);

  /** Every message carries what is not yet saved, so a lost one loses nothing. @param {string} action */
  async function tell(action, value = "") {
    const edits = unsaved.all;
    const reply = await send({ action, value, edits });
    if (reply.problem) throw new Error(reply.problem);
    if (!reply.trouble) unsaved.saved(edits);
    if (reply.trouble || !unsaved.all.length) sayNotSaved(edits.length ? reply.trouble : "");
    if (edits.length && !unsaved.all.length) saving.textContent = reply.stored ? "Saved" : "";
    if (!reply.html && reply.sheet === sheet) offerEarlier(reply.history);
    return reply;
  }

  /** @param {string} cause */
  function sayNotSaved(cause) {
    notSaved.hidden = !cause;
    notSaved.textContent = cause;
    if (cause) saving.textContent = "Not saved";
  }

  /** Each draft is written to disk, so fast typing must not queue them up. One that fails is sent again. */
  async function draft() {
    if (drafting || !unsaved.all.length || mounted.signal.aborted) return;
    const timer = (drafting = setTimeout(() => {
      drafting = 0;
      if (notSaved.hidden && unsaved.all.length) sayNotSaved(NOT_SAVED);
      draft();
    }, PATIENCE_MS));
    const reply = await tell("draft").catch(() => sayNotSaved(NOT_SAVED));
    if (reply?.html) receive(reply);
    if (!reply || reply.trouble || timer !== drafting) return;
    clearTimeout(timer);
    drafting = 0;
    draft();
  }

  /** @param {Answers} answers */
  function offerEarlier(answers) {
    const form = screen.querySelector("form");
    if (!form) return;
    const parts = Object.entries(answers).filter(([part]) => form.elements.namedItem(part));
    showEarlier(
      earlier,
      parts.map(([part, edits]) => ({
        label: labelOf(form, part),
        edits: edits.map((edit) => ({ ...edit, untimed: !edit.at })),
        restore: (/** @type {Edit} */ { text }) => act("restore", `${part} ${text}`),
      })),
    );
  }

  /** Keep the browser's history in step, so that Back and Reload lead to the right screen. */
  function remember(action = "", next = route) {
    const entry = { quiz: next };
    if (action === "show" || !route) history?.replaceState(entry, "");
    else if (next !== route) history?.pushState(entry, "");
    route = next;
  }

  function popped() {
    const wanted = history?.state?.quiz;
    if (wanted === undefined) return;
    if (waiting) return void setTimeout(popped, 50);
    route = "";
    act("visit", wanted);
  }

  /** Another tab may have changed the progress or an answer. A form that it has not changed keeps its caret. */
  async function returned() {
    if (document.hidden || waiting || unsaved.all.length) return;
    const form = screen.querySelector("form");
    const [before, values] = [drawn, valuesOf(form)];
    const reply = await send({ action: "show" }).catch(() => null);
    if (!reply?.html || reply.html === drawn || before !== drawn || waiting || valuesOf(form) !== values) return;
    const fresh = element("template", { innerHTML: reply.html }).content.querySelector("form");
    if (!form || valuesOf(fresh) !== values) draw(reply, !form);
  }

  /**
   * One action at a time: a second would belong to a screen that Python has left.
   * @param {string} action
   */
  function act(action, value = "") {
    // A reply may have been lost while the computer slept, so ask again for the present screen.
    if (!silent.hidden) tell("show", route).then(receive, () => {});
    if (waiting) return void (action === "score" && scores.push(value));
    root.ariaBusy = "true";
    waiting = setTimeout(() => (silent.hidden = false), PATIENCE_MS);
    tell(action, value).then(receive, stopWaiting);
  }

  function stopWaiting() {
    clearTimeout(waiting);
    waiting = 0;
    silent.hidden = true;
    root.ariaBusy = "false";
  }

  function tick() {
    const timer = find("[role=timer]");
    if (!timer) return;
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    if (!left && !waiting) act("time-up");
  }

  /** @type {(action: string, value?: string) => void} */
  function moveFocus(action, value) {
    const news = find(`[data-after~="${action}"]`);
    const pressed = ["score", "export"].includes(action) && `[data-action="${action}"]`;
    const same = pressed && findAll(screen, pressed).find((each) => each.value === value);
    const field = find("[data-focus]");
    const chosen = field?.type === "radio" && findAll(field.closest("fieldset"), ":checked")[0];
    const next = action === "submit" && find("[data-next]");
    const target = same || next || (action !== "submit" && news) || chosen || field || find("h2");
    target?.focus({ preventScroll: true });
    if (same) return;
    if (next) next.scrollIntoView({ block: "nearest" });
    else if (news || field?.form) (news ?? field)?.scrollIntoView({ block: "nearest" });
    else if (root.getBoundingClientRect().top < 100) root.scrollIntoView({ block: "start" });
  }

  /** @param {Reply} reply @param {boolean} inPlace Buttons stay where they are, since a click on one may have begun. */
  function draw({ action, html = "", ...reply }, inPlace = action === "score") {
    const open = findAll(screen, "details[open][data-key]").map((each) => each.dataset.key);
    drawn = html;
    root.dataset.drawn = "";
    if (reply.sheet !== sheet) saving.textContent = "";
    sheet = reply.sheet;
    if (!inPlace) screen.replaceChildren(element("div"));
    patch(screen.children[0], html);
    for (const key of open) find(`[data-key="${key}"]`)?.setAttribute("open", "");
    deadline = Date.now() + 1000 * Number(find("[role=timer]")?.dataset.seconds);
    const form = screen.querySelector("form");
    if (!form) return;
    unsaved.refill(sheet, form);
    form.querySelector(".buttons")?.append(saving);
    form.append(earlier);
    offerEarlier(reply.history);
  }

  /** @param {Reply} reply */
  function receive(reply) {
    const { action, route, file, name } = reply;
    const value = find(":focus")?.value;
    draw(reply);
    remember(action, route);
    stopWaiting();
    if (file) download(file, name);
    if (action !== "show") moveFocus(action, value);
    const said = action === "score" ? findAll(find(":focus")?.closest(".lfl-rubric") ?? null, "[data-scored]") : findAll(screen, "[data-say]");
    spoken.textContent = said.map((each) => each.textContent).join(" ");
    tick();
    if (scores.length) act("score", scores.shift());
  }

  /** A form of settings holds no answers, so it sends its values once. @param {HTMLFormElement | null} form */
  function submit(form) {
    if (form?.dataset.sets) act(form.dataset.sets, JSON.stringify(Object.fromEntries(new FormData(form))));
    else act("submit");
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.target));
  });
  root.addEventListener("keydown", (event) => {
    // In JupyterLab, a plain key on a button or an option would also be a notebook command.
    if (!event.ctrlKey && !event.metaKey && event.key !== "Escape") event.stopPropagation();
    if (event.key !== "Enter") return;
    const target = targetOf(event);
    // A held key would check an answer and then leave its card unread.
    if (event.repeat && !target.matches("textarea")) return event.preventDefault();
    // Not every browser submits from a checkbox.
    if (target.matches("form input") || (event.ctrlKey && target.form)) {
      event.preventDefault();
      const next = target.closest("[data-drafts]") && boxAfter(target);
      if (next) next.focus();
      else submit(target.form);
    }
  });
  root.addEventListener("input", (event) => {
    const target = targetOf(event);
    if (target.type === "checkbox" && target.checked) keepAlone(target);
    target.closest(".entry, fieldset")?.querySelector(".mark")?.remove();
    if (!target.form || !target.name || target.form.dataset.sets) return;
    unsaved.add(sheet, target.form, target.name);
    if (notSaved.hidden) saving.textContent = "Saving…";
    draft();
  });
  root.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const control = targetOf(event).closest("[data-action]");
    // The second click of a double click would open the next hint too.
    if (control?.dataset.action === "hint" && event.detail > 1) return;
    if (control?.dataset.action) return act(control.dataset.action, control.value);
    if (targetOf(event).closest("[data-copy]")) return copyRubric(targetOf(event));
    const link = targetOf(event).closest('a[href$=".ipynb"]');
    const name = link?.getAttribute("href");
    if (!link || !name) return;
    event.preventDefault();
    const read = () => act("read", name);
    if (openNotebook && link.hasAttribute("data-here")) openNotebook(name).catch(read);
    else read();
  });

  overhear?.((reply) => reply.html && reply.action !== "show" && draw(reply));
  const clock = setInterval(tick, 250);
  addEventListener("beforeunload", (event) => unsaved.atRisk && event.preventDefault(), { signal: mounted.signal });
  addEventListener("focus", returned, { signal: mounted.signal });
  addEventListener("popstate", popped, { signal: mounted.signal });
  document.addEventListener("visibilitychange", returned, { signal: mounted.signal });
  act("show", history?.state?.quiz);
  return () => {
    clearInterval(clock);
    mounted.abort();
  };
}
