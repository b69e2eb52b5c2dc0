// An answer block shown as a form. It keeps no answer itself: its host stores the block.

import { read, write } from "./block.js";
import { copyRubric } from "./copy-rubric.js";
import { showEarlier } from "./earlier.js";
import { controlsOf, fill, isOption, labelOf, layoutOf, textAfter } from "./fields.js";
import { chosen, scored, typed } from "./newest.js";
import { patch } from "./patch.js";
import { HELP, WHOLE, answersIn, helpIn, withAnswers, withText } from "./stored.js";

/** @import { Layout } from "./block.js" */
/** @import { Control } from "./fields.js" */
/** @import { Forms } from "./forms.js" */
/** @import { Edit, Edits } from "./newest.js" */
/** @import { StoredCell } from "./stored.js" */
/**
 * @typedef {object} Drawing What Python says to show: see `BlockForm`.
 * @property {string} header The first line that the block should have, if that is known.
 * @property {string} form
 * @property {Record<string, string>} outcomes By part; "" is the whole block.
 * @property {Record<string, string>} slots
 * @property {{"text/html": string, "text/plain": string}[]} cards
 */
/**
 * @typedef {object} Place What a host gives a form.
 * @property {string} id
 * @property {HTMLElement} node The form is drawn in it.
 * @property {HTMLElement} frame Its `data-lfl` says whether the "form" or the "text" is shown.
 * @property {() => StoredCell} read
 * @property {(cell: StoredCell) => void} write
 * @property {() => void} [focusText]
 */

const PATIENCE_MS = 4000; // before saying that Python is silent
let outcomeIds = 0;

export class Form {
  /** @type {Layout} */
  layout = { header: "", names: [] };
  html = "";
  /** The text that the outcomes on show belong to. */
  graded = "";
  #wantsText = false;
  #known = "";
  #kept = { state: "", words: "" };

