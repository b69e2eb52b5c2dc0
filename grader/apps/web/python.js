// Asks Python, and tells the reader when it is slow to start, or has failed.

import { the, warn } from "../page/dom.js";
import { NOT_KEPT } from "./saved.js";

/**
 * @typedef {object} Host What runs Python.
 * @property {Promise<unknown>} started
 * @property {(message: object) => Promise<{reply: any, kept?: boolean}>} carry `kept` says whether the browser stored the progress.
 * @property {EventTarget} news Sends "offline" while a part of Python cannot be downloaded, and then "online".
 */

const LOADING = "The grader is loading. You can read and type in the meantime.";
const OFFLINE = "The grader needs a connection to finish loading. What you type is still saved.";
const FAILED =
  "The grader could not start, so answers cannot be checked. What you type is still saved. Check " +
  "your connection and reload the page. If that does not help, update your browser.";
const FAULT = "The grader ran into a problem. Your work is saved. Reload the page and try again.";
const QUIET_MS = 1500; // a quick start needs no mention

/** @type {(host: Host) => void} */
let announce;
/** Resolves once Python is running. If it cannot start, the reader is told, and this never does. @type {Promise<Host>} */
export const ready = new Promise((resolve) => (announce = resolve));

/** @param {Host} host */
export async function connect(host) {
  const { dataset } = document.documentElement;
  const status = the("#notices [role=status]");
  const slow = setTimeout(() => (status.textContent = LOADING), QUIET_MS);
  host.news.addEventListener("offline", () => (status.textContent = OFFLINE));
  host.news.addEventListener("online", () => (status.textContent = ""));
  dataset.grader = "loading";
  try {
    await host.started;
    dataset.grader = "ready";
    announce(host);
  } catch (error) {
    dataset.grader = "failed";
    console.error(error);
    warn(FAILED);
  }
  clearTimeout(slow);
  status.textContent = "";
}

/** Call a method of `WebApp`, in app.py. The reply has `unkept` if the browser would not store the progress. @type {(to: string, given?: object) => Promise<any>} */
export async function ask(to, given) {
  try {
    const { reply, kept } = await (await ready).carry({ to, ...given });
    if (kept === false) warn(NOT_KEPT);
    return { ...reply, unkept: kept === false };
  } catch (error) {
    warn(FAULT);
    throw error;
  }
}
