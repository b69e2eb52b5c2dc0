"""The template environment."""

from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

# No raw HTML, and no images, which would be fetched from elsewhere.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


@lru_cache(maxsize=4096)
def markdown(text: str) -> Markup:
    """Markdown as HTML. Any HTML in it is shown as text."""
    return Markup(_MARKDOWN.render(text))


TEMPLATES = Environment(
    loader=PackageLoader("grader.render"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["markdown"] = markdown
TEMPLATES.filters["points"] = lambda value: f"{round(value, 2):g}"


def render(template: str, /, **context: object) -> str:
    return TEMPLATES.get_template(template).render(context)