  /** @param {Place} place @param {Forms} forms */
  constructor(place, forms) {
    this.place = place;
    this.forms = forms;
    this.id = place.id;
    this.node = place.node;
    this.#known = JSON.stringify(this.describe());
    this.node.addEventListener("input", ({ target }) => this.#typed(/** @type {Control} */ (target)));
    this.node.addEventListener("keydown", (event) => this.#pressed(event));
    this.node.addEventListener("click", (event) => this.#clicked(event));
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
  }

  get state() {
    return this.place.frame.dataset.lfl ?? "";
  }

  /** What Python needs to know of this block. */
  describe() {
    const cell = this.place.read();
    const label = String(Object(cell.metadata.nbgrader).grade_id ?? "");
    const newest = Object.entries(answersIn(cell)).flatMap(([part, edits]) =>
      edits.slice(0, 1).map(({ at, id = "", score = "", scoredAt = Infinity }) => [part, { id, score, reworded: scoredAt < at }]),
    );
    return { id: this.id, source: cell.source, label, ...helpIn(cell), newest: Object.fromEntries(newest) };
  }

  /** The stored block may have changed, here or in another tab. */
  refresh() {
    if (this.html) this.#show();
    const now = JSON.stringify(this.describe());
    if (now !== this.#known && this.state) this.forms.changed(this);
    this.#known = now;
  }

  /** @param {Drawing | null} drawing @param {string} [graded] The text, if its outcomes may be shown. */
  draw(drawing, graded) {
    if (!drawing) {
      this.node.innerHTML = this.html = "";
      delete this.place.frame.dataset.lfl;
      return;
    }
    if (drawing.form !== this.html) this.#build(drawing);
    for (const slot of this.#all("[data-slot]")) patch(slot, drawing.slots[slot.dataset.slot ?? ""]);
    if (graded !== undefined) {
      this.graded = graded;
      for (const slot of this.#all("[data-outcome]")) patch(slot, drawing.outcomes[slot.dataset.outcome ?? ""]);
    }
    this.#show();
  }

  /** Say whether the answer is stored. Only the host knows. @param {"saving" | "saved" | "failed" | ""} state */
  sayKept(state, words = "") {
    this.#kept = { state, words };
    this.#sayKept();
  }

  async check() {
    if (!(await this.#wait(this.forms.check(this)))) return;
    const said = this.#all("[data-outcome]:not([hidden]) [data-say], [data-slot=remarks]");
    this.#say("spoken", said.map((each) => `${each.dataset.say ?? ""} ${each.textContent}`).join(" "));
  }

  focus() {
    if (this.state === "form") controlsOf(this.node)[0]?.focus();
    else this.place.focusText?.();
  }

  /** Whether Python answered. @param {Promise<void>} exchange */
  async #wait(exchange) {
    const { silent } = this.forms.host;
    const timer = setTimeout(() => this.#say("trouble", silent), PATIENCE_MS);
    this.place.frame.ariaBusy = "true";
    const answered = await exchange.then(() => true, () => false);
    this.place.frame.ariaBusy = "false";
    clearTimeout(timer);
    this.#say("trouble", answered ? "" : silent);
    return answered;
  }

  /** @param {Drawing} drawing */
  #build({ form, header }) {
    this.node.innerHTML = this.html = form;
    this.layout = layoutOf(this.node, header);
    for (const slot of this.#all("[data-outcome]")) {
      slot.id = `lfl-outcome-${outcomeIds++}`;
      for (const control of controlsOf(this.node, slot.dataset.outcome)) {
        (control.closest("fieldset") ?? control).setAttribute("aria-describedby", slot.id);
      }
    }
    this.#sayKept();
  }

  /** Bring the fields into step with the text, and hide each outcome whose answer has changed. */
  #show() {
    const cell = this.place.read();
    const { names } = this.layout;
    const now = names.length ? read(cell.source, this.layout) : null;
    const then = now && read(this.graded, this.layout);
    const closed = Boolean(this.node.querySelector("[data-closed]"));
    // Once shown, the text stays until the form is asked for: it must not vanish while it is edited.
    if (!now && names.length) this.#wantsText = true;
    const state = closed || (now && !this.#wantsText) ? "form" : "text";
    if (state !== this.state) this.place.frame.dataset.lfl = state;
    this.node.classList.toggle("lfl-irregular", !now);
    for (const [name, text] of now?.values ?? []) fill(this.node, name, text);
    this.#say("comments", now?.comments.join("\n") ?? "");
    for (const slot of this.#all("[data-outcome]")) {
      const name = slot.dataset.outcome ?? "";
      slot.hidden = names.includes(name) ? now?.values.get(name) !== then?.values.get(name) : cell.source !== this.graded;
    }
    const answers = answersIn(cell);
    // A reply may be older than the last click.
    for (const { button, part, line, mark } of this.#rubric()) {
      const score = answers[part]?.[0]?.score;
      if (score) button.ariaPressed = String(score[line] === mark);
    }
    const parts = [...names, WHOLE].map((part) => ({
      label: part === WHOLE ? "Typed as text" : labelOf(this.node, part),
      edits: answers[part] ?? [],
      restore: (/** @type {Edit} */ edit) => this.#restore(part, edit),
    }));
    for (const node of this.#all("[data-earlier]")) showEarlier(node, parts);
  }

  #sayKept() {
    const { state, words } = this.#kept;
    this.#say("kept", { saving: "Saving…", saved: "Saved", failed: "Not saved" }[state] ?? "");
    this.#say("not-kept", words);
  }

  /** @param {StoredCell} cell */
  #store(cell) {
    this.place.write(cell);
    this.refresh();
  }

  /** @type {(part: string, change: (edits: Edits) => Edits) => void} */
  #edit(part, change) {
    const cell = this.place.read();
    const answers = answersIn(cell);
    this.#store(withAnswers(cell, { ...answers, [part]: change(answers[part] ?? []) }));
  }

  /** @param {Control} control */
  #typed(control) {
    const text = textAfter(this.node, control);
    let cell = this.place.read();
    // A score that only the progress file knew of now travels with the answer.
    const [answers, shown] = [answersIn(cell), this.#scoreShown()];
    const edits = answers[control.name];
    if (/[yn]/.test(shown) && cell.source === this.graded && edits && !edits[0].score) {
      cell = withAnswers(cell, { ...answers, [control.name]: scored(edits, shown, 0) });
    }
    this.#store(withText(cell, write(cell.source, this.layout, control.name, text), { id: this.forms.student }));
  }

  /** @type {(part: string, edit: Edit) => void} */
  #restore(part, edit) {
    this.#edit(part, (edits) => chosen(edits, edit));
    controlsOf(this.node, part)[0]?.focus();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!modified && !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (!event.repeat) this.check();
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    const button = /** @type {Element} */ (target).closest("button");
    const action = button?.dataset.action;
    if (isOption(target)) this.#reaffirm(target.name);
    else if (button?.hasAttribute("data-copy")) copyRubric(button);
    else if (button && action === "score") this.#score(button);
    // The second click of a double click would open the next hint, or the solution.
    else if (action === "hint" || action === "solution") void (detail > 1 || this.#open(action));
    else if (action === "reaffirm") this.layout.names.forEach((part) => this.#reaffirm(part));
    else if (action) this.#switch(action);
  }

  /** The answer stands, for the numbers that are now on the screen. @param {string} part */
  #reaffirm(part) {
    const { student: id } = this.forms;
    const edit = answersIn(this.place.read())[part]?.[0];
    if (!id || !edit?.text || edit.id === id) return;
    // After the input event of the same click, if there is one.
    setTimeout(() => this.#edit(part, (edits) => typed(edits, edits[0].text, { id })));
  }

  #rubric() {
    return this.#all("[data-action=score]").map((button) => {
      const [part, line, mark] = (button.getAttribute("value") ?? "").split(" ");
      return { button, part, line: Number(line), mark };
    });
  }

  #scoreShown() {
    const marks = this.#all(".lfl-rubric .line").map(() => "?");
    for (const { button, line, mark } of this.#rubric()) if (button.ariaPressed === "true") marks[line] = mark;
    return marks.join("");
  }

  /** Score one line of the rubric. It is stored at once, without waiting for Python. @param {HTMLButtonElement} button */
  async #score({ value }) {
    const [part, line, mark] = value.split(" ");
    this.#edit(part, (edits) => scored(edits, [...this.#scoreShown()].with(Number(line), mark).join("")));
    if (await this.#wait(this.forms.check(this))) this.#say("spoken", this.#all("[data-scored]")[0]?.textContent ?? "");
  }

  /** @param {"hint" | "solution"} kind */
  async #open(kind) {
    const cell = this.place.read();
    const help = helpIn(cell);
    // The number on the button, so that clicking it again while Python is slow opens no more.
    const more = kind === "hint" ? { hints: Math.max(help.hints, this.#all(".lfl-hint").length + 1) } : { solution: true };
    this.#store({ ...cell, metadata: { ...cell.metadata, [HELP]: { ...help, ...more } } });
    if (await this.#wait(this.forms.exchange([this]))) this.#all(`.lfl-${kind}`).at(-1)?.focus();
  }

  /** @param {string} action */
  async #switch(action) {
    if (action === "repair") {
      const cell = this.place.read();
      this.#store(withText(cell, `${this.layout.header}\n${cell.source}`, { id: this.forms.student }));
      await this.check();
    }
    this.#wantsText = action === "text";
    this.#show();
    this.focus();
  }

  /** @type {(selector: string) => HTMLElement[]} */
  #all = (selector) => /** @type {HTMLElement[]} */ ([...this.node.querySelectorAll(selector)]);

  /** @type {(place: string, words: string) => void} */
  #say(place, words) {
    const node = this.node.querySelector(`.${place}`);
    if (node && node.textContent !== words) node.textContent = words;
  }
}
