// A handout as a page. This file and its imports are joined into one script, so their top-level
// names must differ.

import { showEarlier, timeInWords } from "../../form/earlier.js";
import { controlsOf, fill, isOption, labelOf, textAfter } from "../../form/fields.js";
import { chosen, mergedAnswers, textOf, typed } from "../../form/newest.js";
import { all, the, warn } from "../../page/dom.js";
import { ask, isAsking, stopAsking } from "./asking.js";
import { download, mirror } from "./copy.js";
import { Drafts } from "./draft.js";
import { blankPage, idOf, pools, questionsFor, stamp, whose } from "./handout.js";
import { hintFor } from "./hint.js";
import { blanksIn, counted, showFaults, staleIn } from "./standing.js";
import { gradedText, keyOf, readWork, shownParts } from "./work.js";

/** @import { Control } from "../../form/fields.js" */
/** @import { Answers, Edit, Edits } from "../../form/newest.js" */

const { title } = blankPage();
const drafts = new Drafts(stamp);
const idField = controlsOf(the("#student"))[0];
const ownComputer = /** @type {HTMLInputElement} */ (the("#own-computer"));
const work = readWork();
const openedText = gradedText(work);
let savedText = openedText;
/** The ID that the student is being asked about. */
let proposedId = "";

/** Such as "Question 1 and Question 3", or "" if all are blank. @param {Answers} answers */
function answered(answers) {
  const begun = new Set(Object.keys(answers).flatMap((key) => (answers[key].some(({ text }) => text.trim()) ? key.split(".")[0] : [])));
  return new Intl.ListFormat("en-US").format(pools.flatMap(([name], index) => (begun.has(name) ? `Question ${index + 1}` : [])));
}

const isUnsaved = () => Boolean(answered(work.answers)) && gradedText(work) !== savedText;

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

/** The student may already be typing in a box, and goes on in the new one. */
function showQuestions() {
  const active = /** @type {Control} */ (document.activeElement);
  const block = active.closest("form")?.dataset.block;
  the("#questions").innerHTML = questionsFor(work.typedId);
  idField.value = work.typedId;
  showAnswers();
  markWide();
  const form = block && document.querySelector(`form[data-block="${block}"]`);
  const controls = form ? controlsOf(form, active.name) : [];
  const same = controls.find(({ value }) => value === active.value) ?? controls[0];
  same?.focus();
  if (same && !isOption(same)) same.setSelectionRange(active.selectionStart, active.selectionEnd);
}

function showAnswers() {
  for (const { form, name, key } of shownParts(document)) {
    fill(form, name, textOf(work.answers[key]));
    showHint(controlsOf(form, name)[0]);
  }
  showStanding();
}

/** Bring the blocks, and all that is said about the answers, up to date. */
function showStanding() {
  mirror(document, work);
  showFaults(work);
  for (const form of all("form[data-block]")) {
    const earlier = shownParts(document).filter((part) => part.form === form).map(({ name, key }) => ({
      label: labelOf(form, name),
      edits: work.answers[key] ?? [],
      restore(/** @type {Edit} */ edit) {
        change(key, (edits) => chosen(edits, edit));
        showAnswers();
      },
    }));
    showEarlier(the("[data-earlier]", form), earlier);
  }
  const total = shownParts(document).length;
  const risk = drafts.lasts && !isAsking() ? "A draft is kept on this computer." : "Closing this tab loses them.";
  const unsaved = isUnsaved() ? ` You have unsaved changes. ${risk}` : "";
  the("#progress").textContent = total ? `${total - blanksIn(work, document)} of ${counted(total, "part")} answered.${unsaved}` : "Enter your ID to begin.";
  if (unsaved) the("#receipt").textContent = "";
  the("#keeping").hidden = !work.typedId;
  ownComputer.checked = drafts.isOwnComputer(whose(work.typedId));
  // A browser's own Save may copy the file as it was opened, but names it by the title. So the student
  // sees these words in the dialog, and grading finds them in the name.
  document.title = (gradedText(work) === openedText ? "" : "(Use Save my work) ") + title;
}

