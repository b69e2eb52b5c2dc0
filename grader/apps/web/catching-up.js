// Hands the progress file the work that only this page's storage has. See catching_up.py.

import { answersIn, helpIn } from "../form/stored.js";
import { ask } from "./python.js";
import * as saved from "./saved.js";

/** The quiz's `keep`: a copy of what has been typed, until Python has saved it. */
export function typingKeeper() {
  const key = `typing/${Math.random()}`;
  return (/** @type {object[]} */ edits) => (edits.length ? saved.write(key, edits) : saved.remove(key));
}

/** What was typed into a quiz just before its tab was closed or its page was turned. */
export async function recoverTyping() {
  for (const key of saved.keys("typing/")) {
    const edits = saved.read(key) ?? [];
    const { unkept } = await ask("recover", { edits });
    if (!unkept && JSON.stringify(saved.read(key) ?? []) === JSON.stringify(edits)) saved.remove(key);
  }
  for (const [draft, forget] of saved.questionsOfThisTab()) {
    if (!draft.item || !(await ask("adopt", { draft })).unkept) forget();
  }
}

/** The chapters' answers that have changed since this was last done. */
export async function recordAnswers() {
  const [before, now] = [saved.read("recorded") ?? {}, /** @type {Record<string, string>} */ ({})];
  const cells = [];
  for (const [block, cell] of Object.entries(saved.cells())) {
    const newest = Object.fromEntries(Object.entries(answersIn(cell)).map(([part, edits]) => [part, edits[0] ?? {}]));
    const { hints, solution } = helpIn(cell);
    now[block] = Object.values(newest).map(({ text, at, scoredAt }) => [text?.length, at, scoredAt]).join();
    if (now[block] !== before[block]) cells.push({ source: cell.source, newest, help: solution ? "solution" : hints ? "hint" : "" });
  }
  if (cells.length && !(await ask("record", { cells })).unkept) saved.write("recorded", now);
}
