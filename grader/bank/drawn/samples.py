"""Types on confusion counts, their rates, and what a change of sample does to them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.kind import QuestionType, discuss, draft
from grader.bank.drawn.matrices import Matrix, positive_class, sample_matrix, whole_percent
from grader.bank.drawn.settings import EventGivens, event_setting
from grader.marking import Follow, Question

FOUR_CELLS = (
    "The second word says what was predicted, positive or negative. The first says whether that "
    "prediction was true."
)
POINTS_APART = Follow(
    "100 * (accuracy_1 - accuracy_2)",
    ("0 < accuracy_1 < 1", "0 < accuracy_2 < 1", "accuracy_1 != accuracy_2"),
)


@dataclass(frozen=True, kw_only=True)
class Labels(EventGivens):
    actual: tuple[int, ...]
    predicted: tuple[int, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("actual", "predicted")
        yield self.both_classes("actual")
        yield self.each(lambda label: label in (0, 1), "0 or 1", "predicted")


def sample_labels(dice: Dice) -> Labels:
    sizes = dice.integer(2, 4), dice.integer(1, 3), dice.integer(1, 3), dice.integer(3, 5)
    cells = zip(((1, 1), (1, 0), (0, 1), (0, 0)), sizes, strict=True)
    cases = dice.shuffled(cell for cell, size in cells for _ in range(size))
    actual, predicted = zip(*cases, strict=True)
    return Labels(setting=event_setting(dice), actual=actual, predicted=predicted)


def counts_from_labels(g: Labels) -> Question:
    """The four counts and the accuracy, from actual and predicted labels."""
    s, counts = g.scene, p.from_labels(g.actual, g.predicted)
    names = {(1, 1): "TP", (1, 0): "FN", (0, 1): "FP", (0, 0): "TN"}
    cells = [names[pair] for pair in zip(g.actual, g.predicted, strict=True)]
    c = counts.confusion
    return draft(
        story=s.tested(),
        tables=(p.case_table({"Actual": g.actual, "Predicted": g.predicted}, s.case.title()),),
        task=f'In the table, 1 means "{s.event}", which is the positive class.',
        parts=(*counts.counts(), counts.rate("accuracy")),
        hints=(
            f"Label each {s.case} TP, FN, FP or TN. {FOUR_CELLS}",
            f"Your four counts should add up to {c.n}. Accuracy is the share that are TP or TN.",
        ),
        solution=p.paragraphs(
            p.case_table({"Cell": cells}, s.case.title()).markdown, counts.working("accuracy")
        ),
        discussion=discuss(
            "A rival model has an accuracy 5 points higher, on another sample. Is it better?",
            (
                "Says that scores from different samples cannot rank the models",
                "That is not shown: the other sample may be easier, or have fewer events.",
            ),
            (
                "Proposes scoring both on the same held-out cases, and enough of them",
                f"Score both on the same held-out {s.cases}, and on more than these {c.n}, where "
                f"one {s.case} moves the accuracy by {100 / c.n:.0f} points.",
            ),
        ),
    )


def counts_from_table(g: Matrix) -> Question:
    """The four counts and the sensitivity, from a confusion matrix laid out either way."""
    return draft(
        story=g.scene.tested(),
        tables=(g.table,),
        task=positive_class(g),
        parts=(*g.counts.counts(g.layout), g.counts.rate("sensitivity")),
        hints=(
            "Read the labels before the numbers: software differs in what it puts in the rows, "
            "and in which class comes first.",
            FOUR_CELLS,
            "Sensitivity is the share of the actual positives that the model finds.",
        ),
        solution=p.paragraphs(g.reading, g.counts.working("sensitivity")),
    )


def rates_from_table(g: Matrix) -> Question:
    """Accuracy, sensitivity, specificity and precision, from a confusion matrix."""
    s, c, rates = g.scene, g.counts, ("accuracy", "sensitivity", "specificity", "precision")
    return draft(
        story=s.tested(),
        tables=(g.table,),
        task=positive_class(g),
        parts=tuple(map(c.rate, rates)),
        hints=(
            "Write down TP, FN, FP and TN first, going by the table's labels.",
            "Sensitivity is a share of the actual positives, specificity of the actual negatives, "
            "and precision of the predicted positives.",
        ),
        solution=p.paragraphs(g.reading, c.working(*rates)),
        discussion=discuss(
            "Explain the sensitivity and the precision to a manager who knows no statistics.",
            (
                "Puts sensitivity as the share of actual events found, with its value",
                f'Of the {g.tp + g.fn:,} {s.cases} that really were in the class "{s.event}", the '
                f"model finds {g.tp:,}, or {whole_percent(c.value('sensitivity'))}.",
            ),
            (
                "Puts precision as the share of flags that are right, with its value",
                f"Of the {g.tp + g.fp:,} that it flags, {whole_percent(c.value('precision'))} are "
                f"right, and the other {g.fp:,} are false alarms.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class TwoSamples(EventGivens):
    sensitivity: float
    specificity: float
    cases: tuple[int, int]
    events: tuple[int, int]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.shares("sensitivity", "specificity")
        samples = list(zip(self.cases, self.events, strict=True))
        yield all(0 < e < n for n, e in samples), "events must be above 0 and below cases"
        right = [x for n, e in samples for x in (e * self.sensitivity, (n - e) * self.specificity)]
        whole = all(abs(count - round(count)) < 1e-6 for count in right)
        yield whole, "sensitivity and specificity must give whole numbers of cases in each sample"

    def counts(self, index: int) -> p.Classes:
        events, others = self.events[index], self.cases[index] - self.events[index]
        tp, tn = round(events * self.sensitivity), round(others * self.specificity)
        name = str(index + 1)
        return p.from_counts(
            tp=tp, fn=events - tp, fp=others - tn, tn=tn, model=name, label=f"on sample {name}"
        )


def sample_two_samples(dice: Dice) -> TwoSamples:
    cases = dice.pick((400, 500, 1000)), dice.pick((400, 500, 1000))
    events = dice.integer(20, 60, 20), dice.integer(120, 200, 20)
    return TwoSamples(
        setting=event_setting(dice),
        sensitivity=dice.integer(50, 75, 5) / 100,
        specificity=dice.integer(85, 95, 5) / 100,
        cases=cases,
        events=events if dice.chance() else events[::-1],
    )


def one_model_two_samples(g: TwoSamples) -> Question:
    """One classifier's accuracy on two samples of different prevalence, and the gap in points."""
    s, samples = g.scene, (g.counts(0), g.counts(1))
    first, second = (each.value("accuracy") or 0 for each in samples)
    gap = p.gap_in_points(first, second, "Accuracy on sample 1 minus accuracy on sample 2")
    shares = [whole_percent(each.value("prevalence")) for each in samples]
    rows = [(f"Sample {i + 1}", g.cases[i], g.events[i]) for i in (0, 1)]
    return draft(
        story=f"{s.team} has one model that predicts {s.aim}. Two offices test it, each on a "
        "sample of its own.",
        tables=(p.table(["", s.cases.capitalize(), f"Actual: {s.event}"], rows),),
        task=f"{positive_class(g)} On both samples the sensitivity is {p.num(g.sensitivity)} and "
        f"the specificity is {p.num(g.specificity)}.",
        parts=(*(each.rate("accuracy") for each in samples), replace(gap, follow=POINTS_APART)),
        hints=(
            "In each sample, apply the sensitivity to the positives and the specificity to the "
            "rest. That gives TP and TN.",
            "A gap in percentage points is a plain difference: 80% − 75% is 5 points.",
        ),
        solution=p.paragraphs(
            "TP is the sensitivity × the positives, and TN is the specificity × the rest.",
            *(each.working("accuracy") for each in samples),
            f"The gap is {p.percent(first)} − {p.percent(second)} = **{p.num(gap.value)}** points. "
            "The model is the same: any gap comes from the mix of cases.",
        ),
        discussion=discuss(
            "One office says that the model works better for it than for the other. Comment.",
            (
                "Notes that sensitivity and specificity are the same in both samples",
                "The model treats each class the same in both samples.",
            ),
            (
                "Traces the gap in accuracy to prevalence",
                f"Accuracy weights those two rates by the prevalence, which is {shares[0]} in one "
                f"sample and {shares[1]} in the other, so it reflects the sample too.",
            ),
        ),
    )


TYPES = (
    QuestionType(
        "counts-from-labels",
        "samples",
        "Counts from labels",
        Labels,
        sample_labels,
        counts_from_labels,
    ),
    QuestionType(
        "counts-from-table",
        "samples",
        "Reading a confusion matrix",
        Matrix,
        sample_matrix,
        counts_from_table,
    ),
    QuestionType(
        "rates-from-table", "samples", "Four rates", Matrix, sample_matrix, rates_from_table
    ),
    QuestionType(
        "one-model-two-samples",
        "samples",
        "One model, two samples",
        TwoSamples,
        sample_two_samples,
        one_model_two_samples,
    ),
)
