// Drafts, one for each handout and ID. A draft lasts as long as its tab, unless the student has said
// that the computer is their own. Then it is in local storage too, which is how we know that they did.

import { answersFrom, mergedAnswers } from "../../form/newest.js";
import { warn } from "../../page/dom.js";

/** @import { Answers } from "../../form/newest.js" */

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

/** A version 1 draft has one edit for each part, where version 2 has a list. @param {() => string | null} get */
function draftIn(get) {
  try {
    const stored = Object.entries(JSON.parse(get() ?? "{}"));
    return answersFrom(Object.fromEntries(stored.map(([part, edits]) => [part, [edits].flat()])));
  } catch {
    return {};
  }
}

export class Drafts {
  /** Whether the last draft that was stored will outlast this tab. */
  lasts = false;
  /** For when the browser has no storage. @type {Map<string, Answers>} */
  #held = new Map();

  /** @param {string} stamp */
  constructor(stamp) {
    this.key = (id = "", version = 2) => `like-for-like-page/${version}/${stamp}/${id}`;
  }

  /** The ID in use before a reload. A tab that is new, or was closed and reopened, shows nobody's work. */
  get lastId() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return (visit?.type === "reload" && withStorage(() => sessionStorage.getItem(this.key()))) || "";
  }

  set lastId(typed) {
    withStorage(() => sessionStorage.setItem(this.key(), typed));
  }

  /** @param {string} id */
  isOwnComputer(id) {
    return Boolean(id && withStorage(() => localStorage.getItem(this.key(id))));
  }

  /** @type {(id: string) => Answers} */
  load(id) {
    const lasting = [1, 2].map((version) => draftIn(() => localStorage.getItem(this.key(id, version))));
    return mergedAnswers(...lasting, draftIn(() => sessionStorage.getItem(this.key(id))), this.#held.get(id) ?? {});
  }

  /** Add to the draft, and give all that it now holds. @param {string} id @param {Answers} answers */
  store(id, answers, onOwnComputer = this.isOwnComputer(id)) {
    const draft = mergedAnswers(answers, this.load(id));
    this.#held.set(id, draft);
    withStorage(() => sessionStorage.setItem(this.key(id), JSON.stringify(draft)));
    this.lasts = false;
    if (onOwnComputer) {
      withStorage(() => {
        localStorage.setItem(this.key(id), JSON.stringify(draft));
        this.lasts = true;
      });
    }
    return draft;
  }

  /** @param {string} id */
  keepInTabOnly(id) {
    for (const version of [1, 2]) withStorage(() => localStorage.removeItem(this.key(id, version)));
    this.lasts = false;
  }

  /** @param {string} id */
  remove(id) {
    this.keepInTabOnly(id);
    this.#held.delete(id);
    withStorage(() => sessionStorage.removeItem(this.key(id)));
  }
}
