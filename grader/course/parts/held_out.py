"""Parts about a rare event: oversampling it for training, and reading caret's test results."""

from dataclasses import dataclass, replace

from grader.course.parts.classes import Classifier
from grader.course.parts.text import bullets, num, rounded
from grader.course.parts.wrong_answers import slips
from grader.marking import Number
from grader.metrics import Confusion


def with_odds_times(probability: float, factor: float) -> float:
    return factor * probability / (factor * probability + 1 - probability)


@dataclass(frozen=True)
class Oversampled:
    """Each of the `events` among `cases` training records appears `copies` times in all."""

    cases: int
    events: int
    copies: int
    predicted: float

    @property
    def share(self) -> float:
        return with_odds_times(self.events / self.cases, self.copies)

    @property
    def corrected(self) -> float:
        return with_odds_times(self.predicted, 1 / self.copies)

    def parts(self) -> tuple[Number, Number]:
        """Parts `share` and `probability`."""
        of_share = slips(("forgets-the-added-rows", self.copies * self.events / self.cases))
        of_probability = slips(
            ("ignores-the-oversampling", self.predicted),
            ("scales-the-probability", self.predicted / self.copies),
            ("corrects-the-wrong-way", with_odds_times(self.predicted, self.copies)),
            ("stops-at-the-odds", self.corrected / (1 - self.corrected)),
        )
        share = "Proportion of events in the oversampled training data"
        probability = "That case's probability, corrected for the oversampling"
        return (
            Number("share", share, self.share, "rate", 3, slips=of_share),
            Number("probability", probability, self.corrected, "rate", 3, slips=of_probability),
        )

    def working(self) -> str:
        events, non_events = self.copies * self.events, self.cases - self.events
        odds = self.predicted / (1 - self.predicted)
        true = rounded(odds / self.copies)
        return bullets(
            [
                f"There are now {self.copies} × {self.events:,} = {events:,} event rows, and still "
                f"{non_events:,} others. The proportion is {events:,} / {events + non_events:,} = "
                f"**{rounded(self.share)}**.",
                f"The model's odds are {num(self.predicted)} / {num(1 - self.predicted)} = "
                f"{rounded(odds)}. Oversampling multiplied the odds by {self.copies}, so the "
                f"corrected odds are {rounded(odds)} / {self.copies} = {true}.",
                f"The corrected probability is {true} / (1 + {true}) = "
                f"**{rounded(self.corrected)}**.",
            ]
        )


def rates_of_the_event(counts: Confusion) -> tuple[Number, Number]:
    """Parts `sensitivity` and `precision`, whichever class caret took as positive."""
    model = Classifier(counts, label="for the event coded 1")
    precision = model.rate("precision")
    other = slips(("other-class-positive", counts.tn / (counts.tn + counts.fn)))
    return model.rate("sensitivity"), replace(precision, slips=(*precision.slips, *other))


def caret_working(counts: Confusion, positive: int) -> str:
    tp, fn, fp = counts.tp, counts.fn, counts.fp
    labels = ("Sensitivity", "Pos Pred Value") if positive else ("Specificity", "Neg Pred Value")
    return bullets(
        [
            "Predictions are in the rows, and actual classes (`Reference`) are in the columns. So "
            f"TP = {tp:,}, FN = {fn:,} and FP = {fp:,}.",
            f"Sensitivity = {tp:,} / ({tp:,} + {fn:,}) = **{rounded(tp / (tp + fn))}**",
            f"Precision = {tp:,} / ({tp:,} + {fp:,}) = **{rounded(tp / (tp + fp))}**",
            f"The last line says that caret took {positive} as the positive class, so it prints "
            f"these two figures as `{labels[0]}` and `{labels[1]}`.",
        ]
    )
