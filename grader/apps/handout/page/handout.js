// What the page was written with. Whatever is shown or saved is made from this, and not from the
// live page, in which a browser's extensions and its translator may have put anything.

import { the } from "../../page/dom.js";
import { folded, idIn, variantNumber } from "./identity.js";

/**
 * @typedef {object} Handout
 * @property {string} stamp
 * @property {string} shell The blank page, without its two scripts' text.
 * @property {Record<string, string[]>} parts The parts of each answer block.
 * @property {[string, string[]][]} pools Each question's id, and the HTML of its variants.
 * @property {string[]} pictures
 * @property {import("./identity.js").Folds} folds
 */

/** @returns {Promise<Handout>} */
function unpack() {
  const bytes = Uint8Array.from(atob(the("#packed").textContent ?? ""), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export const { stamp, shell, parts, pools, pictures, folds } = await unpack();

/** @param {string} html */
const withPictures = (html) => html.replace(/ src="#(\d+)"/g, (_, index) => ` src="${pictures[index]}"`);

export const blankPage = () => new DOMParser().parseFromString(withPictures(shell), "text/html");

/** The ID as grading reads it. @param {string} typed */
export const idOf = (typed) => idIn(typed, folds);

/** IDs that are the same in this form get the same numbers. @param {string} typed */
export const whose = (typed) => folded(idOf(typed), folds);

/** @type {(typed: string) => number[]} */
export const variantsFor = (typed) => pools.map(([name, variants]) => variantNumber(stamp, name, whose(typed), variants.length));

/** The HTML of an ID's questions. @param {string} typed */
export const questionsFor = (typed) => (typed ? withPictures(variantsFor(typed).map((number, index) => pools[index][1][number]).join("")) : "");
