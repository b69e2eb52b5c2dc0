// An answer block shown as a form. The cell's text is the only place where an answer is kept.

import { firstLine, read, write } from "./block.js";
import { copyRubric } from "./copy-rubric.js";
import { Face } from "./face.js";
import { controlsOf, fill, layoutOf, textAfter } from "./fields.js";

/** @import { Layout } from "./block.js" */
/** @import { Control } from "./fields.js" */
/** @import { Bundle, Cell, Lab } from "./jupyter" */
/**
 * @typedef {object} Drawing What Python says to show: see grader/apps/form/block_form.py.
 * @property {string} header The first line that the block should have, if that is known.
 * @property {string} form
 * @property {Record<string, string>} outcomes By part; "" is the whole block.
 * @property {Record<string, string>} slots
 * @property {Bundle[]} cards
 */
/** @typedef {"edit" | "check" | "look"} Reason */

const HELP = "like_for_like_help";
const PATIENCE = 4000; // milliseconds before saying that Python is silent
const SILENT =
  "Python is not responding yet. Your answer is kept in this notebook. If no cell is running, " +
  "choose Kernel, then Restart Kernel.";
let ids = 0;

export class AnswerCell extends Face {
  /** @type {Layout} */
  layout = { header: "", names: [] };
  html = "";
  /** The text that the outcomes on show belong to. */
  graded = "";
  wantsText = false;
  /** @type {WeakMap<Element, string>} */
  filled = new WeakMap();

  /**
   * @param {Lab} lab @param {Cell} cell
   * @param {(answer: AnswerCell, reason: Reason, score?: string) => Promise<void>} tell Has Python draw it again.
   */
  constructor(lab, cell, tell) {
    super(lab, cell);
    this.tell = tell;
    if (/^%%answer /.test(firstLine(this.text))) {
      this.state = "waiting";
      this.node.innerHTML = '<p class="lfl-waiting">Getting this question ready…</p>';
    }
    this.node.addEventListener("input", ({ target }) => this.#typed(/** @type {Control} */ (target)));
    this.node.addEventListener("keydown", (event) => this.#pressed(event));
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    this.node.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (button?.dataset.action === "score") this.#score(button.value);
      else if (button?.dataset.action) this.#act(button.dataset.action);
      else if (button?.hasAttribute("data-copy")) copyRubric(button);
    });
    cell.model.sharedModel.changed.connect(this.#changed);
  }

  get text() {
    return this.cell.model.sharedModel.getSource();
  }

  /** The help that has been opened. It is saved, so that it still counts another day. */
  get help() {
    const saved = Object(this.cell.model.getMetadata(HELP));
    return { hints: Math.max(0, saved.hints | 0), solution: saved.solution === true };
  }

  /** What Python needs to know of this cell. */
  describe() {
    const label = String(Object(this.cell.model.getMetadata("nbgrader")).grade_id ?? "");
    return { id: this.cell.model.id, source: this.text, label, ...this.help };
  }

  /** @param {Drawing | null} drawing @param {string} [graded] The text, if its outcomes may be shown. */
  draw(drawing, graded) {
    if (!drawing) {
      this.node.innerHTML = this.html = this.state = "";
      return;
    }
    if (drawing.form !== this.html) this.#build(drawing);
    for (const slot of this.#all("[data-slot]")) this.#put(slot, drawing.slots[slot.dataset.slot ?? ""]);
    if (graded !== undefined) {
      this.graded = graded;
      for (const slot of this.#all("[data-outcome]")) this.#put(slot, drawing.outcomes[slot.dataset.outcome ?? ""]);
    }
    this.#show();
  }

  async check() {
    const timer = setTimeout(() => this.#say("trouble", SILENT), PATIENCE);
    try {
      await this.tell(this, "check");
      this.#say("trouble", "");
      const said = this.#all("[data-outcome]:not([hidden]) [data-say], [data-slot=remarks]");
      this.#say("spoken", said.map((each) => `${each.dataset.say ?? ""} ${each.textContent}`).join(" "));
    } catch {
      this.#say("trouble", SILENT);
    }
    clearTimeout(timer);
  }

  focus() {
    if (this.state === "form") controlsOf(this.node)[0]?.focus();
    else this.cell.editor?.focus();
  }

  dispose() {
    if (!this.cell.isDisposed) this.cell.model.sharedModel.changed.disconnect(this.#changed);
    super.dispose();
  }

  /** @param {Drawing} drawing */
  #build({ form, header }) {
    this.node.innerHTML = this.html = form;
    this.layout = layoutOf(this.node, header);
    for (const slot of this.#all("[data-outcome]")) {
      slot.id = `lfl-outcome-${ids++}`;
      for (const control of controlsOf(this.node, slot.dataset.outcome)) {
        (control.closest("fieldset") ?? control).setAttribute("aria-describedby", slot.id);
      }
    }
  }

  /** Bring the fields into step with the text, and hide each outcome whose answer has changed. */
  #show() {
    const { names } = this.layout;
    const now = names.length ? read(this.text, this.layout) : null;
    const then = now && read(this.graded, this.layout);
    const closed = Boolean(this.node.querySelector("[data-closed]"));
    // Once shown, the text stays until the form is asked for: it must not vanish while it is edited.
    if (!now && names.length) this.wantsText = true;
    this.state = closed || (now && !this.wantsText) ? "form" : "text";
    this.node.classList.toggle("lfl-irregular", !now);
    for (const [name, text] of now?.values ?? []) fill(this.node, name, text);
    this.#say("comments", now?.comments.join("\n") ?? "");
    for (const slot of this.#all("[data-outcome]")) {
      const name = slot.dataset.outcome ?? "";
      slot.hidden = names.includes(name) ? now?.values.get(name) !== then?.values.get(name) : this.text !== this.graded;
    }
  }

  /** @param {Control} control */
  #typed(control) {
    const text = write(this.text, this.layout, control.name, textAfter(this.node, control));
    this.cell.model.sharedModel.setSource(text);
  }

  /** @type {(sender: unknown, change: {sourceChange?: unknown}) => void} */
  #changed = (_, { sourceChange }) => {
    if (!sourceChange || !this.state) return;
    if (this.html) this.#show();
    this.tell(this, "edit");
  };

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!modified && !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (!event.repeat) this.check();
  }

