// Python draws every view and checks every grade. This only carries keys and clicks to it.

/** @import { Mount } from "../../apps/page/app" */
/** @typedef {{html: string} | {problem: string}} Reply */

const PATIENCE_MS = 3000; // before saying that Python is silent
const GLANCE_MS = 500; // too short a time in which to have read an answer

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {HTMLInputElement} field */
const isEdited = (field) =>
  field.type === "checkbox"
    ? field.checked !== field.defaultChecked
    : field.value.trim() !== field.defaultValue;

/** @type {Mount<Reply>} */
export function mount(el, send) {
  let busy = false;
  let savedAt = -Infinity;

  /** @param {string} selector */
  const findAll = (selector) =>
    /** @type {HTMLInputElement[]} */ ([...el.querySelectorAll(selector)]);
  /** @param {string} selector */
  const find = (selector) => findAll(selector).at(0);
  const ticked = () => findAll("[name=tick]:checked").map((tick) => Number(tick.value));
  const edited = () => findAll("form.lfl-review-grade :is(input, textarea)").some(isEdited);
  const noteEdits = () => find(".lfl-review")?.toggleAttribute("data-unsaved", edited());
  const focus = () => find("[data-focus]")?.focus({ preventScroll: true });
  const tell = (problem = "") => find(".lfl-review-problem")?.replaceChildren(problem);

  /** @param {string} action */
  async function ask(action, value = "") {
    // A second Enter must not save the next answer, where that opens with a grade filled in.
    if (busy || (action === "save" && !edited() && performance.now() - savedAt < GLANCE_MS)) return;
    const [root, silent] = [find(".lfl-review"), find(".lfl-review-silent")];
    // An edit is saved on the way out, however the answer is left.
    const saves = action === "save" || (edited() && action !== "withdraw");
    const grade = {
      score: find("[name=score]")?.value,
      comment: find("[name=comment]")?.value,
      ticks: ticked(),
    };
    busy = true;
    root?.setAttribute("aria-busy", "true");
    root?.toggleAttribute("data-saving", saves || action === "settle" || action === "withdraw");
    const timer = setTimeout(() => silent?.toggleAttribute("hidden", action === "write"), PATIENCE_MS);
    const reply = await send({ action, value, grade: saves ? grade : null, view: root?.dataset.view });
    clearTimeout(timer);
    busy = false;
    if ("problem" in reply) {
      root?.setAttribute("aria-busy", "false");
      silent?.setAttribute("hidden", "");
      return tell(reply.problem);
    }
    el.innerHTML = reply.html;
    savedAt = action === "save" ? performance.now() : -Infinity;
    focus();
    // The top, where the answer is, even if a picture makes the rest taller than the window.
    if ((find(".lfl-review-work")?.getBoundingClientRect().top ?? 0) < 0) el.scrollIntoView();
  }

  /** @param {string} points */
  function award(points) {
    const score = find("[name=score]");
    if (score) score.value = points;
  }

  function awardTicks() {
    const shares = JSON.parse(find("[data-shares]")?.dataset.shares ?? "[]");
    const undone = !findAll("[name=tick]").some(isEdited);
    const earned = ticked().reduce((sum, line) => sum + shares[line], 0);
    // Halves go up, as in points.py, even where binary fractions fall just short.
    const points = String(Math.round(earned * 100 + 1e-6) / 100);
    award(undone ? (find("[name=score]")?.defaultValue ?? "") : points);
  }

  /** Lower points cannot stand beside a rubric whose every line is met. */
  function untickIfNotFull() {
    const ticks = findAll("[name=tick]");
    if (ticks.every((tick) => tick.checked)) for (const tick of ticks) tick.checked = false;
  }

  function discardEdits() {
    find("[name=score]")?.form?.reset();
    noteEdits();
    tell();
    focus();
  }

  el.addEventListener("input", (event) => {
    if (targetOf(event).name === "tick") awardTicks();
    if (targetOf(event).name === "score") untickIfNotFull();
    noteEdits();
  });

  el.addEventListener("click", (event) => {
    const button = targetOf(event).closest("button");
    // The second half of a double click would land on whatever the first has brought up.
    if (button && event.detail > 1 && button.name !== "step") return event.preventDefault();
    if (button?.name === "award") {
      for (const tick of findAll("[name=tick]")) tick.checked = button.value !== "0";
      award(button.value);
      noteEdits();
      focus();
    } else if (button?.type === "button") ask(button.name, button.value);
  });

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = targetOf(event);
    const typed = /** @type {HTMLInputElement?} */ (form.querySelector("[name=student]"))?.value;
    ask(form.dataset.action ?? "", [form.dataset.value, typed].filter(Boolean).join(" "));
  });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const target = targetOf(event);
    if (event.key === "Escape") return target.name === "student" ? focus() : discardEdits();
    if (event.key === "Enter") {
      if (event.shiftKey || target.matches("button, summary, [name=student]")) return;
      event.preventDefault();
      if (!event.repeat) find("form.lfl-review-grade [type=submit], [name=continue]")?.click();
    } else if (!target.matches("textarea, input:not([type=checkbox])")) {
      const control = find(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
      if (!control) return;
      event.preventDefault();
      if (busy) return;
      if (control.matches("textarea, input[type=text]")) {
        control.focus();
        if (control.matches("input")) control.select();
      } else control.click();
    }
  }

  document.addEventListener("keydown", onKey);
  ask("show");
  return () => document.removeEventListener("keydown", onKey);
}
