"""Parts about predicted classes: the four counts, their rates, and their cost."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Literal

from grader import metrics
from grader.course.parts.mistakes import (
    DIVIDES_BY_ALL_CASES,
    GIVES_ACCURACY,
    OPPOSITE_SIGN,
    OTHER_CLASS_POSITIVE,
    Mistake,
    slips,
)
from grader.course.parts.text import ForModel, bullets, dollars, num, rounded, table
from grader.course.slips import calculation
from grader.marking import Follow, Number, Slip, Table
from grader.metrics import Confusion
from grader.metrics.inputs import ratio

TABLE_TRANSPOSED = Mistake(
    "table-transposed",
    "This reads the table with its rows and columns switched. Check whether the rows show the "
    "actual or the predicted classes.",
)
FP_AND_FN_SWAPPED = Mistake(
    "fp-and-fn-swapped",
    "The false positives and false negatives are switched. A false positive is flagged but has no "
    "event, and a false negative is an event that was missed.",
)
CELLS_READ_BY_POSITION = Mistake(
    "cells-read-by-position",
    "This assumes that the cells come in the order TP, FP, FN, TN. Layouts vary, so go by the "
    "labels.",
)
TOTAL_FOR_A_CELL = Mistake(
    "total-for-a-cell",
    "This is a row or column total. A true positive is a case that is both actually positive and "
    "predicted positive.",
)
STRICT_THRESHOLD = Mistake(
    "strict-threshold",
    "This leaves out a score that equals the threshold (cutoff). A score at or above the "
    "threshold is flagged.",
)
FLAGS_LOW_SCORES = Mistake(
    "flags-low-scores",
    "This flags the scores below the threshold (cutoff). It is the high scores that predict the "
    "event.",
)
GIVES_PRECISION = Mistake(
    "gives-precision",
    "This is precision, which divides by the predicted positives. Check which group belongs in "
    "the denominator.",
)
GIVES_SENSITIVITY = Mistake(
    "gives-sensitivity",
    "This is sensitivity, which divides by the actual positives. Check which group belongs in the "
    "denominator.",
)
GIVES_SPECIFICITY = Mistake(
    "gives-specificity",
    "This is specificity, the proportion of actual negatives that are classified correctly. Check "
    "the numerator and the denominator.",
)
GIVES_NPV = Mistake(
    "gives-npv",
    "This is the negative predictive value, which divides by the predicted negatives. Check which "
    "group belongs in the denominator.",
)
GIVES_ERROR_RATE = Mistake(
    "gives-error-rate",
    "This is the error rate, or misclassification rate. Accuracy counts the cases that are "
    "classified correctly.",
)
GIVES_MISS_RATE = Mistake(
    "gives-miss-rate",
    "This is the proportion of events that were missed. Sensitivity counts the ones that were "
    "found.",
)
GIVES_FALSE_POSITIVE_RATE = Mistake(
    "gives-false-positive-rate",
    "This is the false positive rate, which is the x-axis of an ROC curve. Specificity counts the "
    "negatives that are classified correctly.",
)
GIVES_FALSE_ALARM_SHARE = Mistake(
    "gives-false-alarm-share",
    "This is the proportion of flagged cases that are false alarms. Check the numerator and the "
    "denominator.",
)
GIVES_FLAGGED_SHARE = Mistake(
    "gives-flagged-share",
    "This is the proportion of all cases that are flagged, correctly or not. Check the numerator "
    "and the denominator.",
)
GIVES_PREVALENCE = Mistake(
    "gives-prevalence",
    "This is the proportion of cases that have the event. Which cases does the rule classify "
    "correctly?",
)
GIVES_ODDS = Mistake(
    "gives-odds",
    "This divides the events found by the events missed, which gives odds. A rate divides by the "
    "whole group.",
)
GIVES_A_COUNT = Mistake(
    "gives-a-count", "This is a count. Divide it by the size of the group to get a rate."
)
ONE_MINUS_SENSITIVITY = Mistake(
    "one-minus-sensitivity",
    "This is 1 minus sensitivity. Specificity is based on the actual negatives, and sensitivity "
    "tells you nothing about them.",
)
AVERAGES_THE_TWO_RATES = Mistake(
    "averages-the-two-rates",
    "This is the simple average of sensitivity and specificity. Accuracy counts every case once, "
    "so the larger class gets more weight.",
)
ASSUMES_A_COIN_FLIP = Mistake(
    "assumes-a-coin-flip",
    "This is the accuracy of a coin flip. A rule that never flags anything is correct for every "
    "case in one class.",
)
F1_ARITHMETIC_MEAN = Mistake(
    "f1-arithmetic-mean",
    "This is the simple average of precision and sensitivity. F1 is their harmonic mean.",
)
F1_WITHOUT_THE_TWO = Mistake(
    "f1-without-the-two",
    "A factor is missing. Check the formula for the harmonic mean of two rates.",
)
OVERLOOKS_THE_DENOMINATOR = Mistake(
    "overlooks-the-denominator",
    "Write the rate as a fraction, and look at what you are dividing by.",
)
RELATIVE_CHANGE = Mistake(
    "relative-change",
    "This is the difference as a percentage of one of the two values. For percentage points, just "
    "subtract.",
)
CHARGES_ONLY_FALSE_ALARMS = Mistake(
    "charges-only-false-alarms",
    "This charges only for the false alarms. Every flagged case costs money to handle, whether or "
    "not it has the event.",
)


CELLS = {
    "tp": "True positives",
    "fn": "False negatives",
    "fp": "False positives",
    "tn": "True negatives",
}
ALL = "(tp + fn + fp + tn)"
# For each rate: its name, and its formula in the four counts.
RATES = {
    "accuracy": ("Accuracy", f"(tp + tn) / {ALL}"),
    "error_rate": ("Misclassification rate", f"(fn + fp) / {ALL}"),
    "sensitivity": ("Sensitivity", "tp / (tp + fn)"),
    "specificity": ("Specificity", "tn / (tn + fp)"),
    "precision": ("Precision", "tp / (tp + fp)"),
    "npv": ("Negative predictive value", "tn / (tn + fn)"),
    "false_positive_rate": ("False positive rate", "fp / (fp + tn)"),
    "prevalence": ("Prevalence", f"(tp + fn) / {ALL}"),
    "f1": ("F1", "2 * tp / (2 * tp + fp + fn)"),
    "baseline": ('Accuracy of always predicting "no event"', f"(fp + tn) / {ALL}"),
}
CELL = re.compile(r"\b(?:tp|fn|fp|tn)\b")


@dataclass(frozen=True)
class Classifier(ForModel):
    """One classifier's counts. `misread` holds the counts that each slip at a threshold gives."""

    confusion: Confusion
    misread: tuple[tuple[Mistake, Confusion], ...] = ()

    def counts(self, layout: Literal["", "events first", "events last"] = "") -> tuple[Number, ...]:
        """Parts tp, fn, fp, tn. Give `layout` if they are read from a confusion matrix."""
        return tuple(
            Number(
                self.id(cell),
                self.titled(name),
                getattr(self.confusion, cell),
                "count",
                slips=self._count_slips(cell, layout),
            )
            for cell, name in CELLS.items()
        )

    def value(self, rate: str) -> float | None:
        return _rate(self.confusion, rate)

    def rate(self, rate: str, decimals: int = 3) -> Number:
        """One of RATES. It follows from the four counts, where those are asked for first."""
        name, formula = RATES[rate]
        value = self.value(rate)
        moved = [(slip, _rate(counts, rate)) for slip, counts in self.misread]
        # A score on the threshold belongs to one class, and leaves the other's rates alone.
        misread = [pair for pair in moved if pair != (STRICT_THRESHOLD, value)]
        declared = slips(*_rate_slips(self.confusion)[rate], *misread)
        if value is None:
            declared = slips((OVERLOOKS_THE_DENOMINATOR, 0))
        follow = self._follow(formula, f"0 < {formula} < 1")
        return Number(
            self.id(rate),
            self.titled(name),
            value,
            "rate",
            decimals,
            slips=declared,
            follow=follow,
            calculation=calculation(rate, *astuple(self.confusion)),
        )

    def cost(self, *, miss: float, flag: float = 0, false_alarm: float = 0) -> Number:
        """Total dollars: `miss` for each FN, `flag` for each TP and FP, `false_alarm` per FP."""
        c, each_fp = self.confusion, flag + false_alarm
        declared = slips(
            (CHARGES_ONLY_FALSE_ALARMS, c.cost(fp=each_fp, fn=miss) if flag else None),
            (FP_AND_FN_SWAPPED, c.cost(tp=flag, fn=each_fp, fp=miss)),
        )
        formula = f"{flag} * tp + {each_fp} * fp + {miss} * fn"
        return Number(
            self.id("cost"),
            self.titled("Total cost"),
            c.cost(tp=flag, fp=each_fp, fn=miss),
            decimals=0,
            unit=1,
            slips=declared,
            follow=self._follow(formula, f"{formula} > 0"),
            calculation=calculation("cost", flag, false_alarm, miss, *astuple(c)),
        )

    def table(
        self,
        rows: Literal["actual", "predicted"] = "actual",
        layout: Literal["events first", "events last"] = "events first",
        classes: tuple[str, str] = ("event", "no event"),
        caption: str = "",
    ) -> Table:
        """A labelled confusion matrix. `classes` names the event and then the other class."""
        c = self.confusion
        cells = [[c.tp, c.fn], [c.fp, c.tn]] if rows == "actual" else [[c.tp, c.fp], [c.fn, c.tn]]
        down, across = ("Actual", "Predicted") if rows == "actual" else ("Predicted", "Actual")
        order = (0, 1) if layout == "events first" else (1, 0)
        return table(
            ["", *(f"{across}: {classes[j]}" for j in order)],
            [[f"{down}: {classes[i]}", *(cells[i][j] for j in order)] for i in order],
            caption,
        )

    def working(self, *rates: str) -> str:
        """The counts with their check, and then each rate worked out, as Markdown."""
        c = self.confusion
        counts = (
            f"{self.titled('Counts')}: {self._filled('TP = tp, FN = fn, FP = fp, TN = tn')}. As a "
            f"check, there are TP + FN = {c.tp + c.fn:,} actual positives and FP + TN = "
            f"{c.fp + c.tn:,} actual negatives."
        )
        return "\n\n".join([counts, bullets(map(self.rate_working, rates))]).strip()

    def rate_working(self, rate: str) -> str:
        name, formula = RATES[rate]
        formula = formula.replace(ALL, "n").replace("*", "×")
        symbols = CELL.sub(lambda cell: cell[0].upper(), formula)
        filled = self._filled(formula).replace("n", num(self.confusion.n))
        value = self.value(rate)
        result = (
            (", which is 0/0 and so is **undefined**")
            if value is None
            else f" = **{rounded(value)}**"
        )
        return f"{self.titled(name)} = {symbols} = {filled}{result}"

    def cost_working(self, *, miss: float, flag: float = 0, false_alarm: float = 0) -> str:
        c = self.confusion
        terms = [(c.tp + c.fp, "flagged", flag), (c.fp, "false alarms", false_alarm)]
        terms.append((c.fn, "missed", miss))
        total = self.cost(miss=miss, flag=flag, false_alarm=false_alarm).value or 0
        written = " + ".join(f"{n:,} {what} × {dollars(each)}" for n, what, each in terms if each)
        return f"{self.titled('Total cost')} = {written} = **{dollars(total)}**"

    def _filled(self, formula: str) -> str:
        return CELL.sub(lambda cell: num(getattr(self.confusion, cell[0])), formula)

    def _follow(self, formula: str, condition: str) -> Follow:
        texts = (formula, f"{ALL} == {self.confusion.n}", condition)
        own = [CELL.sub(lambda cell: self.id(cell[0]), text) for text in texts]
        return Follow(own[0], tuple(own[1:]))

    def _count_slips(self, cell: str, layout: str) -> tuple[Slip, ...]:
        c = self.confusion
        opposite = getattr(c, {"tp": "tn", "tn": "tp", "fp": "fn", "fn": "fp"}[cell])
        pairs = [(OTHER_CLASS_POSITIVE, opposite)]
        if cell in ("fp", "fn"):
            pairs.insert(0, (TABLE_TRANSPOSED if layout else FP_AND_FN_SWAPPED, opposite))
        elif layout == "events last":
            pairs.append((CELLS_READ_BY_POSITION, opposite))
        if cell == "tp":
            pairs += [(TOTAL_FOR_A_CELL, c.tp + c.fn), (TOTAL_FOR_A_CELL, c.tp + c.fp)]
        # A slip at the threshold moves only some of the cells.
        moved = [(name, getattr(counts, cell)) for name, counts in self.misread]
        return slips(*pairs, *(pair for pair in moved if pair[1] != getattr(c, cell)))


