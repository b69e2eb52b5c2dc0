"""Marking the class: from each student's files to a record of their automatic results."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from grader.classroom.answers import NO_ID, Answers
from grader.classroom.assignment import Assignment
from grader.classroom.gradebook.matching import Match, match_class
from grader.classroom.gradebook.roster import Person, Roster
from grader.classroom.grading.results import Record
from grader.classroom.submissions.attempts import Choice, choose
from grader.classroom.submissions.download import Submission
from grader.classroom.submissions.strays import quoted
from grader.marking import Number, PartResult, Result, mark


@dataclass(frozen=True)
class Entry:
    """A record, with what the run needs beside it. `page` names its feedback, if there is any."""

    record: Record
    person: Person | None = None
    page: str = ""
    unmatched: str = ""


@dataclass
class _Marker:
    """Much of a class types the same answers, so each set of them is marked, and kept, once."""

    assignment: Assignment
    done: dict[tuple[object, ...], Result] = field(default_factory=dict)
    outcomes: dict[PartResult, PartResult] = field(default_factory=dict)

    def results(self, answers: Answers, variants: tuple[int, ...]) -> tuple[Result, ...]:
        results = []
        for pool, variant in zip(self.assignment.pools, variants, strict=True):
            question = pool[variant]
            typed = answers.typed[question.id]
            key = (question.id, variant, *(typed.get(part.id) for part in question.parts))
            if key not in self.done:
                parts = mark(question, typed).parts.items()
                shared = {name: self.outcomes.setdefault(got, got) for name, got in parts}
                self.done[key] = Result(question, shared)
            results.append(self.done[key])
        return tuple(results)

    def score(self, answers: Answers, typed_id: str) -> float:
        results = self.results(answers, self.assignment.variants_for(typed_id))
        return sum(result.score for result in results)


def mark_class(
    submissions: list[Submission],
    assignment: Assignment,
    roster: Roster | None,
    track: Callable[[list[Submission]], Iterable[Submission]] = iter,
) -> list[Entry]:
    """An entry for each submission, then one for everyone on the roster who has none."""
    chosen = [(each, choose(each, assignment)) for each in track(submissions)]
    typed_ids = [choice.answers.typed_id if choice.answers else "" for _, choice in chosen]
    matches = match_class(submissions, typed_ids, roster)
    marker = _Marker(assignment)
    entries = [
        _entry(submission, choice, match, marker, roster)
        for (submission, choice), match in zip(chosen, matches, strict=True)
    ]
    return entries + (_absent(roster, matches) if roster else [])


def _entry(
    submission: Submission, choice: Choice, match: Match, marker: _Marker, roster: Roster | None
) -> Entry:
    person, answers = match.person, choice.answers
    record = Record(
        student=submission.student,
        name=(person and person.name) or submission.name,
        roster_id=person.id if person else "",
        notes=["Late."] * submission.late + match.notes,
    )
    if submission.elsewhere and (answers is None or answers.foreign):
        record.found = "missing"
        record.notes.append("Only other assignments were handed in.")
        return Entry(record, person)
    record.notes += choice.notes
    record.doubts += choice.doubts
    if answers is None:
        record.found = "unreadable"
    else:
        _mark_into(record, answers, person, marker)
    record.doubts += match.doubts
    unmatched = ""
    if roster and person is None:
        ids = " or ".join(each.id for each in match.candidates[:4])
        unmatched = f"may be {ids}" if ids else "not on the roster"
        if any(each.id == record.student for each in roster.find(record.student)):
            record.roster_id = f"{record.student} (unmatched)"  # the plain id has a row of its own
    return Entry(record, person, _page_name(record, choice), unmatched)


def _mark_into(record: Record, answers: Answers, person: Person | None, marker: _Marker) -> None:
    assignment, numbers_of = marker.assignment, answers.typed_id
    doubts = [str(doubt) for doubt in answers.doubts]
    if NO_ID in answers.doubts:
        # Only a suggestion: the score is withheld until the instructor accepts it.
        ids = [record.student, *(person.identities if person else ())]
        numbers_of = max(ids, key=lambda each: marker.score(answers, each))
        doubts[answers.doubts.index(NO_ID)] += (
            f" Settling this accepts the marks for the numbers of {quoted(numbers_of, 60)}."
        )
    record.typed_id, record.withheld = answers.typed_id, answers.withheld
    record.variants = assignment.variants_for(numbers_of)
    record.paper = f"{assignment.stamp} {record.variants}" if assignment.drawn else assignment.name
    record.results = marker.results(answers, record.variants)
    record.notes += answers.notes
    record.doubts += doubts
    if _one_number_throughout(record.results):
        record.notes.append("Every number typed is the same.")


def _one_number_throughout(results: tuple[Result, ...]) -> bool:
    """This would earn every mark for completion, so the instructor is told."""
    seen, wrong = set(), 0
    for result in results:
        for part in result.question.parts:
            got = result.parts[part.id]
            if isinstance(part, Number) and got.typed:
                seen.add(got.typed)
                wrong += got.status == "wrong"
                if len(seen) > 1:
                    return False
    return wrong >= 4


def _page_name(record: Record, choice: Choice) -> str:
    """Canvas and Moodle tell whose a file is by the start of its name."""
    if choice.upload and choice.upload.prefix:
        return f"{choice.upload.prefix}feedback"
    return record.roster_id or record.student


def _absent(roster: Roster, matches: list[Match]) -> list[Entry]:
    present = {match.person for match in matches}
    possible = {person for match in matches for person in match.candidates}
    entries = []
    for person in roster.people:
        if person not in present:
            record = Record(student=person.id, name=person.name, found="missing")
            maybe = "A submission may be this student's, but it could not be matched for certain."
            record.notes.append(maybe if person in possible else "No submission.")
            entries.append(Entry(record, person))
    return entries
