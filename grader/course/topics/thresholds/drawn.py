"""Types on thresholds and rare events."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.matrices import Matrix, positive_class, sample_cells, sample_matrix
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.scores import Scores, falling_scores, sample_scores
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.classes import from_counts, from_scores
from grader.course.parts.mistakes import AUC_DEPENDS_ON_THRESHOLD, STRICTER_MEANS_MORE_SENSITIVE
from grader.marking import Question


@dataclass(frozen=True, kw_only=True)
class AtThreshold(Scores):
    threshold: float


def sample_at_threshold(dice: Dice) -> AtThreshold:
    tp, fn, fp, tn = sample_cells(dice)
    actual = dice.shuffled([1] * tp + [0] * fp) + dice.shuffled([1] * fn + [0] * tn)
    scores = falling_scores(dice, len(actual))
    # A score sits on the threshold, so that the rule >= matters.
    threshold = scores[tp + fp - 1]
    return AtThreshold(
        setting=event_setting(dice), actual=actual, scores=scores, threshold=threshold
    )


def flagged(g: Scores, threshold: float) -> str:
    numbers = [str(i) for i, score in enumerate(g.scores, start=1) if score >= threshold]
    return (
        f"At a threshold of {p.num(threshold)}, these {g.scene.cases} are flagged: "
        f"{', '.join(numbers) or 'none'}."
    )


@question_type("counts-from-scores", "Counts at a threshold", sample_at_threshold)
def counts_from_scores(g: AtThreshold) -> Question:
    """The four counts and the sensitivity, from scores and a threshold."""
    counts = from_scores(g.actual, g.scores, g.threshold)
    return draft(
        story=g.scene.tested(),
        tables=(g.table,),
        task=f"{g.legend} Every {g.scene.case} with a score at or above the threshold (cutoff) of "
        f"{p.num(g.threshold)} is flagged.",
        parts=(*counts.counts(), counts.rate("sensitivity")),
        hints=(
            f"Write the predicted class under each score. A score of exactly {p.num(g.threshold)} "
            "is flagged.",
            "Compare the predicted and actual classes to get the four counts. Sensitivity is TP / "
            "(TP + FN).",
        ),
        solution=p.paragraphs(flagged(g, g.threshold), counts.working("sensitivity")),
    )


@dataclass(frozen=True, kw_only=True)
class ThresholdMove(Scores):
    old: float
    new: float
    measure: Literal["sensitivity", "specificity", "AUC"] = "AUC"


def sample_move(dice: Dice) -> ThresholdMove:
    low, high = dice.integer(25, 45, 5) / 100, dice.integer(55, 80, 5) / 100
    old, new = dice.shuffled((low, high))
    measure: Literal["sensitivity", "specificity", "AUC"]
    measure = dice.pick(("sensitivity", "specificity", "AUC"))
    while True:
        drawn = sample_scores(dice, dice.integer(10, 12))
        crossing = {a for a, s in zip(drawn.actual, drawn.scores, strict=True) if low <= s < high}
        # Finding every event would be the commonest answer by far.
        missed = any(a and s < new for a, s in zip(drawn.actual, drawn.scores, strict=True))
        if crossing == {0, 1} and (missed or dice.chance(0.3)):
            return ThresholdMove(**vars(drawn), old=old, new=new, measure=measure)


@question_type("moving-the-threshold", "Moving the threshold", sample_move)
def moving_the_threshold(g: ThresholdMove) -> Question:
    """Sensitivity and specificity at a new threshold, and which way a measure has moved."""
    old = from_scores(g.actual, g.scores, g.old, model="old", label="at the old threshold")
    new = from_scores(g.actual, g.scores, g.new, model="new", label="at the new threshold")
    rates, prompt = (
        ("sensitivity", "specificity"),
        "What happens to the manager's metric when the threshold changes?",
    )
    if g.measure == "AUC":
        way = p.change("change", prompt, 0, 0, AUC_DEPENDS_ON_THRESHOLD)
        reason = "AUC depends only on the order of the scores, which the threshold doesn't change"
    else:
        before, after = old.value(g.measure) or 0, new.value(g.measure) or 0
        slip = STRICTER_MEANS_MORE_SENSITIVE if g.measure == "sensitivity" else None
        way = p.change("change", prompt, before, after, slip)
        reason = (
            f"{flagged(g, g.old)} At that old threshold, the {g.measure} was {p.rounded(before)}"
        )
    return draft(
        story=f"{g.scene.tested()} A manager wants to change the threshold (cutoff).",
        tables=(g.table,),
        task=f"{g.legend} Every {g.scene.case} with a score at or above the threshold is flagged. "
        f"The threshold changes from {p.num(g.old)} to {p.num(g.new)}. The manager's metric is "
        f"{g.measure}.",
        parts=(*map(new.rate, rates), way),
        hints=(
            f"List the cases flagged at {p.num(g.old)} and the cases flagged at {p.num(g.new)}. "
            "Which ones change?",
            "Is the manager's metric calculated from the predicted classes or from the scores?",
        ),
        solution=p.paragraphs(
            flagged(g, g.new), new.working(*rates), f"{reason}, so the answer is **{way.key}**."
        ),
    )


@dataclass(frozen=True, kw_only=True)
class RareEvent(EventGivens):
    cases: int
    events: int
    tp: int
    fp: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 0 < self.events < self.cases, "events must be above 0 and below cases"
        yield 0 <= self.tp <= self.events, "tp must be from 0 to events"
        yield 0 <= self.fp <= self.cases - self.events, "fp must be from 0 to cases − events"

    @property
    def event_rate(self) -> float:
        return self.events / self.cases


def sample_rare(dice: Dice) -> RareEvent:
    cases = dice.pick((500, 1000, 2000))
    events = dice.integer(20, cases // 15, 5)
    silent = dice.chance(0.15)
    tp, fp = dice.integer(events // 5, events * 4 // 5), dice.integer(5, events * 2)
    return RareEvent(
        setting=event_setting(dice),
        cases=cases,
        events=events,
        tp=0 if silent else tp,
        fp=0 if silent else fp,
    )


@question_type("rare-event", "A rare event", sample_rare)
def rare_event(g: RareEvent) -> Question:
    """A model's accuracy, sensitivity and precision, beside the accuracy of flagging nothing."""
    s, rates = g.scene, ("accuracy", "baseline", "sensitivity", "precision")
    counts = from_counts(tp=g.tp, fn=g.events - g.tp, fp=g.fp, tn=g.cases - g.events - g.fp)
    accuracy, baseline, *other_rates = map(counts.rate, rates)
    flags = f"flags {g.tp + g.fp:,} {s.cases}, and {g.tp:,} of those are positive"
    return draft(
        story=f"{s.tested()} The event is rare.",
        task=f"{positive_class(g)} Of {g.cases:,} {s.cases}, {g.events:,} are positive. The model "
        f"{flags if g.tp + g.fp else 'flags none of them'}. If a rate is 0/0, answer `undefined`.",
        parts=(
            replace(accuracy, prompt="Accuracy of the model"),
            replace(baseline, prompt="Accuracy of a rule that flags nothing"),
            # Where nothing is found, several wrong calculations give 0 as well.
            *(part if g.tp else p.without_hidden_slips(part) for part in other_rates),
        ),
        hints=(
            "Fill in the confusion matrix first. FN is the number of positives that were not "
            f"flagged: {g.events:,} − {g.tp:,}.",
            "A rule that flags nothing is correct on every negative and wrong on every positive.",
        ),
        solution=p.paragraphs(
            counts.working(*rates),
            "Even a rule that flags nothing has high accuracy here, so accuracy says little when "
            "the classes are unbalanced. Sensitivity and precision show what it hides.",
        ),
        discussion=written_task(
            "A manager is impressed by the model's accuracy. Explain why accuracy is not enough "
            "to judge this model. Support your answer with a baseline and one other metric.",
            (
                "Compares it with the accuracy of flagging nothing",
                f"The model's accuracy is {accuracy.value:.2%}, but only {g.events / g.cases:.2%} "
                f"of the {s.cases} are positive, so flagging nothing at all would be "
                f"{baseline.value:.2%} accurate.",
            ),
            (
                "Uses a metric that shows how many positives are caught, and gives its value",
                f"Sensitivity is more informative: the model catches {g.tp:,} of the {g.events:,} "
                f"positives ({g.tp / g.events:.0%}), with {g.fp:,} false positives.",
            ),
        ),
    )


@question_type("false-alarms-and-f1", "False alarms and F1", sample_matrix)
def false_alarms_and_f1(g: Matrix) -> Question:
    """The false positive rate, precision and F1, from a confusion matrix."""
    rates = ("false_positive_rate", "precision", "f1")
    return draft(
        story=f"{g.scene.tested()} Its users are complaining about false alarms.",
        tables=(g.table,),
        task=f"{positive_class(g)} F1 = 2 × precision × sensitivity / (precision + sensitivity).",
        parts=tuple(map(g.counts.rate, rates)),
        hints=(
            "The false positive rate divides by the actual negatives, and precision divides by "
            f"the predicted positives. {g.margins}",
            "For F1, you also need the sensitivity, TP / (TP + FN). Don't round until the end.",
        ),
        solution=p.paragraphs(
            g.reading,
            g.counts.working(*rates),
            "This formula for F1 gives the same result as 2 × precision × sensitivity / "
            "(precision + sensitivity).",
        ),
    )


TYPES = (counts_from_scores, moving_the_threshold, rare_event, false_alarms_and_f1)
