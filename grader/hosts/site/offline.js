// The service worker. It keeps one whole build of the site, and serves from that. When the site is
// rebuilt this file changes, and the browser saves the new build for the next page that is opened.

/** @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void}} WorkerEvent */
/**
 * @typedef {object} Scope
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 * @property {() => Promise<void>} skipWaiting
 * @property {{claim(): Promise<void>}} clients
 */

{
  const worker = /** @type {Scope} */ (/** @type {unknown} */ (globalThis));
  /** Written by build.py. @type {{id: string, files: string[]}} */
  const { id, files } = JSON.parse("BUILD");
  const home = new URL(".", location.href).href;
  const FAMILY = `like-for-like ${home} `; // one host may serve several copies
  const NAMED_FOR_CONTENTS = /^(python-|app-|pictures\/)/;

  /** @type {(cache: Cache, file: string) => Promise<void>} */
  async function keep(cache, file) {
    const fixed = NAMED_FOR_CONTENTS.test(file);
    const known = fixed && (await caches.match(file));
    const response = known || (await (fixed ? fetch(file, { cache: "force-cache" }) : fetch(`${file}?${id}`)));
    if (!response.ok) throw new Error(`${file} could not be fetched.`);
    // A copy, since a browser will not open a saved page that came through a redirect.
    await cache.put(file, new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
  }

  async function install() {
    const cache = await caches.open(FAMILY + id);
    await Promise.all(files.map((file) => keep(cache, file)));
    await worker.skipWaiting();
  }

  async function activate() {
    const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + id);
    // The last build stays, for a page of it that is still loading.
    await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
    await worker.clients.claim();
  }

  /** @type {(request: Request, path: string) => Promise<Response>} */
  async function respond(request, path) {
    // Some hosts drop ".html" from addresses.
    const file = [path, `${path || "index"}.html`].find((name) => files.includes(name));
    const kept = await (file ? caches.match(file, { cacheName: FAMILY + id }) : NAMED_FOR_CONTENTS.test(path) && caches.match(path));
    return kept || fetch(request);
  }

  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (event) => {
    const { url, method } = event.request;
    if (method === "GET" && url.startsWith(home)) event.respondWith(respond(event.request, url.slice(home.length).split(/[?#]/)[0]));
  });
}
