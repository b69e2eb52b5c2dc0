// What has been typed into the quiz, until Python says that it is saved.

/** @typedef {{sheet: string, form: Record<string, string[]>, at: number}} SheetEdits The edited parts of one form. */

export class UnsavedEdits {
  /** @type {SheetEdits[]} */
  all = [];
  #copied = false;

  /** @param {(edits: SheetEdits[]) => boolean} [keep] Stores a copy that outlives the page, and says whether it could. */
  constructor(keep) {
    this.keep = keep;
  }

  /** Whether closing the page would lose something. */
  get atRisk() {
    return this.all.length > 0 && !this.#copied;
  }

  /** @type {(sheet: string, form: HTMLFormElement, part: string) => void} */
  add(sheet, form, part) {
    const known = this.all.find((edits) => edits.sheet === sheet);
    const values = new FormData(form).getAll(part).map(String);
    this.#become([...this.all.filter((edits) => edits !== known), { sheet, form: { ...known?.form, [part]: values }, at: Date.now() }]);
  }

  /** @param {SheetEdits[]} sent */
  saved(sent) {
    if (sent.length) this.#become(this.all.filter((edits) => !sent.includes(edits)));
  }

  /** A screen that Python drew knows nothing of what was typed meanwhile. @type {(sheet: string, form: HTMLFormElement) => void} */
  refill(sheet, form) {
    const typed = this.all.find((edits) => edits.sheet === sheet)?.form ?? {};
    for (const control of /** @type {HTMLInputElement[]} */ ([...form.elements])) {
      const values = typed[control.name];
      if (values && /radio|checkbox/.test(control.type)) control.checked = values.includes(control.value);
      else if (values) control.value = values[0];
    }
  }

  /** @param {SheetEdits[]} all */
  #become(all) {
    this.all = all;
    this.#copied = this.keep?.(all) ?? false;
  }
}
