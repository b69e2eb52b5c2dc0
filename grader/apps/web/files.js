// The buttons that download, load and erase work.

import { all, paragraph, the } from "../page/dom.js";
import { recoverTyping } from "./catching-up.js";
import { stopReminding } from "./keeping.js";
import { load } from "./loading.js";
import { ask } from "./python.js";
import * as saved from "./saved.js";

const ERASE = "Erase all your answers and quiz progress from this browser? This cannot be undone.";

/** @type {(name: string, text: string) => string[]} */
function download(name, text) {
  // With a type that it knows, a browser may add an ending of its own to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return [`Look for ${name} in your downloads.`];
}

/** Each gives the sentences to show. @type {Record<string, (chapter?: string) => Promise<string[]>>} */
const ACTIONS = {
  async notebook(chapter) {
    const response = await fetch(`notebooks/${chapter}.bin`);
    if (!response.ok) throw new Error(`The notebook could not be fetched (${response.status}).`);
    const { file } = await ask("notebook", { blank: await response.text(), cells: saved.cells() });
    return download(`${chapter}.ipynb`, file);
  },
  async save() {
    await recoverTyping();
    const { file } = await ask("save", { cells: saved.cells() });
    stopReminding();
    return download("like-for-like-work.json", file);
  },
  async later() {
    stopReminding();
    for (const advice of all(".keeping")) advice.hidden = true;
    return [];
  },
  async erase() {
    if (!confirm(ERASE)) return [];
    saved.erase();
    await ask("erase");
    saved.erase(); // also what another tab has written meanwhile
    saved.tellOfErasing();
    return ["Your work was erased from this browser."];
  },
};

/** @param {HTMLElement} main */
export function mountFiles(main) {
  for (const section of all(".files", main)) {
    const said = the(".said", section);
    const input = section.querySelector("input");

    /** @param {Promise<string[]>} action */
    async function report(action) {
      for (const earlier of all(".said", main)) earlier.replaceChildren();
      said.replaceChildren(paragraph("One moment…"));
      const sentences = await action.catch(() => ["That did not work. Check your connection, and try again."]);
      said.replaceChildren(...sentences.map(paragraph));
    }

    for (const button of all("[data-do]", section)) {
      const name = button.dataset.do ?? "";
      button.onclick = () => (name === "choose" ? input?.click() : report(ACTIONS[name](main.dataset.chapter)));
    }
    input?.addEventListener("change", () => {
      if (input.files?.length) report(load(input.files[0]));
      input.value = ""; // so that the same file can be chosen again
    });
  }
}
