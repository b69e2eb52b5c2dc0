// Python draws every view and checks every grade. This only carries keys and clicks to it.

/** @import { Mount } from "../app" */
/** @typedef {{html: string} | {problem: string}} Reply */

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @type {Mount<Reply>} */
export function mount(el, send) {
  let busy = false;
  /** @type {(selector: string) => HTMLInputElement | null} */
  const find = (selector) => el.querySelector(selector);
  /** @param {boolean} unsaved */
  const setUnsaved = (unsaved) => el.toggleAttribute("data-unsaved", unsaved);
  const ticks = () => [...el.querySelectorAll("input")].filter((each) => each.name === "tick");
  const ticked = () => ticks().filter((tick) => tick.checked);
  const focus = () => find("[data-focus]")?.focus({ preventScroll: true });

  /** @param {string} html */
  function show(html) {
    el.innerHTML = html;
    setUnsaved(false);
    focus();
    find(".lfl-review-work")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} action */
  async function ask(action, value = "") {
    if (busy) return;
    const [root, score] = [find(".lfl-review"), find("[name=score]")];
    // Whatever was changed is saved on the way out, however the answer is left.
    const mark = score && ("unsaved" in el.dataset || action === "save") && {
      score: score.value,
      comment: find("[name=comment]")?.value,
      ticks: ticked().map((tick) => Number(tick.value)),
    };
    root?.setAttribute("aria-busy", String((busy = true)));
    const reply = await send({ action, value, mark: mark || null, view: root?.dataset.view });
    root?.setAttribute("aria-busy", String((busy = false)));
    if ("html" in reply) show(reply.html);
    else find(".lfl-review-problem")?.replaceChildren(reply.problem);
  }

  /** @param {string} points */
  function award(points) {
    const score = find("[name=score]");
    if (!score) return;
    score.value = points;
    setUnsaved(true);
  }

  el.addEventListener("input", (event) => {
    if (targetOf(event).closest("form.lfl-review-mark")) setUnsaved(true);
    if (targetOf(event).name !== "tick") return;
    award(JSON.parse(find("[data-shares]")?.dataset.shares ?? "[]")[ticked().length]);
  });

  el.addEventListener("click", (event) => {
    const button = targetOf(event).closest("button");
    if (button?.name === "award") {
      for (const tick of ticks()) tick.checked = button.value !== "0";
      award(button.value);
      focus();
    } else if (button?.type === "button") ask(button.name, button.value);
  });

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(targetOf(event).dataset.action ?? "", find("[name=student]")?.value);
  });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const target = targetOf(event);
    if (event.key === "Enter" && !event.shiftKey && !target.matches("button, summary")) {
      if (target.matches("[name=student]")) return;
      event.preventDefault();
      if (!event.repeat && find("[name=score]")) ask("save");
    } else if (event.key === "Escape") {
      focus();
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
  // Voila draws the widget before it is on the page, where nothing can take the focus.
  const appearing = new ResizeObserver(() => {
    if (!el.offsetHeight) return;
    appearing.disconnect();
    focus();
  });
  appearing.observe(el);
  return () => {
    appearing.disconnect();
    document.removeEventListener("keydown", onKey);
  };
}
