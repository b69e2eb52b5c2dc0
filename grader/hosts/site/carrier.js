// The page's end of the worker in which Python runs. It lives as long as the tab.
// It imports nothing, so that Python starts while the rest of the page is still loading.

/** @import { Host } from "../../apps/web/python.js" */

/** @type {Map<number, {resolve(reply: any): void, reject(error: Error): void}>} */
const awaited = new Map();
const news = new EventTarget();
let sent = 0;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.onmessage = (/** @type {MessageEvent} */ { data }) => {
  const { id, error, connected } = data;
  if (connected !== undefined) news.dispatchEvent(new Event(connected ? "online" : "offline"));
  else if (error) awaited.get(id)?.reject(new Error(error));
  else awaited.get(id)?.resolve(data);
  awaited.delete(id);
};
worker.onerror = () => awaited.forEach(({ reject }) => reject(new Error("The worker stopped.")));

/** @type {(request: object) => Promise<any>} */
function post(request) {
  worker.postMessage({ id: ++sent, ...request });
  return new Promise((resolve, reject) => awaited.set(sent, { resolve, reject }));
}

const { python, app } = document.documentElement.dataset;
const folders = [python, app].map((folder) => new URL(`${folder}/`, location.href).href);

/** @type {Host} */
export const host = { started: post({ start: folders }), carry: (message) => post({ message }), news };
host.started.catch(() => {}); // it may fail before the page, which tells the reader, has loaded

/** Resolves once Python has started, and has had nothing to do for a moment. */
export async function idle() {
  await host.started;
  for (let seen = 0; awaited.size || seen !== sent; ) {
    seen = sent;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
