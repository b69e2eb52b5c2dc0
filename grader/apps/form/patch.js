// New HTML in place of old. An element that is still there keeps its focus, and a click that has begun.

/** @type {(old: Node, fresh: Node) => void} */
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  for (const extra of [...old.childNodes].slice(wanted.length)) extra.remove();
  for (const [index, node] of wanted.entries()) {
    const there = old.childNodes[index];
    if (!there) old.appendChild(node);
    else if (there.isEqualNode(node)) continue;
    else if (there instanceof Element && node instanceof Element && there.tagName === node.tagName) {
      for (const name of there.getAttributeNames()) if (!node.hasAttribute(name)) there.removeAttribute(name);
      for (const { name, value } of node.attributes) there.setAttribute(name, value);
      patchChildren(there, node);
    } else there.replaceWith(node);
  }
}

/** @type {WeakMap<Element, string>} */
const patched = new WeakMap();

/** @type {(node: Element, html?: string) => void} */
export function patch(node, html = "") {
  if (patched.get(node) === html) return;
  patched.set(node, html);
  patchChildren(node, Object.assign(document.createElement("template"), { innerHTML: html.trim() }).content);
}
