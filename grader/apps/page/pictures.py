"""An instructor's pictures. Text only names them, so that many variants can share one copy."""

import re
from collections.abc import Mapping, Sequence
from html import unescape
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

# Each picture as a data: address, by the name that the text gives it.
Pictures = Mapping[str, str]

_PLACE = re.compile(r'<span data-picture="(?P<name>[^"]*)">\[Picture(?:: (?P<alt>[^<]*))?\]</span>')


def name_of(image: Token) -> str:
    return unquote(str(image.attrs["src"]))


def is_on_the_web(name: str) -> bool:
    return name.lower().startswith(("http://", "https://", "//"))


def place_for(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    """Markdown's rule for an image. Nothing is ever fetched, so one on the web is a link."""
    name, alt = name_of(tokens[at]), " ".join(tokens[at].content.split())
    words = f"[Picture: {alt}]" if alt else "[Picture]"
    if is_on_the_web(name):
        return str(Markup('<a href="{}">{}</a>').format(tokens[at].attrs["src"], words))
    return str(Markup('<span data-picture="{}">{}</span>').format(name, words))


def pictures_in(html: str, pictures: Pictures) -> dict[str, str]:
    names = (unescape(found["name"]) for found in _PLACE.finditer(html))
    return {name: pictures[name] for name in names if name in pictures}


def embedded(html: str, pictures: Pictures) -> Markup:
    """Our HTML with its pictures in place."""

    def picture(found: re.Match[str]) -> str:
        name = unescape(found["name"])
        if name not in pictures:
            return found[0]
        # A plot is often transparent, with black lines that a dark page would hide.
        return (
            f'<img alt="{found["alt"] or "Picture"}" src="{pictures[name]}"'
            ' style="max-width: 100%; vertical-align: top; background-color: #fff">'
        )

    return Markup(_PLACE.sub(picture, html) if pictures else html)
