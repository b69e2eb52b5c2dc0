// A glance at a number field. It never blocks and never grades: only Python reads an answer.

const SEVERAL = /\b(or|to|and|maybe|either)\b|±|\+\/-|\d[,;] +\d/;
const NO_VALUE = /^(undefined|not defined|undef|nan|#div\/0!|zero)\.?$/;
const WORDS =
  /sqrt|ln|log|exp|abs|about|approx\w*|out of|per ?cent\w*|points?|pp|dollars?|usd|(in )?(hundred|thousand|million)s?( of)?|squared|(?<=[\d) ])[ekmx](?![a-z])/g;

/** What looks odd about the text, or "". @param {string} typed */
export function hintFor(typed) {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  const result = text.slice(text.replace(/=\s*$/, "").lastIndexOf("=") + 1).trim();
  if (!text || NO_VALUE.test(result)) return "";
  if (text.includes("#")) return "Nothing after a # sign is read.";
  if (!/\d/.test(result)) return "This does not look like a number.";
  if (SEVERAL.test(text)) return "This looks like more than one answer. Give a single value.";
  if (result.split("(").length !== result.split(")").length) return "The parentheses do not match.";
  if (/\.\d*\.\d|\.\.|[-+*/^]$/.test(result)) return "This looks mistyped or unfinished.";
  if (/[\p{L}?<>!&@]/u.test(result.replace(WORDS, ""))) return "Check this answer. A number alone is safest.";
  return "";
}