/** Merge the work with its draft. While we ask whose work it is, no draft may take it in. @param {boolean} [onOwnComputer] */
function keep(onOwnComputer) {
  if (work.typedId && !isAsking()) work.answers = drafts.store(whose(work.typedId), work.answers, onOwnComputer);
}

/** @type {(key: string, how: (edits: Edits) => Edits) => void} */
function change(key, how) {
  work.answers = { ...work.answers, [key]: how(work.answers[key] ?? []) };
  keep();
  showStanding();
}

/** @param {Control} control */
function edit(control) {
  const form = /** @type {HTMLFormElement} */ (control.form);
  // Half a number looks odd, so a hint waits for the student to leave the field.
  if (!hintFor(control.value)) showHint(control);
  const text = textAfter(form, control);
  change(keyOf(form.dataset.block ?? "", control.name), (edits) => typed(edits, text, { id: idOf(work.typedId) }));
}

/** @param {MouseEvent} event */
function clicked({ target }) {
  // Clicking a choice that is already made sends no input event, but says that it still stands.
  if (isOption(target)) edit(target);
  const section = /** @type {Element} */ (target).closest("[data-reaffirm]")?.closest("section");
  for (const { key } of section ? staleIn(work, section) : []) {
    change(key, (edits) => typed(edits, textOf(edits), { id: idOf(work.typedId) }));
  }
}

/** What was typed after `before`, without any of its text. @param {Answers} before */
function typedSince(before) {
  const fresh = Object.entries(work.answers).filter(([key, edits]) => !textOf(before[key]) || !textOf(edits).includes(textOf(before[key])));
  return Object.fromEntries(fresh.map(([key, edits]) => [key, edits.slice(0, 1)]));
}

/** Answers never pass from one ID to another, or out of a draft, until the student says that they are theirs. @param {string} entered */
async function identify(entered) {
  if (isAsking() && entered === proposedId) return;
  stopAsking();
  proposedId = entered;
  const refusal = `Enter your student ID first${entered.includes("#") ? ", without a # sign" : ""}.`;
  if (!idOf(entered)) return stay(refusal, work.typedId || entered);
  if (entered === work.typedId) return stay("");
  const [oldId, newId, before] = [whose(work.typedId), whose(entered), work.answers];
  const draft = newId === oldId ? {} : drafts.load(newId);
  let sameStudent = true;
  if (newId !== oldId && answered(before)) {
    const words = `The answers to ${answered(before)} on this page were typed under the ID ${idOf(work.typedId)}. Whose are they?`;
    const answer = await ask(words, "They are mine. I mistyped my ID", "They are someone else's");
    if (answer === undefined) return;
    sameStudent = answer;
  }
  if (answered(draft)) {
    const when = timeInWords(Math.max(...Object.values(draft).map((edits) => edits[0]?.at ?? 0)));
    const words = `This browser has a draft for the ID ${idOf(entered)}, with answers to ${answered(draft)}, last changed on ${when}. Is it yours?`;
    const answer = await ask(words, "Yes, it is mine", "No, I will check my ID");
    if (answer === undefined) return;
    if (!answer) return stay(`The ID ${idOf(entered)} has someone else's draft here. Check your ID, and enter it again.`);
  }
  const onOwnComputer = drafts.isOwnComputer(newId) || (sameStudent && ownComputer.checked);
  Object.assign(work, { typedId: entered, answers: sameStudent ? work.answers : typedSince(before) });
  // The mistyped ID may be a classmate's, so no draft stays under it.
  if (sameStudent && oldId && oldId !== newId) drafts.remove(oldId);
  keep(onOwnComputer);
  drafts.lastId = entered;
  the("#receipt").textContent = "";
  the("#greeting").textContent = `${answered(draft) ? "Your draft is back. " : ""}Your ID is ${idOf(entered)}. Check it now, because another ID gets different numbers.`;
  showQuestions();
}

