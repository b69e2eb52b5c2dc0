// Starts Pyodide from the files that site/runtime.py packs.

/**
 * @typedef {object} Pyodide The little that is used of it.
 * @property {(code: string) => any} runPython
 * @property {FileSystem} FS
 */
/**
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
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

/** @type {(bundle: ArrayBuffer, files: FileSystem, folder: string) => void} */
function unpack(bundle, files, folder) {
  const bytes = new Uint8Array(bundle);
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

/** @type {(python: string, app: string) => Promise<Pyodide>} */
export async function startPython(python, app) {
  const stock = {
    [`${python}pyodide.asm.wasm`]: inflated(`${python}wasm.data`, "application/wasm"),
    [`${python}python_stdlib.zip`]: inflated(`${python}library.data`),
  };
  const bundles = [`${python}packages.data`, `${app}grader.data`].map(async (url) => (await inflated(url)).arrayBuffer());
  // Pyodide asks for those two by name, and has no option for taking its WebAssembly otherwise.
  const realFetch = fetch;
  globalThis.fetch = (url, options) => stock[String(url)] ?? realFetch(url, options);

  async function load() {
    const [{ loadPyodide }, module] = await Promise.all([import(`${python}pyodide.js`), import(`${python}pyodide.asm.js`)]);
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
  const packages = pyodide.runPython("import sys; sys.path[-1]");
  for (const bundle of bundles) unpack(await bundle, pyodide.FS, packages);
  pyodide.FS.mkdirTree(PROGRESS);
  return pyodide;
}
