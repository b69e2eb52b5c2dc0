"""Types on confusion counts, their rates, and what a change of sample does to them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.matrices import (
    Matrix,
    positive_class,
    sample_cells,
    sample_matrix,
    whole_percent,
)
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.classes import Classifier, from_counts, from_labels, gap_in_points
from grader.course.topics.samples.comparable import comparable_samples
from grader.course.topics.samples.mistakes import AUC_DEPENDS_ON_PREVALENCE
from grader.marking import Choice, Follow, Question

FOUR_CELLS = (
    'In a name like "false positive", the second word is what the model predicted, and the first '
    "says whether that prediction was correct."
)
POINTS_APART = Follow(
    "100 * (accuracy_1 - accuracy_2)",
    ("0 < accuracy_1 < 1", "0 < accuracy_2 < 1", "accuracy_1 != accuracy_2"),
)


@dataclass(frozen=True, kw_only=True)
class LabeledCases(EventGivens):
    actual: tuple[int, ...]
    predicted: tuple[int, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("actual", "predicted")
        yield self.both_classes("actual")
        yield self.each(lambda label: label in (0, 1), "0 or 1", "predicted")

    @property
    def event_rate(self) -> float:
        return fmean(self.actual)


def sample_labels(dice: Dice) -> LabeledCases:
    sizes = sample_cells(dice)
    cells = zip(((1, 1), (1, 0), (0, 1), (0, 0)), sizes, strict=True)
    cases = dice.shuffled(cell for cell, size in cells for _ in range(size))
    actual, predicted = zip(*cases, strict=True)
    return LabeledCases(setting=event_setting(dice), actual=actual, predicted=predicted)


@question_type("counts-from-labels", "Counts from labels", sample_labels)
def counts_from_labels(g: LabeledCases) -> Question:
    """The four counts and the accuracy, from actual and predicted labels."""
    s, counts = g.scene, from_labels(g.actual, g.predicted)
    names = {(1, 1): "TP", (1, 0): "FN", (0, 1): "FP", (0, 0): "TN"}
    cells = [names[pair] for pair in zip(g.actual, g.predicted, strict=True)]
    c = counts.confusion
    return draft(
        story=s.tested(),
        tables=(p.case_table({"Actual": g.actual, "Predicted": g.predicted}, s.case.title()),),
        task=f'In the table, 1 means "{s.event}", which is the positive class.',
        parts=(*counts.counts(), counts.rate("accuracy")),
        hints=(
            f"Label each {s.case} as TP, FN, FP, or TN. {FOUR_CELLS}",
            f"Your four counts should add up to {c.n}. Accuracy is the proportion that are TP or "
            "TN.",
        ),
        solution=p.paragraphs(
            p.case_table({"Result": cells}, s.case.title()).markdown, counts.working("accuracy")
        ),
        discussion=written_task(
            "A competing model's accuracy is 5 percentage points higher on a different test set. "
            "Explain whether that makes it the better model. Say how you would settle the "
            "question.",
            (
                "Explains that results from different test sets can't rank the models",
                f"Not necessarily. The other test set may contain easier {s.cases} or a different "
                "proportion of positives, and either one could raise accuracy without a better "
                "model.",
            ),
            (
                "Recommends evaluating both models on the same, large enough test set",
                "I would evaluate both models on the same test set, and use more than these "
                f"{c.n} {s.cases}, since a single {s.case} here changes the accuracy by about "
                f"{100 / c.n:.0f} percentage points.",
            ),
        ),
    )


@question_type("counts-from-table", "Reading a confusion matrix", sample_matrix)
def counts_from_table(g: Matrix) -> Question:
    """The four counts and the sensitivity, from a confusion matrix laid out either way."""
    return draft(
        story=g.scene.tested(),
        tables=(g.table,),
        task=positive_class(g),
        parts=(*g.counts.counts(g.layout), g.counts.rate("sensitivity")),
        hints=(
            "Read the labels before the numbers. Software packages differ in what they put in the "
            "rows and in which class comes first.",
            FOUR_CELLS,
            "Sensitivity is the proportion of actual positives that the model catches. "
            f"{g.margins}",
        ),
        solution=p.paragraphs(g.reading, g.counts.working("sensitivity")),
    )


@question_type("rates-from-table", "Four rates", sample_matrix)
def rates_from_table(g: Matrix) -> Question:
    """Accuracy, sensitivity, specificity and precision, from a confusion matrix."""
    s, c, rates = g.scene, g.counts, ("accuracy", "sensitivity", "specificity", "precision")
    return draft(
        story=s.tested(),
        tables=(g.table,),
        task=positive_class(g),
        parts=tuple(map(c.rate, rates)),
        hints=(
            "Use the table's labels to write down TP, FN, FP, and TN first.",
            "Sensitivity divides by the actual positives, specificity by the actual negatives, "
            "and precision by the predicted positives.",
            g.margins,
        ),
        solution=p.paragraphs(g.reading, c.working(*rates)),
        discussion=written_task(
            "Interpret the sensitivity and the precision for a manager with no background in "
            "statistics.",
            (
                "Describes sensitivity as the proportion of actual positives caught, and gives "
                "its value",
                "Sensitivity tells us how much of what we are looking for the model catches. Of "
                f'the {g.tp + g.fn:,} {s.cases} whose actual outcome was "{s.event}", it flagged '
                f"{g.tp:,}, or {whole_percent(c.value('sensitivity'))}.",
            ),
            (
                "Describes precision as the proportion of flagged cases that are positive, and "
                "gives its value",
                f"Precision tells us how often a flag is correct. Of the {g.tp + g.fp:,} "
                f"{s.cases} that the model flagged, {whole_percent(c.value('precision'))} had "
                f"that outcome, and the other {g.fp:,} were false alarms.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class TwoSamples(EventGivens):
    sensitivity: float
    specificity: float
    cases: tuple[int, int]
    events: tuple[int, int]
    measure: Literal["precision", "AUC"] = "AUC"

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.each(
            lambda rate: 0 < rate < 1, "above 0 and below 1", "sensitivity", "specificity"
        )
        samples = list(zip(self.cases, self.events, strict=True))
        yield all(0 < e < n for n, e in samples), "events must be above 0 and below cases"
        right = [x for n, e in samples for x in (e * self.sensitivity, (n - e) * self.specificity)]
        whole = all(abs(count - round(count)) < 1e-6 for count in right)
        yield whole, "sensitivity and specificity must give whole numbers of cases in each sample"

    def counts(self, index: int) -> Classifier:
        events, non_events = self.events[index], self.cases[index] - self.events[index]
        tp, tn = round(events * self.sensitivity), round(non_events * self.specificity)
        name = str(index + 1)
        return from_counts(
            tp=tp, fn=events - tp, fp=non_events - tn, tn=tn, model=name, label=f"on sample {name}"
        )

    @property
    def event_rate(self) -> float:
        return sum(self.events) / sum(self.cases)


def sample_two_samples(dice: Dice) -> TwoSamples:
    rare = dice.pick(((400, 20), (400, 40), (500, 20), (500, 40), (1000, 40), (1000, 60)))
    common = dice.pick(((400, 100), (400, 120), (500, 100), (500, 160), (1000, 240), (1000, 300)))
    cases, events = zip(*dice.shuffled((rare, common)), strict=True)
    return TwoSamples(
        setting=event_setting(dice),
        sensitivity=dice.integer(50, 75, 5) / 100,
        specificity=dice.integer(85, 95, 5) / 100,
        cases=cases,
        events=events,
        measure="AUC" if dice.chance(1 / 3) else "precision",
    )


def _from_one_to_two(g: TwoSamples) -> tuple[Choice, str]:
    """The part on which way the manager's measure moves, and its reason."""
    prompt = "What happens to the manager's metric from sample 1 to sample 2?"
    if g.measure == "AUC":
        reason = (
            "AUC compares the scores of positives with those of negatives, regardless of how many "
            "there are of each"
        )
        return p.change("change", prompt, 0, 0, AUC_DEPENDS_ON_PREVALENCE), reason
    before, after = (g.counts(index).value("precision") or 0 for index in (0, 1))
    reason = f"Precision, TP / (TP + FP), goes from {p.rounded(before)} to {p.rounded(after)}"
    return p.change("change", prompt, before, after), reason


