"""Parts about predicted classes: the four counts, their rates, and their cost."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Literal

from grader import metrics
from grader.course.parts.text import ForModel, bullets, dollars, num, rounded, table
from grader.course.parts.wrong_answers import slips
from grader.course.slips.derived import Calculation
from grader.marking import Follow, Number, Slip, Table
from grader.metrics import Confusion
from grader.metrics.inputs import ratio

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
    misread: tuple[tuple[str, Confusion], ...] = ()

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
        misread = [pair for pair in moved if pair != ("strict-threshold", value)]
        declared = slips(*_rate_slips(self.confusion)[rate], *misread)
        if value is None:
            declared = slips(("overlooks-the-denominator", 0))
        follow = self._follow(formula, f"0 < {formula} < 1")
        return Number(
            self.id(rate),
            self.titled(name),
            value,
            "rate",
            decimals,
            slips=declared,
            follow=follow,
            calculation=Calculation(rate, astuple(self.confusion)),
        )

    def cost(self, *, miss: float, flag: float = 0, false_alarm: float = 0) -> Number:
        """Total dollars: `miss` for each FN, `flag` for each TP and FP, `false_alarm` per FP."""
        c, each_fp = self.confusion, flag + false_alarm
        declared = slips(
            ("charges-only-false-alarms", c.cost(fp=each_fp, fn=miss) if flag else None),
            ("fp-and-fn-swapped", c.cost(tp=flag, fn=each_fp, fp=miss)),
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
            calculation=Calculation("cost", (flag, false_alarm, miss, *astuple(c))),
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
        pairs = [("other-class-positive", opposite)]
        if cell in ("fp", "fn"):
            pairs.insert(0, ("table-transposed" if layout else "fp-and-fn-swapped", opposite))
        elif layout == "events last":
            pairs.append(("cells-read-by-position", opposite))
        if cell == "tp":
            pairs += [("total-for-a-cell", c.tp + c.fn), ("total-for-a-cell", c.tp + c.fp)]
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
    misread = {"flags-low-scores": [score < threshold for score in scores]}
    if threshold in scores:
        misread["strict-threshold"] = [score > threshold for score in scores]
    return Classifier(
        metrics.confusion_at(actual, scores, threshold),
        tuple((name, metrics.confusion(actual, flags)) for name, flags in misread.items()),
        model=model,
        label=label,
    )


def gap_in_points(a: float, b: float, prompt: str) -> Number:
    """Rate a less rate b, in percentage points."""
    gap = 100 * (a - b)
    declared = slips(("relative-change", ratio(gap, b)), ("opposite-sign", -gap))
    return Number("gap", prompt, gap, "points", decimals=1, slips=declared)


def _rate(c: Confusion, rate: str) -> float | None:
    if rate == "baseline":
        return replace(c, tp=0, fp=0, fn=c.tp + c.fn, tn=c.tn + c.fp).accuracy
    value: float | None = getattr(c, rate)
    return value


def _rate_slips(c: Confusion) -> dict[str, list[tuple[str, float | None]]]:
    missed, false_alarms = ratio(c.fn, c.tp + c.fn), ratio(c.fp, c.tp + c.fp)
    flagged = ratio(c.tp + c.fp, c.n)
    return {
        "accuracy": [
            ("gives-error-rate", c.error_rate),
            ("averages-the-two-rates", _midway(c.sensitivity, c.specificity)),
            ("gives-a-count", c.tp + c.tn),
        ],
        "error_rate": [("gives-accuracy", c.accuracy), ("gives-a-count", c.fp + c.fn)],
        "sensitivity": [
            ("gives-precision", c.precision),
            ("other-class-positive", c.specificity),
            ("divides-by-all-cases", ratio(c.tp, c.n)),
            ("gives-miss-rate", missed),
            ("gives-odds", ratio(c.tp, c.fn)),
            ("gives-accuracy", c.accuracy),
        ],
        "specificity": [
            ("gives-npv", c.npv),
            ("gives-false-positive-rate", c.false_positive_rate),
            ("one-minus-sensitivity", missed),
            ("other-class-positive", c.sensitivity),
            ("divides-by-all-cases", ratio(c.tn, c.n)),
        ],
        "precision": [
            ("gives-sensitivity", c.sensitivity),
            ("gives-false-alarm-share", false_alarms),
            ("gives-flagged-share", flagged),
            ("divides-by-all-cases", ratio(c.tp, c.n)),
        ],
        "npv": [("gives-specificity", c.specificity), ("divides-by-all-cases", ratio(c.tn, c.n))],
        "false_positive_rate": [
            ("gives-false-alarm-share", false_alarms),
            ("divides-by-all-cases", ratio(c.fp, c.n)),
            ("gives-specificity", c.specificity),
        ],
        "prevalence": [("gives-flagged-share", flagged), ("gives-a-count", c.tp + c.fn)],
        "f1": [
            ("f1-arithmetic-mean", _midway(c.precision, c.sensitivity)),
            ("f1-without-the-two", c.f1 and c.f1 / 2),
        ],
        "baseline": [("gives-prevalence", c.prevalence), ("assumes-a-coin-flip", 0.5)],
    }


def _midway(a: float | None, b: float | None) -> float | None:
    return None if a is None or b is None else (a + b) / 2
