// One open notebook: it finds our cells, and keeps what they show in step with the answers.

import { AnswerCell } from "./answer-cell.js";
import { CallCell } from "./call-cell.js";
import { callIn, firstLine, handoutIn } from "./calls.js";
import { isAdded, isStray, lock, pin } from "./guard.js";
import { ask, imported } from "./kernel.js";
import { linkedNotebook, turnTo } from "./links.js";
import { mendPasted } from "./pasted.js";
import { hideRepeats } from "./repeats.js";

/** @import { Form } from "grader/apps/form/form.js" */
/** @import { Forms, FormsReply } from "grader/apps/form/forms.js" */
/** @import { App, Bundle, Cell, Kernel, Lab, Panel, Signal } from "./jupyter" */
/** @import { Saving } from "./saving.js" */

const SILENT =
  "Python is not responding yet. If no cell is running, choose Kernel, then Restart Kernel. " +
  "If you closed the terminal, start the workbook again and click Check.";
const UNTIL_SAVED =
  "Keep this tab open, and start the workbook again if you closed its terminal. This answer is then " +
  "saved automatically. If you have to leave first, copy your answer somewhere else.";
const FOLDED = "Each question has one form, so the copy was merged into it.";
const PAINT = 100; // milliseconds for a check's outcome to appear, before the save that follows it
const PATIENCE = 60_000; // milliseconds without a kernel before the blocks are shown as text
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
  /** @type {Forms | undefined} */
  group;
  /** @type {(() => void)[]} */
  undo = [];
  awake = false;
  ranOwnCode = false;
  disposed = false;

  /** @param {Lab} lab @param {App} app @param {Panel} panel @param {Saving} saving */
  constructor(lab, app, panel, saving) {
    this.saving = saving;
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
    const shown = new MutationObserver(() => this.#showProgress());
    shown.observe(panel.node, { attributeFilter: ["class"] }); // a tab that is behind another has a class for that
    const gone = new AbortController();
    saving.addEventListener("change", () => this.#refresh(), gone);
    saving.addEventListener("elsewhere", () => this.#showProgress(), gone);
    this.undo.push(() => gone.abort(), () => shown.disconnect());
    this.#listen("keydown", (event) => this.#pressed(event));
    if (this.issued) this.#listen("click", (event) => this.#clicked(event));
    if (this.issued) this.undo.push(pin(content));
    const patience = setTimeout(() => this.awake || this.#giveUp("Python has not started."), PATIENCE);
    // A prompt may be drawn at any time, and a form may give way to its text.
    this.watcher = new MutationObserver(() => hideRepeats(content.widgets, this.forms));
    this.undo.push(() => clearTimeout(patience), () => this.watcher.disconnect());

    this.#scan();
    this.#wake("restarting");
  }

  get answers() {
    return this.#inOrder().filter((face) => face instanceof AnswerCell);
  }

  get forms() {
    return this.answers.flatMap(({ form }) => form ?? []);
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
    this.group?.dispose();
    for (const face of this.faces.values()) face.dispose();
    for (const step of this.undo) step();
    hideRepeats(this.panel.content.widgets, []);
  }

  #inOrder() {
    return this.panel.content.widgets.flatMap((cell) => (cell.isDisposed ? [] : (this.faces.get(cell) ?? [])));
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
      if (call) this.faces.set(cell, new CallCell(this.lab, cell, call));
      else if (mayBeBlock(cell)) this.faces.set(cell, new AnswerCell(this.lab, cell, this.saving));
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
    if (this.disposed || this.panel.isDisposed) return;
    this.#mend();
    if (this.#scan() && this.awake) this.#open();
  }

  #mend() {
    if (!this.issued || !this.saving.rules) return;
    const folded = mendPasted(this.panel.content, this.saving, (cell) => this.locked.has(cell));
    if (folded) this.lab.Notification.info(FOLDED, { autoClose: 8000 });
  }

  /** An answer has changed, here or in the file, or has been saved. */
  #refresh() {
    const { kept, trouble } = this.saving;
    for (const form of this.forms) {
      form.refresh();
      const state = kept.get(form.id) ?? "";
      form.sayKept(state, state === "failed" ? `Not saved. ${trouble} ${UNTIL_SAVED}` : "");
    }
  }

  /** The start page's score is read from the other chapters' files. */
  #showProgress() {
    const readsFiles = this.calls.some(({ call }) => call.name === "score" && !call.args.length);
    if (readsFiles && this.awake && this.panel.isVisible && !document.hidden) this.group?.exchange().catch(() => {});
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
    const { kernel } = this;
    if (!kernel || !this.faces.size) return;
    const handout = this.panel.content.widgets.map((cell) => handoutIn(codeOf(cell))).find((line) => line !== undefined);
    try {
      const { Form, Forms } = this.saving.rules ?? (await this.#fetchRules(kernel));
      if (this.disposed) return;
      this.#mend();
      this.#scan();
      const group = (this.group ??= new Forms({ all: () => this.forms, ask: this.#ask, silent: SILENT }));
      for (const answer of this.answers) answer.form ??= new Form(answer.place, group);
      await group.exchange(this.forms, this.forms.filter(({ html }) => !html), { opening: true, handout });
      this.panel.node.querySelector(".lfl-trouble")?.remove();
      this.#refresh();
      await Promise.all(this.calls.map((call) => call.start(kernel, this.#openBeside)));
    } catch (error) {
      if (this.awake) this.#giveUp(error instanceof Error ? error.message : "");
    }
  }

  /** The forms' script and style come from Python, as a lab's do. @param {Kernel} kernel */
  async #fetchRules(kernel) {
    const { script, sheet } = /** @type {{script: string, sheet: string}} */ (await ask(kernel, { files: true }));
    style.textContent = sheet;
    return (this.saving.rules = /** @type {import("./saving.js").Rules} */ (await imported(script)));
  }

  /** @param {string} name */
  #openBeside = async (name) => {
    await this.app.commands.execute("docmanager:open", { path: this.panel.context.path.replace(/[^/]*$/, name) });
  };

  /** Show the cells as any Jupyter would, and say why. @param {string} cause */
  #giveUp(cause) {
    if (this.disposed) return;
    for (const face of this.faces.values()) if (!(face instanceof AnswerCell ? face.form : face)?.html) face.state = "";
    if (!this.issued || this.panel.node.querySelector(".lfl-trouble")) return;
    const words =
      "The forms and labs could not start, so the answers are shown as text. Open this notebook " +
      `with "grader lab", or choose a kernel in which Like for Like is installed. ${cause}`;
    const note = Object.assign(document.createElement("p"), { className: "lfl-trouble", role: "alert", textContent: words });
    this.panel.content.widgets[0].node.append(note);
    this.undo.push(() => note.remove());
  }

  /** Carry the forms' message, and draw the views that follow the answers. @type {(message: object, changed: Form[]) => Promise<FormsReply>} */
  #ask = async (message, changed) => {
    if ("check" in message && this.kernel?.connectionStatus !== "connected") await this.#replaceKernel();
    const { kernel, saving } = this;
    if (!kernel) throw new Error("No kernel is running.");
    const calls = this.calls.filter(({ shows }) => shows === "view").map((view) => /** @type {const} */ ([view.cell.model.id, view]));
    const views = Object.fromEntries(calls.map(([id, { call }]) => [id, call]));
    const reply = /** @type {FormsReply & {views: Record<string, Bundle>}} */ (await ask(kernel, { ...message, views }));
    if (this.disposed) return { forms: {} };
    saving.student = reply.student ?? "";
    for (const [id, view] of calls.filter(([, { cell }]) => !cell.isDisposed)) {
      view.draw(reply.views[id]);
      // Only the student's own changes reach the file.
      if (changed.length) view.cards = [reply.views[id]];
    }
    for (const answer of this.answers) {
      if (answer.form && changed.includes(answer.form)) answer.cards = reply.forms[answer.form.id]?.cards ?? [];
    }
    if ("check" in message) saving.soon(PAINT);
    return reply;
  };

  /** A server that was stopped and started again has lost its kernels. */
  async #replaceKernel() {
    const { sessionContext, context } = this.panel;
    await this.app.serviceManager.sessions.refreshRunning();
    if (this.kernel) return;
    await sessionContext.changeKernel({ name: context.model.defaultKernelName });
    await this.#open();
  }

  /** The user ran a cell. @param {Cell} cell */
  #ran(cell) {
    if (cell.isDisposed || cell.model.type !== "code") return;
    this.#rescan();
    const face = this.faces.get(cell);
    if (face instanceof AnswerCell && face.form) this.group?.exchange([face.form], [face.form]).catch(() => {});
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
        if (command || event.shiftKey) face.form?.check();
        face.form?.focus();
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
