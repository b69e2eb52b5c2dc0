// Starts Pyodide from the files that runtime.py packs.
//
// Only what every first answer needs is fetched at once. Each other file is listed in Python's
// folders but cannot be read, so the error that it raises says which bundle to fetch.

/**
 * @typedef {object} Pyodide The little that is used of it.
 * @property {(code: string) => any} runPython
 * @property {FileSystem} FS
 */
/**
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string, mode: number) => void} create
 * @property {(path: string, mode: number) => void} chmod
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, content: Uint8Array, options?: object) => void} writeFile
 * @property {(path: string) => {mtime: Date}} stat
 * @property {(path: string, accessed: number, modified: number) => void} utime
 * @property {(path: string) => void} unlink
 */

export const PROGRESS = "/progress";

/** @type {(url: string, type?: string) => Promise<Response>} */
async function inflated(url, type = "") {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`${url} could not be fetched (${status}).`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

/** @param {string} url */
const bytesAt = async (url) => new Uint8Array(await (await inflated(url)).arrayBuffer());

/** Python's packages, as far as they have been fetched. */
export class Packages {
  /** The address of the bundle that holds each file which did not come at once. @type {Map<string, string>} */
  #later = new Map();
  /** @type {Map<string, Promise<void>>} */
  #fetching = new Map();
  #folders = new Set();

  /** @param {Pyodide} pyodide */
  constructor(pyodide) {
    this.files = pyodide.FS;
    this.root = pyodide.runPython("import sys; sys.path[-1]");
  }

  /** @type {(url: string, bytes: Uint8Array) => void} */
  unpack(url, bytes) {
    let start = bytes.indexOf(10) + 1;
    const { sizes, later } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
    for (const [name, size] of sizes) {
      const path = this.#pathOf(name);
      if (this.#later.has(path)) this.files.chmod(path, 0o666);
      this.files.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
    }
    for (const [bundle, names] of Object.entries(later)) {
      const address = new URL(bundle, url).href;
      for (const name of names) {
        const path = this.#pathOf(name);
        this.files.create(path, 0);
        this.#later.set(path, address);
      }
    }
  }

  /** The bundle for lack of which Python raised this error, if that is why. @param {string} error */
  lacked(error) {
    return this.#later.get(/Permission denied: '(.+)'/.exec(error)?.[1] ?? "");
  }

  /** Some bundles, or all the rest. @param {Iterable<string>} urls */
  async fetch(urls = this.#later.values()) {
    const start = (/** @type {string} */ url) => {
      const fetching = bytesAt(url).then((bytes) => this.unpack(url, bytes));
      this.#fetching.set(url, fetching);
      fetching.catch(() => this.#fetching.delete(url));
      return fetching;
    };
    await Promise.all([...new Set(urls)].map((url) => this.#fetching.get(url) ?? start(url)));
  }

  /** @param {string} name */
  #pathOf(name) {
    const path = `${this.root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!this.#folders.has(folder)) this.files.mkdirTree(folder);
    this.#folders.add(folder);
    return path;
  }
}

/** @type {(python: string, app: string) => Promise<{pyodide: Pyodide, packages: Packages}>} */
export async function startPython(python, app) {
  const stock = {
    [`${python}pyodide.asm.wasm`]: inflated(`${python}wasm.bin`, "application/wasm"),
    [`${python}python_stdlib.zip`]: inflated(`${python}library.bin`),
  };
  const script = inflated(`${python}pyodide.asm.bin`, "text/javascript").then((response) => response.blob());
  const urls = [`${python}first.bin`, `${app}first.bin`];
  const bundles = urls.map(bytesAt);
  // Pyodide asks for those two by name, and has no option for taking its WebAssembly otherwise.
  const realFetch = fetch;
  globalThis.fetch = (url, options) => stock[String(url)] ?? realFetch(url, options);

  async function load() {
    const [{ loadPyodide }, module] = await Promise.all([import(`${python}pyodide.js`), script.then((blob) => import(URL.createObjectURL(blob)))]);
    return loadPyodide({
      indexURL: python,
      createPyodideModule: module.default,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      env: { GRADER_PROGRESS: `${PROGRESS}/progress.sqlite` },
    });
  }

  // If its WebAssembly fails, Pyodide only logs a warning and waits forever.
  const failure = new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });
  const [pyodide] = await Promise.all([Promise.race([load(), failure]), ...bundles, ...Object.values(stock)]);
  const packages = new Packages(pyodide);
  for (const [index, url] of urls.entries()) packages.unpack(url, await bundles[index]);
  pyodide.FS.mkdirTree(PROGRESS);
  return { pyodide, packages };
}