/** The ID does not change after all. @param {string} words */
function stay(words, shown = work.typedId) {
  if (words) the("#greeting").textContent = words;
  idField.value = shown;
  keep();
  showStanding();
}

/** @param {string} suffix */
function save(suffix) {
  identify(idField.value.trim());
  if (isAsking()) return the("#asking").focus();
  if (!work.typedId) return idField.focus();
  const name = `${stamp.split("/")[0]}-${whose(work.typedId).replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 40)}${suffix}`;
  download(name, work);
  savedText = gradedText(work);
  if (!drafts.isOwnComputer(whose(work.typedId))) drafts.keepInTabOnly(whose(work.typedId));
  showStanding();
  const blank = blanksIn(work, document);
  const gaps = blank ? ` It has ${counted(blank, "blank part")}.` : "";
  the("#receipt").textContent = `Look for ${name} in your downloads, and hand in the newest copy.${gaps}`;
}

async function removeDraft() {
  if (!work.typedId) return stay("Enter your student ID first, so that your draft can be found.");
  if (isUnsaved() && !(await ask("You have answers that are not in a saved file. Remove them anyway?", "Yes, remove them", "No, keep them"))) return;
  drafts.remove(whose(work.typedId));
  Object.assign(work, { typedId: "", answers: {} });
  drafts.lastId = "";
  showQuestions();
  the("#greeting").textContent = "Your work was removed from this browser. The files that you saved are still in your downloads.";
}

function start() {
  // A copy that the browser saved holds whatever the page was saying at the time.
  delete the("#answer-blocks").dataset.saved;
  for (const node of all("#asking, #receipt, #notices [role=alert]")) node.replaceChildren();
  const { lastId } = drafts;
  if (lastId) Object.assign(work, { typedId: lastId, answers: whose(lastId) === whose(work.typedId) ? work.answers : {} });
  keep();
  if (!lastId && gradedText(work) !== savedText) {
    warn("This browser has a draft with newer answers than this file, so those are shown. Save your work again to hand them in.");
  }
  drafts.lastId = work.typedId;
  showQuestions();
  if (window.top !== window) {
    warn("This page is inside another site, which may block saving. Try Save my work before you begin. If no file arrives, download this page and open it by itself.");
  }
  document.body.classList.add("live");
}

let pressed = Promise.resolve();
addEventListener("pointerdown", () => {
  pressed = new Promise((resolve) => ["pointerup", "pointercancel"].forEach((type) => addEventListener(type, () => resolve(), { once: true })));
});
// New questions would take away the click that left the field, so they wait until it has ended.
idField.onchange = () => pressed.then(() => setTimeout(() => identify(idField.value.trim())));
// A sandboxed frame sends no submit event, but Enter still clicks the button.
the("#student button").onclick = (event) => {
  event.preventDefault();
  identify(idField.value.trim());
};
ownComputer.onchange = () => {
  if (ownComputer.checked) keep(true);
  else drafts.keepInTabOnly(whose(work.typedId));
  showStanding();
};
the("#questions").oninput = ({ target }) => edit(/** @type {Control} */ (target));
the("#questions").onchange = ({ target }) => showHint(/** @type {Control} */ (target));
the("#questions").onclick = clicked;
the("#forget").onclick = removeDraft;
for (const button of all("[data-save]")) button.onclick = () => save(button.dataset.save ?? "");
addEventListener("resize", markWide);
addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", () => {
  if (!work.typedId || isAsking()) return;
  work.answers = mergedAnswers(work.answers, drafts.load(whose(work.typedId)));
  drafts.lasts &&= drafts.isOwnComputer(whose(work.typedId));
  showAnswers();
});
addEventListener("keydown", (event) => {
  // The browser's own Save may write the file as it was opened, without today's answers.
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key?.toLowerCase() !== "s") return;
  event.preventDefault();
  save(".html");
});
addEventListener("beforeunload", (event) => {
  if (isUnsaved()) event.preventDefault();
});
start();