@question_type("one-model-two-samples", "One model, two samples", sample_two_samples)
def one_model_two_samples(g: TwoSamples) -> Question:
    """One classifier's accuracy on two samples of different prevalence, and what else moves."""
    s, samples = g.scene, (g.counts(0), g.counts(1))
    first, second = (each.value("accuracy") or 0 for each in samples)
    gap = gap_in_points(first, second, "Accuracy on sample 1 minus accuracy on sample 2")
    shares = [whole_percent(each.value("prevalence")) for each in samples]
    way, reason = _from_one_to_two(g)
    rows = [(f"Sample {i + 1}", g.cases[i], g.events[i]) for i in (0, 1)]
    return draft(
        story=f"{s.team} has built one model to predict {s.aim}. Two offices each test it on "
        "their own sample.",
        tables=(p.table(["", s.cases.capitalize(), f"Actual: {s.event}"], rows),),
        task=f"{positive_class(g)} Within each class, the scores have the same distribution in "
        f"both samples. In both, the sensitivity is {p.num(g.sensitivity)} and the specificity is "
        f"{p.num(g.specificity)}. The manager's metric is {g.measure}.",
        parts=(
            *(each.rate("accuracy") for each in samples),
            replace(gap, follow=POINTS_APART),
            way,
        ),
        hints=(
            "In each sample, multiply the positives by the sensitivity to get TP, and the "
            f"negatives by the specificity to get TN. In sample 1, TP is {p.num(g.sensitivity)} × "
            f"{g.events[0]:,}.",
            "To get a difference in percentage points, just subtract: 80% − 75% is 5 points.",
            "Does the manager's metric depend on how many cases are in each class?",
        ),
        solution=p.paragraphs(
            "TP is sensitivity × actual positives, and TN is specificity × actual negatives.",
            *(each.working("accuracy") for each in samples),
            f"In percentage points, the difference is {p.num(100 * first)} − "
            f"{p.num(100 * second)} = **{p.num(gap.value)}**. The model is the same, so any "
            "difference comes from the mix of cases.",
            f"{reason}, so the answer is **{way.key}**.",
        ),
        discussion=written_task(
            "One office claims that the model works better on its data than on the other "
            "office's. Critique this claim.",
            (
                "Notes that sensitivity and specificity are the same in both samples",
                "The results don't support the claim. The model has the same sensitivity "
                f"({p.num(g.sensitivity)}) and specificity ({p.num(g.specificity)}) in both "
                "samples, so it performs equally well within each class.",
            ),
            (
                "Attributes the difference in accuracy to prevalence",
                "Accuracy is an average of those two rates, weighted by the size of each class. "
                f"Positives make up {shares[0]} of sample 1 and {shares[1]} of sample 2, so any "
                "difference in accuracy comes from the samples and not from the model.",
            ),
        ),
    )


TYPES = (
    counts_from_labels,
    counts_from_table,
    rates_from_table,
    one_model_two_samples,
    comparable_samples,
)
