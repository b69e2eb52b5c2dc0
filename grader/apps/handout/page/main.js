// A handout as a page. classroom/assign/page.py joins this file and its imports into one script,
// so their top-level names must differ.

import { controlsOf, fill, textAfter } from "../../form/fields.js";
import { all, paragraph, the, warn } from "../../page/dom.js";
import { download, mirror } from "./copy.js";
import { Drafts, latest } from "./draft.js";
import { hintFor } from "./hint.js";
import { folded, idIn, variantNumber } from "./identity.js";
import { gradedText, keyOf, readWork, writeWork } from "./work.js";

/** @import { Control } from "../../form/fields.js" */
/**
 * @typedef {object} Handout
 * @property {string} stamp
 * @property {Record<string, string[]>} parts The parts of each answer block.
 * @property {[string, string[]][]} pools Each question's id, and the HTML of its variants.
 * @property {string[]} pictures
 * @property {import("./identity.js").Folds} folds
 */

/** @returns {Promise<Handout>} */
function unpack() {
  const bytes = Uint8Array.from(atob(the("#packed").textContent ?? ""), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const { stamp, parts, pools, pictures, folds } = await unpack();
const drafts = new Drafts(stamp);
const idField = controlsOf(the("#student"))[0];
const work = readWork(parts);
const openedText = gradedText();
let savedText = openedText;
let edited = false;

/** @param {string} typed */
const whose = (typed) => folded(idIn(typed, folds), folds);
/** @type {(id: string) => number[]} */
const variantsFor = (id) => pools.map(([name, variants]) => variantNumber(stamp, name, folded(id, folds), variants.length));
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The parts that are in sight, each with its form and its answer. @param {ParentNode} [within] */
function shownParts(within) {
  return all("form[data-block]", within).flatMap((form) => {
    const block = form.dataset.block ?? "";
    return parts[block].map((name) => ({ form, name, answer: work.answers[keyOf(block, name)] }));
  });
}

/** @param {ParentNode} [within] */
const blankParts = (within) => shownParts(within).filter(({ answer }) => !answer?.text.trim());

/** @param {Control} control */
function showHint(control) {
  if (control.type !== "text") return;
  the(`[data-outcome="${control.name}"]`, control.form ?? undefined).textContent = hintFor(control.value);
}

/** What is too wide for the screen says so, and takes the arrow keys. */
function markWide() {
  for (const givens of all(".givens")) {
    if (givens.scrollWidth > givens.clientWidth) givens.tabIndex = 0;
    else givens.removeAttribute("tabindex");
  }
}

function showQuestions() {
  const id = idIn(work.typedId, folds);
  const html = id ? variantsFor(id).map((number, index) => pools[index][1][number]) : [];
  the("#questions").innerHTML = html.join("").replace(/ src="#(\d+)"/g, (_, index) => ` src="${pictures[index]}"`);
  idField.value = work.typedId;
  showAnswers();
  markWide();
}

function showAnswers() {
  for (const { form, name, answer } of shownParts()) {
    fill(form, name, answer?.text ?? "");
    showHint(controlsOf(form, name)[0]);
  }
  showStanding();
}

/** Bring the blocks, and all that is said about the answers, up to date. */
function showStanding() {
  writeWork(parts, work);
  for (const form of all("form[data-block]")) mirror(form);
  the("#student .plain").textContent = work.typedId;
  const now = variantsFor(idIn(work.typedId, folds));
  const list = document.createElement("ul");
  for (const [index, section] of all("#questions > section").entries()) {
    const stale = shownParts(section).filter(({ answer }) => answer?.text && answer.id && variantsFor(answer.id)[index] !== now[index]);
    the("[data-stale]", section).textContent = stale.length
      ? `This question has different numbers now: you answered ${counted(stale.length, "part")} of it under the ID ${stale[0].answer.id}. Put that ID back, or work the question again.`
      : "";
    const blank = blankParts(section).length;
    const odd = controlsOf(section).filter(({ type, value }) => type === "text" && hintFor(value)).length;
    const faults = [
      blank && counted(blank, "blank part"),
      odd && `${counted(odd, "number")} to check`,
      stale.length && `${counted(stale.length, "answer")} given under another ID`,
    ].filter(Boolean);
    if (!faults.length) continue;
    const link = Object.assign(document.createElement("a"), { href: `#${section.id}`, textContent: the("h2 span", section).textContent });
    list.appendChild(document.createElement("li")).append(link, ` has ${faults.join(" and ")}.`);
  }
  const total = shownParts().length;
  the("#blanks").replaceChildren(list.children.length ? list : paragraph(total ? "Every part has an answer." : ""));
  const answered = `${total - blankParts().length} of ${counted(total, "part")} answered.`;
  const begun = Object.keys(work.answers).length > 0;
  const unsaved = begun && gradedText() !== savedText ? " You have unsaved changes." : "";
  the("#progress").textContent = total ? answered + unsaved : "Enter your ID to begin.";
  if (unsaved) the("#receipt").textContent = "";
  // A browser's own Save may copy the file as it was opened, but names it by the title. So the student
  // sees these words in the dialog, and classroom/submissions/page.py finds them in the name.
  document.title = (gradedText() === openedText ? "" : "(Use Save my work) ") + the("h1").textContent;
}

/** Answers stay when the id changes, as they do in the notebook, unless the new id has its own. @param {string} typed */
function identify(typed) {
  const id = idIn(typed, folds);
  if (!id) {
    the("#greeting").textContent = `Enter your student ID first${typed.includes("#") ? ", without a # sign" : ""}.`;
    idField.value = work.typedId || typed;
    return;
  }
  if (typed === work.typedId) return;
  the("#forgotten").textContent = "";
  drafts.store(whose(work.typedId), work.answers);
  const draft = drafts.load(whose(typed));
  Object.assign(work, { typedId: typed, answers: { ...work.answers, ...draft } });
  drafts.lastId = typed;
  drafts.store(whose(typed), work.answers);
  const found = Object.keys(draft).length ? "Your draft is back. " : "";
  the("#greeting").textContent = `${found}Your ID is ${id}. Check it now, because another ID gets different numbers.`;
  showQuestions();
}

/** @param {Control} control */
function edit(control) {
  const form = /** @type {HTMLFormElement} */ (control.form);
  const key = keyOf(form.dataset.block ?? "", control.name);
  // The earlier answer may come from a computer whose clock is ahead.
  const at = Math.max(Date.now(), (work.answers[key]?.at ?? 0) + 1);
  work.answers[key] = { text: textAfter(form, control), id: idIn(work.typedId, folds), at };
  edited = true;
  drafts.store(whose(work.typedId), work.answers);
  // Half a number looks odd, so a hint waits for the student to leave the field.
  if (!hintFor(control.value)) showHint(control);
  showStanding();
}

/** @param {string} suffix */
function save(suffix) {
  identify(idField.value.trim());
  if (!work.typedId) return idField.focus();
  const name = `${stamp.split("/")[0]}-${whose(work.typedId).replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 40)}${suffix}`;
  savedText = gradedText();
  showStanding();
  download(name);
  const blank = blankParts().length;
  const gaps = blank ? ` It has ${counted(blank, "blank part")}.` : "";
  the("#receipt").textContent = `Look for ${name} in your downloads, and hand in the newest copy.${gaps}`;
}

function toggleDraft() {
  if (!work.typedId) {
    the("#forgotten").textContent = "Enter your student ID first, so that your draft can be found.";
    return;
  }
  if (drafts.keeping) drafts.remove();
  else Object.assign(drafts, { keeping: true, lastId: work.typedId }).store(whose(work.typedId), work.answers);
  the("#forget").textContent = drafts.keeping ? "Remove my draft" : "Keep a draft again";
  the("#forgotten").textContent = drafts.keeping
    ? "This browser is keeping a draft again."
    : "Your draft is removed. Your answers stay in this tab until you close it.";
}

function takeLaterAnswers() {
  work.answers = latest(work.answers, drafts.load(whose(work.typedId)));
}

function start() {
  // A saved copy holds whatever the page was saying at the time.
  delete the("#answer-blocks").dataset.saved;
  the("#forget").textContent = "Remove my draft";
  mirror(the("#student"));
  if (work.typedId) takeLaterAnswers();
  showQuestions();
  if (!work.typedId && drafts.lastId) identify(drafts.lastId);
  else if (gradedText() !== savedText) {
    warn("This browser has a draft with newer answers than this file, so those are shown. Save your work again to hand them in.");
  }
  if (window.top !== window) {
    warn("This page is inside another site, which may block saving. Try Save my work before you begin. If no file arrives, download this page and open it by itself.");
  }
  document.body.classList.add("live");
}

// A sandboxed frame sends no submit event, but Enter still clicks the button.
the("#student button").onclick = (event) => {
  event.preventDefault();
  identify(idField.value.trim());
};
idField.onchange = () => identify(idField.value.trim());
the("#questions").oninput = ({ target }) => edit(/** @type {Control} */ (target));
the("#questions").onchange = ({ target }) => showHint(/** @type {Control} */ (target));
the("#forget").onclick = toggleDraft;
for (const button of all("[data-save]")) button.onclick = () => save(button.dataset.save ?? "");
addEventListener("resize", markWide);
addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", () => {
  if (!work.typedId) return;
  takeLaterAnswers();
  showAnswers();
});
addEventListener("keydown", (event) => {
  // The browser's own Save may write the file as it was opened, without today's answers.
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key?.toLowerCase() !== "s") return;
  event.preventDefault();
  save(".html");
});
addEventListener("beforeunload", (event) => {
  if (edited && gradedText() !== savedText) event.preventDefault();
});
start();
