// A chapter's forms and score. The forms are JupyterLab's own, over cells that the browser keeps.

import { AnswerCell } from "../../hosts/jupyter/data/labextensions/like-for-like/answer-cell.js";
import { all, the } from "../page/dom.js";
import { ask, ready } from "./python.js";
import * as saved from "./saved.js";

/** @import { Reason } from "../../hosts/jupyter/data/labextensions/like-for-like/answer-cell.js" */
/** @import { Cell, Lab } from "../../hosts/jupyter/data/labextensions/like-for-like/jupyter" */

const PAUSE_MS = 400; // without a keystroke, before the score follows an edit

/** As much of JupyterLab as a form needs. */
const LAB = /** @type {Lab} */ (
  /** @type {unknown} */ ({
    Widget: class {
      node = document.createElement("div");
    },
  })
);

/** @type {(node: HTMLElement, signal: AbortSignal) => Cell} */
function savedCell(node, signal) {
  const id = node.dataset.answer ?? "";
  const getSource = () => saved.cell(id).source;
  /** @type {Omit<Cell["model"], "outputs">} */
  const model = {
    id,
    type: "code",
    getMetadata: (key) => saved.cell(id).metadata[key],
    setMetadata: (key, value) => saved.setCell(id, { metadata: { ...saved.cell(id).metadata, [key]: value } }),
    sharedModel: {
      getSource,
      setSource: (source) => saved.setCell(id, { source }),
      changed: {
        connect(slot) {
          let last = getSource();
          const compare = () => last !== getSource() && slot(null, { sourceChange: (last = getSource()) });
          saved.changes.addEventListener("change", compare, { signal });
        },
        disconnect() {},
      },
    },
  };
  const cell = { node, model, ready: Promise.resolve(), layout: { addWidget() {} } };
  return /** @type {Cell} */ (/** @type {unknown} */ (cell));
}

/** @type {(main: HTMLElement, chapter: string, signal: AbortSignal) => void} */
export function mountAnswers(main, chapter, signal) {
  /** @type {Set<AnswerCell>} */
  const edited = new Set();
  let timer = 0;

  /** @type {(drawn: AnswerCell[], graded: AnswerCell[], more?: object) => Promise<void>} */
  async function exchange(drawn, graded, more) {
    const cells = answers.map((answer) => answer.describe());
    const draw = [...drawn, ...edited].map(({ cell }) => cell.model.id);
    edited.clear();
    const views = { score: { name: "score", args: [chapter] } };
    const reply = await ask("forms", { chapter, message: { cells, draw, views, ...more } });
    for (const [index, answer] of answers.entries()) {
      const { id, source } = cells[index];
      if (id in reply.forms) answer.draw(reply.forms[id], graded.includes(answer) ? source : undefined);
    }
    for (const view of all("[data-score]", main)) view.innerHTML = reply.views.score["text/html"];
    if (reply.points !== (saved.read(`points/${chapter}`) ?? 0)) saved.write(`points/${chapter}`, reply.points);
  }

  /** @type {(answer: AnswerCell, reason: Reason, score?: string) => Promise<void>} */
  async function tell(answer, reason, score) {
    if (reason === "edit") {
      edited.add(answer);
      clearTimeout(timer);
      timer = setTimeout(() => ready.then(() => (edited.size ? exchange([], []) : undefined)), PAUSE_MS);
      return;
    }
    answer.cell.node.ariaBusy = "true";
    try {
      if (reason === "look") await exchange([answer], []);
      else await exchange([answer], [answer], { check: answer.cell.model.id, score });
    } finally {
      answer.cell.node.ariaBusy = "false";
    }
  }

  /** Show how the saved answers were graded. With none, it still readies Python for the first. */
  function reopen() {
    const begun = answers.filter(({ cell }) => saved.read(`cell/${cell.model.id}`));
    return exchange(begun.length ? answers : answers.slice(0, 1), begun);
  }

  const answers = all("[data-answer]", main).map((node) => {
    const answer = new AnswerCell(LAB, savedCell(node, signal), tell);
    answer.draw(JSON.parse(the("script", node).textContent ?? ""));
    node.replaceChildren(answer.node);
    return answer;
  });
  saved.changes.addEventListener("load", reopen, { signal });
  reopen();
}
