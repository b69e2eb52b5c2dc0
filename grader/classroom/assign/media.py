"""The pictures, links and formulas in an assignment's text: each is checked, and pictures read."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from markdown_it.token import Token

from grader.apps.page.formulas import FORMULA, typeset
from grader.apps.page.pages import inline_tokens
from grader.apps.page.pictures import is_on_the_web, name_of
from grader.classroom.key import Key
from grader.classroom.toml_file import place
from grader.files.errors import UserError
from grader.marking import Question, Written

# Every student's feedback holds its own copy.
MAX_PICTURE = 1_000_000
MAX_PICTURES = 5_000_000
SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF.{4}WEBP",
    "svg+xml": rb".{0,4000}<svg\b[^>]*http://www.w3.org/2000/svg",
}
_MAY_HOLD_MEDIA = re.compile(
    r"\\|\]|\$[^\s\d]|\$\d+[\^_]|<[ai]"
)  # parsing all the rest would only take time
_UNREAD_PICTURE = re.compile(r"!\[[^\]]*\] ?\([^\n]*\.(?:png|jpe?g|gif|webp|svg)\)", re.IGNORECASE)
_WORKS_ANYWHERE = re.compile(r"https?://|mailto:|#", re.IGNORECASE)
_HTML = re.compile(r"<(?:img\s[^>]*src|a\s[^>]*href)\s*=[^>]*>", re.IGNORECASE)
# Math as R Markdown has it, but neither amounts of money nor R's claims$cost; or a bare command.
_UNREAD_FORMULA = re.compile(
    r"(?<![\w$])\$\$?(?:[A-Za-z]|(?![\s),.])[^$]*[\\^_{=][^$]*(?<![\s(]))\$(?!\w)"
    r"|\$\$\s[^$]*\$\$|\\[A-Za-z]+\{[^}]*\}"
)


def read_pictures(key: Key, source: Path, *, amending: bool = False) -> dict[str, str]:
    """The key's pictures, and any others that its text names, from beside the file `source`."""
    pictures = dict(key.pictures)
    for where, token in _tokens(key, amending):
        with place(f"{source.name}: {where}"):
            if token.type == "formula":
                shown = " ".join(token.content.split())[:80]
                with place(f"the formula {shown} cannot be typeset"):
                    typeset(token.content)
            elif token.type == "text":
                _refuse_unread(token.content)
            elif token.type == "link_open" and not _WORKS_ANYWHERE.match(str(token.attrs["href"])):
                raise UserError(
                    f"the link to {str(token.attrs['href'])[:80]} will not work for students, who "
                    "get only the handout. Link to an address that starts with https://, such as "
                    "the file's address in your LMS."
                )
            elif token.type == "image":
                name = name_of(token)
                if name not in pictures and not is_on_the_web(name):
                    pictures[name] = _read(source.parent / name.replace("\\", "/"))
                if sum(map(len, pictures.values())) * 3 / 4 > MAX_PICTURES:
                    raise UserError("the pictures come to more than 5 MB. Make them smaller.")
    return pictures


def _refuse_unread(text: str) -> None:
    if unread := _UNREAD_PICTURE.search(text) or _HTML.search(text):
        raise UserError(
            f"{unread[0][:80]} cannot be read as a picture or a link. Write [words](address), "
            "![description](plot.png), or ![description](<my plot.png>) if the name has spaces."
        )
    if unread := _UNREAD_FORMULA.search(text):
        raise UserError(
            f"{unread[0][:80]} would be shown as typed. Put a formula between \\( and \\), since "
            "$ is always a dollar sign, and put code between backticks."
        )


def web_pictures(key: Key) -> list[str]:
    """A warning for each."""
    warnings = (
        f"In {where}, the picture {name_of(token)} is on the web, so students get only a link. "
        "To embed it, save it beside the TOML file."
        for where, token in _tokens(key)
        if token.type == "image" and is_on_the_web(name_of(token))
    )
    return list(dict.fromkeys(warnings))


def _tokens(key: Key, amending: bool = False) -> Iterator[tuple[str, Token]]:
    """An amendment answers only for its own text. The rest is out already."""
    if not amending:
        yield from (("instructions", token) for token in _tokens_in(key.instructions))
    for number, pool in enumerate(key.pools, start=1):
        prompts = [question.prompt for question in pool.variants if not amending]
        known = set(_shown_afterward(pool.handed_out if amending else ()))
        texts = dict.fromkeys([*prompts, *_shown_afterward(pool.variants)])
        for text in filter(_MAY_HOLD_MEDIA.search, (each for each in texts if each not in known)):
            yield from ((f"question {number}", token) for token in _tokens_in(text))


def _tokens_in(text: str) -> Iterator[Token]:
    """With each run of words as one, since a formula between $$ may take several lines."""
    for is_words, run in groupby(inline_tokens(text), lambda t: t.type in ("text", "softbreak")):
        if is_words:
            yield Token("text", "", 0, content=" ".join(token.content for token in run))
        else:
            yield from run


def _shown_afterward(variants: Iterable[Question]) -> Iterator[str]:
    for question in variants:
        yield question.solution
        for part in question.parts:
            if isinstance(part, Written):
                yield part.model_answer
            plain = part.rubric if isinstance(part, Written) else [s.message for s in part.slips]
            for text in plain:
                yield from FORMULA.findall(text)
                yield from _UNREAD_FORMULA.findall(FORMULA.sub("", text))


def _read(path: Path) -> str:
    if not path.is_file():
        raise UserError(
            f"there is no picture at {str(path)[:200]}. Paths start from the TOML file's folder."
        )
    if path.stat().st_size > MAX_PICTURE:
        raise UserError(f"{path.name} is larger than 1 MB. Save it at a smaller size.")
    data = path.read_bytes()
    for image_type, signature in SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return f"data:image/{image_type};base64,{b64encode(data).decode()}"
    raise UserError(f"{path.name} is not a PNG, JPEG, GIF, WebP or SVG picture.")
