"""Types that read R's output for a GLM: `drop1`, and `summary`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts import r_output
from grader.course.parts.audits import SEES_A_FALSE_MISMATCH
from grader.course.parts.criteria import GOES_BY_DEVIANCE, PREFERS_THE_HIGHER_CRITERION, Deletions
from grader.course.parts.likelihoods import aic
from grader.course.parts.reports import better
from grader.course.topics.likelihood.mistakes import OVERLOOKS_THE_DELETED_ROWS, READS_DF_AS_ROWS
from grader.marking import Number, Question

VARIABLES = ("age", "income", "region", "tenure")


def in_tenths(value: float) -> bool:
    """R shows five significant digits, so it would round anything finer or larger."""
    return 0 < value < 9900 and value == round(value, 1)


TENTHS = "above 0 and below 9,900, with at most one decimal"


@dataclass(frozen=True, kw_only=True)
class Terms(EventGivens):
    """`deviances` are for the whole model, and then without each of VARIABLES."""

    cases: int
    region_df: int
    deviances: tuple[float, float, float, float, float]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.cases >= 100, "cases must be at least 100"
        yield 1 <= self.region_df <= 20, "region_df must be from 1 to 20"
        yield self.each(in_tenths, TENTHS, "deviances")
        yield self.deviances[0] == min(self.deviances), "deviances must start with the lowest"
        aics = list(self.table.aics.values())
        yield aics.count(min(aics)) == 1, "deviances must give one lowest AIC"

    @property
    def table(self) -> Deletions:
        terms = dict.fromkeys(VARIABLES, 1) | {"region": self.region_df}
        return Deletions("event", terms, self.deviances, self.cases)


def sample_terms(dice: Dice) -> Terms:
    """In tenths. Dropping a variable lowers AIC when its rise in deviance is below 2 × Df."""
    cases, df = dice.integer(1500, 6000, 100), dice.integer(2, 5)
    whole, first = (
        cases * dice.integer(70, 110) // 10 + dice.integer(0, 9),
        dice.pick((*VARIABLES, "")),
    )
    rises = [
        20 * (df if name == "region" else 1)
        + (
            dice.integer(-19, -8)
            if name == first
            else dice.integer(-5 if first else 4, dice.pick((40, 300)))
        )
        for name in VARIABLES
    ]
    a, b, c, d = ((whole + rise) / 10 for rise in rises)
    return Terms(
        setting=event_setting(dice), cases=cases, region_df=df, deviances=(whole / 10, a, b, c, d)
    )


@question_type("reading-drop1", "Which variable goes?", sample_terms)
def reading_drop1(g: Terms) -> Question:
    """The next step of backward selection, and a change in BIC, from R's `drop1`."""
    table = g.table
    return draft(
        story=f"{g.scene.team} fits a logistic regression to predict {g.scene.aim}.",
        task=p.paragraphs(
            f"The model was fitted to {g.cases:,} rows. Here is the output from `drop1` in R.",
            table.printed,
        ),
        parts=table.parts("region"),
        hints=(
            "Each row shows the model without that variable. Does any row have an AIC below "
            f"{p.num(table.aics['none'])}?",
            f"Dropping `region` raises the deviance, but it also takes {g.region_df} × "
            f"ln({g.cases:,}) off BIC's penalty.",
        ),
        solution=table.working("region"),
    )


@dataclass(frozen=True, kw_only=True)
class Summaries(EventGivens):
    """Two logistic regressions, of which B adds predictors to A. Each pair is for A and B."""

    null_deviances: tuple[float, float]
    null_df: tuple[int, int]
    deviances: tuple[float, float]
    residual_df: tuple[int, int]
    missing: tuple[int, int]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.each(in_tenths, TENTHS, "null_deviances", "deviances")
        yield self.positive("null_df", "residual_df")
        yield (
            0 <= self.missing[0] <= self.missing[1],
            "missing must be 0 or more, and no less for B",
        )
        a, b = map(sum, zip(self.null_df, self.missing, strict=True))
        yield a == b, "null_df plus missing must be the same for both models"
        few, more = self.parameters
        yield 1 < few < more <= 40, "residual_df must be 1 to 39 below null_df, and more so for B"

    @property
    def parameters(self) -> list[int]:
        return [null - left + 1 for null, left in zip(self.null_df, self.residual_df, strict=True)]

    @property
    def aics(self) -> list[float]:
        pairs = zip(self.deviances, self.parameters, strict=True)
        return [round(deviance + 2 * count, 1) for deviance, count in pairs]

    def printed(self, at: int) -> str:
        null, residual = (
            (self.null_deviances[at], self.null_df[at]),
            (self.deviances[at], self.residual_df[at]),
        )
        return r_output.fenced(r_output.glm_fit(null, residual, self.missing[at], self.aics[at]))


