// Loading a file. Part by part the newest answer wins, and where that is in doubt the student picks.

import { element, timeInWords } from "../form/earlier.js";
import { chosen, textOf } from "../form/newest.js";
import { answersIn, conflictsOf, mergedCells, withAnswers } from "../form/stored.js";
import { all, the } from "../page/dom.js";
import { ask } from "./python.js";
import * as saved from "./saved.js";

/** @import { Edit } from "../form/newest.js" */
/** @import { StoredCell } from "../form/stored.js" */
/** @typedef {{block?: string, sheet?: string, part: string, label: string[], mine: Edit, theirs: Edit}} Conflict In a chapter's block, or on a sheet of the quiz. */

const MAX_MB = 30;

/** @type {(count: number) => string} */
const answersAre = (count) => (count === 1 ? "1 answer was" : `${count} answers were`);

/** @type {(file: File) => Promise<string>} */
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** @type {(conflict: Conflict, index: number) => HTMLElement} */
function choiceFor({ label: [place, prompt], mine, theirs }, index) {
  const group = element("fieldset");
  group.appendChild(element("legend")).append(element("strong", { textContent: place }), prompt ?? "");
  for (const [value, where, { text, at, untimed }] of /** @type {const} */ ([["mine", "In this browser", mine], ["theirs", "In the file", theirs]])) {
    const about = element("small", { textContent: at && !untimed ? `${where}, ${timeInWords(at)}` : where });
    const input = element("input", { type: "radio", name: `pick-${index}`, value, checked: value === "mine" });
    group.appendChild(element("label")).append(input, about, element("span", { textContent: text || "(blank)" }));
  }
  return group;
}

/** The answer picked for each, or null to cancel. @type {(conflicts: Conflict[]) => Promise<Edit[] | null>} */
async function pickAnswers(conflicts) {
  if (!conflicts.length) return [];
  const dialog = /** @type {HTMLDialogElement} */ (the("#conflict"));
  the(".choices", dialog).replaceChildren(...conflicts.map(choiceFor));
  the(".every", dialog).hidden = conflicts.length < 3;
  for (const button of all("[data-pick]", dialog)) {
    button.onclick = () => all(`[value=${button.dataset.pick}]`, dialog).forEach((input) => input.click());
  }
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  const picked = (/** @type {number} */ index) => the(`[name=pick-${index}]:checked`, dialog).getAttribute("value");
  return dialog.returnValue ? conflicts.map((each, index) => (picked(index) === "mine" ? each.mine : each.theirs)) : null;
}

/** Store one block of the file. It counts the answers that came in, those that gave way, and the file's that did not count. @type {(block: string, theirs: StoredCell, picks: [Conflict, Edit][]) => number[]} */
function addBlock(block, theirs, picks) {
  const mine = saved.cell(block);
  const merged = mergedCells(mine, theirs);
  const [before, offered, answers] = [mine, theirs, merged].map(answersIn);
  for (const [{ part }, edit] of picks) answers[part] = chosen(answers[part], edit);
  saved.setCell(block, withAnswers(merged, answers));
  const texts = Object.keys(answers).map((part) => [before, offered, answers].map((each) => textOf(each[part]).trim()));
  const changed = texts.filter(([was, , now]) => was !== now);
  return [changed, changed.filter(([was]) => was), texts.filter(([, file, now]) => file && file !== now)].map(({ length }) => length);
}

/** It gives the sentences to show. @type {(chosenFile: File) => Promise<string[]>} */
export async function load(chosenFile) {
  const { name, size } = chosenFile;
  if (size > MAX_MB * 1e6) return [`${name} is larger than ${MAX_MB} MB, so it was not loaded.`];
  const file = await base64Of(chosenFile);
  const read = await ask("read", { name, file });
  if (read.refusal) return [read.refusal];
  /** @type {[string, StoredCell][]} */
  const blocks = Object.entries(read.cells);
  /** @type {Conflict[]} */
  const conflicts = blocks.flatMap(([block, cell]) => {
    const labels = read.labels[block.split(".")[0]];
    return conflictsOf(saved.cell(block), cell).map((each) => ({ ...each, block, label: labels[each.part] ?? [block] }));
  });
  conflicts.push(...read.conflicts);
  const edits = await pickAnswers(conflicts);
  if (!edits) return ["Nothing was changed."];
  const picks = conflicts.map((each, index) => /** @type {[Conflict, Edit]} */ ([each, edits[index]]));
  const counts = blocks.map(([block, cell]) => addBlock(block, cell, picks.filter(([each]) => each.block === block)));
  const [loaded, replaced, stayed] = [0, 1, 2].map((kind) => counts.reduce((sum, each) => sum + each[kind], 0));
  saved.changes.dispatchEvent(new Event("load"));

  const inQuiz = picks.filter(([{ sheet }]) => sheet).map(([{ sheet, part }, { text }]) => ({ sheet, part, text }));
  const added = await ask("add", { file, picks: inQuiz, cells: saved.cells() });
  for (const [chapter, points] of Object.entries(added.points)) saved.write(`points/${chapter}`, points);
  return [
    loaded && `${answersAre(loaded)} loaded into the chapters.`,
    added.changed && `${answersAre(added.changed)} loaded into the quiz.`,
    !loaded && !added.changed && "No answers were changed.",
    stayed && `${answersAre(stayed)} kept in place of the file's.`,
    (replaced || stayed) && "To see the other version of an answer, open Earlier answers below it.",
    ...added.said,
    ...read.doubts,
  ].filter(Boolean);
}
