"""One run: add what is new to the record, and write every output from it."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from grader.classroom.assignment import Assignment, load_assignment
from grader.classroom.export.grades_csv import grades_csv
from grader.classroom.export.upload import Export, GradeColumn, fill_column, find_grade_column
from grader.classroom.folder import manifest, publishing
from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.matching import download_notices
from grader.classroom.grading.scores import Grade
from grader.classroom.lms import BY_NAME, SYSTEM_NAMES
from grader.classroom.lms.interface import Roster
from grader.classroom.record.decision_files import keep_decisions, load_decisions, misplaced_files
from grader.classroom.record.facts import People, Record, Settings, Told
from grader.classroom.record.migration import backdated
from grader.classroom.record.record_file import keep_record, load_record, write_record
from grader.classroom.record.work import Work, now_after, read_work, with_download
from grader.classroom.reporting import run_changes
from grader.classroom.reporting.feedback import write_feedback
from grader.classroom.reporting.outcome import Outcome
from grader.classroom.reporting.report import report_page
from grader.classroom.reporting.score_changes import by_student, figures, score_changes
from grader.classroom.roster import read_roster
from grader.classroom.submissions.download import sort_files
from grader.classroom.submissions.files import downloaded_at, open_files
from grader.files.errors import UserError

# Wraps a slow loop, given a word for what it does, so that the command can show progress.
Track = Callable[[Sequence[Any], str], Iterable[Any]]

_EARLIER_KEY = " To go on with this class, name its key, which --force keeps as NAME-earlier-1."


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """A setting that is not given is the one that the folder remembers, unless it is forgotten."""

    forget: tuple[str, ...] = ()
    add: bool = False
    overwrite: bool = False


@dataclass
class _Run:
    """What a run has read so far, and what it has to say about that."""

    record: Record
    notices: list[str]
    remarks: list[str]
    roster: Roster | None = None
    column: GradeColumn | None = None


def grade_class(
    assignment: Assignment | None,
    source: Path | None,
    out: Path,
    options: Options | None = None,
    track: Track = lambda items, doing: items,
) -> Outcome:
    """With no assignment or no source, the folder's own serve. A refusal changes nothing."""
    options = options or Options()
    if options.add and source is None:
        raise UserError("--add needs the submissions to add.")
    repaired = publishing.repair(out)
    with publishing.locked(out):
        is_new = assignment and source and not options.add and not manifest.holds_record(out)
        earlier = None if is_new else load_record(out, assignment)
        run = _begin(earlier, assignment, out, options)
        settings = run.record.settings
        inputs = [path for path in (source, settings.roster, settings.late) if path]
        publishing.check_folder(out, inputs)
        _read_roster(run, options)
        if source:
            _read_download(run, source, [out, *filter(source.__ne__, inputs)], options.add, track)
        _read_policy(run)
        outcome = _grade(run, earlier, out, options)
        _write(outcome, out, track)
    outcome.remarks[:0] = repaired
    return outcome


def _begin(earlier: Record | None, given: Assignment | None, out: Path, options: Options) -> _Run:
    remembered = earlier.settings if earlier else Settings()
    forget = {*options.forget, *["column"] * ("roster" in options.forget)}
    chosen, reused = dict[str, Any](), []
    for name in (each.name for each in fields(Settings)):
        value = (given and given.key) if name == "key" else getattr(options, name)
        if value is None and name not in forget and not (name == "key" and given):
            reused += [name] * ((value := getattr(remembered, name)) is not None)
            if isinstance(value, Path) and not value.is_file():
                other = (
                    "Name the key" if name == "key" else f"Add --forget {name}, or name the file"
                )
                raise UserError(
                    f"{out} was graded with {value}, which is no longer there. {other} where it "
                    "is now. Nothing was changed."
                )
        chosen[name] = Path(os.path.realpath(value)) if isinstance(value, Path) else value
    settings = Settings(**chosen)
    if settings.column is not None and settings.roster is None:
        raise UserError("--column needs --roster, the sheet in which to fill that column.")
    if options.overwrite and settings.column is None:
        raise UserError("--overwrite needs --column, whose grades it replaces.")
    assignment = given or _remembered_assignment(earlier, settings)
    record = Record(assignment=assignment, settings=settings)
    if earlier and _continues(earlier, assignment, out):
        record = replace(earlier, assignment=assignment, settings=settings)
    record = replace(record, people=None) if "roster" in forget else record
    record = replace(record, policy=None) if "late" in forget else record
    notices = [*assignment.notices, *run_changes.not_read_again(record, has_key=bool(given))]
    return _Run(record, notices, run_changes.reused(settings, reused))


def _remembered_assignment(earlier: Record | None, settings: Settings) -> Assignment:
    assert earlier is not None
    if settings.key is None and earlier.assignment.drawn:
        return earlier.assignment
    return load_assignment(settings.key or earlier.assignment.name)


def _continues(earlier: Record, assignment: Assignment, out: Path) -> bool:
    """A folder that was graded with the wrong issue of a key holds nothing worth keeping."""
    before = earlier.assignment
    if before.identity == assignment.identity:
        return True
    is_used = manifest.decision_files(out) or any(work.reading.has_work for work in earlier.work)
    if before.name != assignment.name or is_used:
        raise UserError(
            f"{out} holds the results of {before.identity}. Give {assignment.identity} a folder "
            f"of its own.{_EARLIER_KEY * (before.name == assignment.name)}"
        )
    return False