def sample_summaries(dice: Dice) -> Summaries:
    """A line on missing values is no sign of a mismatch in itself: both models may have it."""
    rows, few, added = dice.integer(2000, 7000), dice.integer(3, 8), dice.integer(2, 5)
    outcome = dice.pick(("A", "B", "cannot say"))
    missing = dice.integer(12, 90) if dice.chance() else 0
    lost = dice.integer(20, 200) if outcome == "cannot say" else 0
    null = rows * dice.integer(80, 120) / 100
    deviance, kept = null * dice.integer(85, 95) / 100, 1 - lost / rows
    gain = (
        2 * added + dice.integer(12, 200) / 10
        if outcome == "B"
        else dice.integer(3, 20 * added - 12) / 10
    )
    return Summaries(
        setting=event_setting(dice),
        null_deviances=(round(null, 1), round(null * kept, 1)),
        null_df=(rows - 1, rows - lost - 1),
        deviances=(round(deviance, 1), round(deviance * kept - gain, 1)),
        residual_df=(rows - few, rows - lost - few - added),
        missing=(missing, missing + lost),
    )


@question_type("reading-two-summaries", "Two summaries from R", sample_summaries)
def reading_two_summaries(g: Summaries) -> Question:
    """The rows behind a GLM, and what two AICs show, from R's `summary`."""
    rows_a, rows_b = (df + 1 for df in g.null_df)
    a, b = (aic(value, missing=count) for value, count in zip(g.aics, g.missing, strict=True))
    choice = replace(better(a, b), prompt="Which model do these AICs show to be better?")
    figures = f"{p.num(g.aics[0])} for A and {p.num(g.aics[1])} for B"
    if rows_a == rows_b:
        wrong = {"A": (GOES_BY_DEVIANCE, "B"), "B": (PREFERS_THE_HIGHER_CRITERION, "A")}
        mistakes = [(SEES_A_FALSE_MISMATCH, "cannot say")]
        mistakes += [wrong[choice.key]] if choice.key in wrong else []
        choice = replace(choice, slips=p.slips(*mistakes))
        rows = (
            f"Both models were fitted to the same {rows_a:,} rows, so their AICs can be compared."
        )
        ending = (
            "they are equal"
            if choice.key == "tie"
            else f"lower is better, so AIC favors Model {choice.key}"
        )
        result = f"The AICs are {figures}, and {ending}."
    else:
        rows = (
            f"Model A was fitted to {rows_a:,} rows and Model B to only {rows_b:,}, because the "
            "added predictors have missing values."
        )
        result = (
            f"AIC adds up over the rows, so the AICs of {figures} cannot be compared until both "
            "models are refitted to the same rows."
        )
    declared = p.slips(
        (READS_DF_AS_ROWS, g.null_df[1]),
        (READS_DF_AS_ROWS, g.residual_df[1]),
        (OVERLOOKS_THE_DELETED_ROWS, rows_b + g.missing[1] if g.missing[1] else None),
    )
    return draft(
        story=f"{g.scene.team} fits two logistic regressions to predict {g.scene.aim}.",
        task=p.paragraphs(
            "Both use the same data set and the same target, and Model B adds predictors to Model "
            "A. Here is part of R's `summary` for Model A:",
            g.printed(0),
            "Here is the same part for Model B:",
            g.printed(1),
        ),
        parts=(
            Number(
                "rows", "Number of rows that Model B was fitted to", rows_b, "count", slips=declared
            ),
            choice,
        ),
        hints=(
            f"The null model has one parameter, which leaves {g.null_df[1]:,} degrees of freedom.",
            "Two AICs can be compared only if they come from the same rows.",
        ),
        solution=p.paragraphs(
            f"Model B used its null degrees of freedom plus one: {g.null_df[1]:,} + 1 = "
            f"**{rows_b:,}** rows.",
            f"{rows} {result} The answer is **{choice.key}**.",
        ),
        discussion=written_task(
            "Explain to your assistant what these two AICs show.",
            ("Says whether the two models were fitted to the same rows, with the numbers", rows),
            ("Draws only the conclusion that the AICs support, and says why", result),
        ),
    )
