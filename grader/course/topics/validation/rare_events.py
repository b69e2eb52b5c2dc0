"""Types on oversampling a rare event, and on caret's report of the test results."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts import r_output
from grader.course.parts.held_out import Oversampled, caret_working, rates_of_the_event
from grader.marking import Question
from grader.metrics import Confusion


@dataclass(frozen=True, kw_only=True)
class Copies(EventGivens):
    cases: int
    events: int
    copies: int
    predicted: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 0 < self.events < self.cases, "events must be above 0 and below cases"
        yield self.copies >= 2, "copies must be at least 2"
        yield 0 < self.predicted < 1, "predicted must be above 0 and below 1"

    @property
    def event_rate(self) -> float:
        return self.events / self.cases


def sample_copies(dice: Dice) -> Copies:
    cases = dice.integer(2000, 12000, 1000)
    return Copies(
        setting=event_setting(dice),
        cases=cases,
        events=cases * dice.integer(2, 8) // 100,
        copies=dice.pick((3, 4, 5, 6, 8, 10)),
        predicted=dice.integer(30, 70, 5) / 100,
    )


@question_type("undo-oversampling", "Correcting for oversampling", sample_copies)
def undo_oversampling(g: Copies) -> Question:
    """The event rate after oversampling, and a predicted probability corrected for it."""
    s, data = g.scene, Oversampled(g.cases, g.events, g.copies, g.predicted)
    return draft(
        story=f"{s.team} fits a logistic regression to predict {s.aim}.",
        task=f"The training data hold {g.cases:,} {s.cases}, and {g.events:,} of them have the "
        f"event. Before the model is fitted, those are oversampled so that each appears {g.copies} "
        f"times in all. For one new case, the model predicts a probability of "
        f"{p.num(g.predicted)}.",
        parts=data.parts(),
        hints=(
            f"The {g.cases - g.events:,} rows without the event stay as they are. How many rows "
            "are there in all after the copying?",
            f"Oversampling multiplies the odds, p / (1 − p), by {g.copies}. Undo that, and turn "
            "the odds back into a probability.",
        ),
        solution=data.working(),
        discussion=written_task(
            "Explain how oversampling affects the model's predictions, and how the model should "
            "be tested.",
            (
                "Says that the predicted probabilities are too high, and so must be corrected or "
                "given a higher cutoff",
                f"The model learned from data in which {data.share:.1%} of the rows had the event, "
                f"when the real rate is {g.events / g.cases:.1%}. Its probabilities are therefore "
                "too high, so we should either correct them or raise the cutoff to match.",
            ),
            (
                "Says that the test set is split off first and is not oversampled",
                "We should set the test data aside before oversampling and leave them as they are, "
                "so that they keep the real event rate and hold no copies of training rows.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Printout(EventGivens):
    """`positive_class` is the class that caret took as positive. The event is coded 1."""

    tp: int
    fn: int
    fp: int
    tn: int
    positive_class: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("tp", "fn", "fp", "tn")
        yield self.positive_class in (0, 1), "positive_class must be 0 or 1"

    @property
    def counts(self) -> Confusion:
        return Confusion(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)

    @property
    def event_rate(self) -> float:
        return (self.tp + self.fn) / (self.tp + self.fn + self.fp + self.tn)


def sample_printout(dice: Dice) -> Printout:
    while True:
        tp, fn, fp = dice.integer(20, 90), dice.integer(10, 60), dice.integer(15, 95)
        tn = dice.integer(300, 900)
        # A rate such as 31/32 ends in an exact half, which caret may round either way.
        if all(total % 32 for total in (tp + fn, tp + fp, tn + fn, tn + fp)):
            setting, positive = event_setting(dice), int(dice.chance(0.3))
            return Printout(setting=setting, tp=tp, fn=fn, fp=fp, tn=tn, positive_class=positive)


@question_type("reading-caret", "A confusion matrix from R", sample_printout)
def reading_caret(g: Printout) -> Question:
    """The event's sensitivity and precision from caret's output, whichever class is positive."""
    return draft(
        story=g.scene.tested(),
        task=p.paragraphs(
            "The event is coded 1. Here is part of the output from caret's `confusionMatrix` in R.",
            r_output.fenced(*r_output.confusion_matrix(g.counts, g.positive_class)),
        ),
        parts=rates_of_the_event(g.counts),
        hints=(
            "Read the last line first. Is caret's positive class the event?",
            f"The column headed 1 holds the {g.tp + g.fn:,} actual events. The row labeled 1 holds "
            f"the {g.tp + g.fp:,} predicted events.",
        ),
        solution=caret_working(g.counts, g.positive_class),
    )
