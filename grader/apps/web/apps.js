// Hosts the labs and the quiz, whose scripts are the ones that Jupyter runs.

import { mount as mountLab } from "../lab/lab.js";
import { mount as mountQuiz } from "../quiz/quiz.js";
import { all } from "../page/dom.js";
import { recordAnswers, recoverTyping, typingKeeper } from "./catching-up.js";
import { noteWork } from "./keeping.js";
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

/** @type {(el: HTMLElement, signal: AbortSignal, recovered: Promise<void>) => Promise<void>} */
async function hostQuiz(el, signal, recovered) {
  const topic = el.dataset.quiz ?? "";

  /** @param {object} message */
  async function send(message) {
    const reply = await askWhileShown("quiz", { topic, message }, signal);
    el.querySelector(":scope > .aside")?.remove();
    if (Reflect.get(message, "edits")?.length) noteWork(reply.sheet);
    return reply.unkept ? { ...reply, trouble: saved.NOT_KEPT } : reply;
  }

  // A failure has been reported, and the quiz is still of use.
  await recovered;
  if (!topic) await recordAnswers().catch(() => {});
  if (!signal.aborted) signal.addEventListener("abort", mountQuiz(el, send, { keep: typingKeeper(), ...(!topic && { history }) }));
}

/** @type {(main: HTMLElement, signal: AbortSignal) => void} */
export function mountApps(main, signal) {
  for (const el of all("[data-live-lab]", main)) {
    const name = el.dataset.liveLab;
    const opening = { html: el.innerHTML }; // drawn when the site was built
    /** @param {object} message */
    async function send(message) {
      if ("file" in message) await ask("fetch"); // the readers hide the error that says what Python lacks
      return askWhileShown("lab", { name, message }, signal);
    }
    const unmount = mountLab(el, async (message) => (Reflect.get(message, "action") === "show" ? opening : send(message)));
    signal.addEventListener("abort", unmount);
    whenNear(el, signal, () => send({ action: "show" })); // so that the first move is quick too
  }
  const recovered = recoverTyping().catch(() => {});
  for (const el of all("[data-quiz]", main)) whenNear(el, signal, () => hostQuiz(el, signal, recovered));
}
