// A cell that only calls us: its code is out of sight, and what it would show stands in its place.

import { SHOWS } from "./calls.js";
import { Face } from "./face.js";
import { send } from "./kernel.js";

/** @import { Call } from "./calls.js" */
/** @import { Bundle, Cell, Kernel, Lab, Panel } from "./jupyter" */

export class CallCell extends Face {
  /** @param {Lab} lab @param {Panel} panel @param {Cell} cell @param {Call} call */
  constructor(lab, panel, cell, call) {
    const shows = SHOWS.get(call.name);
    const { rendermime } = panel.content;
    const model = shows === "widget" && new lab.OutputAreaModel({ trusted: true });
    const area = model ? new lab.OutputArea({ model, rendermime }) : undefined;
    super(lab, cell, area);
    this.call = call;
    this.place = `${panel.id} ${cell.model.id}`; // not the cell's own id, or Run All would close the lab
    this.shows = shows;
    this.area = area;
    this.started = false;
    this.html = "";
    this.state = shows === "nothing" ? "hidden" : "starting";
  }

  /** Start a lab or the quiz, once for each life of the kernel. @param {Kernel} kernel */
  start(kernel) {
    if (this.shows === "nothing") this.state = "hidden";
    if (!this.area || this.started) return;
    this.started = true;
    const future = send(kernel, { show: this.call }, this.place);
    this.area.future = future;
    future.done.then(
      ({ content }) => {
        if (this.widget.isDisposed) return;
        this.started = !content.status.startsWith("abort");
        if (this.started) this.state = "live";
        else this.start(kernel);
      },
      () => (this.started = false),
    );
  }

  /** @param {Bundle} view */
  draw(view) {
    if (this.html !== view["text/html"]) this.node.innerHTML = this.html = view["text/html"];
    this.node.classList.add("lfl-view");
    this.state = "live";
  }
}
