// Hosts the labs and the quiz, whose scripts are the ones that Jupyter runs.

import { mount as mountLab } from "../lab/lab.js";
import { mount as mountQuiz, valuesOf } from "../quiz/quiz.js";
import { all } from "../page/dom.js";
import { ask, ready } from "./python.js";
import * as saved from "./saved.js";

/** Python is given an app's work only once the reader comes near. @type {(el: Element, signal: AbortSignal, start: () => void) => void} */
function whenNear(el, signal, start) {
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      start();
    },
    { rootMargin: "100% 0px" },
  );
  ready.then(() => signal.aborted || watcher.observe(el));
  signal.addEventListener("abort", () => watcher.disconnect());
}

/** A reply that comes after the page has been turned is dropped. @type {(to: string, given: object, signal: AbortSignal) => Promise<any>} */
const askWhileShown = (to, given, signal) =>
  new Promise((resolve) => ask(to, given).then((reply) => signal.aborted || resolve(reply)));

/** The tab keeps the open practice question: see site/drafts.py. @type {(el: HTMLElement, signal: AbortSignal) => void} */
function hostQuiz(el, signal) {
  const topic = el.dataset.quiz ?? "";
  let opening = true;

  /** @param {object} message */
  async function send(message) {
    const draft = opening ? saved.draft(topic) : null;
    opening = false;
    const reply = await askWhileShown("quiz", { topic, message, draft }, signal);
    if (reply.draft) saved.setDraft(topic, reply.draft);
    el.querySelector(":scope > .aside")?.remove();
    return reply;
  }

  el.addEventListener("input", ({ target }) => {
    const { form } = /** @type {HTMLInputElement} */ (target);
    if (form?.dataset.seed && !form.matches("[data-drafts]")) saved.setDraft(topic, { ...saved.draft(topic), form: valuesOf(form) });
  });
  signal.addEventListener("abort", mountQuiz(el, send, topic ? {} : { history }));
}

/** @type {(main: HTMLElement, signal: AbortSignal) => void} */
export function mountApps(main, signal) {
  for (const el of all("[data-live-lab]", main)) {
    const name = el.dataset.liveLab;
    const opening = { html: el.innerHTML }; // drawn when the site was built
    /** @param {object} message */
    const send = (message) => askWhileShown("lab", { name, message }, signal);
    const unmount = mountLab(el, async (message) => (Reflect.get(message, "action") === "show" ? opening : send(message)));
    signal.addEventListener("abort", unmount);
    whenNear(el, signal, () => send({ action: "show" })); // so that the first move is quick too
  }
  for (const el of all("[data-quiz]", main)) whenNear(el, signal, () => hostQuiz(el, signal));
}
