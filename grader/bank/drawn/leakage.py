"""Types on leakage: spotting it, and preparing data without it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from grader.auditing import Evidence, Step, audit
from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.question_type import QuestionType, draft, written_task
from grader.bank.drawn.settings import EventGivens, event_setting
from grader.marking import Number, Question
from grader.slips.derived import Calculation

STEPS = {
    "imputation": "Missing ages are filled with the median age of {}.",
    "scaling": "Each predictor is scaled by its mean and standard deviation in {}.",
    "selection": "The predictors kept are the ten most closely linked with the outcome in {}.",
    "merging": "Postcodes are merged into groups by their rate of the outcome in {}.",
    "components": "The principal components are worked out from {}.",
}
SOURCES: dict[str, tuple[str, Literal["training", "evaluation", "all"]]] = {
    "training": ("the training records", "training"),
    "remainder": ("the records that remain once the test set is put aside", "training"),
    "all": ("the full data set, before it is split", "all"),
    "pooled": ("the training and test records together", "all"),
    "test": ("the test records", "evaluation"),
}
# For each predictor: its sentence, and whether it is known only after the outcome.
PREDICTORS = {
    "history": (
        "One predictor is the number of contacts in the year before the prediction.",
        False,
    ),
    "opening-note": ("One predictor is a code that staff enter when the file is opened.", False),
    "closing-note": ("One predictor is a code that staff enter once the outcome is settled.", True),
    "later-calls": (
        "One predictor is the number of contacts in the month after the outcome.",
        True,
    ),
}
# The slip behind leaving out a leak of each kind.
OVERLOOKED = dict.fromkeys(("imputation", "scaling", "components"), "leak-needs-the-outcome") | {
    "predictor": "late-predictor"
}
CLEAN = p.stated("auc")


def _practices() -> dict[str, tuple[str, Evidence]]:
    """Each thing that a modeller might do: its sentence, and its facts."""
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
        return p.wrong(text, "sees-a-false-leak")
    return p.Statement(text, True, OVERLOOKED.get(step, ""))


def _why(practice: str) -> str:
    if practice.startswith("predictor"):
        return "**leaks**: it is known only afterwards" if _leaks(practice) else "is known in time"
    if _leaks(practice):
        return "**leaks**: it learns from test records"
    return "is sound: it learns from training records alone"


def spot_the_leak(g: Practices) -> Question:
    """Which of five steps in preparing a model leak."""
    statements = [_statement(name) for name in g.practices]
    lettered = list(zip("abcde", g.practices, strict=True))
    leaking = ", ".join(letter for letter, name in lettered if _leaks(name)) or "none"
    return draft(
        story=f"{g.scene.team} is building a model that predicts {g.scene.aim}. You are asked to "
        "review its notes.",
        task="The data is split once, into training and test records. Whatever a step learns is "
        "then applied to both. Each prediction is made a week after the file is opened.",
        parts=(p.lettered_set("leaks", "Which of these leak?", statements),),
        hints=(
            "For a step, ask which records it learns from. It need not use their outcomes to leak.",
            "For a predictor, ask whether you would have it on the day of the prediction.",
            f"Of the five, exactly {sum(map(_leaks, g.practices))} should be named.",
        ),
        solution=p.bullets(f"`{letter}` {_why(name)}." for letter, name in lettered),
        discussion=written_task(
            "Explain how leakage affects this model's test score, and how to repair it.",
            (
                "Says that the test no longer stands for new cases, so the score may be too good",
                "A leak gives the model information that it would not have for a new case, so the "
                f"test score may be too good. The options that leak here: {leaking}.",
            ),
            (
                "Repairs it: split first, learn from training data, drop late predictors",
                "Split first, learn every step from the training records, and drop any predictor "
                "that is known only after the outcome. Then refit and score again.",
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


def prepare_without_leaking(g: Ages) -> Question:
    """The value that fills a gap in the test set, and a test value after scaling."""
    everything, first = g.training + g.test, g.test[0]

    def scaled(among: tuple[float, ...]) -> float | None:
        spread = max(among) - min(among)
        return (first - min(among)) / spread if spread else None

    leak, mean = "learns-from-test-data", fmean(g.training)
    low, high = p.num(min(g.training)), p.num(max(g.training))
    fill = Number(
        "fill",
        "The value that fills the gap, before scaling",
        mean,
        decimals=1,
        slips=p.slips((leak, fmean(everything)), (leak, fmean(g.test))),
        calculation=Calculation("fill", (g.training,)),
    )
    rescaled = Number(
        "scaled",
        "The first test record's value, once scaled",
        scaled(g.training),
        slips=p.slips((leak, scaled(everything)), (leak, scaled(g.test))),
        calculation=Calculation("scaled", (first, min(g.training), max(g.training))),
    )
    rows = [["Training", p.series(g.training)], ["Test", f"{p.series(g.test)}, missing"]]
    return draft(
        story=f"{g.scene.team} is preparing data for a model that predicts {g.scene.aim}. One "
        "predictor is the customer's age.",
        tables=(p.table(["Records", "Values"], rows),),
        task="A missing value is filled with a mean. Values are scaled as (value − minimum) / "
        "(maximum − minimum). Prepare the test records so that nothing leaks.",
        parts=(fill, rescaled),
        hints=(
            "The mean, the minimum and the maximum are all learned from data. From which records?",
            "Treat a test record as a new case that arrives after the model is finished.",
            f"Here the minimum to use is {low}, and the maximum is {high}.",
        ),
        solution=p.paragraphs(
            "Everything is learned from the training records, and then applied to the test "
            "records.",
            p.bullets(
                [
                    f"Mean = ({p.added(g.training)}) / {len(g.training)} = **{p.rounded(mean)}**",
                    f"Scaled = ({p.num(first)} − {low}) / ({high} − {low}) = "
                    f"**{p.rounded(rescaled.value)}**",
                ]
            ),
            "A scaled test value may fall outside 0 to 1, just as a new case's could.",
        ),
    )


TYPES = (
    QuestionType(
        "spot-the-leak", "leakage", "Spot the leak", Practices, sample_practices, spot_the_leak
    ),
    QuestionType(
        "prepare-without-leaking",
        "leakage",
        "Preparing the test set",
        Ages,
        sample_ages,
        prepare_without_leaking,
    ),
)
