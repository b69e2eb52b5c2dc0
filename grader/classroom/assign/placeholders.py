"""The {{placeholders}} in an instructor's text, each written as its place there calls for."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from markdown_it import MarkdownIt

from grader.apps.page.formulas import FORMULA
from grader.classroom.assign.formulas import Values, value_of
from grader.files.errors import UserError
from grader.marking.rounding import fixed

Setting = Literal["prose", "formula", "code"]

SHOWN_DECIMALS = 8
PLACEHOLDER = re.compile(r"\{\{(?P<formula>[^{}:]+)(?::\s*(?P<decimals>[0-8])\s*)?\}\}")
_CODE_OR_ADDRESS = re.compile(r'<code\b.*?</code>|(?:src|href)="[^"]*"', re.DOTALL)
_POWER = re.compile(r"\s*(?:\^|[²³⁴]|\*\*\s*\d)")
# After one of these, a minus sign would read as a subtraction, or would meet another sign.
_OPERATION: dict[Setting, re.Pattern[str]] = {
    "prose": re.compile(r"[\w)}] *[+−×·] *$|[\d)}] *- *$|\b\d+$"),
    "formula": re.compile(
        r"(?:[-+−*×·/)\d]|\\(?:times|cdot|div|pm)|(?<![\\a-zA-Z])[a-zA-Z]+"
        r"|\\(?:alpha|beta|lambda|mu|sigma)|(?<!frac)\{\{[^{}]*\}\})(?:\s|\\[,; ])*$"
    ),
}


def filled(text: str, values: Values, *, given: bool = False) -> str:
    """Text with a value for each {{name}}. What a student works from must be `given` exactly."""
    if not values:
        return text

    def shown(found: re.Match[str]) -> str:
        word = values.get(found["formula"].strip())
        if isinstance(word, str):
            return word
        value = value_of(found["formula"], values)
        return _in_place(_digits(value, found, given), found, _settings(text)[found.start()])

    return PLACEHOLDER.sub(shown, text)


def without_formatting(text: str) -> str:
    """Text as it compares across releases, which may write the same number differently."""
    return re.sub(r"\(\{?(-[\d.]+)\}?\)", r"\1", re.sub(r"(?<=\d)(?:,|\{,\})(?=\d)", "", text))


def _digits(value: Fraction, found: re.Match[str], given: bool) -> str:
    exact = [n for n in range(SHOWN_DECIMALS + 1) if (value * 10**n).denominator == 1]
    usual = exact[0] if exact and (given or exact[0] <= 6) else 4 if abs(value) >= 0.01 else 6
    text = fixed(float(value), int(found["decimals"] or usual))
    if given and Fraction(text.replace(",", "")) != value:
        raise UserError(
            f"{found[0]} would be shown rounded, while the answers use its exact value. Make it "
            'a rounded variable, as in x = { formula = "a / b", decimals = 2 }. In a table, round '
            "the column before you calculate the answers from it."
        )
    return text


def _in_place(number: str, found: re.Match[str], setting: Setting) -> str:
    before, after = found.string[: found.start()][-200:], found.string[found.end() :]
    may_be_year = 1900 <= float(number.replace(",", "")) <= 2100 and not before.endswith("$")
    in_tight_list = before.endswith(",") or re.match(r",[-\d{]", after)
    if setting == "code" or may_be_year or in_tight_list:
        number = number.replace(",", "")
    follows_operation = setting in _OPERATION and _OPERATION[setting].search(before)
    if number.startswith("-") and (_POWER.match(after) or follows_operation):
        number = f"({{{number}}})" if setting == "formula" else f"({number})"
    # Braces keep the digits together in x^{{n}}, and a comma from being spaced as in a list.
    return f"{{{number.replace(',', '{,}')}}}" if setting == "formula" else number


def refuse_hidden(text: str) -> None:
    """Markdown drops a comment, and the cells of a row that has more than its heading."""
    html = _marked(text)
    for found in PLACEHOLDER.finditer(text):
        if f"At{found.start()}Stands" not in html:
            raise UserError(
                f"{found[0]} would not be shown. If it is in a table, give its row as many cells "
                "as the heading has."
            )


def _marked(text: str) -> str:
    """As HTML, with a mark for each placeholder."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return str(markdown.render(PLACEHOLDER.sub(lambda found: f"At{found.start()}Stands", text)))


@lru_cache(maxsize=1024)
def _settings(text: str) -> dict[int, Setting]:
    """Where each placeholder stands, by its position. A picture's name counts as code."""
    code = "".join(_CODE_OR_ADDRESS.findall(_marked(text)))
    typeset = [range(*found.span()) for found in FORMULA.finditer(text)]
    settings: dict[int, Setting] = {}
    for start in (found.start() for found in PLACEHOLDER.finditer(text)):
        if any(start in span for span in typeset):
            settings[start] = "formula"
        else:
            settings[start] = "code" if f"At{start}Stands" in code else "prose"
    return settings
