"""Changes to a whole submission's score: the late penalty, and what the instructor entered."""

from dataclasses import dataclass

from grader.apps.page.points import points_text, rounded
from grader.classroom.grading.lateness import Lateness
from grader.classroom.record.decisions import Extra, Total, Who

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


def adjustment(kind: str, who: Who) -> Extra | Total:
    """A decision of that kind, with no points yet."""
    if kind == TOTAL:
        return Total(who=who)
    return Extra(who=who, kind="extra" if kind == EXTRA else "penalty")


def total_of(total: Total, out_of: float) -> Adjustment:
    """A total keeps its share of the points if an amendment changes them."""
    points = rounded(total.score * out_of / (total.out_of or out_of))
    return Adjustment("Total set by the instructor", points, total.comment, is_total=True)


def adjusted(
    earned: float | None, out_of: float, lateness: Lateness, given: dict[str, Extra | Total]
) -> tuple[float | None, tuple[Adjustment, ...]]:
    """The score and its steps. Penalties stop at zero, and extra credit comes after them.

    With no score yet, the steps are still told, in full.
    """
    steps, penalties, score = [], [], earned or 0.0
    if lateness.percent:
        name = f"Late penalty, {lateness.percent:g}% of the points possible"
        penalties.append((name, out_of * lateness.percent / 100, lateness.reason))
    if penalty := given.get(PENALTY):
        penalties.append((ADJUSTMENTS[PENALTY], penalty.score, penalty.comment))
    for name, points, reason in penalties:
        taken = rounded(points) if earned is None else min(score, rounded(points))
        steps.append(Adjustment(name, -taken, reason))
        score = rounded(score - taken)
    if extra := given.get(EXTRA):
        steps.append(Adjustment(ADJUSTMENTS[EXTRA], rounded(extra.score), extra.comment))
        score = rounded(score + steps[-1].points)
    return None if earned is None else score, tuple(steps)
