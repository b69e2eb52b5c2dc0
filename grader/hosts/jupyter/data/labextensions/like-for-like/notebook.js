// One open notebook: it finds our cells, and keeps what they show in step with the answers.

import { AnswerCell } from "./answer-cell.js";
import { firstLine } from "./block.js";
import { CallCell } from "./call-cell.js";
import { callIn, handoutIn } from "./calls.js";
import { isAdded, isStray, lock, pin } from "./guard.js";
import { ask } from "./kernel.js";
import { linkedNotebook, turnTo } from "./links.js";
import { hideRepeats } from "./repeats.js";

/** @import { Drawing, Reason } from "./answer-cell.js" */
/** @import { App, Bundle, Cell, Lab, Panel, Signal } from "./jupyter" */
/** @typedef {{forms: Record<string, Drawing | null>, views: Record<string, Bundle>, style?: string}} Reply */

const PAUSE = 400; // milliseconds without a keystroke before Python hears of an edit
const PATIENCE = 60_000; // and without a kernel before the blocks are shown as text
const style = document.head.appendChild(document.createElement("style"));

/** @param {Cell} cell */
const codeOf = ({ model }) => (model.type === "code" ? model.sharedModel.getSource() : "");

/** A cell that only a chapter or a handout has. @param {Cell} cell */
const isIssued = (cell) =>
  Boolean(cell.model.getMetadata("like_for_like") || handoutIn(codeOf(cell))) ||
  /^cell-\d\d-\d\d$/.test(cell.model.id);