def from_counts(
    *, tp: int, fn: int, fp: int, tn: int, model: str = "", label: str = ""
) -> Classifier:
    return Classifier(Confusion(tp, fn, fp, tn), model=model, label=label)


def from_labels(actual: Sequence[int], predicted: Sequence[int], *, model: str = "") -> Classifier:
    """Counts from 0/1 labels, where 1 is the event."""
    return Classifier(metrics.confusion(actual, predicted), model=model)


def from_scores(
    actual: Sequence[int],
    scores: Sequence[float],
    threshold: float,
    *,
    model: str = "",
    label: str = "",
) -> Classifier:
    """Counts from flagging each score >= threshold."""
    misread = {FLAGS_LOW_SCORES: [score < threshold for score in scores]}
    if threshold in scores:
        misread[STRICT_THRESHOLD] = [score > threshold for score in scores]
    return Classifier(
        metrics.confusion_at(actual, scores, threshold),
        tuple((name, metrics.confusion(actual, flags)) for name, flags in misread.items()),
        model=model,
        label=label,
    )


def gap_in_points(a: float, b: float, prompt: str) -> Number:
    """Rate a less rate b, in percentage points."""
    gap = 100 * (a - b)
    declared = slips((RELATIVE_CHANGE, ratio(gap, b)), (OPPOSITE_SIGN, -gap))
    return Number("gap", prompt, gap, "points", decimals=1, slips=declared)


