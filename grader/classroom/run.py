"""One class run, from a download to the results folder."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.classroom.assignment import Assignment
from grader.classroom.earlier_upload import exported_by_first_release
from grader.classroom.export.grades_csv import grades_csv
from grader.classroom.export.upload import fill_column, find_grade_column
from grader.classroom.folder import publishing as folder
from grader.classroom.grading.added_files import with_added_files, with_earlier_class
from grader.classroom.grading.autograde import ClassRow, keep_earlier_ids, mark_class
from grader.classroom.grading.lateness import apply_policy
from grader.classroom.grading.matching import download_notices
from grader.classroom.grading.scores import score_class, total_points
from grader.classroom.lms import BY_NAME, SYSTEM_NAMES
from grader.classroom.lms.interface import Person, Roster
from grader.classroom.record.manual_grades import load_marks
from grader.classroom.record.results import FILE_NAME, Results, WrittenMode, read_head, result_lines
from grader.classroom.reporting.copying import find_copying
from grader.classroom.reporting.feedback import write_feedback
from grader.classroom.reporting.outcome import Outcome
from grader.classroom.reporting.page_names import page_names
from grader.classroom.reporting.report import report_page
from grader.classroom.reporting.run_changes import changes_since
from grader.classroom.reporting.score_changes import figures, score_changes
from grader.classroom.reporting.wrong_answers import answers_by_part
from grader.classroom.roster import read_roster
from grader.classroom.submissions.download import Download, sort_files
from grader.classroom.submissions.files import open_files
from grader.files.errors import UserError

# Wraps a slow loop, given a word for what it does, so that the command can show progress.
Track = Callable[[Sequence[Any], str], Iterable[Any]]


@dataclass(frozen=True, kw_only=True)
class Options:
    """`written` follows `completion` unless it is given. `late` is the late policy's file."""

    written: WrittenMode | None = None
    completion: bool = False
    roster: Path | None = None
    column: str | None = None
    solutions: bool = False
    late: Path | None = None
    add: bool = False
    overwrite: bool = False


def grade_class(
    assignment: Assignment,
    source: Path,
    out: Path,
    options: Options | None = None,
    track: Track = lambda items, doing: items,
) -> Outcome:
    """Whatever is refused, the last run in `out` stays whole."""
    options = options or Options()
    if options.column is not None and options.roster is None:
        raise UserError("--column needs --roster, the sheet in which to fill that column.")
    if options.overwrite and options.column is None:
        raise UserError("--overwrite needs --column, whose grades it replaces.")
    repaired = folder.repair(out)
    with folder.locked(out):
        inputs = [path for path in (source, options.roster, options.late) if path]
        folder.check_folder(out, assignment.name, assignment.stamp, inputs)
        outcome = _grade(assignment, source, out, options, track)
        _write(outcome, out, track)
    outcome.file_notes[:0] = repaired
    return outcome


def _grade(
    assignment: Assignment, source: Path, out: Path, options: Options, track: Track
) -> Outcome:
    roster = read_roster(options.roster) if options.roster else None
    column = None
    if roster and options.column is not None:
        column = find_grade_column(roster, options.column)
    marks = load_marks(out)
    results = _continued(assignment, out, options)
    if not total_points(results):
        raise UserError(
            f"{assignment.name} has no points once its skipped and dropped parts are left out."
        )
    excused = column.excused if column else ()
    download, entries = _read(assignment, source, out, options, roster, excused, track)
    if options.add:
        entries = with_earlier_class(entries, out, assignment, roster, excused)
    elif results.added:
        entries = with_added_files(entries, out, set(results.added), assignment, roster)
    keep_earlier_ids(entries, marks.students)
    lms = BY_NAME.get(results.lms or "", download.lms) if options.add else download.lms
    records = [entry.record for entry in entries]
    added = [record.student for record in records if record.added]
    results = replace(results, lms=lms.name, added=added, records=records)
    late_notices = apply_policy(results.late_policy, records, lms, roster.lms if roster else lms)
    grades = score_class(results, marks)
    for grade in grades:
        grade.record.reported = figures(grade)
    wrong_answers = answers_by_part(results, grades)
    people = {each.person: g for each, g in zip(entries, grades, strict=True) if each.person}
    paged = [grade for grade in grades if grade.record.page or grade.has_total]
    names = page_names([grade.record.page or grade.student for grade in paged])
    pages = list(zip(names, paged, strict=True))
    export = None
    if roster and column:
        export = fill_column(roster, column, people, results.exported, options.overwrite)
    students = {record.student for record in results.records}
    in_force = {student for (student, _, _), given in marks.given.items() if given}
    return Outcome(
        results=results,
        grades=grades,
        pages=pages,
        notices=(
            *assignment.notices,
            *filter(None, (part.warning for part in wrong_answers)),
            *changes_since(out, results),
            *download_notices(download, None if options.add else roster),
            *late_notices,
        ),
        score_changes=score_changes(out, results, grades, marks),
        wrong_answers=[part for part in wrong_answers if part.most_common],
        copying=find_copying(results.pools, grades),
        lms=lms,
        returned={name: g.record.feedback_type for name, g in pages if g.record.feedback_type},
        roster=roster,
        unmatched=[(g, g.record.unmatched) for g in grades if g.record.unmatched],
        export=export,
        ignored=download.ignored,
        unused_marks=sorted(in_force & (marks.students - students)),
        solutions=options.solutions,
    )


