// A lab's pictures are kept, and those that the next key press may ask for are fetched beforehand.

/** @typedef {Record<string, string | number>} Settings */

const KEPT = 200; // pictures
const STEPS = [1, -1, 2, -2];

/** @type {(slider: HTMLInputElement) => number[]} */
export const stopsOf = (slider) => JSON.parse(slider.dataset.stops ?? "[]");

/** A control's setting after so many presses of a key, if it can go that far. @type {(control: HTMLInputElement, steps: number) => string | number | undefined} */
function settingAfter(control, steps) {
  if (control.type === "range") return stopsOf(control)[control.valueAsNumber + steps];
  if (control.type === "button") return steps === 1 ? Number(control.value) + 1 : undefined;
  if (control.type === "number") {
    const copy = /** @type {HTMLInputElement} */ (control.cloneNode());
    copy.stepUp(steps);
    return copy.valueAsNumber;
  }
  const options = /** @type {NodeListOf<HTMLInputElement>} */ (control.closest("select, [role=radiogroup]")?.querySelectorAll("option, input") ?? []);
  const values = [...options].map(({ value }) => value);
  return values[values.indexOf(control.value) + steps];
}

/** The settings that are a key press or two away, the nearest first. @type {(settings: Settings, control: HTMLInputElement) => Settings[]} */
export function neighborsOf(settings, control) {
  const values = STEPS.map((steps) => settingAfter(control, steps));
  return values.filter((value) => value !== undefined).map((value) => ({ ...settings, [control.name]: value }));
}

/** @template Reply */
export class Pictures {
  /** By request, which must say all that the picture depends on. @type {Map<string, Promise<Reply>>} */
  #known = new Map();
  #guessing = false;

  /** @param {(request: object) => Promise<Reply>} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /** @param {object} request */
  get(request) {
    const key = JSON.stringify(request);
    const picture = this.#known.get(key) ?? this.draw(request);
    this.#known.delete(key);
    this.#known.set(key, picture);
    if (this.#known.size > KEPT) this.#known.delete([...this.#known.keys()][0]);
    return picture;
  }

  /** One at a time, so that a picture which is really wanted waits for one at most. @param {() => object[]} likely */
  async prepare(likely) {
    const next = this.#guessing ? undefined : likely().find((request) => !this.#known.has(JSON.stringify(request)));
    if (!next) return;
    this.#guessing = true;
    await this.get(next);
    this.#guessing = false;
    this.prepare(likely);
  }
}
