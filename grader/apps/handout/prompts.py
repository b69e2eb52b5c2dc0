"""What a handout carries: every variant's prompt, and nothing that helps to answer it."""

import base64
import json
import zlib
from dataclasses import dataclass, field

from grader.course.serialize import from_data, to_json
from grader.files.errors import UserError
from grader.marking import Choice, Number, Part, Question, Selection, Written

VERSION = 1


@dataclass(frozen=True)
class Prompts:
    version: int
    stamp: str
    pools: tuple[tuple[Question, ...], ...]
    pictures: dict[str, str] = field(default_factory=dict)


def blind(question: Question, heading: str) -> Question:
    """Built up from what may be shown, so that a field added later stays out."""
    return Question(
        id=question.id,
        topic="",
        title=heading,
        story=question.story,
        tables=question.tables,
        task=question.task,
        parts=tuple(map(_blind_part, question.parts)),
    )


def _blind_part(part: Part) -> Part:
    match part:
        case Number():
            # Beside a tolerance, the decimals would tell the size of the answer.
            decimals = 4 if part.tolerance else part.decimals
            shown = (part.form, decimals, part.unit, part.squared)
            return Number(part.id, part.prompt, None, *shown, tolerance=part.tolerance)
        case Choice():
            return Choice(part.id, part.prompt, part.options, ())
        case Selection():
            return Selection(part.id, part.prompt, part.options, (), need=part.need)
        case Written():
            return Written(part.id, part.prompt, (), "")


def pack(stamp: str, pools: tuple[tuple[Question, ...], ...], pictures: dict[str, str]) -> str:
    """Blind questions as one line of text."""
    data = to_json(Prompts(VERSION, stamp, pools, pictures)).encode()
    return base64.b64encode(zlib.compress(data, 9)).decode("ascii")


def unpack(line: str) -> Prompts:
    try:
        data = json.loads(zlib.decompress(base64.b64decode(line)))
        if data["version"] == VERSION:
            return from_data(Prompts, data)
    except (ValueError, LookupError, TypeError, zlib.error):
        raise UserError(
            "This cell has been changed, so the questions cannot be read. Download the assignment "
            "again, and copy its first code cell over this one. Your answers are safe."
        ) from None
    raise UserError("This assignment needs a newer release of like-for-like. Upgrade it.")
