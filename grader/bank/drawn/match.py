"""Types on what must match before two scores can be ranked."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.auditing import audit
from grader.bank import parts as p
from grader.bank.drawn.audit import CAN, CANNOT, CONVERT, UNSTATED, audit_reports
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.question_type import QuestionType, draft
from grader.bank.drawn.reports import (
    SITUATIONS,
    Compared,
    Reports,
    effect,
    evidence_of,
    fitting,
    sample_metric,
    sample_reports,
)
from grader.bank.drawn.situations import TRAINING_MAY_DIFFER
from grader.marking import Question


def sample_one_finding(dice: Dice) -> Reports:
    # Conversions are a little rarer: `metric` names any of them, and would be worth guessing.
    effects = (CAN, CANNOT, UNSTATED) * 4 + (CONVERT,) * 3
    return sample_reports(dice, (dice.pick(effects),))


def two_reports(g: Reports) -> Question:
    """The verdict on two reported scores, and its reason; at most one thing is amiss."""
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


def what_must_match(g: Differences) -> Question:
    """Which of five differences between two models would stop a ranking."""
    statements, reasons = [], []
    for letter, difference in zip("abcde", g.differences, strict=True):
        dimension, name = difference.split("/")
        situation = SITUATIONS[dimension][name]
        text = situation.text.format(x="B", y="A", **g.words)
        found = audit(*evidence_of(g.metric, [situation])[::-1])
        if found.verdict == CAN:
            of_training = situation.note == TRAINING_MAY_DIFFER
            slip = "models-must-match" if of_training else "sees-a-false-mismatch"
            statements.append(p.wrong(text, slip))
            reasons.append(f"`{letter}` does no harm. {situation.note}")
        else:
            statements.append(p.right(text))
            reasons.append(f"`{letter}` **stops it**. {found.deciding[0].detail}")
    return draft(
        story="{team} wants to rank two models, A and B, that {job}.".format(**g.words),
        task=f"They are to be ranked by {g.metric}. Take each option as a separate comparison, in "
        "which everything else matches.",
        parts=(
            p.lettered_set("obstacles", "Which of these would stop a fair ranking?", statements),
        ),
        hints=(
            "How a model is built may differ. How it is tested may not.",
            f"For each option, ask whether the two {g.metric} figures still answer the same "
            "question, and whether either model saw something that it should not have.",
        ),
        solution=p.bullets(reasons),
    )


TYPES = (
    QuestionType("two-reports", "match", "Two reports", Reports, sample_one_finding, two_reports),
    QuestionType(
        "what-must-match",
        "match",
        "Which differences matter?",
        Differences,
        sample_differences,
        what_must_match,
    ),
)
