"""The handout as a web page: one file that needs no Python and no network, and grades nothing."""

import base64
import json
import re
import sys
import zlib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import grader
from grader.apps.form.form import fields_of
from grader.apps.handout.identity import PAGE, PAGE_VERSION, STUDENT, student_block
from grader.apps.handout.prompts import blind
from grader.apps.page import render
from grader.apps.page.app import joined, style_of
from grader.apps.page.pictures import Pictures, embedded
from grader.apps.page.points import with_unit
from grader.classroom.key import Key, Pool
from grader.marking import Question, Written
from grader.marking.blocks import write_block, write_written

SCRIPT = Path(grader.__file__).parent / "apps/handout/page/main.js"
_PICTURE = re.compile(r' src="(data:[^"]*)"')


def handout_page(key: Key) -> str:
    blocks = {name: each for pool in key.pools for name, each in _blocks(pool.variants[0]).items()}
    numbers: dict[str, int] = {}
    page = partial(
        render,
        "apps/handout/page/page.html",
        generator=f"{PAGE} {PAGE_VERSION}",
        key=key,
        points=with_unit(key.points),
        blocks=[student_block(key.stamp), *map(_blank, blocks.values())],
        style=style_of("apps/handout/page/handout_page"),
    )
    data = {
        "stamp": key.stamp,
        "shell": _numbered(page(packed="", script=""), numbers),
        "parts": {STUDENT: ["id"]} | {name: [p.id for p in q.parts] for name, q in blocks.items()},
        "pools": [(pool.id, _variants(pool, key.pictures, numbers)) for pool in key.pools],
        "pictures": list(numbers),
        "folds": folds(),
    }
    packed = base64.b64encode(zlib.compress(json.dumps(data).encode(), 9)).decode("ascii")
    return page(packed=packed, script=joined(SCRIPT, set()))


def _blocks(question: Question) -> dict[str, Question]:
    """The name of each answer block, and the question with only that block's parts."""
    automatic = tuple(part for part in question.parts if not isinstance(part, Written))
    parts = {question.id: automatic} if automatic else {}
    written = {f"{question.id}.{p.id}": (p,) for p in question.parts if isinstance(p, Written)}
    return {name: replace(question, parts=own) for name, own in (parts | written).items()}


def _blank(block: Question) -> str:
    first = block.parts[0]
    return write_written(block, first) if isinstance(first, Written) else write_block(block)


def _numbered(html: str, numbers: dict[str, int]) -> str:
    """A picture is too long for zlib to see it repeat, so it is numbered."""
    return _PICTURE.sub(lambda found: f' src="#{numbers.setdefault(found[1], len(numbers))}"', html)


def _variants(pool: Pool, pictures: Pictures, numbers: dict[str, int]) -> list[str]:
    pages = (
        render(
            "apps/handout/page/question.html",
            question=question,
            points=with_unit(pool.variants[0].points),
            blocks=_blocks(question),
            fields_of=fields_of,
        )
        for question in (blind(each, pool.heading) for each in pool.variants)
    )
    return [_numbered(embedded(page, pictures), numbers) for page in pages]


@cache
def folds() -> dict[str, str]:
    """What `casefold` and `split` make of each character. JavaScript has neither."""
    characters = map(chr, range(sys.maxunicode + 1))
    return {
        char: " " if char.isspace() else char.casefold()
        for char in characters
        if char.isspace() or char.casefold() != char
    }
