// What the extension adds to a cell. It is no part of the file, so opening a notebook changes nothing.

/** @import { Bundle, Cell, Lab } from "./jupyter" */

export class Face {
  /** @param {Lab} lab @param {Cell} cell @param {InstanceType<Lab["Widget"]>} widget */
  constructor(lab, cell, widget = new lab.Widget()) {
    this.cell = cell;
    this.widget = widget;
    this.node = widget.node;
    this.node.classList.add("lfl-face", "tex2jax_ignore", "mathjax_ignore");
    // Or keys would be commands. data-lm-suppress-shortcuts does not shield a button or an option.
    this.node.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());
    // A cell that is out of view has not been built yet.
    cell.ready.then(() => widget.isDisposed || cell.layout.addWidget(widget));
  }

  /** style.css says what each state hides; "" leaves the cell as Jupyter shows it. */
  get state() {
    return this.cell.node.dataset.lfl ?? "";
  }

  set state(state) {
    if (!state) delete this.cell.node.dataset.lfl;
    else if (state !== this.state) this.cell.node.dataset.lfl = state;
  }

  /** Save what is shown as the cell's output, for whoever opens the file elsewhere. @param {Bundle[]} bundles */
  keep(bundles) {
    const { outputs } = this.cell.model;
    const kept = outputs.toJSON().map((output) => output.data?.["text/html"]);
    if (kept.join() === bundles.map((data) => data["text/html"]).join()) return;
    outputs.clear();
    for (const data of bundles) outputs.add({ output_type: "display_data", data, metadata: {} });
  }

  dispose() {
    this.state = "";
    this.widget.dispose();
  }
}
