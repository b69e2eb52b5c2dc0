// An answer block's text as the values of fields, and back. It needs no browser and no Jupyter.
// Nothing is graded here, and nothing is guessed: text that is not plainly regular is refused.

/**
 * @typedef {object} Layout
 * @property {string} header The first line, such as "%%answer example1".
 * @property {string[]} names The parts, each of which has a `name = value` line.
 * @property {boolean} [prose] The one part is the whole body instead.
 */
/**
 * @typedef {object} Reading
 * @property {Map<string, string>} values The text of every part, blank or not.
 * @property {string[]} comments The # lines that are not prompts.
 */

// Python ends a line at each of these too.
// eslint-disable-next-line no-control-regex
const BREAKS = /\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/g;
const ASSIGNMENT = /^\s*(\w+)\s*=(.*)$/;
const ANOTHER_HEADER = /^([ \t]*%)(%answer\b)/gim;

/** @param {string} line */
const isComment = (line) => line.trimStart().startsWith("#");

/** The index of the first line that is neither blank nor a comment. @param {string[]} lines */
const headerIndex = (lines) => lines.findIndex((line) => line.trim() && !isComment(line));

/** The line that says what a cell is, or "". @param {string} text */
export function firstLine(text) {
  const lines = text.split(BREAKS);
  return lines[headerIndex(lines)]?.trim() ?? "";
}

/** The layout that a block's text shows, for when no form is at hand. @type {(text: string) => Layout} */
export function layoutIn(text) {
  const header = firstLine(text);
  const [, part] = header.toLowerCase().split(".");
  const names = text.split(BREAKS).flatMap((line) => ASSIGNMENT.exec(line)?.[1] ?? []);
  return part ? { header, names: [part], prose: true } : { header, names };
}

/**
 * What the fields should hold, or null if they could not show all that the grader would read.
 * @type {(text: string, layout: Layout) => Reading | null}
 */
export function read(text, { header, names, prose }) {
  if (firstLine(text).toLowerCase() !== header.toLowerCase()) return null;
  const lines = text.split(BREAKS);
  const comments = lines.slice(0, headerIndex(lines)).filter(isComment);
  const body = lines.slice(headerIndex(lines) + 1);
  if (prose) {
    const answer = body.join("\n");
    return answer.search(ANOTHER_HEADER) < 0 ? { values: new Map([[names[0], answer]]), comments } : null;
  }
  const values = new Map();
  for (const [index, line] of body.entries()) {
    if (isComment(line)) {
      const isPrompt = line.trimEnd().endsWith(")") && ASSIGNMENT.test(body[index + 1] ?? "");
      if (!isPrompt) comments.push(line);
    } else if (line.trim()) {
      const [, name, value] = ASSIGNMENT.exec(line) ?? [];
      if (!names.includes(name) || values.has(name)) return null;
      values.set(name, value.trim());
    }
  }
  return { values: new Map(names.map((name) => [name, values.get(name) ?? ""])), comments };
}

/**
 * The text with one part's value replaced, and every other line as it was.
 * @type {(text: string, layout: Layout, name: string, value: string) => string}
 */
export function write(text, layout, name, value) {
  if (!read(text, layout)) throw new Error("The form cannot show this text, so it may not change it.");
  const lines = text.split(BREAKS);
  if (layout.prose) {
    // A pasted header would begin a second block, which would answer some other question.
    const answer = value.replace(BREAKS, "\n").replace(ANOTHER_HEADER, "$1 $2");
    return [...lines.slice(0, headerIndex(lines) + 1), answer].join("\n");
  }
  const index = lines.findIndex((line) => ASSIGNMENT.exec(line)?.[1] === name);
  lines[index < 0 ? lines.length : index] = `${name} = ${value.replace(BREAKS, " ")}`;
  return lines.join("\n");
}
