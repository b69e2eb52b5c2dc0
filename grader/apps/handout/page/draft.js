// Drafts in the browser's storage, one for each handout and id.

import { warn } from "../../page/dom.js";

/** @typedef {{text: string, id: string, at: number}} Answer A part's text, with the id and time of its last edit. */
/** @typedef {Record<string, Answer>} Answers By "question.part". */

const PREFIX = "like-for-like-page/1/";
const NO_DRAFT =
  "This browser cannot keep a draft, because its storage is blocked or full. Click Save my work before you close or reload this tab.";

/** @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    warn(NO_DRAFT);
  }
}

/** Each part's later answer, so that two tabs, or a file and a draft, undo nothing. @type {(one: Answers, other: Answers) => Answers} */
export function latest(one, other) {
  const later = Object.entries(other).filter(([part, { at }]) => !(one[part]?.at >= at));
  return { ...one, ...Object.fromEntries(later) };
}

export class Drafts {
  /** The ids that this tab has used. @type {Set<string>} */
  used = new Set();
  keeping = true;

  /** @param {string} stamp */
  constructor(stamp) {
    this.prefix = `${PREFIX}${stamp}/`;
  }

  /** The id in use before this tab was reloaded. A new tab has none, so it shows nobody's work. */
  get lastId() {
    return withStorage(() => sessionStorage.getItem(this.prefix)) ?? "";
  }

  set lastId(typed) {
    if (this.keeping) withStorage(() => sessionStorage.setItem(this.prefix, typed));
  }

  /** @type {(id: string) => Answers} */
  load(id) {
    this.used.add(id);
    return withStorage(() => JSON.parse(localStorage.getItem(this.prefix + id) ?? "{}")) ?? {};
  }

  /** @type {(id: string, answers: Answers) => void} */
  store(id, answers) {
    if (!this.keeping || !id || !Object.keys(answers).length) return;
    const text = JSON.stringify(latest(answers, this.load(id)));
    withStorage(() => localStorage.setItem(this.prefix + id, text));
  }

  remove() {
    this.keeping = false;
    withStorage(() => {
      for (const id of this.used) localStorage.removeItem(this.prefix + id);
      sessionStorage.removeItem(this.prefix);
    });
  }
}
