// Gets each answer to the disk soon after it is given, and says when it could not. Whatever another
// tab or program has saved in the meantime is merged in first.

/** @import { StoredCell } from "grader/apps/form/stored.js" */
/** @import { App, Context, FileCell, SharedCell } from "./jupyter" */
/** @typedef {typeof import("grader/apps/notebook/notebook.js")} Rules */
/** @typedef {"saving" | "saved" | "failed"} Kept */

const PAUSE = 800; // milliseconds without a keystroke before a save
const RETRY = 2000;
const PATIENCE = 4000; // before a save that has not ended is reported
const OURS = "like_for_like_";
/** Tells this browser's other tabs, and this one's other notebooks, which file was saved. */
const CHANNEL = "like-for-like-saved";

/** @type {(cell: FileCell) => FileCell & StoredCell} */
const whole = (cell) => ({ ...cell, source: [cell.source].flat().join("") });

export class Saving extends EventTarget {
  /** They come from Python. Until then, Jupyter saves in its own way. @type {Rules | undefined} */
  rules;
  /** How far each changed answer has got, by its cell's ID. @type {Map<string, Kept>} */
  kept = new Map();
  /** Why the last save failed, if it did. */
  trouble = "";
  /** In a handout, the ID whose numbers are on the screen. */
  student = "";
  /** Each cell's text when it was last looked at. @type {WeakMap<SharedCell, string>} */
  #seen = new WeakMap();
  /** Changed since the last save began. @type {Set<string>} */
  #waiting = new Set();
  #writing = false;
  #timer = 0;
  #turn = Promise.resolve();
  #channel = new BroadcastChannel(CHANNEL);

