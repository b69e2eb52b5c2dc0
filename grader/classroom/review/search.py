"""Finding one student from what an instructor types: any id, or a name in any order."""

import re
import unicodedata
from collections.abc import Sequence

from grader.classroom.grading.students import Student
from grader.files.errors import UserError
from grader.files.tables import fold


class NoSuchStudent(UserError):
    pass


def find_student(students: Sequence[Student], typed: str, *, exactly: bool = False) -> Student:
    """The best evidence comes first. An id typed in a notebook may be borrowed, so it is weak."""
    wanted, words = fold(typed), _words(typed)
    found = (
        [s for s in students if typed.strip() == s.id]
        or [s for s in students if wanted in map(fold, s.ids)]
        or [s for s in students if words and words == _words(s.name)]
        or [s for s in students if any(wanted == fold(p.reading.typed_id) for p in s.pieces)]
    )
    if not (found or exactly):
        found = [s for s in students if words and all(word in _all_names(s) for word in words)]
    if not found:
        raise NoSuchStudent(f'No student\'s name or ID matches "{typed[:60]}".')
    if len(found) > 1:
        some = "; ".join(f"{s.name} ({s.id})" if s.name else s.id for s in found[:6])
        raise UserError(f'"{typed[:60]}" matches {len(found)} students. Type an ID: {some}.')
    return found[0]


def _words(name: str) -> set[str]:
    """Without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(c))
    return set(re.findall(r"[^\W_]+", re.sub("['’]", "", "".join(letters))))


def _all_names(student: Student) -> str:
    return " ".join(_words(" ".join([student.name, *student.ids])))
