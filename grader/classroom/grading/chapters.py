"""Several chapters graded as one: for each of them, a piece of work counts on its own."""

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.assignment import Assignment
from grader.classroom.grading.pieces import Piece, moment
from grader.classroom.submissions.reading import together

Questions = frozenset[str]


def by_chapter(pieces: Sequence[Piece], assignment: Assignment) -> dict[Questions, list[Piece]]:
    """The pieces that answer each chapter, with any that cannot be read and so may answer it."""
    found = {}
    for questions in map(frozenset, assignment.chapters):
        own = [each for each in pieces if not questions.isdisjoint(each.reading.answered)]
        if own:
            found[questions] = own + [each for each in pieces if each.reading.fault]
    return found or {frozenset(): list(pieces)}


def joined(best: dict[Questions, Piece], pieces: Sequence[Piece]) -> Piece:
    """One piece, with each chapter's answers from its own. It is as late as the latest of them."""
    parts = list(best.values())
    if len(parts) == 1:
        return parts[0]
    reading = together([piece.reading.of(questions) for questions, piece in best.items()])
    file = ", ".join(dict.fromkeys(each.file for each in parts))
    last = max((_first_sent(piece, own, pieces) for own, piece in best.items()), key=_lateness)
    copies = [
        (replace(work, reading=reading, file=file, fingerprint=reading.fingerprint()), sender)
        for work, sender in last.copies
    ]
    return replace(last, copies=copies, parts=parts)


def _first_sent(best: Piece, questions: Questions, pieces: Sequence[Piece]) -> Piece:
    """Sending a chapter's answers again, in another file, is not late work."""
    answers = best.reading.of(questions).answers
    alike = (p for p in pieces if p.reading.of(questions).answers == answers)
    return min((best, *(p for p in alike if bool(p.times) == bool(best.times))), key=_lateness)


def _lateness(piece: Piece) -> tuple[bool, list[float], bool, int]:
    is_flagged = all(work.label.late for work in piece.files)
    return piece.added, [*map(moment, piece.times[:1])], is_flagged, piece.seen
