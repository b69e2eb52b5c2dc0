// A student's newest answer wins. This rule serves two tabs, a draft, a loaded file and a changed ID.
// A part's history is a set of edits, so merging is a union, and its order cannot matter.

/**
 * @typedef {object} Edit
 * @property {string} text
 * @property {number} at Milliseconds since 1970.
 * @property {string} [run] Keystrokes that follow each other in one tab share it, and only the last is kept.
 * @property {boolean} [untimed] Whatever made it kept no time, so `at` only puts it after what it changed.
 * @property {string} [id] The student ID whose numbers were on the screen.
 * @property {string} [score] The self-score: y, n or ? for each line of the rubric.
 * @property {number} [scoredAt] If this is before `at`, the score was given to an earlier wording.
 */
/** @typedef {Edit[]} Edits One part's history, newest first. */
/** @typedef {Record<string, Edits>} Answers */
/** @typedef {{id?: string, tab?: string, now?: number}} Typist */

const THIS_TAB = Math.random().toString(36).slice(2, 10);
const CLOCK_SLACK = 5 * 60_000; // a time further ahead than this comes from a wrong clock

/** @type {(one: string, other: string) => number} */
const descending = (one, other) => Number(one < other) - Number(one > other);
/** @type {(one: Edit, other: Edit) => number} */
const newestFirst = (one, other) =>
  other.at - one.at ||
  descending(one.text, other.text) ||
  (other.scoredAt ?? 0) - (one.scoredAt ?? 0) ||
  descending(`${one.run} ${one.id} ${one.score}`, `${other.run} ${other.id} ${other.score}`);
/** @param {Edit} edit */
const runOf = (edit) => edit.run || `${edit.at} ${edit.text}`;
/** @type {(edits: Edit[], key: (edit: Edit) => string) => Edits} */
const firstOfEach = (edits, key) => edits.filter((edit, index) => edits.findIndex((each) => key(each) === key(edit)) === index);

/** The text that counts. @param {Edits} [edits] */
export const textOf = (edits) => edits?.[0]?.text ?? "";

/** @param {...(Edits | undefined)} histories */
export const merged = (...histories) => firstOfEach(histories.flatMap((edits) => edits ?? []).sort(newestFirst), runOf);

/** @type {(...all: Answers[]) => Answers} */
export function mergedAnswers(...all) {
  const parts = [...new Set(all.flatMap(Object.keys))].sort();
  return Object.fromEntries(parts.map((part) => [part, merged(...all.map((answers) => answers[part]))]));
}

/** An edit is later than the one that it changes, even if that came from a clock that is ahead. @type {(edits: Edits, now: number) => number} */
const timeAfter = (edits, now) => Math.max(now, (edits[0]?.at ?? 0) + 1);

/** After a keystroke or a click. The self-score stays, unless the answer is erased. @type {(edits: Edits | undefined, text: string, by?: Typist) => Edits} */
export function typed(edits = [], text, { id, tab = THIS_TAB, now = Date.now() } = {}) {
  const { run, score, scoredAt } = edits[0] ?? {};
  const at = timeAfter(edits, now);
  const edit = { text, at, run: run?.startsWith(`${tab}.`) ? run : `${tab}.${at}` };
  return merged(edits, [{ ...edit, ...(id && { id }), ...(score && text.trim() && { score, scoredAt }) }]);
}

/** After the student has picked one version. Every other can still be got back. @type {(edits: Edits, edit: Edit, by?: Typist) => Edits} */
export function chosen(edits, { text, id, score, scoredAt = 0, at: was }, { tab = THIS_TAB, now = Date.now() } = {}) {
  const at = timeAfter(edits, now);
  const edit = { text, at, run: `${tab}.${at}` };
  return merged(edits, [{ ...edit, ...(id && { id }), ...(score && { score, scoredAt: at + Math.min(0, scoredAt - was) }) }]);
}

/** Scoring an answer does not make its text any newer. @type {(edits: Edits, score: string, now?: number) => Edits} */
export function scored([edit, ...earlier], score, now = Date.now()) {
  return [{ ...edit, score, scoredAt: Math.max(now, edit.at, (edit.scoredAt ?? 0) + 1) }, ...earlier];
}

/**
 * The history of stored text that may have been written with no time, as in another editor.
 * A blank that was never typed has none, so it erases nothing.
 * @type {(edits: Edits | undefined, text: string) => Edits}
 */
export function found(edits = [], text) {
  if (text.trim() === textOf(edits).trim()) return edits;
  return merged(edits, [{ text, at: edits.length ? edits[0].at + 1 : 0, untimed: true }]);
}

/** The other texts that can be got back, newest first. @param {Edits} [edits] */
export const replaced = (edits = []) =>
  firstOfEach(edits, ({ text }) => text.trim()).filter(({ text }, index) => index && text.trim());

/** The parts for which the times cannot say which answer is newer, so the student must. @type {(mine: Answers, theirs: Answers, now?: number) => string[]} */
export function doubtful(mine, theirs, now = Date.now()) {
  /** @type {(edits: Edits, edit: Edit) => boolean} */
  const hasSeen = (edits, edit) => edits.some((each) => each.text.trim() === edit.text.trim() || (runOf(each) === runOf(edit) && each.at >= edit.at));
  return Object.keys(mine).filter((part) => {
    const [one, other] = [mine[part][0], theirs[part]?.[0]];
    if (!one || !other) return false;
    // The merge would keep the later one. That is safe if it was made in sight of the earlier.
    const [later, earlier] = newestFirst(one, other) < 0 ? [mine[part], other] : [theirs[part], one];
    return !hasSeen(later, earlier) && [one, other].some(({ at, untimed }) => untimed || at > now + CLOCK_SLACK);
  });
}

/** Answers from stored JSON, which anyone may have edited. What is not an edit is left out. @type {(stored: unknown) => Answers} */
export function answersFrom(stored) {
  /** @param {Edit} edit */
  const isEdit = (edit) =>
    typeof edit?.text === "string" &&
    Number.isFinite(edit.at) &&
    [edit.run, edit.id, edit.score].every((each) => each === undefined || typeof each === "string");
  const lists = Object.entries(Object(stored)).filter(([, edits]) => Array.isArray(edits));
  return Object.fromEntries(lists.map(([part, edits]) => [part, merged(edits.filter(isEdit))]));
}
