// Carries each message to Python, one at a time, and its reply back. See apps/web/app.py.

import { replaceFolder, withProgress } from "./progress.js";
import { startPython } from "./runtime.js";

/** @import { Packages, Pyodide } from "./runtime.js" */
/** @typedef {{id: number, start?: [string, string], message: {to: string}}} Request */
/** @typedef {{reply?: unknown, error?: string, kept?: boolean}} Answer */

const NEW_APP = "from grader.hosts.site.carrying import carrier; carrier()";
/** These do the same however often they are tried, so they need not wait for all of Python. */
const REPEATABLE = ["forms", "lab", "notebook", "save"];
const RETRY_MS = 2000;

/** @type {Pyodide} */
let pyodide;
/** @type {Packages} */
let packages;
/** @type {((message: string) => string) | undefined} */
let carry;

/** Some of Python's bundles or all, however long the connection is down. @param {string[]} [urls] */
async function fetched(urls) {
  let failed = false;
  while (!(await packages.fetch(urls).then(() => true, () => false))) {
    failed = true;
    postMessage({ connected: false });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (failed) postMessage({ connected: true });
}

/** @type {(message: {to: string}) => Answer} */
function answer(message) {
  try {
    if (message.to === "erase") {
      replaceFolder(pyodide.FS, []);
      carry = undefined;
      return {};
    }
    carry ??= /** @type {(message: string) => string} */ (pyodide.runPython(NEW_APP));
    return { reply: JSON.parse(carry(JSON.stringify(message))) };
  } catch (error) {
    return { error: String(error) };
  }
}

/** @type {(request: Request) => Promise<Answer>} */
async function handle(request) {
  const { start, message } = request;
  if (start) {
    ({ pyodide, packages } = await startPython(...start));
    return {};
  }
  /** @type {Answer} */
  let answered = {};
  const work = () => (answered = answer(message));
  // A lab keeps nothing, and must be quick.
  const kept = message.to === "lab" ? void work() : await withProgress(pyodide.FS, work);
  const lacked = packages.lacked(answered.error ?? "");
  // Answers keep their order, but a lab waits for its bundle outside the queue.
  if (!lacked || message.to === "lab") return { ...answered, kept };
  await fetched([lacked]);
  return handle(request);
}

/** @type {Promise<Answer>} */
let queue = Promise.resolve({});

/** @type {(request: Request) => Promise<Answer>} */
async function inTurn(request) {
  /** @type {Answer} */
  const answered = await (queue = queue.then(() => handle(request)).catch((error) => ({ error: String(error) })));
  const lacked = request.start ? undefined : packages.lacked(answered.error ?? "");
  if (!lacked) return answered;
  await fetched([lacked]);
  return inTurn(request);
}

onmessage = async ({ data }) => {
  const to = data.message?.to;
  // Outside the queue, so that answers are graded meanwhile.
  if (to && to !== "erase" && !REPEATABLE.includes(to)) await fetched();
  postMessage({ id: data.id, ...(to !== "fetch" && (await inTurn(data))) });
};
