// Carries each message to Python, one at a time, and its reply back. See site/host.py.

import { replaceFolder, withProgress } from "./progress.js";
import { startPython } from "./runtime.js";

/** @import { Pyodide } from "./runtime.js" */
/** @typedef {{id: number, start?: [string, string], message: {to: string}}} Request */

const NEW_HOST = "from grader.apps.web.app import WebApp; WebApp().carry";

/** @type {Pyodide} */
let pyodide;
/** @type {(message: string) => string} */
let carry;

/** @type {(message: {to: string}) => object} */
function answer(message) {
  try {
    if (message.to !== "erase") return { reply: JSON.parse(carry(JSON.stringify(message))) };
    replaceFolder(pyodide.FS, []);
    carry = pyodide.runPython(NEW_HOST);
    return {};
  } catch (error) {
    return { error: String(error) };
  }
}

/** @type {(request: Request) => Promise<object>} */
async function handle({ start, message }) {
  if (start) {
    pyodide = await startPython(...start);
    carry = pyodide.runPython(NEW_HOST);
    return {};
  }
  if (message.to === "lab") return answer(message); // it keeps nothing, and must be quick
  let answered = {};
  const kept = await withProgress(pyodide.FS, () => (answered = answer(message)));
  return { ...answered, kept };
}

let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue
    .then(() => handle(data))
    .catch((error) => ({ error: String(error) }))
    .then((result) => postMessage({ id: data.id, ...result }));
};
