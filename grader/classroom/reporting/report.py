"""report.html: the class at a glance, for the instructor."""

import statistics as maths
from urllib.parse import quote

from grader.apps.page.pages import render
from grader.apps.page.palette import DARK, LIGHT
from grader.classroom.reporting import concerns, statistics
from grader.classroom.reporting.outcome import Outcome
from grader.marking.names import count


def report_page(outcome: Outcome) -> str:
    scores = [grade.score for grade in outcome.grades if grade.score is not None]
    worked = statistics.attempted(outcome.grades)
    slips, chapters = statistics.slips(worked)
    return render(
        "classroom/reporting/report.html",
        outcome=outcome,
        assignment=outcome.assignment,
        settings=outcome.settings,
        scores=scores,
        median=maths.median(scores) if scores else None,
        mean=maths.fmean(scores) if scores else None,
        histogram=statistics.histogram(outcome.grades),
        worked=len(worked),
        small_class=len(worked) < statistics.SMALL_CLASS,
        items=statistics.items(worked),
        slips=slips,
        chapters=chapters,
        concerns=concerns.concerns(outcome),
        changes_heading=concerns.changes_heading(outcome),
        remarks=concerns.remarks(outcome),
        export_lines=concerns.export_lines(outcome),
        written=outcome.written_to_mark,
        links={id(grade): f"feedback/{quote(name)}" for name, grade in outcome.pages},
        id=id,
        label=concerns.label,
        count=count,
        themes={"light": LIGHT, "dark": DARK},
    )