  /** It sends "change" when answers or their standing change, and "elsewhere" when another file may have. @param {App} app @param {Context} context */
  constructor(app, context) {
    super();
    this.contents = app.serviceManager.contents;
    this.context = context;
    /** The file's cells, as we last knew them. */
    this.base = this.#cells();
    for (const cell of context.model.sharedModel.cells) this.#seen.set(cell, cell.getSource());
    ignoreKernelDetails(context.model);
    const save = context.save.bind(context);
    context.save = () => (this.rules ? this.#inTurn(() => this.#save(save)) : save());
    // Reload from Disk, or a save that we had no part in.
    context.fileChanged.connect(() => context.model.dirty || (this.base = this.#cells()));
    context.model.contentChanged.connect(() => this.#timeTextEdits());

    const gone = new AbortController();
    this.#channel.onmessage = ({ data }) => this.#look(data === context.path);
    addEventListener("focus", () => this.#look(true), gone);
    addEventListener("blur", () => this.#waiting.size && this.soon(0), gone);
    context.disposed.connect(() => {
      gone.abort();
      this.#channel.close();
    });
  }

  /** @type {(cell: SharedCell) => StoredCell} */
  read(cell) {
    return { source: cell.getSource(), metadata: cell.getMetadata() };
  }

  /** @type {(cell: SharedCell, stored: StoredCell) => void} */
  write(cell, stored) {
    this.#put(cell, stored);
    this.kept.set(cell.getId(), this.trouble ? "failed" : "saving");
    this.#waiting.add(cell.getId());
    this.soon();
    this.#announce();
  }

  soon(delay = PAUSE) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.context.isDisposed || this.context.save().catch(() => {}), delay);
  }

  #announce = () => this.dispatchEvent(new Event("change"));

  #cells = () => this.context.model.sharedModel.cells.map((cell) => whole(cell.toJSON()));

  /** @type {(cell: SharedCell, stored: StoredCell) => void} */
  #put(cell, { source, metadata }) {
    this.#writing = true;
    for (const [key, value] of Object.entries(metadata)) if (key.startsWith(OURS)) cell.setMetadata(key, value);
    if (source !== cell.getSource()) cell.setSource(source);
    this.#seen.set(cell, source);
    this.#writing = false;
  }

  /** An answer that is edited as text gets its time, like one typed in a form. */
  #timeTextEdits() {
    if (this.#writing || !this.rules) return;
    for (const cell of this.context.model.sharedModel.cells) {
      const [before, source] = [this.#seen.get(cell), cell.getSource()];
      this.#seen.set(cell, source);
      if (before === undefined || before === source || cell.cell_type !== "code") continue;
      const [old, now] = [{ ...this.read(cell), source: before }, this.read(cell)];
      if ([old, now].some(this.rules.blockName)) this.write(cell, this.rules.withText(old, source, { id: this.student }));
    }
  }

  /** One at a time, across this browser's tabs too where it allows that. @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = this.#turn.then(async () => await (navigator.locks?.request(`${CHANNEL} ${this.context.path}`, step) ?? step()));
    this.#turn = done.then(() => {}, () => {});
    return done;
  }

  /** @param {boolean} ours Whether it is our own file that may have changed. */
  #look(ours) {
    if (ours && this.rules) this.#inTurn(() => this.#mergeFile()).catch(() => {});
    this.dispatchEvent(new Event("elsewhere"));
  }

  async #mergeFile() {
    const { context, contents, rules } = this;
    const { hash } = await contents.get(context.path, { content: false, hash: true });
    if (hash === context.contentsModel?.hash) return;
    const file = await contents.get(context.path, { type: "notebook", content: true, hash: true });
    const theirs = file.content.cells.map(whole);
    if (!rules || context.isDisposed || !theirs.every(({ id }) => id)) return;
    const { model } = context;
    const wasDirty = model.dirty;
    this.#become(rules.mergedNotebook(this.base, this.#cells(), theirs, Date.parse(file.last_modified)));
    // Jupyter has no public way to be told that a change on disk has been dealt with.
    context._updateContentsModel?.(file);
    this.base = theirs;
    const texts = (/** @type {StoredCell[]} */ cells) => JSON.stringify(cells.map(({ source }) => source).sort());
    const fileLacks = texts(this.#cells()) !== texts(theirs);
    model.dirty = wasDirty || fileLacks;
    if (fileLacks) this.soon();
    this.#announce();
  }

  /** Change only what differs, so that the forms and the caret stay. @param {(FileCell & StoredCell)[]} wanted */
  #become(wanted) {
    const notebook = this.context.model.sharedModel;
    for (const cell of [...notebook.cells]) {
      if (!wanted.some(({ id }) => id === cell.getId())) notebook.deleteCell(notebook.cells.indexOf(cell));
    }
    for (const [index, cell] of wanted.entries()) {
      if (cell.id && notebook.cells[index]?.getId() === cell.id) this.#put(notebook.cells[index], cell);
      else notebook.insertCell(index, cell);
    }
  }

  /** @param {() => Promise<void>} save Jupyter's own. */
  async #save(save) {
    const { context } = this;
    clearTimeout(this.#timer);
    const slow = setTimeout(() => this.#settle("The server is not responding."), PATIENCE);
    // The forms tell of a failure, so Jupyter need not open a dialog at each new try.
    if ([...this.kept.values()].some((state) => state !== "saved")) context._handleError = () => {};
    try {
      // If the file cannot be read, Jupyter's save will ask what to do, or fail.
      await this.#mergeFile().catch(() => {});
      this.#waiting.clear();
      const cells = this.#cells();
      await save();
      this.base = cells;
      if (context.isDisposed) return;
      if (this.#waiting.size) context.model.dirty = true;
      this.#settle("");
      this.#channel.postMessage(context.path);
    } catch (error) {
      const { name, message, response } = Object(error);
      this.#settle(response || name === "ModalCancelError" ? `Jupyter could not write the file (${message}).` : "The server is not responding.");
      if (Object.hasOwn(context, "_handleError") && name !== "ModalCancelError") this.soon(RETRY);
      throw error;
    } finally {
      clearTimeout(slow);
      delete context._handleError;
    }
  }

  /** @param {string} trouble */
  #settle(trouble) {
    this.trouble = trouble;
    for (const [id, state] of this.kept) {
      if (state !== "saved") this.kept.set(id, trouble ? "failed" : this.#waiting.has(id) ? "saving" : "saved");
    }
    this.#announce();
  }
}

/** Jupyter notes the kernel's details in every notebook that it opens. That is no change to be saved. @param {Context["model"]} model */
function ignoreKernelDetails(model) {
  const set = model.setMetadata.bind(model);
  model.setMetadata = (key, value) => {
    const { dirty } = model;
    set(key, value);
    if (key === "language_info" || key === "kernelspec") model.dirty = dirty;
  };
}
