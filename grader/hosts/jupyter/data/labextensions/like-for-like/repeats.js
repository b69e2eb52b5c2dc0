// A question's text spells out its options and its written tasks, for those who have no forms.
// Beside a form they would be shown twice.

/** @import { Form } from "grader/apps/form/form.js" */
/** @import { Cell } from "./jupyter" */

/** @type {(cells: readonly Cell[], forms: Form[]) => void} */
export function hideRepeats(cells, forms) {
  /** The parts that forms now show, as `question--part`. */
  const shown = new Set(
    forms.flatMap(({ state, layout }) => {
      const question = layout.header.split(/[ .]/)[1];
      return state === "form" ? layout.names.map((name) => `${question}--${name}`) : [];
    }),
  );
  for (const { node, model } of cells) {
    const [, about] = /^(.+)--(?:prompt|numbers)$/.exec(model.id) ?? [];
    if (!about) continue;
    node.toggleAttribute("data-lfl-repeat", shown.has(about));
    for (const name of node.querySelectorAll("p > strong:first-child > code")) {
      const line = name.closest("p");
      // An instructor's own paragraph may start with a part's id, too.
      const ours = line?.nextElementSibling?.matches("ul") || line?.textContent?.endsWith("(in your own words)");
      const repeated = Boolean(ours) && shown.has(`${about}--${name.textContent}`);
      line?.toggleAttribute("data-lfl-repeat", repeated);
      if (line?.nextElementSibling?.matches("ul")) line.nextElementSibling.toggleAttribute("data-lfl-repeat", repeated);
    }
  }
}
