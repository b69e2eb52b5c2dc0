// Gives every notebook that is opened its forms, and a button that turns them off.

import { LiveNotebook } from "./notebook.js";
import { Saving } from "./saving.js";

/** @import { App, Lab, Panel, Signal } from "./jupyter" */

const NARROW = 760; // pixels. In such a window, the list of files leaves a chapter no room.
/** @type {WeakMap<object, Saving>} */
const savings = new WeakMap();

/** @type {(lab: Lab, app: App, panel: Panel) => Promise<void>} */
async function adopt(lab, app, panel) {
  await panel.context.ready;
  // Two views of one file share its context.
  const saving = savings.get(panel.context) ?? new Saving(app, panel.context);
  savings.set(panel.context, saving);
  /** @type {LiveNotebook | undefined} */
  let live = new LiveNotebook(lab, app, panel, saving);
  panel.disposed.connect(() => live?.dispose());
  if (!live.issued) return;
  if (innerWidth <= NARROW) app.restored.then(() => app.shell.collapseLeft?.());
  const button = new lab.ToolbarButton({
    label: "Plain notebook",
    tooltip: "Show every cell as it is saved, and allow it to be edited. Click again to go back.",
    pressedTooltip: "Go back to the forms",
    className: "lfl-plain-button",
    onClick() {
      live?.keep();
      live?.dispose();
      live = live ? undefined : new LiveNotebook(lab, app, panel, saving);
      button.pressed = !live;
    },
  });
  panel.toolbar.insertAfter("cellType", "like-for-like", button);
}

/** @param {Lab} lab */
export function plugin(lab) {
  return {
    id: "like-for-like:plugin",
    description: "Shows answer blocks as forms, and brings chapters and handouts to life.",
    autoStart: true,
    requires: [lab.INotebookTracker],
    /** @type {(app: App, tracker: {widgetAdded: Signal<Panel>, forEach(each: (panel: Panel) => void): void}) => void} */
    activate(app, tracker) {
      tracker.forEach((panel) => adopt(lab, app, panel));
      tracker.widgetAdded.connect((_, panel) => adopt(lab, app, panel));
    },
  };
}
