// A pasted copy of a form would be graded in place of the original, so it is folded back into it.

import { isAdded } from "./guard.js";

/** @import { Cell, Notebook } from "./jupyter" */
/** @import { Saving } from "./saving.js" */

/** @param {Cell} cell */
const labelOf = ({ model }) => Object(model.getMetadata("nbgrader")).grade_id;

/**
 * Fold each copy of one of our blocks into its original, and say whether there was one.
 * Any other cell of ours that has been pasted becomes the student's own, which they can delete.
 * @type {(notebook: Notebook, saving: Saving, wasThere: (cell: Cell) => boolean) => boolean}
 */
export function mendPasted({ widgets, model }, saving, wasThere) {
  const cells = [...widgets];
  const ids = cells.map((cell) => cell.model.id);
  const { sharedModel } = model;
  let folded = false;
  for (const cell of cells) {
    const label = labelOf(cell);
    const twins = cells.filter((each, at) => !each.isDisposed && ids[at] === (label ?? cell.model.id));
    const original = twins.find(wasThere) ?? twins[0];
    const isKnown = wasThere(cell) || saving.base.some(({ id }) => id === cell.model.id);
    if (isKnown && (original ?? cell) === cell) continue;
    const [ours, copy] = [original ?? cell, cell].map((each) => each.model.sharedModel);
    const index = sharedModel.cells.indexOf(copy);
    const isBlock = saving.rules?.blockName(saving.read(copy)) === label?.replace("--", ".");
    const both = ours !== copy && label && isBlock && saving.rules?.withCopy(saving.read(ours), saving.read(copy), index > sharedModel.cells.indexOf(ours));
    if (both) saving.write(ours, both);
    else if (isAdded(cell)) continue;
    else sharedModel.insertCell(index + 1, { ...copy.toJSON(), id: undefined });
    sharedModel.deleteCell(index);
    folded ||= Boolean(both);
  }
  return folded;
}
