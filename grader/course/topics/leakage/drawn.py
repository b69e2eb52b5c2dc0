"""Types on leakage: spotting it, and preparing data without it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from grader.auditing import Evidence, Step, audit
from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.audits import stated
from grader.course.parts.mistakes import LATE_PREDICTOR
from grader.course.slips import calculation
from grader.course.topics.leakage.mistakes import (
    LEAK_NEEDS_THE_OUTCOME,
    LEARNS_FROM_TEST_DATA,
    SEES_A_FALSE_LEAK,
)
from grader.marking import Number, Question
from grader.marking.names import listed

STEPS = {
    "imputation": "Missing ages are replaced with the median age in {}.",
    "scaling": "Each predictor is standardized using its mean and standard deviation in {}.",
    "selection": "The model keeps the ten predictors most correlated with the target in {}.",
    "merging": "ZIP codes are combined into groups based on their event rates in {}.",
    "components": "The principal components are calculated from {}.",
}
SOURCES: dict[str, tuple[str, Literal["training", "evaluation", "all"]]] = {
    "training": ("the training records", "training"),
    "remainder": ("the records left after the test set is set aside", "training"),
    "all": ("the full data set, before it is split", "all"),
    "pooled": ("the training and test records combined", "all"),
    "test": ("the test records", "evaluation"),
}
# For each predictor: its sentence, and whether it is known only after the outcome.
PREDICTORS = {
    "history": (
        "One predictor is the number of contacts in the year before the prediction.",
        False,
    ),
    "opening-note": ("One predictor is a code that staff enter when the file is opened.", False),
    "closing-note": ("One predictor is a code that staff enter once the outcome is known.", True),
    "later-calls": (
        "One predictor is the number of contacts in the month after the outcome.",
        True,
    ),
}
# How a written answer names each kind of leak.
FAULTS = {
    "imputation": "the imputed median uses test records",
    "scaling": "the standardization uses test records",
    "selection": "the predictors are selected using test records",
    "merging": "the ZIP code groups are based on test records",
    "components": "the principal components use test records",
    "predictor": "one predictor is known only after the outcome",
}
# The slip behind leaving out a leak of each kind.
OVERLOOKED = dict.fromkeys(("imputation", "scaling", "components"), LEAK_NEEDS_THE_OUTCOME) | {
    "predictor": LATE_PREDICTOR
}
CLEAN = stated("auc")


def _practices() -> dict[str, tuple[str, Evidence]]:
    """Each thing that a modeler might do: its sentence, and its facts."""
    practices = {}
    for step, text in STEPS.items():
        for source, (words, data) in SOURCES.items():
            steps = (Step(step, data),)
            practices[f"{step}/{source}"] = text.format(words), replace(CLEAN, steps=steps)
    for name, (text, late) in PREDICTORS.items():
        practices[f"predictor/{name}"] = text, replace(CLEAN, late_predictors=(name,) * late)
    return practices


PRACTICES = _practices()


@dataclass(frozen=True, kw_only=True)
class Practices(EventGivens):
    practices: tuple[str, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield len(set(self.practices)) == len(self.practices) == 5, "give five practices"
        yield set(self.practices) <= set(PRACTICES), f"practices are among: {', '.join(PRACTICES)}"


def _leaks(practice: str) -> bool:
    return bool(audit(PRACTICES[practice][1], CLEAN).findings)


def sample_practices(dice: Dice) -> Practices:
    while True:
        chosen = [f"{step}/{dice.pick(list(SOURCES))}" for step in dice.some(STEPS, 4)]
        chosen.append(f"predictor/{dice.pick(list(PREDICTORS))}")
        if 2 <= sum(map(_leaks, chosen)) <= 3:
            return Practices(setting=event_setting(dice), practices=dice.shuffled(chosen))


def _statement(practice: str) -> p.Statement:
    text, step = PRACTICES[practice][0], practice.partition("/")[0]
    if not _leaks(practice):
        return p.wrong(text, SEES_A_FALSE_LEAK)
    return p.Statement(text, True, OVERLOOKED.get(step))


def _why(practice: str) -> str:
    if practice.startswith("predictor"):
        return (
            ("**is leakage**, because that predictor is known only after the outcome")
            if _leaks(practice)
            else ("is fine, because that predictor is known when the prediction is made")
        )
    if _leaks(practice):
        return "**is leakage**, because that step uses information from the test records"
    return "is fine, because that step uses only the training records"


@question_type("spot-the-leak", "Spot the leak", sample_practices)
def spot_the_leak(g: Practices) -> Question:
    """Which of five steps in preparing a model leak."""
    statements = [_statement(name) for name in g.practices]
    lettered = list(zip("abcde", g.practices, strict=True))
    faults = dict.fromkeys(FAULTS[name.partition("/")[0]] for name in g.practices if _leaks(name))
    leaking = listed(list(faults), "and") or "none of the steps has that problem"
    return draft(
        story=f"{g.scene.team} is building a model to predict {g.scene.aim}. You have been asked "
        "to review the modeling notes.",
        task="The data is split once into training and test records. Any values that a step "
        "calculates are then applied to both sets. Each prediction is made a week after the file "
        "is opened.",
        parts=(p.lettered_set("leaks", "Which of these cause data leakage?", statements),),
        hints=(
            "For a preprocessing step, ask which records it uses. It can leak even if it never "
            "looks at the target variable.",
            "For a predictor, ask whether you would have it on the day of the prediction.",
            f"Exactly {sum(map(_leaks, g.practices))} of the 5 options cause leakage.",
        ),
        solution=p.bullets(f"`{letter}` {_why(name)}." for letter, name in lettered),
        discussion=written_task(
            "Explain how leakage affects this model's test performance, and recommend how to fix "
            "it.",
            (
                "Explains that the test set no longer represents new data, so the results may "
                "look too good",
                "Leakage gives the model information that it would not have for a new "
                f"{g.scene.case}, so its test results may overstate how well it will perform. "
                f"Here, {leaking}.",
            ),
            (
                "Gives the fix: split first, base each step on the training set, and remove any "
                "predictor that is known only after the outcome",
                "I recommend splitting the data first, basing every preprocessing step on the "
                "training set only, and removing any predictor that is known only after the "
                "outcome. The model should then be refit and evaluated again.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Ages(EventGivens):
    training: tuple[float, ...]
    test: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("training")
        yield self.same_length("test")
        yield len(set(self.training)) > 1, "training must hold different values"


def sample_ages(dice: Dice) -> Ages:
    training = dice.some(range(25, 60), 5)
    test = dice.shuffled((dice.integer(28, 55), dice.integer(61, 78)))
    return Ages(setting=event_setting(dice), training=training, test=test)


@question_type("prepare-without-leaking", "Preparing the test set", sample_ages)
def prepare_without_leaking(g: Ages) -> Question:
    """The value imputed for a test record, and a test value after scaling."""
    everything, first = g.training + g.test, g.test[0]

    def scaled(among: tuple[float, ...]) -> float | None:
        spread = max(among) - min(among)
        return (first - min(among)) / spread if spread else None

    leak, mean = LEARNS_FROM_TEST_DATA, fmean(g.training)
    low, high = p.num(min(g.training)), p.num(max(g.training))
    fill = Number(
        "fill",
        "The value that replaces the missing one, before scaling",
        mean,
        decimals=1,
        slips=p.slips((leak, fmean(everything)), (leak, fmean(g.test))),
        calculation=calculation("fill", g.training),
    )
    rescaled = Number(
        "scaled",
        "The first test record's value after scaling",
        scaled(g.training),
        slips=p.slips((leak, scaled(everything)), (leak, scaled(g.test))),
        calculation=calculation("scaled", first, min(g.training), max(g.training)),
    )
    rows = [["Training", p.series(g.training)], ["Test", f"{p.series(g.test)}, missing"]]
    return draft(
        story=f"{g.scene.team} is preparing data for a model to predict {g.scene.aim}. One "
        "predictor is the customer's age.",
        tables=(p.table(["Records", "Values"], rows),),
        task="A missing value is replaced with a mean. Values are scaled as (value − minimum) / "
        "(maximum − minimum). Prepare the test records without causing leakage.",
        parts=(fill, rescaled),
        hints=(
            "The mean, minimum, and maximum are all calculated from data. Which records should "
            "they come from?",
            "Treat a test record as a new case that arrives after the model is finished.",
            f"The minimum to use is {low}, and the maximum is {high}.",
        ),
        solution=p.paragraphs(
            "Calculate the mean, minimum, and maximum from the training records, and then apply "
            "them to the test records.",
            p.bullets(
                [
                    f"Mean = ({p.added(g.training)}) / {len(g.training)} = **{p.rounded(mean)}**",
                    f"Scaled = ({p.num(first)} − {low}) / ({high} − {low}) = "
                    f"**{p.rounded(rescaled.value)}**",
                ]
            ),
            "A scaled test value can fall outside the range from 0 to 1, just as the value for a "
            "new case could.",
        ),
    )


TYPES = (spot_the_leak, prepare_without_leaking)
