"""Finding one student from what an instructor types: any id, or a name in any order."""

import re
import unicodedata
from collections.abc import Sequence

from grader.classroom.record.results import Record
from grader.files.errors import UserError
from grader.files.tables import fold


def find_student(records: Sequence[Record], typed: str) -> Record:
    """The best evidence comes first. An id typed in a notebook may be borrowed, so it is weak."""
    wanted, words = fold(typed), _words(typed)
    found = (
        [r for r in records if wanted == fold(r.student)]
        or [r for r in records if wanted in map(fold, (r.roster_id, *r.identities))]
        or [r for r in records if words and words == _words(r.name)]
        or [r for r in records if wanted == fold(r.typed_id)]
        or [r for r in records if words and all(word in _all_names(r) for word in words)]
    )
    if not found:
        raise UserError(f'No student\'s name or ID matches "{typed[:60]}".')
    if len(found) > 1:
        some = "; ".join(f"{r.name} ({r.student})" if r.name else r.student for r in found[:6])
        raise UserError(f'"{typed[:60]}" matches {len(found)} students. Type an ID: {some}.')
    return found[0]


def _words(name: str) -> set[str]:
    """Without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(c))
    return set(re.findall(r"[^\W_]+", re.sub("['’]", "", "".join(letters))))


def _all_names(record: Record) -> str:
    names = (record.student, record.roster_id, record.name, *record.identities)
    return " ".join(_words(" ".join(names)))