  /** Score one line of the rubric. @param {string} value */
  async #score(value) {
    await this.tell(this, "check", value).catch(() => this.#say("trouble", SILENT));
    this.#all(`[data-action=score][value="${value}"]`)[0]?.focus();
    this.#say("spoken", this.#all("[data-scored]")[0]?.textContent ?? "");
  }

  /** @param {string} action */
  async #act(action) {
    const { model } = this.cell;
    if (action === "hint" || action === "solution") {
      const more = action === "hint" ? { hints: this.help.hints + 1 } : { solution: true };
      model.setMetadata(HELP, { ...this.help, ...more });
      await this.tell(this, "look").catch(() => this.#say("trouble", SILENT));
      return this.#all(`.lfl-${action}`).at(-1)?.focus();
    }
    if (action === "repair") {
      model.sharedModel.setSource(`${this.layout.header}\n${this.text}`);
      await this.check();
    }
    this.wantsText = action === "text";
    this.#show();
    this.focus();
  }

  /** @type {(selector: string) => HTMLElement[]} */
  #all = (selector) => /** @type {HTMLElement[]} */ ([...this.node.querySelectorAll(selector)]);

  /** What has not changed is left alone, with any focus that it holds. @type {(slot: Element, html?: string) => void} */
  #put(slot, html = "") {
    if (this.filled.get(slot) === html) return;
    this.filled.set(slot, html);
    slot.innerHTML = html.trim();
  }

  /** @type {(place: string, words: string) => void} */
  #say(place, words) {
    const node = this.node.querySelector(`.${place}`);
    if (node && node.textContent !== words) node.textContent = words;
  }
}
