// A chapter's forms and score, over cells that the browser keeps.

import { Form } from "../form/form.js";
import { Forms } from "../form/forms.js";
import { all, the } from "../page/dom.js";
import { noteWork } from "./keeping.js";
import { ask } from "./python.js";
import * as saved from "./saved.js";

/** @import { StoredCell } from "../form/stored.js" */

const SILENT = "The grader is not responding yet. If that lasts, reload this page.";

/** @type {(main: HTMLElement, chapter: string, signal: AbortSignal) => void} */
export function mountAnswers(main, chapter, signal) {
  /** @param {object} message */
  async function carry(message) {
    const views = { score: { name: "score", args: [chapter] } };
    const reply = await ask("forms", { chapter, message: { ...message, views } });
    for (const view of all("[data-score]", main)) view.innerHTML = reply.views.score["text/html"];
    if (reply.points !== (saved.read(`points/${chapter}`) ?? 0)) saved.write(`points/${chapter}`, reply.points);
    return reply;
  }

  /** Show how the saved answers were graded. With none, it still readies Python for the first. */
  function reopen() {
    const begun = forms.filter(({ id }) => saved.read(`cell/${id}`));
    return group.exchange(begun.length ? forms : forms.slice(0, 1), begun);
  }

  /** @type {Forms} */
  const group = new Forms({ all: () => forms, ask: carry, silent: SILENT });
  const forms = all("[data-answer]", main).map((frame) => {
    const [id, node] = [frame.dataset.answer ?? "", document.createElement("div")];
    node.className = "lfl-face";
    /** @param {StoredCell} cell */
    function write(cell) {
      saved.setCell(id, cell);
      noteWork(id);
    }
    const form = new Form({ id, node, frame, read: () => saved.cell(id), write }, group);
    form.draw(JSON.parse(the("script", frame).textContent ?? ""));
    frame.replaceChildren(node);
    return form;
  });

  function refresh() {
    for (const form of forms) {
      const state = saved.keptState(form.id);
      form.refresh();
      form.sayKept(state, state === "failed" ? saved.NOT_KEPT : "");
    }
  }

  saved.changes.addEventListener("change", refresh, { signal });
  signal.addEventListener("abort", () => group.dispose());
  refresh();
  saved.changes.addEventListener("load", reopen, { signal });
  reopen();
}