/** Python decides. A block that has lost its first line is still known to nbgrader. @param {Cell} cell */
const mayBeBlock = (cell) =>
  /^(%+\s*a|```)/i.test(firstLine(codeOf(cell))) ||
  (cell.model.type === "code" && Object(cell.model.getMetadata("nbgrader")).solution === true);

export class LiveNotebook {
  /** @type {Map<Cell, AnswerCell | CallCell>} */
  faces = new Map();
  /** @type {WeakSet<Cell>} */
  locked = new WeakSet();
  /** Edited since Python last heard. @type {Set<AnswerCell>} */
  edited = new Set();
  /** @type {(() => void)[]} */
  undo = [];
  awake = false;
  ranOwnCode = false;
  disposed = false;
  timer = 0;

  /** @param {Lab} lab @param {App} app @param {Panel} panel */
  constructor(lab, app, panel) {
    this.lab = lab;
    this.app = app;
    this.panel = panel;
    const { content, context, sessionContext } = panel;
    /** A chapter or a handout. In any other notebook, only answer blocks are touched. */
    this.issued = content.widgets.some(isIssued);

    this.#on(content.model.cells.changed, () => queueMicrotask(() => this.#rescan()));
    this.#on(sessionContext.kernelChanged, () => this.#wake("restarting"));
    this.#on(sessionContext.statusChanged, (status) => this.#wake(status));
    this.#on(lab.NotebookActions.executed, ({ notebook, cell }) => notebook === content && this.#ran(cell));
    this.#on(context.saveState, (state) => state === "started" && this.keep());
    this.#listen("keydown", (event) => this.#pressed(event));
    if (this.issued) this.#listen("click", (event) => this.#clicked(event));
    if (this.issued) this.undo.push(pin(content));
    const patience = setTimeout(() => this.awake || this.#giveUp("Python has not started."), PATIENCE);
    // A prompt may be drawn at any time, and a form may give way to its text.
    this.watcher = new MutationObserver(() => hideRepeats(content.widgets, this.answers));
    this.undo.push(() => clearTimeout(patience), () => this.watcher.disconnect());

    this.#scan();
    this.#wake("restarting");
  }

  get answers() {
    return this.#inOrder().filter((face) => face instanceof AnswerCell);
  }

  get calls() {
    return this.#inOrder().filter((face) => face instanceof CallCell);
  }

  get kernel() {
    return this.panel.sessionContext.session?.kernel;
  }

  keep() {
    for (const face of this.faces.values()) face.keep();
  }

  dispose() {
    if (this.disposed) return;
    this.disposed = true;
    clearTimeout(this.timer);
    for (const face of this.faces.values()) face.dispose();
    for (const step of this.undo) step();
    hideRepeats(this.panel.content.widgets, []);
  }

  #inOrder() {
    return this.panel.content.widgets.flatMap((cell) => this.faces.get(cell) ?? []);
  }

  /** Give a face to each cell that should have one, and say whether any came or went. */
  #scan() {
    const before = [...this.faces.values()];
    for (const face of before.filter(({ cell }) => cell.isDisposed)) {
      this.faces.delete(face.cell);
      face.dispose();
    }
    for (const cell of this.panel.content.widgets) {
      const ours = this.issued && !isAdded(cell);
      if (ours && !this.locked.has(cell)) this.#protect(cell);
      if (this.faces.has(cell)) continue;
      const call = ours && callIn(codeOf(cell));
      if (call) this.faces.set(cell, new CallCell(this.lab, this.panel, cell, call));
      else if (mayBeBlock(cell)) this.faces.set(cell, new AnswerCell(this.lab, cell, this.#tell));
    }
    return before.length !== this.faces.size || before.some(({ cell }) => cell.isDisposed);
  }

  /** @param {Cell} cell */
  #protect(cell) {
    this.locked.add(cell);
    this.undo.push(lock(cell));
    const isPrompt = /--(prompt|numbers)$/.test(cell.model.id);
    this.watcher.observe(cell.node, { attributeFilter: ["data-lfl"], childList: isPrompt, subtree: isPrompt });
    if (cell.model.id === "points") {
      cell.node.dataset.lfl = "hidden"; // the heading of the gradebook's cells
      this.undo.push(() => delete cell.node.dataset.lfl);
    }
  }

  #rescan() {
    if (!this.disposed && !this.panel.isDisposed && this.#scan() && this.awake) this.#open();
  }

  /** A new kernel knows nothing, so the notebook is opened again once it is idle. @param {string} status */
  #wake(status) {
    if (status.endsWith("restarting")) {
      this.awake = false;
      for (const call of this.calls) call.started = false;
    }
    if (this.awake || this.kernel?.status !== "idle") return;
    this.awake = true;
    this.#open();
  }

  async #open() {
    const { kernel, answers, calls } = this;
    if (!kernel || !(calls.length || answers.length)) return;
    const handout = this.panel.content.widgets.map((cell) => handoutIn(codeOf(cell))).find((line) => line !== undefined);
    const unseen = answers.filter((answer) => !answer.html);
    try {
      await this.#exchange(answers, unseen, { opening: true, handout });
      this.panel.node.querySelector(".lfl-trouble")?.remove();
      for (const call of calls) call.start(kernel);
    } catch (error) {
      if (this.awake) this.#giveUp(error instanceof Error ? error.message : "");
    }
  }

  /** Show the cells as any Jupyter would, and say why. @param {string} cause */
  #giveUp(cause) {
    if (this.disposed) return;
    for (const face of this.faces.values()) if (!face.html) face.state = "";
    if (!this.issued || this.panel.node.querySelector(".lfl-trouble")) return;
    const words =
      "The forms and labs could not start, so the answers are shown as text. Open this notebook " +
      `with "grader lab", or choose a kernel in which Like for Like is installed. ${cause}`;
    const note = Object.assign(document.createElement("p"), { className: "lfl-trouble", role: "alert", textContent: words });
    this.panel.content.widgets[0].node.append(note);
    this.undo.push(() => note.remove());
  }

  /** @type {(answer: AnswerCell, reason: Reason, score?: string) => Promise<void>} */
  #tell = async (answer, reason, score) => {
    clearTimeout(this.timer);
    if (reason !== "look") this.edited.add(answer);
    if (reason === "edit") {
      // A failure here is reported by the next Check.
      this.timer = setTimeout(() => this.#exchange([answer], [], {}).catch(() => {}), PAUSE);
    } else if (reason === "look") await this.#exchange([answer], [], {});
    else await this.#exchange([answer], [answer], { check: answer.cell.model.id, score });
  };

  /**
   * Tell Python what every block holds, and draw the reply.
   * @param {AnswerCell[]} drawn @param {AnswerCell[]} graded Those whose outcomes may be shown.
   * @param {object} more The rest of the message: see grader/apps/notebook/open_notebook.py.
   */
  async #exchange(drawn, graded, more) {
    const { kernel, answers } = this;
    if (!kernel) throw new Error("No kernel is running.");
    const edited = [...this.edited];
    this.edited.clear();
    const cells = answers.map((answer) => answer.describe());
    const views = this.calls.filter(({ shows }) => shows === "view");
    const message = {
      cells,
      draw: [...drawn, ...edited].map(({ cell }) => cell.model.id),
      views: Object.fromEntries(views.map(({ cell, call }) => [cell.model.id, call])),
      ...more,
    };
    const reply = /** @type {Reply} */ (await ask(kernel, message));
    if (this.disposed) return;
    if (reply.style) style.textContent = reply.style;
    for (const [index, answer] of answers.entries()) {
      const { id, source } = cells[index];
      if (answer.cell.isDisposed || !(id in reply.forms)) continue;
      answer.draw(reply.forms[id], graded.includes(answer) ? source : undefined);
    }
    for (const view of views) if (!view.cell.isDisposed) view.draw(reply.views[view.cell.model.id]);
    // Only the student's own changes reach the file.
    if (!edited.length) return;
    for (const face of [...edited, ...views].filter(({ cell }) => !cell.isDisposed)) {
      const { id } = face.cell.model;
      face.cards = reply.forms[id]?.cards ?? (id in reply.views ? [reply.views[id]] : []);
    }
  }

  /** The user ran a cell. @param {Cell} cell */
  #ran(cell) {
    if (cell.isDisposed || cell.model.type !== "code") return;
    this.#rescan();
    const face = this.faces.get(cell);
    if (face instanceof AnswerCell) this.#exchange([face], [face], {}).catch(() => {});
    if (isAdded(cell) && !face) this.ranOwnCode = true;
  }

  /** It comes before Jupyter's shortcuts, which pass over a key that has been dealt with. @param {KeyboardEvent} event */
  #pressed(event) {
    const { content } = this.panel;
    const target = /** @type {Element} */ (event.target);
    const command = event.ctrlKey || event.metaKey;
    const face = content.activeCell.node.contains(target) ? this.faces.get(content.activeCell) : undefined;
    if (target.closest(".lfl-face")) {
      if (!command || event.shiftKey || event.altKey || event.key !== "s") return;
      this.app.commands.execute("docmanager:save");
    } else if (event.key === "Enter" && face?.state && (command || event.shiftKey || content.mode !== "edit")) {
      // Running the cell would move the focus on, and scroll its form or lab out of view.
      if (face instanceof AnswerCell) {
        if (command || event.shiftKey) face.check();
        face.focus();
      }
      event.stopPropagation();
    } else if (!this.issued || target.matches("input, textarea, select") || !isStray(event, content)) return;
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const path = linkedNotebook(event, this.app, this.panel);
    if (!path || path === this.panel.context.path) return;
    event.preventDefault();
    event.stopPropagation();
    turnTo(this.app, this.panel, path, this.ranOwnCode);
  }

  /** @template T @param {Signal<T>} signal @param {(value: T) => unknown} listener */
  #on(signal, listener) {
    /** @type {(sender: unknown, value: T) => void} */
    const slot = (_, value) => void listener(value);
    signal.connect(slot);
    this.undo.push(() => signal.disconnect(slot));
  }

  /** @template {"keydown" | "click"} K @param {K} type @param {(event: WindowEventMap[K]) => void} listener */
  #listen(type, listener) {
    const { node } = this.panel.content;
    // On the window, because JupyterLab may catch keys on the document.
    const ours = (/** @type {WindowEventMap[K]} */ event) => node.contains(/** @type {Node} */ (event.target)) && listener(event);
    window.addEventListener(type, ours, true);
    this.undo.push(() => window.removeEventListener(type, ours, true));
  }
}
