// The student's work. The answer blocks in the page always hold it, so any copy of the page does too.

import { firstLine, read, write } from "../../form/block.js";
import { all, the } from "../../page/dom.js";

/** @import { Layout } from "../../form/block.js" */
/** @import { Answers } from "./draft.js" */
/** @typedef {{typedId: string, answers: Answers}} Work */

const STUDENT = "student";

/** Each block's element, and the key in `Answers` of each of its parts. @param {Record<string, string[]>} parts */
function blocksOf(parts) {
  return all("#answer-blocks pre.block").map((node) => {
    const header = firstLine(node.textContent ?? "");
    const name = header.split(" ")[1];
    /** @type {Layout} */
    const layout = { header, names: parts[name], prose: name.includes(".") };
    return { node, layout, keys: parts[name].map((part) => keyOf(name, part)) };
  });
}

/** @type {(block: string, part: string) => string} */
export const keyOf = (block, part) => `${block.split(".")[0]}.${part}`;

/** @type {(parts: Record<string, string[]>) => Work} */
export function readWork(parts) {
  const edits = JSON.parse(the("pre.edits").textContent ?? "");
  /** @type {Answers} */
  const answers = {};
  for (const { node, layout, keys } of blocksOf(parts)) {
    const values = read(node.textContent ?? "", layout)?.values;
    for (const [index, key] of keys.entries()) {
      const text = values?.get(layout.names[index]) ?? "";
      if (text || key in edits) answers[key] = { id: "", at: 0, ...edits[key], text };
    }
  }
  const { [keyOf(STUDENT, "id")]: student, ...rest } = answers;
  return { typedId: student?.text ?? "", answers: rest };
}

/** @type {(parts: Record<string, string[]>, work: Work) => void} */
export function writeWork(parts, { typedId, answers }) {
  for (const { node, layout, keys } of blocksOf(parts)) {
    const texts = keys.map((key) => (key === keyOf(STUDENT, "id") ? typedId : (answers[key]?.text ?? "")));
    node.textContent = texts.reduce((block, text, index) => write(block, layout, layout.names[index], text), node.textContent ?? "");
  }
  const edits = Object.entries(answers).map(([key, { id, at }]) => [key, { id, at }]);
  the("pre.edits").textContent = JSON.stringify(Object.fromEntries(edits));
}

/** All that is graded, to tell whether it has changed. */
export const gradedText = () => all("#answer-blocks pre.block").map((node) => node.textContent).join("\n");
