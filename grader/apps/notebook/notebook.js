// All that a notebook's host needs: the forms, and the way to make two copies of a notebook one.

import { Form } from "../form/form.js";
import { Forms } from "../form/forms.js";
import { answersFrom, mergedAnswers } from "../form/newest.js";
import { EDITS, answersIn, blockName, isRegular, mergedCells, withAnswers, withText } from "../form/stored.js";

/** @import { StoredCell } from "../form/stored.js" */
/** @typedef {StoredCell & {id?: string}} NotebookCell One with no ID is to be given a new one. */

/**
 * Our cells, with what has changed in the file since it was `base`. Answers follow the rule.
 * Where any other cell was changed on both sides, both versions stay.
 * @type {<C extends NotebookCell>(base: C[], mine: C[], theirs: C[], savedAt: number) => C[]}
 */
export function mergedNotebook(base, mine, theirs, savedAt) {
  const [before, here, there] = [base, mine, theirs].map((cells) => new Map(cells.map((cell) => [cell.id, cell])));
  const cells = mine.flatMap((cell) => {
    const [old, other] = [before.get(cell.id), there.get(cell.id)];
    const untouched = cell.source === old?.source;
    if (!other) return untouched ? [] : [cell];
    if (blockName(cell) || blockName(other)) {
      const timed = old ? withTimes(old, other, savedAt) : other;
      return [{ ...cell, ...(untouched ? mergedCells(timed, cell) : mergedCells(cell, timed)) }];
    }
    if (other.source === cell.source || other.source === old?.source) return [cell];
    return untouched ? [other] : [cell, { ...other, id: undefined }];
  });
  for (const [index, cell] of theirs.entries()) {
    if (here.has(cell.id) || cell.source === before.get(cell.id)?.source) continue;
    const above = theirs.slice(0, index).findLast(({ id }) => cells.some((each) => each.id === id));
    cells.splice(above ? cells.findIndex(({ id }) => id === above.id) + 1 : 0, 0, cell);
  }
  return cells;
}

/** An editor without the forms keeps no times, so its changes date from when it saved the file. @type {(old: StoredCell, cell: StoredCell, savedAt: number) => StoredCell} */
function withTimes(old, cell, savedAt) {
  /** @param {StoredCell} cell */
  const timesIn = ({ metadata }) => String(Object.values(answersFrom(metadata[EDITS])).flat().map(({ at }) => at).sort());
  if (cell.source === old.source || timesIn(old) !== timesIn(cell)) return cell;
  return withText({ source: old.source, metadata: cell.metadata }, cell.source, { tab: "file", now: savedAt });
}

/**
 * A block with a pasted copy of it folded in, or nothing if that could change what is graded.
 * Where neither has a time, the lower one's answer stands, as it does in grading.
 * @type {(original: StoredCell, copy: StoredCell, copyIsLower: boolean) => StoredCell | undefined}
 */
export function withCopy(original, copy, copyIsLower) {
  if (copy.source !== original.source && ![original, copy].every(isRegular)) return;
  const [upper, lower] = (copyIsLower ? [original, copy] : [copy, original]).map(answersIn);
  const later = Object.entries(lower).map(([part, edits]) => [part, edits.map((edit) => ({ ...edit, at: edit.at || 1 }))]);
  return withAnswers(original, mergedAnswers(upper, Object.fromEntries(later)));
}

export { Form, Forms, blockName, withText };
