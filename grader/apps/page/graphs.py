"""Showing the course's graphs. Each is a Markdown image that holds its own SVG."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

GRAPH = re.compile(r"!\[(?P<alt>[^\[\]]*)\]\((?P<svg>data:image/svg\+xml;base64,[\w+/=]+)\)")
# As an image it survives Jupyter's sanitizer, and can run no script.
_IMAGE = Markup(
    '<img class="lfl-graph" alt="{alt}" src="{svg}" style="max-width: 100%; vertical-align: top">'
)


def graphs_in_words(text: str) -> str:
    """Markdown for a terminal or the clipboard, with each graph's text alternative in its place."""
    return GRAPH.sub(r"[\g<alt>]", text)


def graphs_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("image", "graph", _graph)
    markdown.add_render_rule("graph", lambda _, tokens, at, *__: tokens[at].content)


def _graph(state: StateInline, silent: bool) -> bool:
    if found := GRAPH.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("graph", "", 0).content = str(_IMAGE.format(**found.groupdict()))
        state.pos = found.end()
    return bool(found)
