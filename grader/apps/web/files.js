// The buttons that download, load and erase work.

import { all, paragraph, the } from "../page/dom.js";
import { ask } from "./python.js";
import * as saved from "./saved.js";

const MAX_MB = 30;
const ERASE = "Erase all your answers and quiz progress from this browser? This cannot be undone.";

/** @type {(name: string, text: string) => string[]} */
function download(name, text) {
  // With a type that it knows, a browser may add an ending of its own to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return [`Look for ${name} in your downloads.`];
}

/** @type {(file: File) => Promise<string>} */
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** "file", "browser", or "" to cancel. @type {(conflicts: number) => Promise<string>} */
function whoseAnswers(conflicts) {
  const dialog = /** @type {HTMLDialogElement} */ (the("#conflict"));
  const count = conflicts === 1 ? "One answer in the file differs from the one" : `${conflicts} answers in the file differ from the ones`;
  the("p", dialog).textContent = `${count} in this browser. Everything else is added either way.`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** @type {(chosen: File, prefer?: string) => Promise<string[]>} */
async function load(chosen, prefer = "") {
  const { name, size } = chosen;
  if (size > MAX_MB * 1e6) return [`${name} is larger than ${MAX_MB} MB, so it was not loaded.`];
  const file = await base64Of(chosen);
  const before = saved.cells();
  const reply = await ask("load", { name, file, cells: before, prefer });
  if (reply.refusal) return [reply.refusal];
  if (reply.conflicts) {
    const choice = await whoseAnswers(reply.conflicts);
    return choice ? load(chosen, choice) : ["Nothing was changed."];
  }
  const now = saved.cells();
  for (const [block, cell] of Object.entries(reply.cells)) {
    // What was typed while Python was loading stands.
    if (now[block]?.source === before[block]?.source) saved.setCell(block, cell);
  }
  for (const [chapter, points] of Object.entries(reply.points)) saved.write(`points/${chapter}`, points);
  saved.changes.dispatchEvent(new Event("load"));
  return reply.said;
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
    const { file } = await ask("save", { cells: saved.cells() });
    return download("like-for-like-work.json", file);
  },
  async erase() {
    if (!confirm(ERASE)) return [];
    saved.erase();
    await ask("erase");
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
