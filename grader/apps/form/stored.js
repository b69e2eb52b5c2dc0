// An answer block as every host stores it: its text, with each part's edits in its metadata.

import { firstLine, layoutIn, read, write } from "./block.js";
import { answersFrom, doubtful, found, mergedAnswers, textOf, typed } from "./newest.js";

/** @import { Answers, Typist } from "./newest.js" */
/** @typedef {{source: string, metadata: Record<string, unknown>}} StoredCell */

export const EDITS = "like_for_like_edits";
export const HELP = "like_for_like_help";
/** Text that cannot be split into parts is kept whole, as if it were a part with this name. */
export const WHOLE = "*";

/** Such as "practice2.why", or "" if the cell does not start as a block should. @param {{source: string}} cell */
export const blockName = ({ source }) => /^%%answer ([\w.-]+)$/i.exec(firstLine(source))?.[1].toLowerCase() ?? "";

/** @type {(source: string) => Map<string, string> | undefined} */
const valuesIn = (source) => (blockName({ source }) ? read(source, layoutIn(source))?.values : undefined);

/** Whether its text can be split into parts. @param {StoredCell} cell */
export const isRegular = ({ source }) => Boolean(valuesIn(source));

/** The text of each part that `source` speaks for. @type {(source: string, answers: Answers) => [string, string][]} */
function textsIn(source, answers) {
  const values = valuesIn(source);
  if (!values) return [[WHOLE, source]];
  return [...new Set([...values.keys(), ...Object.keys(answers)])].map((part) => [part, values.get(part) ?? ""]);
}

/** Each part's edits. The cell's text always has the last word. @type {(cell: StoredCell) => Answers} */
export function answersIn({ source, metadata }) {
  const answers = answersFrom(metadata[EDITS]);
  const now = textsIn(source, answers).map(([part, text]) => [part, found(answers[part], text)]);
  return { ...answers, ...Object.fromEntries(now.filter(([, edits]) => edits.length)) };
}

/** @type {(cell: StoredCell, answers: Answers) => StoredCell["metadata"]} */
const holding = ({ metadata }, answers) => (Object.keys(answers).length ? { ...metadata, [EDITS]: answers } : metadata);

/** The cell once the student has changed its text. @type {(cell: StoredCell, source: string, by?: Typist) => StoredCell} */
export function withText(cell, source, by) {
  const answers = answersIn(cell);
  for (const [part, text] of textsIn(source, answers)) {
    if (text !== textOf(answers[part])) answers[part] = typed(answers[part], text, by);
  }
  return { source, metadata: holding(cell, answers) };
}

/** The cell with these edits, and the newest of each in its text. @type {(cell: StoredCell, answers: Answers) => StoredCell} */
export function withAnswers(cell, answers) {
  const { [WHOLE]: whole, ...parts } = answers;
  const metadata = holding(cell, answers);
  if (textOf(whole) && Object.values(parts).every(([edit]) => !(edit?.at > whole[0].at))) return { source: textOf(whole), metadata };
  if (!blockName(cell)) return { source: cell.source, metadata };
  let source = isRegular(cell) ? cell.source : `${firstLine(cell.source)}\n`;
  for (const [part, edits] of Object.entries(parts)) {
    const layout = layoutIn(source);
    const fits = layout.prose ? part === layout.names[0] : /^\w+$/.test(part);
    if (fits && textOf(edits) !== (valuesIn(source)?.get(part) ?? "")) source = write(source, layout, part, textOf(edits));
  }
  return { source, metadata };
}

/** The help that has been opened. It is stored, so that it still counts another day. @param {StoredCell} cell */
export function helpIn({ metadata }) {
  const { hints, solution } = Object(metadata[HELP]);
  return { hints: Math.max(0, hints | 0), solution: solution === true };
}

/** Two copies of one block as one. @type {(mine: StoredCell, theirs: StoredCell) => StoredCell} */
export function mergedCells(mine, theirs) {
  const [one, other] = [mine, theirs].map(helpIn);
  const help = { hints: Math.max(one.hints, other.hints), solution: one.solution || other.solution };
  const metadata = { ...mine.metadata, ...((help.hints || help.solution) && { [HELP]: help }) };
  const { source } = [mine, theirs].find(isRegular) ?? mine;
  return withAnswers({ source, metadata }, mergedAnswers(answersIn(mine), answersIn(theirs)));
}

/** The parts to ask about before merging, each with both answers. @type {(mine: StoredCell, theirs: StoredCell, now?: number) => {part: string, mine: import("./newest.js").Edit, theirs: import("./newest.js").Edit}[]} */
export function conflictsOf(mine, theirs, now) {
  const [one, other] = [mine, theirs].map(answersIn);
  return doubtful(one, other, now).map((part) => ({ part, mine: one[part][0], theirs: other[part][0] }));
}
