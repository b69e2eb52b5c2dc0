"""Marking the class: from each student's files to a record of their automatic results."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from grader.apps.handout.identity import folded
from grader.classroom.assignment import Assignment
from grader.classroom.doubts import worded
from grader.classroom.grading.marker import Marker
from grader.classroom.grading.matching import Match, match_class
from grader.classroom.lms.interface import FileLabel, Person, Roster
from grader.classroom.record.results import Record
from grader.classroom.submissions.answers import NO_ID, Answers
from grader.classroom.submissions.attempts import ChosenAttempt, choose
from grader.classroom.submissions.download import Submission
from grader.classroom.submissions.loose_text import quoted
from grader.marking import Number, Result


@dataclass(frozen=True)
class ClassRow:
    """A record, with what the run needs beside it.

    `label` is what the download says about the file that counts, such as when it was submitted.
    """

    record: Record
    person: Person | None = None
    label: FileLabel | None = None


def mark_class(
    submissions: list[Submission],
    assignment: Assignment,
    roster: Roster | None,
    track: Callable[[list[Submission]], Iterable[Submission]] = iter,
    excused: Collection[Person] = (),
) -> list[ClassRow]:
    """An entry for each submission, then one for everyone on the roster who owes one."""
    chosen = [(each, choose(each, assignment)) for each in track(submissions)]
    typed_ids = [choice.answers.typed_id if choice.answers else "" for _, choice in chosen]
    matches = match_class(submissions, typed_ids, roster)
    marker = Marker(assignment)
    listed = [each for person in roster.people for each in person.identities] if roster else []
    taken = {folded(each) for each in (*typed_ids, *listed, *(s.student for s in submissions))}
    entries = [
        _entry(submission, choice, match, marker, roster, taken)
        for (submission, choice), match in zip(chosen, matches, strict=True)
    ]
    causes = dict.fromkeys(each.label.absence for each in submissions if each.label.absence)
    absent = _absent(roster, matches, list(causes)) if roster else []
    return entries + [entry for entry in absent if entry.person not in excused]


def keep_earlier_ids(entries: list[ClassRow], graded: Collection[str]) -> None:
    """Manual grades given before a layout was recognized are stored under the file's own name.

    Those given before the work was in the download are stored under the roster's id.
    """
    unclaimed = set(graded) - {entry.record.student for entry in entries}
    for entry in entries:
        label, record = entry.label, entry.record
        if label and record.student not in graded:
            names = () if label.group else (label.top, label.top.rpartition(".")[0])
            ids = (name for name in (*names, record.roster_id) if name in unclaimed)
            record.student = next(ids, record.student)


def _entry(
    submission: Submission,
    choice: ChosenAttempt,
    match: Match,
    marker: Marker,
    roster: Roster | None,
    taken: Collection[str],
) -> ClassRow:
    """`taken` holds every id, folded, that someone in the class has."""
    person, answers = match.person, choice.answers
    record = Record(
        student=submission.student,
        name=(person and person.name) or submission.name,
        roster_id=person.id if person else "",
        identities=list(person.identities) if person else [],
        notes=["Late."] * submission.late + match.notes,
        section=_section(person, roster) if person and roster else "",
        group=submission.label.top if submission.label.group else "",
        late=submission.late,
    )
    if submission.label.group:
        record.notes.append(f"Submitted as part of {submission.label.group}.")
        record.for_student.append(f"This is the submission of {submission.label.group}.")
    if submission.label.doubt:
        record.doubts.append(submission.label.doubt)
        record.for_student.append(submission.label.doubt)
    if submission.elsewhere and (answers is None or answers.foreign):
        record.found = "missing"
        record.notes.append("Only other assignments were submitted.")
        return ClassRow(record, person)
    record.notes += choice.notes
    record.for_student += choice.notes + (answers.notes if answers else choice.doubts)
    record.doubts += choice.doubts
    if answers is None:
        record.found = "unreadable"
    else:
        _mark_into(record, answers, person, marker, taken)
    record.doubts += match.doubts
    if roster and person is None:
        ids = " or ".join(each.id for each in match.candidates[:4])
        record.unmatched = f"may be {ids}" if ids else "not on the roster"
        if roster.with_id(record.student):
            record.roster_id = f"{record.student} (unmatched)"  # the plain id has a row of its own
    label = choice.upload.label if choice.upload else None
    record.page = _page_name(record, label)
    if label:
        record.submitted = min(label.when, choice.first_sent or label.when)
        record.feedback_type = label.feedback_type
    return ClassRow(record, person, label)


def _section(person: Person, roster: Roster) -> str:
    return roster.under(person, "section", "sections", "sectionname", "group")


def _mark_into(
    record: Record, answers: Answers, person: Person | None, marker: Marker, taken: Collection[str]
) -> None:
    assignment, numbers_of = marker.assignment, answers.typed_id
    doubts = [str(doubt) for doubt in answers.doubts]
    record.typed_id, record.withheld = answers.typed_id, answers.withheld
    own = [record.student, *(person.identities if person else ())]

    def is_anothers(typed_id: str) -> bool:
        return folded(typed_id) in taken and folded(typed_id) not in map(folded, own)

    # Another id is only a suggestion: the score is withheld until the instructor accepts it.
    if NO_ID in answers.doubts:
        shown = [each for each in answers.shown_ids if not is_anothers(each)]
        numbers_of = marker.best_id(answers, [*shown, *own])
        doubts[answers.doubts.index(NO_ID)] = worded("no-id-best-fit", best=quoted(numbers_of, 60))
    elif assignment.drawn and (original := marker.original_id(answers, own)):
        typed = quoted(answers.typed_id, 60)
        if is_anothers(original):
            doubts.append(worded("fits-anothers-numbers", typed=typed))
        else:
            numbers_of, record.withheld = original, True
            doubts.append(worded("id-changed", typed=typed, best=quoted(original, 60)))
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


def _page_name(record: Record, label: FileLabel | None) -> str:
    """An LMS tells whose a file is by the start of its name."""
    if label and label.prefix:
        return f"{label.prefix}feedback"
    return record.roster_id or record.student


def _absent(roster: Roster, matches: list[Match], causes: list[str]) -> list[ClassRow]:
    present = {match.person for match in matches}
    possible = {person for match in matches for person in match.candidates}
    entries = []
    for person in roster.people:
        if person not in present:
            record = Record(student=person.id, name=person.name, found="missing")
            record.identities += person.identities
            record.section = _section(person, roster)
            maybe = "A submission may be this student's, but it could not be matched for certain."
            record.notes += [maybe] if person in possible else ["No submission.", *causes]
            entries.append(ClassRow(record, person))
    return entries