def _continued(assignment: Assignment, out: Path, options: Options) -> Results:
    """A run without its records yet, with what it takes over from the last one in `out`."""
    head = read_head(out) if options.add or (out / FILE_NAME).exists() else {}
    same_key = head.get("stamp", "") == assignment.stamp
    completion, written = options.completion, options.written
    if options.add:
        if not same_key or head.get("lms") is None:
            raise UserError(
                f"{out} was graded with another key or an earlier release. Grade the whole class "
                "once more, and then use --add."
            )
        if not (completion or written):
            completion, written = head["completion"], head["written"]
    policy = head.get("late_policy")
    if options.late:
        from grader.classroom.record.late_policy import read_policy  # pydantic is slow to import

        policy, _ = read_policy(options.late)
    return Results(
        name=assignment.name,
        title=assignment.title,
        stamp=assignment.stamp,
        written=written or ("completion" if completion else "pending"),
        completion=completion,
        amendments=assignment.amendments,
        pictures=assignment.pictures,
        lms=head.get("lms"),
        late_policy=policy,
        added=head.get("added", []) if same_key else [],
        exported=head["exported"] if "exported" in head else exported_by_first_release(out),
        pools=assignment.pools,
        records=[],
    )


def _read(
    assignment: Assignment,
    source: Path,
    out: Path,
    options: Options,
    roster: Roster | None,
    excused: Collection[Person],
    track: Track,
) -> tuple[Download, list[ClassRow]]:
    with open_files(
        source, [path for path in (out, options.roster, options.late) if path]
    ) as files:
        zip_name = "" if source.is_dir() else source.stem
        download = sort_files(files, assignment.name, zip_name, roster)
        if not download.submissions:
            raise UserError(
                f"{source} holds no submissions. Expected STUDENT.ipynb, STUDENT.html, STUDENT/, "
                f"or a download from one of {SYSTEM_NAMES}."
            )
        submissions = download.submissions
        entries = mark_class(
            submissions, assignment, roster, lambda each: track(each, "Reading"), excused
        )
    return download, entries


def _write(outcome: Outcome, out: Path, track: Track) -> None:
    questions = [pool[0].id for pool in outcome.results.pools]
    with folder.staging(out) as aside:
        with (aside / FILE_NAME).open("w", encoding="utf-8") as file:
            file.writelines(result_lines(outcome.results))
        (aside / folder.GRADES).write_bytes(grades_csv(outcome.grades, questions))
        (aside / folder.REPORT).write_bytes(report_page(outcome).encode("utf-8", "replace"))
        if outcome.export:
            (aside / folder.UPLOAD).write_bytes(outcome.export.data)
        bundle = aside / folder.FEEDBACK_ZIP if outcome.returned else None
        write_feedback(outcome, track(outcome.pages, "Writing"), aside / folder.FEEDBACK, bundle)
        outcome.file_notes += folder.publish(out)
