// The user's own data in a lab: what was pasted or chosen, and which column plays which role.

/** @import { Send } from "../page/app" */
/** @typedef {{html: string, svg: string, sentence: string, lacksTable?: boolean}} Reply "show" and "take" get the html alone. */

export const OWN = "own";
const TYPING_MS = 300;
const PASTED = "the pasted text";
const LONGEST_SHOWN = 100_000; // characters: a text box is slow with more

/** @type {(blob: Blob) => Promise<string>} */
const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

export class OwnData {
  /** The table on show, by a name that no other content has. "" is the one that Python was given. */
  #table = "";
  /** Kept for whenever Python lacks them, as it does after a restart. @type {Map<string, {name: string, content: string}>} */
  #files = new Map();
  /** What the user picked by hand. It outlasts an edit of the data. */
  #picked = {};
  /** Those of the data on show. The pickers may be ahead of them. @type {object} */
  #roles;
  #turn = 0;

  /** @param {HTMLElement} el @param {Send<Reply>} carry @param {() => void} changed */
  constructor(el, carry, changed) {
    this.el = el;
    this.carry = carry;
    this.changed = changed;
    const [source, taken] = /** @type {HTMLElement[]} */ ([...el.children]);
    const [box, button, chooser] = /** @type {[HTMLTextAreaElement, HTMLElement, HTMLInputElement]} */ ([...source.children]);
    this.taken = taken;
    this.#roles = this.#pickers();
    this.mostBytes = Number(source.dataset.mostBytes);
    let typing = 0;
    box.oninput = (event) => {
      if (Reflect.get(event, "inputType") === "insertFromPaste") requestAnimationFrame(() => box.scrollTo(0, 0));
      clearTimeout(typing);
      typing = setTimeout(() => this.#read(new Blob([box.value]), PASTED), TYPING_MS);
    };
    box.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      // Several rows are a new table. Added to the old one, its headings would be taken for a case.
      if (text.trim().includes("\n")) box.select();
      if (text.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      box.value = "";
      this.#read(new Blob([text]), PASTED);
    };
    button.onclick = () => chooser.click();
    chooser.onchange = async () => {
      const file = chooser.files?.[0];
      if (file) await this.#read(file, file.name);
      box.value = chooser.value = ""; // so that the same file can be chosen again
    };
    taken.onchange = async ({ target }) => {
      const { name } = /** @type {HTMLSelectElement} */ (target);
      this.#picked = { ...this.#pickers(), ...(name === "actual" && { positive: "" }) };
      await this.#take(this.#table, ++this.#turn);
      /** @type {HTMLElement | null} */ (taken.querySelector(`[name=${name}]`))?.focus();
    };
  }

  /** All that a picture of the data depends on, besides the lab's settings. */
  identity() {
    return { preset: OWN, table: this.#table, roles: this.#roles };
  }

  #pickers() {
    return Object.fromEntries(new FormData(this.taken.querySelector("form") ?? undefined));
  }

  /** @param {object} request */
  async send(request) {
    const reply = await this.carry(request);
    const file = this.#files.get(Reflect.get(request, "table"));
    return reply.lacksTable && file ? this.carry({ ...request, file }) : reply;
  }

  /** One byte past the limit is enough for Python to refuse it. @param {Blob} blob @param {string} name */
  async #read(blob, name) {
    const [table, turn] = [String(Math.random()), ++this.#turn];
    this.#files.set(table, { name, content: await inBase64(blob.slice(0, this.mostBytes + 1)) });
    await this.#take(table, turn);
    for (const key of this.#files.keys()) if (turn === this.#turn && key !== table) this.#files.delete(key);
  }

  /** Only the latest turn is shown. @param {string} table @param {number} turn */
  async #take(table, turn) {
    this.el.ariaBusy = "true";
    const { html } = await this.send({ action: "take", preset: OWN, table, roles: this.#picked });
    if (turn !== this.#turn) return;
    this.#table = table;
    this.taken.innerHTML = html;
    this.#roles = this.#pickers();
    this.el.ariaBusy = "false";
    this.changed();
  }
}
