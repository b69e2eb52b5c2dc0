"""Types on what must match before two scores can be ranked."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.audits import CAN, CANNOT, CONVERT, UNSTATED, audit_reports
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type
from grader.course.drawing.reports import (
    SITUATIONS,
    Compared,
    Reports,
    effect,
    fitting,
    sample_metric,
    sample_reports,
)
from grader.course.drawing.situations import TRAINING_MAY_DIFFER
from grader.course.parts.audits import SEES_A_FALSE_MISMATCH
from grader.course.parts.mistakes import MODELS_MUST_MATCH
from grader.marking import Question


def sample_one_finding(dice: Dice) -> Reports:
    # Conversions are a little rarer: `metric` names any of them, and would be worth guessing.
    effects = (CAN, CANNOT, UNSTATED) * 4 + (CONVERT,) * 3
    return sample_reports(dice, (dice.pick(effects),))


@question_type("two-reports", "Two reports", sample_one_finding)
def two_reports(g: Reports) -> Question:
    """The verdict on two reported results and its reason, with at most one problem."""
    return audit_reports(g)


def _differences(metric: str, verdict: str) -> list[str]:
    """The situations with this effect that tell of a difference, as `dimension/name`."""
    return [
        f"{dimension}/{name}"
        for dimension, known in SITUATIONS.items()
        for name in fitting(dimension, metric)
        if "{x}" in known[name].text and effect(dimension, name, metric) == verdict
    ]


@dataclass(frozen=True, kw_only=True)
class Differences(Compared):
    differences: tuple[str, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield len(set(self.differences)) == len(self.differences) == 5, "give five differences"
        known = _differences(self.metric, CAN) + _differences(self.metric, CANNOT)
        yield set(self.differences) <= set(known), f"differences are among: {', '.join(known)}"


def sample_differences(dice: Dice) -> Differences:
    (metric, setting), faults = sample_metric(dice), dice.integer(2, 3)
    chosen = dice.some(_differences(metric, CANNOT), faults)
    chosen += dice.some(_differences(metric, CAN), 5 - faults)
    return Differences(setting=setting, metric=metric, differences=dice.shuffled(chosen))


@question_type("what-must-match", "Which differences matter?", sample_differences)
def what_must_match(g: Differences) -> Question:
    """Which of five differences between two models would prevent a ranking."""
    statements, reasons = [], []
    for letter, difference in zip("abcde", g.differences, strict=True):
        dimension, name = difference.split("/")
        situation = SITUATIONS[dimension][name]
        text = situation.text.format(x="B", y="A", **g.words)
        if effect(dimension, name, g.metric) == CAN:
            of_training = situation.note == TRAINING_MAY_DIFFER
            slip = MODELS_MUST_MATCH if of_training else SEES_A_FALSE_MISMATCH
            statements.append(p.wrong(text, slip))
            reasons.append(f"`{letter}` is fine. {situation.note}")
        else:
            statements.append(p.right(text))
            reasons.append(
                f"`{letter}` **prevents a fair ranking**. "
                f"{situation.harm.format(x='B', y='A', **g.words)}"
            )
    return draft(
        story="{team} wants to rank two models, A and B, that {job}.".format(**g.words),
        task=f"The models will be ranked by {g.metric}. Treat each option as a separate "
        "comparison in which everything else matches.",
        parts=(
            p.lettered_set("obstacles", "Which of these would prevent a fair ranking?", statements),
        ),
        hints=(
            "The models can be built differently, but they must be tested the same way.",
            f"For each option, ask whether the two {g.metric} values still answer the same "
            "question, and whether either model used information that it shouldn't have.",
        ),
        solution=p.bullets(reasons),
    )


TYPES = (two_reports, what_must_match)
