// A chapter's or a handout's forms together: it tells Python what they hold, and draws the reply.

/** @import { Drawing, Form } from "./form.js" */
/** @typedef {{forms: Record<string, Drawing | null>, student?: string}} FormsReply See apps/notebook. */
/**
 * @typedef {object} FormsHost
 * @property {() => Form[]} all In the order in which they stand.
 * @property {(message: object, changed: Form[]) => Promise<FormsReply>} ask Carries a message to Python.
 * @property {string} silent What to say when Python does not answer.
 */

const PAUSE_MS = 400; // without a keystroke, before Python hears of an edit

export class Forms {
  /** In a handout, the ID whose numbers are on the screen. */
  student = "";
  /** Changed since Python last heard. @type {Set<Form>} */
  #changed = new Set();
  #timer = 0;

  /** @param {FormsHost} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {Form} form */
  changed(form) {
    this.#changed.add(form);
    clearTimeout(this.#timer);
    // A failure here is reported by the next Check.
    this.#timer = setTimeout(() => this.#changed.size && this.exchange().catch(() => {}), PAUSE_MS);
  }

  /** @param {Form} form */
  check(form) {
    this.#changed.add(form);
    return this.exchange([form], [form], { check: form.id });
  }

  /** @param {Form[]} drawn @param {Form[]} graded Those whose outcomes may be shown. @param {object} more The rest of the message. */
  async exchange(drawn = [], graded = [], more = {}) {
    const [forms, changed] = [this.host.all(), [...this.#changed]];
    this.#changed.clear();
    const cells = forms.map((form) => form.describe());
    const reply = await this.host.ask({ cells, draw: [...drawn, ...changed].map(({ id }) => id), ...more }, changed);
    this.student = reply.student ?? "";
    const remaining = this.host.all();
    for (const [index, form] of forms.entries()) {
      const { id, source } = cells[index];
      if (!remaining.includes(form) || !(id in reply.forms)) continue;
      form.draw(reply.forms[id], graded.includes(form) || source === form.graded ? source : undefined);
    }
  }

  dispose() {
    clearTimeout(this.#timer);
  }
}
