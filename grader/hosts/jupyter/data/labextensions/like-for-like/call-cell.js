// A cell that only calls us: its code is out of sight, and what it would show stands in its place.

import { SHOWS } from "./calls.js";
import { Face } from "./face.js";
import { ask, imported } from "./kernel.js";

/** @import { Mount } from "grader/apps/page/app" */
/** @import { Call } from "./calls.js" */
/** @import { Bundle, Cell, Kernel, Lab } from "./jupyter" */
/** @typedef {{script: string, sheet: string, opening: object} | Bundle} Started An app, or why there is none. */

export class CallCell extends Face {
  started = false;
  html = "";
  #stop = () => {};

  /** @param {Lab} lab @param {Cell} cell @param {Call} call */
  constructor(lab, cell, call) {
    super(lab, cell);
    this.call = call;
    this.shows = SHOWS.get(call.name);
    this.state = this.shows === "nothing" ? "hidden" : "starting";
  }

  /**
   * Start a lab or the quiz, once for each life of the kernel. It is not shown as a widget,
   * because a widget that takes over 2 seconds to load, as on a busy computer, stays dead.
   * @param {Kernel} kernel @param {(name: string) => Promise<void>} openNotebook
   */
  async start(kernel, openNotebook) {
    if (this.shows === "nothing") this.state = "hidden";
    if (this.shows !== "app" || this.started) return;
    this.started = true;
    try {
      const app = /** @type {Started} */ (await ask(kernel, { app: this.call }));
      if (!("script" in app)) return this.draw(app);
      const { mount } = /** @type {{mount: Mount<unknown>}} */ (await imported(app.script));
      if (this.widget.isDisposed) return;
      this.#stop();
      const root = document.createElement("div");
      this.node.replaceChildren(Object.assign(document.createElement("style"), { textContent: app.sheet }), root);
      this.state = "live";
      /** A message that the kernel never answers leaves the app waiting, and it says so. @param {object} message */
      const send = async (message) =>
        Reflect.get(message, "action") === "show" ? app.opening : ask(kernel, { app: this.call, message }).catch(() => new Promise(() => {}));
      this.#stop = mount(root, send, { openNotebook });
    } catch (error) {
      this.started = false;
      throw error;
    }
  }

  /** @param {Bundle} view */
  draw(view) {
    if (this.html !== view["text/html"]) this.node.innerHTML = this.html = view["text/html"];
    this.node.classList.add("lfl-view");
    this.state = "live";
  }

  dispose() {
    this.#stop();
    super.dispose();
  }
}
