// The page as a document: for paper, and for the saved file, which must read well with scripts off.

import { controlsOf } from "../../form/fields.js";
import { all, the } from "../../page/dom.js";

/** Put beside each control, as plain text, what it holds. @param {Element} form */
export function mirror(form) {
  for (const control of controlsOf(form)) {
    if (!control.nextElementSibling?.matches(".plain")) {
      control.after(Object.assign(document.createElement("span"), { className: "plain" }));
    }
    const plain = /** @type {Element} */ (control.nextElementSibling);
    const tick = control.matches(":checked") ? "✓" : "";
    plain.textContent = control.closest(".options") ? tick : control.value;
  }
}

/** @param {string} name The file's. */
export function download(name) {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  the("title", page).textContent = the("h1").textContent;
  the("body", page).classList.remove("live");
  the("#answer-blocks", page).dataset.saved = "";
  const when = new Date().toLocaleString("en-US", { dateStyle: "long", timeStyle: "short" });
  the("#still", page).textContent = `This work was saved on ${when}. To change it, download this file and open it in a web browser.`;
  for (const node of all("#questions :is(input, textarea), #notices p", page)) node.remove();
  for (const node of all("[role=status], [data-outcome]", page)) node.textContent = "";
  const file = new Blob([`<!doctype html>\n${page.outerHTML}\n`], { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}
