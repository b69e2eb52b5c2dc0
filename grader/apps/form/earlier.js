// The answers that a newer one replaced, each with a button that brings it back.

import { replaced } from "./newest.js";

/** @import { Edit, Edits } from "./newest.js" */
/** @typedef {{label: string, edits: Edits, restore(edit: Edit): void}} Restorable */

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, properties?: Partial<HTMLElementTagNameMap[K]>) => HTMLElementTagNameMap[K]} */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {number} at */
export const timeInWords = (at) => new Date(at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });

/** @type {WeakMap<Element, string>} */
const listed = new WeakMap();

/** @type {(node: Element, parts: Restorable[]) => void} */
export function showEarlier(node, parts) {
  const versions = parts.flatMap((part) => replaced(part.edits).map((edit) => ({ ...part, edits: null, edit })));
  // Drawing the same list again would close it, and take away a click that has begun.
  if (listed.get(node) === JSON.stringify(versions)) return;
  listed.set(node, JSON.stringify(versions));
  const details = element("details", { className: "lfl-earlier", open: node.querySelector("details")?.open });
  details.append(element("summary", { textContent: `Earlier answers (${versions.length})` }));
  for (const { label, edit, restore } of versions) {
    const about = [label, !edit.untimed && timeInWords(edit.at)].filter(Boolean).join(" · ");
    const button = element("button", { type: "button", textContent: "Use this answer", onclick: () => restore(edit) });
    details.appendChild(element("div")).append(element("small", { textContent: about }), element("p", { textContent: edit.text }), button);
  }
  node.replaceChildren(...(versions.length ? [details] : []));
}
