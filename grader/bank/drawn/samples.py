"""Types on confusion counts, their rates, and what a change of sample does to them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.matrices import (
    Matrix,
    positive_class,
    sample_cells,
    sample_matrix,
    whole_percent,
)
from grader.bank.drawn.question_type import QuestionType, draft, written_task
from grader.bank.drawn.settings import EventGivens, event_setting
from grader.marking import Choice, Follow, Question

FOUR_CELLS = (
    'In a name such as "false positive", the second word says what was predicted. The first says '
    "whether that prediction was true."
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


def sample_labels(dice: Dice) -> LabeledCases:
    sizes = sample_cells(dice)
    cells = zip(((1, 1), (1, 0), (0, 1), (0, 0)), sizes, strict=True)
    cases = dice.shuffled(cell for cell, size in cells for _ in range(size))
    actual, predicted = zip(*cases, strict=True)
    return LabeledCases(setting=event_setting(dice), actual=actual, predicted=predicted)


def counts_from_labels(g: LabeledCases) -> Question:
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
        discussion=written_task(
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
            f"Sensitivity is the share of the actual positives that the model finds. {g.margins}",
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
            g.margins,
        ),
        solution=p.paragraphs(g.reading, c.working(*rates)),
        discussion=written_task(
            "Explain the sensitivity and the precision to a manager who knows no statistics.",
            (
                "Puts sensitivity as the share of actual events found, with its value",
                f'Of the {g.tp + g.fn:,} {s.cases} whose real outcome was "{s.event}", the '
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

    def counts(self, index: int) -> p.Classifier:
        events, others = self.events[index], self.cases[index] - self.events[index]
        tp, tn = round(events * self.sensitivity), round(others * self.specificity)
        name = str(index + 1)
        return p.from_counts(
            tp=tp, fn=events - tp, fp=others - tn, tn=tn, model=name, label=f"on sample {name}"
        )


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
    prompt = "From sample 1 to sample 2, what happens to the manager's measure?"
    if g.measure == "AUC":
        reason = "AUC sets positives against negatives, however many there are of each"
        return p.change("change", prompt, 0, 0, "auc-depends-on-prevalence"), reason
    before, after = (g.counts(index).value("precision") or 0 for index in (0, 1))
    reason = f"Precision, TP / (TP + FP), goes from {p.rounded(before)} to {p.rounded(after)}"
    return p.change("change", prompt, before, after), reason


def one_model_two_samples(g: TwoSamples) -> Question:
    """One classifier's accuracy on two samples of different prevalence, and what else moves."""
    s, samples = g.scene, (g.counts(0), g.counts(1))
    first, second = (each.value("accuracy") or 0 for each in samples)
    gap = p.gap_in_points(first, second, "Accuracy on sample 1 minus accuracy on sample 2")
    shares = [whole_percent(each.value("prevalence")) for each in samples]
    way, reason = _from_one_to_two(g)
    rows = [(f"Sample {i + 1}", g.cases[i], g.events[i]) for i in (0, 1)]
    return draft(
        story=f"{s.team} has one model that predicts {s.aim}. Two offices test it, each on a "
        "sample of its own.",
        tables=(p.table(["", s.cases.capitalize(), f"Actual: {s.event}"], rows),),
        task=f"{positive_class(g)} Within each class, the scores are spread in the same way in "
        f"both samples. In both, the sensitivity is {p.num(g.sensitivity)} and the specificity is "
        f"{p.num(g.specificity)}. The manager's measure is the {g.measure}.",
        parts=(
            *(each.rate("accuracy") for each in samples),
            replace(gap, follow=POINTS_APART),
            way,
        ),
        hints=(
            "In each sample, apply the sensitivity to the positives and the specificity to the "
            f"rest. That gives TP and TN: in sample 1, TP is {p.num(g.sensitivity)} × "
            f"{g.events[0]:,}.",
            "A gap in percentage points is a plain difference: 80% − 75% is 5 points.",
            "Ask whether the manager's measure depends on how many cases each class holds.",
        ),
        solution=p.paragraphs(
            "TP is the sensitivity × the positives, and TN is the specificity × the rest.",
            *(each.working("accuracy") for each in samples),
            f"In points, the gap is {p.num(100 * first)} − {p.num(100 * second)} = "
            f"**{p.num(gap.value)}**. The model is the same: any gap comes from the mix of cases.",
            f"{reason}, so the answer is **{way.key}**.",
        ),
        discussion=written_task(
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
        LabeledCases,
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