def _read_roster(run: _Run, options: Options) -> None:
    settings = run.record.settings
    if settings.roster is None:
        return
    run.roster = read_roster(settings.roster)
    try:
        if settings.column is not None:
            run.column = find_grade_column(run.roster, settings.column)
    except UserError as error:
        remedy = " That column is from the last run: name another, or add --forget column."
        raise UserError(f"{error}{remedy * (options.column is None)}") from None
    index, excused = (run.column.index, run.column.excused) if run.column else (None, frozenset())
    run.record = replace(run.record, people=People.listed_in(run.roster, index, excused))
    run.notices += run.roster.notes


def _read_download(run: _Run, source: Path, leave_out: list[Path], add: bool, track: Track) -> None:
    record = run.record
    roster = record.people.roster if record.people else None
    with open_files(source, leave_out) as files:
        zip_name = "" if source.is_dir() else source.stem
        download = sort_files(files, record.assignment.name, zip_name, roster)
        if not download.submissions:
            raise UserError(
                f"{source} holds no submissions. Expected STUDENT.ipynb, STUDENT.html, STUDENT/, "
                f"or a download from one of {SYSTEM_NAMES}."
            )
        each_one = track(download.submissions, "Reading")
        new = [work for each in each_one for work in read_work(each, record.assignment, roster)]
    if download.lms.times_in_sheet:
        fetched = downloaded_at(source, files)
        new = [replace(each, fetched=fetched) for each in new]
    _refuse_another_assignment(source, new)
    work, downloads = with_download(record.work, record.downloads, new, added=add)
    run.record = replace(record, work=backdated(work, record.assignment), downloads=downloads)
    run.notices += download_notices(download, None if add else roster)
    run.remarks += run_changes.about_download(record.work, new, download.ignored, added=add)


def _refuse_another_assignment(source: Path, new: list[Work]) -> None:
    """The wrong download would put the whole class in review, and no run takes work away."""
    foreign = {each.label.student: each.reading for each in new if each.reading.foreign}
    ours = {each.label.student for each in new if not (each.reading.foreign or each.reading.fault)}
    if len(foreign.keys() - ours) > max(2, 3 * len(ours)):
        raise UserError(
            f"Most of {source} is not this assignment. Check the download and the key. "
            f"{next(iter(foreign.values())).doubts[0]} Nothing was changed."
        )


def _read_policy(run: _Run) -> None:
    record, policy = run.record, run.record.policy
    if record.settings.late:
        from grader.classroom.record.late_policy import read_policy  # pydantic is slow to import

        policy, notes = read_policy(record.settings.late)
        run.notices += notes
    lines = [f"{who} {when}" for who, when in policy.submitted.items()] if policy else []
    now = now_after(record.downloads.values())
    timed = {line: record.timed.get(line, now) for line in lines}
    run.record = replace(record, policy=policy, timed=timed)


def _grade(run: _Run, earlier: Record | None, out: Path, options: Options) -> Outcome:
    record = run.record
    decisions = load_decisions(out, record)
    run.notices += misplaced_files(out, record)
    book = Gradebook(record, decisions)
    if not book.out_of:
        raise UserError(
            f"{record.assignment.name} has no points once its skipped and dropped parts are left "
            "out."
        )
    grades = book.grades()
    _refuse_double_penalty(record, grades)
    exported = {**record.told.exported, **by_student(record.told.exported, book)}
    export = _fill_in(run, grades, exported, options.overwrite)
    told = Told(reported={each.student: figures(each) for each in grades}, exported=exported)
    changes = score_changes(earlier, decisions, book, grades) if earlier else []
    book.record = record = replace(record, told=told)
    if record != earlier:
        book.record = replace(record, changed_at=now_after([record.changed_at]))
    if earlier:
        run.remarks += run_changes.changes_since(earlier, record)
    keep_decisions(out, record, decisions)
    return Outcome(book, grades, run.notices, run.remarks, changes, run.roster, export)


def _fill_in(
    run: _Run, grades: list[Grade], exported: dict[str, list[str]], overwrite: bool
) -> Export | None:
    if run.roster is None or run.column is None:
        return None
    by_row = {each.who.person.rows: each for each in grades if each.who.person}
    people = {each: by_row[each.rows] for each in run.roster.people if each.rows in by_row}
    return fill_column(run.roster, run.column, people, exported, overwrite)


def _refuse_double_penalty(record: Record, grades: list[Grade]) -> None:
    policy, late = record.policy, [each.paper.lateness for each in grades]
    if policy is None or policy.lms_deducts is not None:
        return
    systems = [BY_NAME[name] for name in sorted({w.lms for w in record.work} & BY_NAME.keys())]
    systems += [record.people.roster.lms] if record.people else []
    is_late = any(each.percent or each.doubts for each in late)
    if is_late and (lms := next((each for each in systems if each.may_deduct), None)):
        raise UserError(
            f"{lms.name} can deduct its own late penalty from the grades that you import, so late "
            "students could be penalized twice. Check its late policy for this course. If that "
            "is on, add lms_deducts = true to your late policy; if it is off, lms_deducts = false."
        )


def _write(outcome: Outcome, out: Path, track: Track) -> None:
    with publishing.staging(out) as aside:
        with (aside / manifest.RECORD).open("wb") as file:
            write_record(outcome.book.record, out, file)
            file.flush()
            os.fsync(file.fileno())
        questions = list(outcome.assignment.layout)
        (aside / manifest.GRADES).write_bytes(grades_csv(outcome.grades, questions))
        (aside / manifest.REPORT).write_bytes(report_page(outcome).encode("utf-8", "replace"))
        if outcome.export:
            (aside / manifest.UPLOAD).write_bytes(outcome.export.data)
        bundle = aside / manifest.FEEDBACK_ZIP if outcome.returned else None
        write_feedback(outcome, track(outcome.pages, "Writing"), aside / manifest.FEEDBACK, bundle)
        outcome.remarks += publishing.publish(out)
    keep_record(out)
