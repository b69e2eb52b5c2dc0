// Keeps the cells of a chapter or handout from harm. Cells that a student adds are left alone.

/** @import { Cell, Notebook } from "./jupyter" */

/** JupyterLab gives each new cell a UUID, and no cell of ours has one. @param {Cell} cell */
export const isAdded = (cell) => /^\w{8}(-\w{4}){3}-\w{12}$/.test(cell.model.id);

/**
 * Have Jupyter treat a cell as locked, and return the way to undo that. Real metadata would be
 * saved, and would lock a student out of their answers wherever there are no forms.
 * @type {(cell: Cell) => () => void}
 */
export function lock(cell) {
  const { model } = cell;
  const saved = model.getMetadata.bind(model);
  const isText = model.type === "markdown";
  model.getMetadata = (key) => {
    // Code that is in sight may be tried out, and a block may be edited as text.
    const fixed = isText || !["text", undefined].includes(cell.node.dataset.lfl);
    return key === "deletable" || (key === "editable" && fixed) ? false : saved(key);
  };
  // Paste and Replace asks the shared model instead.
  const shared = model.sharedModel.getMetadata.bind(model.sharedModel);
  Object.assign(model.sharedModel, { getMetadata: (/** @type {string} */ key) => (key === "deletable" ? false : shared(key)) });
  /** @param {boolean} locked */
  const apply = (locked) => {
    cell.node.toggleAttribute("data-lfl-locked", locked);
    if (!isText) return;
    cell.syncEditable = !locked;
    cell.readOnly = model.getMetadata("editable") === false;
    cell.showEditorForReadOnly = !locked;
  };
  apply(true);
  return () => {
    for (const each of [model, model.sharedModel]) Reflect.deleteProperty(each, "getMetadata");
    if (!cell.isDisposed) apply(false);
  };
}

/** Refuse to move our cells, by any menu, key or drag, and return the way to undo that. @param {Notebook} notebook */
export function pin(notebook) {
  const move = notebook.moveCell.bind(notebook);
  notebook.moveCell = (from, to, count = 1) => {
    if (notebook.widgets.slice(from, from + count).every(isAdded)) move(from, to, count);
  };
  return () => void Reflect.deleteProperty(notebook, "moveCell");
}

/** Whether a key, pressed outside any field, would be a command that rearranges our cells. @type {(event: KeyboardEvent, notebook: Notebook) => boolean} */
export function isStray(event, notebook) {
  if (notebook.mode === "edit") return false;
  // Older JupyterLabs merge locked cells too, even into a student's own.
  if (event.key === "M" || (event.key === "Backspace" && event.ctrlKey)) return true;
  if (notebook.selectedCells.every(isAdded) || event.ctrlKey || event.metaKey) return false;
  return event.key.length === 1 && event.key !== " ";
}
