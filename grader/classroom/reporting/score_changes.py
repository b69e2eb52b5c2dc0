"""Whose score a regrade changed, by how much, and why."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from grader.apps.page.points import points_text, rounded
from grader.classroom.amend.key_changes import grading_changes
from grader.classroom.folder.manifest import GRADES
from grader.classroom.grading.scores import Grade, QuestionScore, score_class
from grader.classroom.record.manual_grades import Marks, same_text
from grader.classroom.record.results import FILE_NAME, Results, reported_scores, stream_results
from grader.classroom.reporting.outcome import ScoreChange

BATCH = 1000  # earlier records in memory at once
ROUNDING = 0.015  # a question's share of the rounded total can move by a hundredth

Figures = dict[str, float]  # as in grades.csv: `score`, `out_of`, and a question's id


def figures(grade: Grade) -> Figures:
    if grade.score is None:
        return {}
    by_question = {each.question.id: rounded(each.score) for each in grade.questions}
    return {"score": grade.score, "out_of": grade.out_of, **by_question}


def score_changes(
    out: Path, results: Results, grades: Sequence[Grade], marks: Marks
) -> list[ScoreChange]:
    """Since the run that `out` holds; the largest losses come first."""
    if not (out / FILE_NAME).exists():
        return []
    reported = reported_scores(out) or _from_sheet(out, grades)
    changed = {
        student: grade
        for grade in grades
        if reported.get(student := grade.record.student, {}) != grade.record.reported
    }
    if not reported or not changed:
        return []
    reasons = {}
    with suppress(ValueError):  # grading again is what fixes a damaged file
        last_run, records = stream_results(out, changed)
        while batch := list(islice(records, BATCH)):
            # The earlier run with today's manual grades tells their effect from the key's.
            for was in score_class(replace(last_run, records=batch), marks):
                name = was.record.student
                reasons[name] = _why(reported.get(name, {}), was, changed[name], last_run, results)
    changes = []
    for name, grade in changed.items():
        before = reported.get(name, {})
        unknown = "The earlier results are damaged." if before else "The submission is new."
        why = reasons.get(name, unknown)
        changes.append(ScoreChange(grade, before.get("score"), before.get("out_of"), why))
    return sorted(changes, key=lambda each: (each.difference is None, each.move))


def _from_sheet(out: Path, grades: Sequence[Grade]) -> dict[str, Figures]:
    """Version 1 results hold no scores. A sheet that cannot be read gives nothing to compare."""
    students = {grade.student: grade.record.student for grade in grades}
    try:
        with (out / GRADES).open(encoding="utf-8-sig", newline="") as file:
            return {
                students.get(row["student"], row["student"]): {
                    name: float(cell)
                    for name, cell in row.items()
                    if row["score"] and name not in ("student", "status", "pending", "notes")
                }
                for row in csv.DictReader(file)
            }
    except (OSError, ValueError, LookupError, TypeError, csv.Error):
        return {}


def _why(reported: Figures, was: Grade, now: Grade, last_run: Results, results: Results) -> str:
    if was.record.found != now.record.found:
        states = {"read": "readable", "unreadable": "unreadable", "missing": "missing"}
        return (
            f"The submission was {states[was.record.found]}, and is now {states[now.record.found]}."
        )
    if now.has_total:
        return str(now.adjustments[0])
    if now.score is None:
        return " ".join(now.problems) or "A total that was given manually was taken back."
    if not reported:
        return "The submission was reviewed."
    said, explained = [], 0.0
    olds = {each.question.id: each for each in was.questions}
    for new in now.questions:
        name = new.question.id
        before, old = reported.get(name, 0.0), olds.get(name)
        explained += (moved := rounded(new.score) - before)
        if old is None:
            said.append(f"{name} is new.")
        elif rounded(moved) or old.out_of != new.out_of:
            causes = ["its manual grade changed"] * (abs(old.score - before) > ROUNDING)
            if rounded(old.score) != rounded(new.score) or old.out_of != new.out_of:
                causes += _causes(old, new, was, now, last_run, results)
            amount = f"{points_text(before)} to {points_text(new.score)}"
            said.append(f"{name}, from {amount}: {'; '.join(causes) or 'the rounding changed'}.")
    rest = rounded(now.score - reported["score"] - explained)
    if rest and abs(rest) <= ROUNDING * len(olds) and not now.adjustments:
        said.append("The rounding of the total changed.")
    elif rest:
        said.append(f"A penalty or adjustment to the whole submission changed: {rest:+g}.")
        said += map(str, now.adjustments)
    return " ".join(said)


def _causes(
    old: QuestionScore,
    new: QuestionScore,
    was: Grade,
    now: Grade,
    last_run: Results,
    results: Results,
) -> list[str]:
    causes = list(_by_student(old, new, was, now))
    if (last_run.stamp, was.record.variants) == (results.stamp, now.record.variants):
        causes += grading_changes(
            old.question, new.question, last_run.amendments, results.amendments
        )
    if (last_run.written, last_run.completion) != (results.written, results.completion):
        causes.append("--completion or --written changed")
    if not causes and abs(old.score - new.score) > ROUNDING:
        causes.append("this release grades it differently")
    if any(each.awaits in ("changed", "disputed") for each in new.parts):
        causes.append("its manual grade is back in review")
    return causes


def _by_student(old: QuestionScore, new: QuestionScore, was: Grade, now: Grade) -> Iterator[str]:
    if was.record.paper != now.record.paper:
        yield "it was graded on another ID's or handout's numbers"
    typed = {each.part.id: same_text(each.automatic.typed) for each in old.parts}
    answers = ((each.part.id, same_text(each.automatic.typed)) for each in new.parts)
    if any(typed.get(part, text) != text for part, text in answers):
        yield "the submitted answer changed"
