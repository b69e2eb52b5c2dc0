// What the page says about the answers: which are blank, which look odd, and which fit other numbers.

import { element } from "../../form/earlier.js";
import { controlsOf } from "../../form/fields.js";
import { textOf } from "../../form/newest.js";
import { all, paragraph, the } from "../../page/dom.js";
import { variantsFor } from "./handout.js";
import { hintFor } from "./hint.js";
import { shownParts } from "./work.js";

/** @import { Work } from "./work.js" */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(work: Work, within: ParentNode) => number} */
export const blanksIn = ({ answers }, within) => shownParts(within).filter(({ key }) => !textOf(answers[key]).trim()).length;

/** A question's answers that were given for another ID's numbers. @param {Work} work @param {Element} section */
export function staleIn({ typedId, answers }, section) {
  const index = all("#questions > section").indexOf(/** @type {HTMLElement} */ (section));
  const now = variantsFor(typedId)[index];
  return shownParts(section).flatMap(({ key }) => {
    const { text, id } = answers[key]?.[0] ?? {};
    return text && id && variantsFor(id)[index] !== now ? [{ key, id }] : [];
  });
}

/** @param {Work} work */
export function showFaults(work) {
  const list = element("ul");
  for (const section of all("#questions > section")) {
    const stale = staleIn(work, section);
    the("[data-stale]", section).textContent = stale.length
      ? `This question has different numbers now: you answered ${counted(stale.length, "part")} of it under the ID ${stale[0].id}. Put that ID back, or work the question again.`
      : "";
    const blank = blanksIn(work, section);
    const odd = controlsOf(section).filter(({ type, value }) => type === "text" && hintFor(value)).length;
    const faults = [
      blank && counted(blank, "blank part"),
      odd && `${counted(odd, "number")} to check`,
      stale.length && `${counted(stale.length, "answer")} given under another ID`,
    ].filter(Boolean);
    if (!faults.length) continue;
    const link = element("a", { href: `#${section.id}`, textContent: the("h2 span", section).textContent ?? "" });
    list.appendChild(element("li")).append(link, ` has ${faults.join(" and ")}.`);
  }
  the("#blanks").replaceChildren(list.children.length ? list : paragraph(work.typedId ? "Every part has an answer." : ""));
}