def _rate(c: Confusion, rate: str) -> float | None:
    if rate == "baseline":
        return replace(c, tp=0, fp=0, fn=c.tp + c.fn, tn=c.tn + c.fp).accuracy
    value: float | None = getattr(c, rate)
    return value


def _rate_slips(c: Confusion) -> dict[str, list[tuple[Mistake, float | None]]]:
    missed, false_alarms = ratio(c.fn, c.tp + c.fn), ratio(c.fp, c.tp + c.fp)
    flagged = ratio(c.tp + c.fp, c.n)
    return {
        "accuracy": [
            (GIVES_ERROR_RATE, c.error_rate),
            (AVERAGES_THE_TWO_RATES, _midway(c.sensitivity, c.specificity)),
            (GIVES_A_COUNT, c.tp + c.tn),
        ],
        "error_rate": [(GIVES_ACCURACY, c.accuracy), (GIVES_A_COUNT, c.fp + c.fn)],
        "sensitivity": [
            (GIVES_PRECISION, c.precision),
            (OTHER_CLASS_POSITIVE, c.specificity),
            (DIVIDES_BY_ALL_CASES, ratio(c.tp, c.n)),
            (GIVES_MISS_RATE, missed),
            (GIVES_ODDS, ratio(c.tp, c.fn)),
            (GIVES_ACCURACY, c.accuracy),
        ],
        "specificity": [
            (GIVES_NPV, c.npv),
            (GIVES_FALSE_POSITIVE_RATE, c.false_positive_rate),
            (ONE_MINUS_SENSITIVITY, missed),
            (OTHER_CLASS_POSITIVE, c.sensitivity),
            (DIVIDES_BY_ALL_CASES, ratio(c.tn, c.n)),
        ],
        "precision": [
            (GIVES_SENSITIVITY, c.sensitivity),
            (GIVES_FALSE_ALARM_SHARE, false_alarms),
            (GIVES_FLAGGED_SHARE, flagged),
            (DIVIDES_BY_ALL_CASES, ratio(c.tp, c.n)),
        ],
        "npv": [(GIVES_SPECIFICITY, c.specificity), (DIVIDES_BY_ALL_CASES, ratio(c.tn, c.n))],
        "false_positive_rate": [
            (GIVES_FALSE_ALARM_SHARE, false_alarms),
            (DIVIDES_BY_ALL_CASES, ratio(c.fp, c.n)),
            (GIVES_SPECIFICITY, c.specificity),
        ],
        "prevalence": [(GIVES_FLAGGED_SHARE, flagged), (GIVES_A_COUNT, c.tp + c.fn)],
        "f1": [
            (F1_ARITHMETIC_MEAN, _midway(c.precision, c.sensitivity)),
            (F1_WITHOUT_THE_TWO, c.f1 and c.f1 / 2),
        ],
        "baseline": [(GIVES_PREVALENCE, c.prevalence), (ASSUMES_A_COIN_FLIP, 0.5)],
    }


def _midway(a: float | None, b: float | None) -> float | None:
    return None if a is None or b is None else (a + b) / 2
