// The page as a document: for paper, and for the saved file, which must read well with scripts off.

import { controlsOf, fill } from "../../form/fields.js";
import { textOf } from "../../form/newest.js";
import { all, the } from "../../page/dom.js";
import { blankPage, questionsFor } from "./handout.js";
import { shownParts, writeWork } from "./work.js";

/** @import { Work } from "./work.js" */

/** Put the work in a page's blocks, and beside each control as plain text. @type {(page: ParentNode, work: Work) => void} */
export function mirror(page, work) {
  writeWork(page, work);
  for (const control of controlsOf(the("main", page))) {
    const holder = /** @type {Element} */ (control.parentElement);
    if (!holder.querySelector(".plain")) control.after(Object.assign(document.createElement("span"), { className: "plain" }));
    const tick = control.matches(":checked") ? "✓" : "";
    the(".plain", holder).textContent = control.closest(".options") ? tick : control.value;
  }
  the("#student .plain", page).textContent = work.typedId;
}

/** @type {(name: string, work: Work) => void} */
export function download(name, work) {
  const page = document.adoptNode(blankPage().documentElement);
  the("#questions", page).innerHTML = questionsFor(work.typedId);
  for (const { form, name, key } of shownParts(page)) fill(form, name, textOf(work.answers[key]));
  mirror(page, work);
  for (const node of all("#questions :is(input, textarea)", page)) node.remove();
  for (const script of ["#packed", "#script"]) the(script, page).textContent = the(script).textContent;
  the("#answer-blocks", page).dataset.saved = "";
  const when = new Date().toLocaleString("en-US", { dateStyle: "long", timeStyle: "short" });
  the("#still", page).textContent = `This work was saved on ${when}. To change it, download this file and open it in a web browser.`;
  const file = new Blob([`<!doctype html>\n${page.outerHTML}\n`], { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}
