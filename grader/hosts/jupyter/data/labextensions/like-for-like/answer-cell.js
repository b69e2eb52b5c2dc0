// A cell that holds an answer block, and the place for its form.

import { firstLine } from "./calls.js";
import { Face } from "./face.js";

/** @import { Form } from "grader/apps/form/form.js" */
/** @import { Place } from "grader/apps/form/form.js" */
/** @import { Cell, Lab } from "./jupyter" */
/** @import { Saving } from "./saving.js" */

export class AnswerCell extends Face {
  /** It comes with Python's first reply. @type {Form | undefined} */
  form;

  /** @param {Lab} lab @param {Cell} cell @param {Saving} saving */
  constructor(lab, cell, saving) {
    super(lab, cell);
    const { id, sharedModel } = cell.model;
    if (/^%%answer /.test(firstLine(sharedModel.getSource()))) {
      this.state = "waiting";
      this.node.innerHTML = '<p class="lfl-waiting">Getting this question ready…</p>';
    }
    /** @type {Place} */
    this.place = {
      id,
      node: this.node,
      frame: cell.node,
      read: () => saving.read(sharedModel),
      write: (stored) => saving.write(sharedModel, stored),
      focusText: () => cell.editor?.focus(),
    };
  }
}
