"""Parts about a rare event: oversampling it for training, and reading caret's test results."""

from dataclasses import dataclass, replace

from grader.course.parts.classes import Classifier
from grader.course.parts.mistakes import OTHER_CLASS_POSITIVE, Mistake, slips
from grader.course.parts.text import bullets, num, rounded
from grader.marking import Number
from grader.metrics import Confusion

FORGETS_THE_ADDED_ROWS = Mistake(
    "forgets-the-added-rows",
    "This divides by the original number of rows. The copies add to the total too.",
)
IGNORES_THE_OVERSAMPLING = Mistake(
    "ignores-the-oversampling",
    "This is the model's own prediction, which reflects the oversampled event rate.",
)
SCALES_THE_PROBABILITY = Mistake(
    "scales-the-probability",
    "This divides the probability itself. Oversampling multiplies the odds, so convert to odds "
    "first.",
)
CORRECTS_THE_WRONG_WAY = Mistake(
    "corrects-the-wrong-way",
    "This multiplies the odds a second time. Oversampling has already made them too high.",
)
STOPS_AT_THE_ODDS = Mistake(
    "stops-at-the-odds", "This is the corrected odds. Convert them back to a probability."
)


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
        of_share = slips((FORGETS_THE_ADDED_ROWS, self.copies * self.events / self.cases))
        of_probability = slips(
            (IGNORES_THE_OVERSAMPLING, self.predicted),
            (SCALES_THE_PROBABILITY, self.predicted / self.copies),
            (CORRECTS_THE_WRONG_WAY, with_odds_times(self.predicted, self.copies)),
            (STOPS_AT_THE_ODDS, self.corrected / (1 - self.corrected)),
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
    other = slips((OTHER_CLASS_POSITIVE, counts.tn / (counts.tn + counts.fn)))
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
