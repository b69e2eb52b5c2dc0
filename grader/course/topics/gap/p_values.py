"""The type that asks what a paired test shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, in_order, question_type
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.mistakes import NOT_SHOWN_READ_AS_EQUAL
from grader.course.parts.noise import NOISE_READ_AS_REAL
from grader.course.topics.gap.mistakes import (
    ASSUMES_THE_LEAD_LASTS,
    JUDGES_BY_OVERLAP,
    P_READ_AS_A_CHANCE,
)
from grader.marking import Question
from grader.marking.rounding import fixed


@dataclass(frozen=True, kw_only=True)
class PairedTest(EventGivens):
    """`margin` is half the width of each AUC's own interval."""

    aucs: tuple[float, float]
    margin: float
    p_value: float
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.shares("aucs", "margin")
        yield 0 < self.p_value < 1, "p_value must be above 0 and below 1"
        yield self.margin <= min(*self.aucs, 1 - max(self.aucs)), "margin goes beyond 0 or 1"
        yield self.aucs[0] != self.aucs[1], "aucs must differ"
        yield self.p_value != 0.05, "a p_value of exactly 0.05 has no clear reading"


def sample_paired_test(dice: Dice) -> PairedTest:
    base, gap = dice.integer(680, 800), dice.integer(20, 45)
    z = dice.integer(22, 29) / 10 if dice.chance() else dice.integer(12, 16) / 10
    a, b = dice.shuffled((base / 1000, (base + gap) / 1000))
    return PairedTest(
        setting=event_setting(dice),
        aucs=(a, b),
        # Wide enough that the paired error is the smaller, as it is for models that are alike.
        margin=(gap + dice.integer(12, 20)) / 1000,
        p_value=round(2 * NormalDist().cdf(-z), 3),
        order=dice.integer(0, 999),
    )


@question_type("reading-a-test", "Interpreting a paired test", sample_paired_test)
def reading_a_test(g: PairedTest) -> Question:
    """What a paired test of two AUCs shows, when their confidence intervals overlap."""
    leader, is_real = p.winner(*g.aucs, "higher"), g.p_value < 0.05
    lead = f"{leader} has the higher AUC here,"
    firm = f"{lead} and a difference this large would be rare if the two were equally good."
    unsure = f"{lead} but a difference this large could easily be due to chance alone."
    misread = (
        f"{lead} and there is a {p.percent(g.p_value)} probability that it is actually no better."
    )
    lasting = (
        f"{lead} so it can be relied on to have the higher AUC on every new sample of "
        "similar cases."
    )
    equal = f"{lead} but the test shows that the two are equally good."
    statements = [
        p.right(firm) if is_real else p.wrong(firm, NOISE_READ_AS_REAL),
        p.wrong(unsure, JUDGES_BY_OVERLAP) if is_real else p.right(unsure),
        p.wrong(misread, P_READ_AS_A_CHANCE),
        p.wrong(lasting, ASSUMES_THE_LEAD_LASTS),
        p.wrong(equal, NOT_SHOWN_READ_AS_EQUAL),
    ]
    prompt = "At the 5% significance level, which statement does the evidence support?"
    part = p.lettered("reading", prompt, in_order(statements, g.order))
    rows = [
        [model, fixed(auc, 3), f"{fixed(auc - g.margin, 3)} to {fixed(auc + g.margin, 3)}"]
        for model, auc in zip("AB", g.aucs, strict=True)
    ]
    return draft(
        story=f"{g.scene.tested('two models')} The comparison is fair.",
        tables=(p.table(["Model", "AUC", "95% confidence interval"], rows),),
        task=f"A paired test of the difference in AUC gives p = {p.num(g.p_value)}.",
        parts=(part,),
        hints=(
            "Which of these results accounts for the fact that both models were tested on the same "
            "cases?",
            "The p-value is the probability of a difference at least this large if the models were "
            f"equally good. Compare {p.num(g.p_value)} with 0.05.",
        ),
        solution="Use the paired test, not the overlap between the two confidence intervals. Here "
        f"p = {p.num(g.p_value)} is {'below' if is_real else 'above'} 0.05, so the answer is "
        f"**{part.key}**: {firm if is_real else unsure} A p-value is not the probability that "
        "either model is better. No test can prove that two models are equal or that one will win "
        "on every sample.",
    )
