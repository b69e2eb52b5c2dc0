// JupyterLab loads this as it would a webpack container, so the extension needs no build step.
// No file here may go in a folder named "static": browsers are told to keep those for a year.

/** @typedef {Record<string, Record<string, {get(): Promise<() => object>}>>} Shared */

{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const packages = ["@jupyterlab/apputils", "@jupyterlab/notebook", "@jupyterlab/ui-components", "@lumino/widgets"];
  /** @type {Shared} */
  let shared = {};

  /** @param {string} name */
  const load = async (name) => (await Object.values(shared[name])[0].get())();

  const container = {
    /** @param {Shared} scope */
    init: (scope) => (shared = scope),
    async get() {
      const href = new URL("style.css", here).href;
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
      const [{ plugin }, ...modules] = await Promise.all([
        import(new URL("plugin.js", here).href),
        ...packages.map(load),
      ]);
      return () => plugin(Object.assign({}, ...modules));
    },
  };
  Object.assign(window, {
    _JUPYTERLAB: Object.assign(Reflect.get(window, "_JUPYTERLAB") ?? {}, { "like-for-like": container }),
  });
}
