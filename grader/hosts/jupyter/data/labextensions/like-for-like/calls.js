// Which cells only call our own functions. A cell's code is never run: it is matched here, and
// Python is told the function's name and its arguments, as data.

/** @typedef {{name: string, args: string[]}} Call */

/** What each call puts on the page: nothing, HTML that follows the answers, or an app. */
export const SHOWS = new Map([
  ["start", "nothing"],
  ["points", "nothing"],
  ["score", "view"],
  ["question", "view"],
  ["lab", "app"],
  ["quiz", "app"],
]);

const IMPORT = /^(?:import grader|try:\n +import grader\nexcept ModuleNotFoundError:\n +raise ModuleNotFoundError\(\n(?: +"[^"\\\n]*"\n)+ +\) from None)\n/;
const CALL = /^grader\.(\w+)\((?:handout=)?((?:"[\w+/=. -]*"(?:, )?){0,2})\)$/;
const QUESTION = /^%question (\w+)$/;
const HANDOUT = /^grader\.start\(handout="([^"\n]*)"/m;

/** @param {string} source */
const codeLines = (source) => source.split(/\r\n?|\n/).filter((line) => line.trim() && !line.trimStart().startsWith("#"));

/** The line that says what a cell is, or "". @param {string} source */
export const firstLine = (source) => codeLines(source)[0]?.trim() ?? "";

/** The call that is all there is to a cell, or null. @type {(source: string) => Call | null} */
export function callIn(source) {
  const code = codeLines(source).join("\n").replace(IMPORT, "").trimEnd();
  const [, question] = QUESTION.exec(code) ?? [];
  if (question) return { name: "question", args: [question] };
  const [, name, args] = CALL.exec(code) ?? [];
  if (!SHOWS.has(name)) return null;
  return { name, args: [...args.matchAll(/"([^"]*)"/g)].map((found) => found[1]) };
}

/** A handout's questions, even from a set-up cell that holds other code too. @param {string} source */
export const handoutIn = (source) => HANDOUT.exec(source)?.[1];
