"""Which of the grades for one answer count, whatever the order of the files and their lines.

A grade names those that it replaces: the ones in force when it was saved. So the latest are those
that no other names, and no clock has to be right. Grades from the first release name none. Among
those, the last in a file counts, unless another file continues that file's history.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.record.mark import Mark


def latest(files: Sequence[Sequence[Mark]]) -> list[Mark]:
    """From each file's grades for one answer, the ones that nothing replaces, oldest first."""
    histories = [[mark for mark in file if not mark.id] for file in files]
    lines = [mark for file in files for mark in file if mark.id]
    lines += [
        history[-1]
        for history in histories
        if history and not any(_continues(other, history) for other in histories)
    ]
    replaced = {id for mark in lines for id in mark.replaces}
    left = {mark for mark in lines if id_of(mark) not in replaced} or set(lines)
    return sorted(left, key=lambda mark: (mark.at, repr(mark))) if len(left) > 1 else list(left)


def agreed(marks: Sequence[Mark]) -> Mark | None:
    """One grade for all of these, with every comment; None if their points differ."""
    if len(marks) == 1:
        return marks[0]
    scaled = all(mark.out_of for mark in marks if mark.score is not None)
    shares = {
        None if m.score is None else round(m.score / ((scaled and m.out_of) or 1), 5) for m in marks
    }
    if len(shares) > 1:
        return None
    comments = dict.fromkeys(mark.comment for mark in marks if mark.comment)
    return replace(marks[-1], comment="\n".join(comments))


def id_of(mark: Mark) -> str:
    """A grade from the first release has no id, so it is known by what it says."""
    if mark.id:
        return mark.id
    return hashlib.sha256(ascii((mark.score, mark.ticks, mark.comment)).encode()).hexdigest()[:16]


def _continues(longer: list[Mark], shorter: list[Mark]) -> bool:
    return len(longer) > len(shorter) and longer[: len(shorter)] == shorter
