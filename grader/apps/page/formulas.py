"""LaTeX formulas as pictures, since Jupyter removes MathML and SVG elements from a notebook."""

import re
from base64 import b64encode
from functools import lru_cache
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape

from grader.files.errors import UserError

MAX_LENGTH = 2000
FORMULA = re.compile(rf"\\\(.{{1,{MAX_LENGTH}}}?\\\)|\\\[.{{1,{MAX_LENGTH}}}?\\\]", re.DOTALL)
EM = 16  # pixels
SIZE = 18  # the math font's letters are smaller than those of the text around it
# What "\frac", "\beta", "\times" and "\rho" turn into between double quotes in TOML.
_SWALLOWED = re.compile(r"[\b\f]|(?<![\n\t])[\t\r][a-z]")
# The white behind it keeps it readable in a dark notebook, even without our style sheet.
_PICTURE = Markup(
    '<img class="lfl-formula" alt="{alt}" src="data:image/svg+xml;base64,{svg}" style="width: '
    '{width:.2f}em; max-width: 100%; vertical-align: {drop:.2f}em; background-color: #fff">'
)
_ON_ITS_OWN_LINE = Markup(
    '<span style="display: block; margin: 8px 0; text-align: center">{}</span>'
)


@lru_cache(maxsize=4096)
def typeset(formula: str) -> Markup:
    """A formula, given with its delimiters, as HTML. It raises ValueError if it is not valid."""
    # Slow to import, and most text has no formula.
    from ziamath.tex import tex2mml
    from ziamath.zmath import Math

    inline, latex = formula.startswith(r"\("), formula[2:-2]
    if _SWALLOWED.search(latex):
        raise UserError("TOML has removed a backslash. Put the text in 'single quotes'.")
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise UserError("its braces do not match.")
    try:
        # LaTeX would drop all that follows a bare %, and a dollar sign is always a dollar.
        tree = ElementTree.fromstring(tex2mml(re.sub(r"(?<!\\)[%$]", r"\\\g<0>", latex), inline))
        unknown = re.findall(r"\\[A-Za-z]+", " ".join(tree.itertext()))
        for table in tree.findall(".//{*}mtable"):  # or a case runs into its condition
            table.attrib.setdefault("columnspacing", "1em")
        svg = Math(tree, size=SIZE).svgxml()
    except Exception:  # the converter has a dozen errors of its own, with no common base
        raise UserError("check that each command, ^ and _ has what it needs.") from None
    if unknown:
        raise UserError(f"{unknown[0]} is not a known command.")
    _, top, width, height = map(float, svg.attrib["viewBox"].split())
    picture = _PICTURE.format(
        # Jupyter looks for math even in attributes.
        alt=Markup(str(escape(" ".join(latex.split()))).replace("\\", "&#92;")),
        svg=b64encode(ElementTree.tostring(svg)).decode(),
        width=width / EM,
        drop=-(top + height) / EM,
    )
    return picture if inline else _ON_ITS_OWN_LINE.format(picture)


def _shown(formula: str) -> Markup:
    """`grader assign` refuses a bad formula, but an older key may hold one."""
    try:
        return typeset(formula)
    except ValueError:
        return escape(formula)


def with_formulas(text: str) -> Markup:
    """Plain text, such as a line of a rubric, as HTML with its formulas typeset."""
    pieces = re.split(f"({FORMULA.pattern})", text, flags=re.DOTALL)
    return Markup().join(_shown(each) if n % 2 else each for n, each in enumerate(pieces))


def formulas_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("escape", "formula", _in_a_line)
    markdown.block.ruler.before("table", "formula", _over_lines, {"alt": ["paragraph"]})
    markdown.add_render_rule("formula", lambda _, tokens, at, *__: str(_shown(tokens[at].content)))


def _in_a_line(state: StateInline, silent: bool) -> bool:
    if found := FORMULA.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("formula", "", 0).content = found[0]
        state.pos = found.end()
    return bool(found)


def _over_lines(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """In a long formula, a line that starts with + or - is not an item of a list."""
    start = state.bMarks[first] + state.tShift[first]
    found = state.src.startswith(r"\[", start) and FORMULA.match(state.src, start)
    if not found or state.is_code_block(first):
        return False
    last = first + found[0].count("\n")
    if not first < last < end:
        return False
    if not silent:
        state.push("paragraph_open", "p", 1)
        line = state.push("inline", "", 0)
        line.content = state.getLines(first, last + 1, state.blkIndent, False).strip()
        line.children = []
        state.push("paragraph_close", "p", -1)
        state.line = last + 1
    return True
