"""Changes to a whole submission's score: the late penalty, and what the instructor entered."""

from dataclasses import dataclass

from grader.apps.page.points import points_text, rounded
from grader.classroom.record.manual_grades import AnswerKey, Mark, Marks
from grader.classroom.record.results import Record, Results

PENALTY, EXTRA, TOTAL = "penalty", "extra", "total"
ADJUSTMENTS = {PENALTY: "Penalty", EXTRA: "Extra credit", TOTAL: "Total or zero"}


@dataclass(frozen=True, slots=True)
class Adjustment:
    """`points` are added to the score, or for a total they are the score."""

    name: str
    points: float
    reason: str
    is_total: bool = False

    @property
    def amount(self) -> str:
        sign = "" if self.is_total or not self.points else "+" if self.points > 0 else "−"
        return sign + points_text(abs(self.points))

    def __str__(self) -> str:
        return f"{self.name}: {self.amount.replace('−', '-')} ({self.reason.rstrip('.')})."


def adjustment_key(results: Results, record: Record, adjustment: str) -> AnswerKey:
    """It is tied to no answer, so it outlives a new file, new numbers and an amended key."""
    return record.student, results.stamp or results.name, "", adjustment, ""


def entered(results: Results, record: Record, marks: Marks) -> tuple[dict[str, Mark], list[str]]:
    """The instructor's adjustments in force, by ID, and why any must be looked at again."""
    given, problems = {}, []
    for adjustment, name in ADJUSTMENTS.items():
        if (record.student, "", adjustment) not in marks.given:
            continue
        key = adjustment_key(results, record, adjustment)
        if marks.dispute(key):
            problems.append(f"The graders disagree about the {name.lower()}.")
        elif mark := marks.find(*key):
            given[adjustment] = mark
            if is_overtaken(mark, record):
                problems.append(
                    f"The total was entered while this submission was {mark.found}, and a "
                    "notebook has been read since. Save the total again, or take it back."
                )
    return given, problems


def is_overtaken(mark: Mark, record: Record) -> bool:
    return mark.part == TOTAL and mark.found in ("missing", "unreadable") and record.found == "read"


def total_of(mark: Mark, out_of: float) -> Adjustment:
    """A total keeps its share of the points if an amendment changes them."""
    points = rounded((mark.score or 0) * out_of / (mark.out_of or out_of))
    return Adjustment("Total set by the instructor", points, mark.comment, is_total=True)


def adjusted(
    earned: float | None, out_of: float, record: Record, given: dict[str, Mark]
) -> tuple[float | None, tuple[Adjustment, ...]]:
    """The score and its steps. Penalties stop at zero, and extra credit comes after them.

    With no score yet, the steps are still told, in full.
    """
    steps, penalties, score = [], [], earned or 0.0
    if record.late_percent:
        name = f"Late penalty, {record.late_percent:g}% of the points possible"
        penalties.append((name, out_of * record.late_percent / 100, record.lateness))
    if mark := given.get(PENALTY):
        penalties.append((ADJUSTMENTS[PENALTY], mark.score or 0, mark.comment))
    for name, points, reason in penalties:
        taken = rounded(points) if earned is None else min(score, rounded(points))
        steps.append(Adjustment(name, -taken, reason))
        score = rounded(score - taken)
    if mark := given.get(EXTRA):
        steps.append(Adjustment(ADJUSTMENTS[EXTRA], rounded(mark.score or 0), mark.comment))
        score = rounded(score + steps[-1].points)
    return None if earned is None else score, tuple(steps)
