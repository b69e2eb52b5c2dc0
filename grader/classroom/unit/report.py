"""unit.html and unit.csv. The results folders are only read."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import course
from grader.apps.page.pages import render, slip_name
from grader.apps.page.palette import DARK, LIGHT
from grader.classroom.export.grades_csv import as_text, csv_bytes
from grader.classroom.unit import figures
from grader.classroom.unit.figures import Row, Unit
from grader.classroom.unit.graded import Tally, read_graded
from grader.files.errors import UserError
from grader.files.writing import write_whole
from grader.marking.rounding import fixed

PAGE, SHEET = "unit.html", "unit.csv"
HEADER = ["student", "name", "section", "needs_help", "overall", "answers", "trend"]
HEADER += ["missing", "waiting", "repeated_mistakes", "study", "may_be"]
_OURS = {PAGE: b'content="like-for-like unit report"', SHEET: ",".join(HEADER[:4]).encode()}


def write_report(folders: Sequence[Path], out: Path) -> Unit:
    for name, sign in _OURS.items():
        if (out / name).exists() and sign not in (out / name).read_bytes()[:1000]:
            raise UserError(f"{out / name} is not an earlier report. Move it, or change --out.")
    # A wildcard may take in the last report's folder.
    distinct = {each.resolve(): each for each in folders if not _is_only_a_report(each)}
    unit = Unit([read_graded(folder) for folder in distinct.values() or folders])
    page = render(
        "classroom/unit/unit.html",
        unit=unit,
        limits=figures,
        whole=lambda percent: fixed(percent, 0),
        where_to_study=where_to_study,
        themes={"light": LIGHT, "dark": DARK},
    )
    out.mkdir(0o700, parents=True, exist_ok=True)
    write_whole(out / PAGE, page.encode("utf-8", "replace"), private=True)
    write_whole(out / SHEET, csv_bytes(_sheet(unit)), private=True)
    return unit


def where_to_study(chapter: course.Chapter | None, otherwise: str = "") -> str:
    return f"Chapter {chapter.number}, {chapter.title}" if chapter else otherwise


def _is_only_a_report(folder: Path) -> bool:
    return folder.is_dir() and {each.name for each in folder.glob("[!.]*")} == _OURS.keys()


def _sheet(unit: Unit) -> Iterator[list[str]]:
    """Every figure is a percentage, or empty where no graded answer lies behind it."""
    names = [each.name for each in unit.subjects.values()]
    topics = [f"{name}: {what}" for name in names for what in ("percent", "answers")]
    yield [*HEADER, *map(as_text, [*unit.titles, *topics])]
    for row in unit.rows:
        who, tallies = row.person.who, [row.topics.get(each, Tally()) for each in unit.subjects]
        yield [
            *map(as_text, (who.id, who.name, who.section, ", ".join(unit.reasons(row)))),
            _figure(row.total.percent),
            str(row.total.answers),
            _figure(row.trend),
            *(as_text(" | ".join(each)) for each in _lists(unit, row)),
            *map(_figure, row.percents),
            *(cell for each in tallies for cell in (_figure(each.percent), str(each.answers))),
        ]


def _lists(unit: Unit, row: Row) -> list[list[str]]:
    weak = [unit.subjects[topic] for topic in row.weak_topics]
    study = [where_to_study(each.chapter, each.asked_in) for each in weak]
    study += [where_to_study(unit.mistakes[id].chapter) for id, _ in row.repeated]
    return [
        [unit.titles[n] for n in row.having("missing")],
        [unit.titles[n] for n in row.having("pending", "in review", "unreadable")],
        [f"{slip_name(id)} ({times})" for id, times in row.repeated],
        list(filter(None, dict.fromkeys(study))),
        [other.who.label for other in row.person.may_be],
    ]


def _figure(percent: float | None) -> str:
    return "" if percent is None else fixed(percent, 1).removesuffix(".0")
