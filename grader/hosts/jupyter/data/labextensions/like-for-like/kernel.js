// The only code that the extension ever has a kernel run. The message in it is data.

/** @import { Kernel } from "./jupyter" */

const REPLY = "application/vnd.like-for-like+json";

// The notebook's folder is "" on the path, and may hold a grader.py that is not ours.
const ENTER = `import sys
path = sys.path[:]
sys.path[:] = filter(None, path)
try:
    from grader.hosts.jupyter.kernel import serve
finally:
    sys.path[:] = path
serve(message)`;

/** A Python string literal, in ASCII. @param {string} text */
function literal(text) {
  const escape = (/** @type {string} */ char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text.replace(/[^\n -~]/g, escape));
}

/** A script that Python has sent, as a module. @param {string} script */
export async function imported(script) {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** @type {(kernel: Kernel, message: object) => Promise<unknown>} */
export function ask(kernel, message) {
  const code = `exec(${literal(ENTER)}, {"message": ${literal(JSON.stringify(message))}})`;
  return new Promise((resolve, reject) => {
    const future = kernel.requestExecute({ code, silent: true, store_history: false, allow_stdin: false, stop_on_error: false });
    future.onIOPub = ({ content }) => content.data?.[REPLY] && resolve(content.data[REPLY]);
    future.done.then(({ content }) => {
      // An error in a cell that is running cancels all that waits behind it.
      if (content.status.startsWith("abort")) resolve(ask(kernel, message));
      else reject(new Error(`${content.ename}: ${content.evalue}`));
    }, reject);
  });
}
