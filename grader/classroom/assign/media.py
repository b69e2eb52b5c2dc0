"""The pictures and formulas in an assignment's text: each is checked, and each picture is read."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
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
_MAY_HOLD_MEDIA = re.compile(r"\\[(\[]|!\[")  # parsing all the rest would only take time
_UNREAD_PICTURE = re.compile(r"!\[[^\]]*\] ?\([^\n]*\.(?:png|jpe?g|gif|webp|svg)\)", re.IGNORECASE)


def read_pictures(key: Key, source: Path, *, amending: bool = False) -> dict[str, str]:
    """The key's pictures, and any others that its text names, from beside the file `source`."""
    pictures = dict(key.pictures)
    for where, token in _tokens(key, amending):
        with place(f"{source.name}: {where}"):
            if token.type == "formula":
                shown = " ".join(token.content.split())[:80]
                with place(f"the formula {shown} cannot be typeset"):
                    typeset(token.content)
            elif token.type == "text" and (unread := _UNREAD_PICTURE.search(token.content)):
                raise UserError(
                    f"{unread[0][:80]} cannot be read as a picture. Write ![description](plot.png),"
                    " or ![description](<my plot.png>) if the name has spaces."
                )
            elif token.type == "image":
                name = name_of(token)
                if name not in pictures and not is_on_the_web(name):
                    pictures[name] = _read(source.parent / name.replace("\\", "/"))
                if sum(map(len, pictures.values())) * 3 / 4 > MAX_PICTURES:
                    raise UserError("the pictures come to more than 5 MB. Make them smaller.")
    return pictures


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
    """An amendment answers only for its own text. The first release checked none of the rest."""
    if not amending:
        yield from (("instructions", token) for token in inline_tokens(key.instructions))
    for number, pool in enumerate(key.pools, start=1):
        prompts = [question.prompt for question in pool.variants if not amending]
        known = set(_shown_afterward(pool.handed_out if amending else ()))
        texts = dict.fromkeys([*prompts, *_shown_afterward(pool.variants)])
        for text in filter(_MAY_HOLD_MEDIA.search, (each for each in texts if each not in known)):
            yield from ((f"question {number}", token) for token in inline_tokens(text))


def _shown_afterward(variants: Iterable[Question]) -> Iterator[str]:
    for question in variants:
        yield question.solution
        for part in question.parts:
            if isinstance(part, Written):
                yield part.model_answer
            plain = part.rubric if isinstance(part, Written) else [s.message for s in part.slips]
            yield from (formula for text in plain for formula in FORMULA.findall(text))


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
