// What the extension adds to a cell. It is no part of the file, so opening a notebook changes nothing.

/** @import { Bundle, Cell, Lab } from "./jupyter" */

export class Face {
  /** What is shown but not yet saved, for whoever opens the file elsewhere. @type {Bundle[] | null} */
  cards = null;

  /** @param {Lab} lab @param {Cell} cell */
  constructor(lab, cell) {
    const widget = new lab.Widget();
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

  /** Make `cards` the cell's output. It waits for a save, since Jupyter draws even a hidden output. */
  keep() {
    if (!this.cards || this.cell.isDisposed) return;
    const { outputs } = this.cell.model;
    outputs.clear();
    for (const data of this.cards) outputs.add({ output_type: "display_data", data, metadata: {} });
    this.cards = null;
  }

  dispose() {
    this.state = "";
    this.widget.dispose();
  }
}
