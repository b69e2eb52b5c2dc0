"""What a question asks and accepts, apart from its wording."""

import re

from grader.marking import Number, Written
from grader.marking.soundness import slip_answer


def numbers_in(text):
    return sorted(set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))))


def pin(question):
    automatic = [part for part in question.parts if not isinstance(part, Written)]
    return {
        "numbers": numbers_in(question.givens),
        "points": {part.id: part.points for part in question.parts},
        "values": {part.id: part.value for part in automatic if isinstance(part, Number)},
        "key": {part.id: part.key for part in automatic},
        "slips": [
            [part.id, slip.id, slip_answer(part, slip)] for part in automatic for slip in part.slips
        ],
    }
