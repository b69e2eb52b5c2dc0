// The page's end of the worker in which Python runs. It lives as long as the tab.

import { the, warn } from "../../apps/page/dom.js";
import { NOT_KEPT } from "./saved.js";

const LOADING = "The grader is loading. You can read and type in the meantime.";
const FAILED =
  "The grader could not start, so answers cannot be checked. What you type is still saved. Check " +
  "your connection and reload the page. If that does not help, update your browser.";
const FAULT = "The grader ran into a problem. Your work is saved. Reload the page and try again.";
const QUIET_MS = 1500; // a quick start needs no mention
const IDLE_MS = 1000;

const root = document.documentElement;
/** @type {Map<number, {resolve(reply: any): void, reject(error: Error): void}>} */
const awaited = new Map();
let sent = 0;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.onmessage = (/** @type {MessageEvent} */ { data }) => {
  const { id, reply, error, kept } = data;
  if (kept === false) warn(NOT_KEPT);
  if (error) awaited.get(id)?.reject(new Error(error));
  else awaited.get(id)?.resolve(reply);
  awaited.delete(id);
};
worker.onerror = () => awaited.forEach(({ reject }) => reject(new Error("The worker stopped.")));

/** @type {(request: object) => Promise<any>} */
function post(request) {
  worker.postMessage({ id: ++sent, ...request });
  return new Promise((resolve, reject) => awaited.set(sent, { resolve, reject }));
}

/** @param {string} [folder] */
const address = (folder) => new URL(`${folder}/`, location.href).href;

const status = the("#notices [role=status]");
const slow = setTimeout(() => (status.textContent = LOADING), QUIET_MS);
root.dataset.grader = "loading";

/** Resolves once Python is running. If it cannot start, the reader is told, and this never does. */
export const ready = new Promise((resolve) => {
  post({ start: [address(root.dataset.python), address(root.dataset.app)] })
    .then(
      () => resolve((root.dataset.grader = "ready")),
      (error) => {
        root.dataset.grader = "failed";
        console.error(error);
        warn(FAILED);
      },
    )
    .finally(() => {
      clearTimeout(slow);
      status.textContent = "";
    });
});

/** Resolves once Python has started, and has had nothing to do for a moment. */
export async function idle() {
  await ready;
  for (let seen = 0; awaited.size || seen !== sent; ) {
    seen = sent;
    await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  }
}

/** Call a method of `Host`, in site/host.py. @type {(to: string, given?: object) => Promise<any>} */
export async function ask(to, given) {
  await ready;
  try {
    return await post({ message: { to, ...given } });
  } catch (error) {
    warn(FAULT);
    throw error;
  }
}
