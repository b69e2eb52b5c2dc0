"""The one way to find a template, style sheet or script: by its path under `grader/`."""

import re
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from grader.apps.page.formulas import formulas_plugin, with_formulas
from grader.apps.page.graphs import graphs_plugin
from grader.apps.page.pictures import embedded, place_for
from grader.apps.page.points import line_worth, points_text
from grader.course.sample_answers import sample_answers
from grader.marking.names import count

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").use(formulas_plugin)
_MARKDOWN.use(graphs_plugin).add_render_rule("image", place_for)
_INITIALS = re.compile(r"\b(auc|mae|mape|r?mse|sse|sst|roc|roi|npv|f1|[tf][pn])(?=s?\b)")
_TIMES = re.compile(r"(?<=[\w)\]%])\*{1,2}(?=[\w(\[$]|[-−.]\d)")


def _times_sign(state: StateInline, silent: bool) -> bool:
    """The stars in `2*7 + 2*515.1` are arithmetic, where Markdown would see italics."""
    if match := _TIMES.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else match[0]
        state.pos = match.end()
    return bool(match)


_MARKDOWN.inline.ruler.before("emphasis", "times_sign", _times_sign)


def inline_markdown(text: str) -> Markup:
    """A line of Markdown, such as an option, with no paragraph around it."""
    return Markup(_MARKDOWN.renderInline(text))


@lru_cache(maxsize=4096)
def markdown(text: str) -> Markup:
    """Markdown as HTML. Any HTML in it is shown as text, and `embedded` adds its pictures."""
    return Markup(_MARKDOWN.render(text))


def inline_tokens(text: str) -> list[Token]:
    """The words, formulas and pictures of some Markdown, as they will be read."""
    return [token for block in _MARKDOWN.parse(text) for token in block.children or ()]


def slip_name(*slips: str) -> str:
    """Slips' ids as words."""
    return _INITIALS.sub(lambda match: match[0].upper(), ", ".join(slips).replace("-", " "))


_LOADER = PackageLoader("grader", ".")
TEMPLATES = Environment(
    loader=_LOADER,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals["count"] = count
TEMPLATES.globals["line_worth"] = line_worth
TEMPLATES.globals["slip_name"] = slip_name
TEMPLATES.globals["sample_answers"] = sample_answers
TEMPLATES.filters["markdown"] = markdown
TEMPLATES.filters["inline_markdown"] = inline_markdown
TEMPLATES.filters["with_formulas"] = with_formulas
TEMPLATES.filters["embedded"] = embedded
TEMPLATES.filters["points"] = points_text


def render(template: str, /, **context: object) -> str:
    return TEMPLATES.get_template(template).render(context)


def source(name: str) -> str:
    """A file as it is written, such as a script, whose braces are not Jinja's."""
    return _LOADER.get_source(TEMPLATES, name)[0]
