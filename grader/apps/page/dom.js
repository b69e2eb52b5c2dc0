/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** An element that the templates always write. @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const the = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} textContent */
export const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

/** Tell of trouble until the reader dismisses it. Each warning is given once. @param {string} words */
export function warn(words) {
  if (warned.has(words)) return;
  warned.add(words);
  const notice = paragraph(`${words} `);
  const button = Object.assign(document.createElement("button"), { textContent: "Dismiss" });
  button.onclick = () => notice.remove();
  notice.append(button);
  the("#notices [role=alert]").append(notice);
}

const warned = new Set();
