// The student's work. The answer blocks in the page always hold it, so any copy of the page does too.

import { firstLine, read, write } from "../../form/block.js";
import { answersFrom, found, textOf } from "../../form/newest.js";
import { all, the } from "../../page/dom.js";
import { blankPage, parts } from "./handout.js";

/** @import { Answers } from "../../form/newest.js" */
/** @typedef {{typedId: string, answers: Answers}} Work The answers are by "question.part". */

/** @type {(block: string, part: string) => string} */
export const keyOf = (block, part) => `${block.split(".")[0]}.${part}`;
const ID_KEY = keyOf("student", "id");

/** @param {ParentNode} page */
const blockNodes = (page) => all("#answer-blocks pre.block", page);

const BLANK_BLOCKS = blockNodes(blankPage()).map(({ textContent }) => {
  const header = firstLine(textContent ?? "");
  const name = header.split(" ")[1];
  return { name, blank: textContent ?? "", layout: { header, names: parts[name], prose: name.includes(".") } };
});

/** What the file held when it was opened. @returns {Work} */
export function readWork() {
  const times = JSON.parse(the("pre.edits").textContent ?? "");
  const nodes = blockNodes(document);
  const texts = BLANK_BLOCKS.flatMap(({ name, layout }, index) =>
    [...(read(nodes[index].textContent ?? "", layout)?.values ?? [])].map(([part, text]) => [keyOf(name, part), text]),
  );
  const { [ID_KEY]: typedId = "", ...rest } = Object.fromEntries(texts);
  const edits = Object.entries(rest).map(([key, text]) => [key, key in times ? [{ ...times[key], text }] : found([], text)]);
  return { typedId, answers: answersFrom(Object.fromEntries(edits.filter(([, each]) => each.length))) };
}

/** @type {(work: Work) => string[]} */
const blocksOf = ({ typedId, answers }) =>
  BLANK_BLOCKS.map(({ name, blank, layout }) =>
    layout.names.reduce((block, part) => {
      const key = keyOf(name, part);
      return write(block, layout, part, key === ID_KEY ? typedId : textOf(answers[key]));
    }, blank),
  );

/** All that is graded, to tell whether it has changed. @param {Work} work */
export const gradedText = (work) => blocksOf(work).join("\n");

/** Earlier answers stay in the browser: they are not handed in. @type {(page: ParentNode, work: Work) => void} */
export function writeWork(page, work) {
  const nodes = blockNodes(page);
  for (const [index, text] of blocksOf(work).entries()) nodes[index].textContent = text;
  const times = Object.entries(work.answers).flatMap(([key, edits]) => edits.slice(0, 1).map(({ id = "", at, run }) => [key, { id, at, run }]));
  the("pre.edits", page).textContent = JSON.stringify(Object.fromEntries(times));
}

/** The parts that are in sight, each with its form and its key. @param {ParentNode} within */
export function shownParts(within) {
  return all("form[data-block]", within).flatMap((form) => {
    const block = form.dataset.block ?? "";
    return parts[block].map((name) => ({ form, name, key: keyOf(block, name) }));
  });
}
