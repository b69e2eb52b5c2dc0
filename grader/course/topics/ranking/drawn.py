"""Types on ranking a population: AUC, gain and lift."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.course import parts as p
from grader.course.drawing.cutoffs import threshold_under_a_cap
from grader.course.drawing.dice import Dice
from grader.course.drawing.predictions import Predictions
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.scores import Bands, Scores, sample_scores
from grader.course.drawing.settings import amount_setting, event_setting
from grader.course.parts.ranking import Pairs, Top, top_bands
from grader.course.topics.ranking.mistakes import ADDS_UP_THE_PREDICTIONS, SORTS_BY_THE_OUTCOME
from grader.marking import Number, Question


def sample_tied_scores(dice: Dice) -> Scores:
    """One event shares its score with one non-event."""
    drawn = sample_scores(dice, dice.integer(7, 10))
    scores, actual = list(drawn.scores), drawn.actual
    place = dice.pick([i for i in range(1, len(scores)) if actual[i] != actual[i - 1]])
    scores[place] = scores[place - 1]
    return replace(drawn, scores=tuple(scores))


@question_type("auc-by-pairs", "AUC by hand", sample_tied_scores)
def auc_by_pairs(g: Scores) -> Question:
    """AUC by counting pairs, with a tie."""
    s, pairs = g.scene, Pairs(g.actual, g.scores)
    of_events = [score for score, event in zip(g.scores, g.actual, strict=True) if event]
    return draft(
        story=s.tested(),
        tables=(g.table,),
        task=g.legend,
        parts=(pairs.pairs(), pairs.auc()),
        hints=(
            "Pair each event with each non-event. AUC is the proportion of those pairs in which "
            "the event has the higher score.",
            "For each event, count the non-events with a lower score. Count a tie as one-half.",
            f"The events have scores of {p.series(of_events)}.",
        ),
        solution=pairs.working(),
        discussion=written_task(
            "A colleague says that the AUC is the proportion of cases classified correctly. "
            "Explain why this is wrong.",
            (
                "Describes AUC as the probability that a positive case scores higher than a "
                "negative case",
                f"My colleague is describing accuracy. An AUC of {p.num(pairs.auc().value)} is "
                f"the probability that a randomly chosen positive {s.case} gets a higher score "
                "than a randomly chosen negative one.",
            ),
            (
                "Says that AUC depends only on the ranking, not on a threshold",
                "AUC measures only how well the model ranks the cases. No case is classified, "
                "correctly or incorrectly, until we choose a cutoff.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Depth(Bands):
    taken: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield 0 < self.taken < len(self.events), "taken must be some of the bands, and not all"


def sample_depth(dice: Dice) -> Depth:
    total = dice.pick((80, 100, 120, 150, 200))
    shares = [(0.62 + dice.integer(0, 3) / 100) ** band for band in range(10)]
    events = [max(1, round(total * x / sum(shares)) + dice.integer(-2, 2)) for x in shares]
    events[0] += total - sum(events)
    return Depth(
        setting=event_setting(dice),
        events=tuple(sorted(events, reverse=True)),
        size=dice.pick((100, 200, 500)),
        taken=dice.integer(2, 4),
    )


def _gain_and_lift(top: Top) -> tuple[Number, Number]:
    return (
        replace(top.gain(), prompt="Gain at that depth"),
        replace(top.lift(), prompt="Cumulative lift at that depth"),
    )


@question_type("gain-and-lift", "Gain and lift", sample_depth)
def gain_and_lift(g: Depth) -> Question:
    """Gain and cumulative lift at a depth, from the events in each band of scores."""
    s, top = g.scene, top_bands(g.events, g.size, g.taken)
    gain, lift = _gain_and_lift(top)
    return draft(
        story=s.tested(),
        tables=(p.case_table({f"Actual: {s.event}": g.events}, "Band", g.legend),),
        task=f"The team can {s.act} the top {p.percent(top.depth)} of the {s.cases}, so use that "
        "as the depth.",
        parts=(gain, lift),
        hints=(
            f"Gain is the proportion of all {sum(g.events):,} events that fall in the selected "
            "bands.",
            "A random selection would have a gain equal to the depth. Lift is the model's gain "
            "divided by the depth.",
        ),
        solution=top.working(),
        discussion=written_task(
            "Explain the gain and the lift to the team, and say why they are more useful than AUC "
            "here.",
            (
                "Explains gain and lift in plain language and gives their values",
                f"If you {s.act} the {p.percent(top.depth)} of {s.cases} with the highest scores, "
                f"you will reach {gain.value:.0%} of all the positives. That is the gain. "
                f"The lift of {lift.value:.1f} means that you will reach {lift.value:.1f} times as "
                "many as you would by choosing at random.",
            ),
            (
                "Says that only the top of the list is acted on",
                "These measures are more useful than AUC because they describe only the top of the "
                "list, which is the part you will act on. AUC measures the ranking of the whole "
                "list.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Costliest(Predictions):
    taken: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.positive("actual")
        yield len(set(self.predicted)) == len(self.predicted), "predicted must have no ties"
        yield 0 < self.taken < len(self.actual), "taken must be some of the cases, and not all"


def sample_costliest(dice: Dice) -> Costliest:
    while True:
        predicted = dice.some(range(2, 18), 7) + dice.some(range(20, 45), 3)
        actual = tuple(max(1, round(x * dice.integer(4, 17) / 10)) for x in predicted)
        if sum(actual) % 10 == 0:
            actual, predicted = zip(
                *dice.shuffled(zip(actual, predicted, strict=True)), strict=True
            )
            taken = dice.integer(2, 4)
            return Costliest(
                setting=amount_setting(dice), actual=actual, predicted=predicted, taken=taken
            )


@question_type("gain-of-amounts", "Gain for a dollar amount", sample_costliest)
def gain_of_amounts(g: Costliest) -> Question:
    """Gain and lift for a continuous target: the share of cost in the top predictions."""
    s = g.scene
    ranked = [actual for _, actual in sorted(zip(g.predicted, g.actual, strict=True), reverse=True)]
    top = top_bands(ranked, 1, g.taken, amounts=True)
    gain, lift = _gain_and_lift(top)
    best = sum(sorted(g.actual)[-g.taken :]) / top.total
    own = sum(sorted(g.predicted)[-g.taken :]) / (sum(g.predicted) or 1)
    declared = p.slips((SORTS_BY_THE_OUTCOME, best), (ADDS_UP_THE_PREDICTIONS, own))
    return draft(
        story=f"{s.tested()} Senior staff will handle the cases with the highest predicted costs.",
        tables=(g.table,),
        task=f"The model is used to select the top {p.percent(top.depth)} of the {s.cases}, so use "
        "that as the depth. Here, gain is a proportion of the total actual cost.",
        parts=(replace(gain, slips=(*gain.slips, *declared)), lift),
        hints=(
            "Use the predicted costs to select the cases. Then add up the actual costs of those "
            "cases.",
            f"The actual costs add up to {p.num(top.total)}. Lift is the gain divided by the "
            "depth.",
        ),
        solution=p.paragraphs(
            "In order from the highest prediction to the lowest, the actual costs are "
            f"{p.series(ranked)}.",
            top.working(),
        ),
    )


TYPES = (auc_by_pairs, gain_and_lift, gain_of_amounts, threshold_under_a_cap)
