"""Types on units and scales: converting an RMSE, pooling it, and leaving the log scale."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.auditing import audit
from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.predictions import Money, Predictions, first_errors, sample_predictions
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, amount_setting, cost_behind
from grader.course.parts.audits import SKIPS_THE_CONVERSION, stated
from grader.course.parts.estimates import CONVERTS_BEFORE_THE_ROOT, UNIT_NOT_CONVERTED
from grader.course.parts.mistakes import NO_SQUARE_ROOT
from grader.course.parts.pooling import Pooled
from grader.course.slips import calculation
from grader.marking import Number, Question
from grader.marking.parts import UNITS
from grader.marking.rounding import fixed


@question_type("rmse-in-dollars", "RMSE and its units", sample_predictions)
def rmse_in_dollars(g: Predictions) -> Question:
    """MSE and RMSE from actual and predicted amounts, and the RMSE in dollars."""
    e = g.estimates
    return draft(
        story=f"{g.scene.tested()} The finance team also wants the RMSE in dollars.",
        tables=(g.table,),
        parts=(e.mse(), e.rmse(), e.rmse_in_dollars()),
        hints=(
            first_errors(e),
            "Square each error and average the squares to get the MSE.",
            "The RMSE is in the same units as the data, so take the square root first and then "
            "convert. Don't round until the end.",
        ),
        solution=e.working("mse", "rmse", "dollars"),
    )


@dataclass(frozen=True, kw_only=True)
class Units(AmountGivens):
    metrics: tuple[Literal["RMSE", "MSE"], Literal["RMSE", "MSE"]]
    values: tuple[float, float]
    units: tuple[Literal[1, 100, 1000, 1_000_000], Literal[1, 100, 1000, 1_000_000]]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("values")

    @property
    def typical_amount(self) -> float:
        return (
            cost_behind(self.values[0] ** (0.5 if self.metrics[0] == "MSE" else 1)) * self.units[0]
        )


def sample_units(dice: Dice) -> Units:
    hundreds = dice.integer(14, 48)
    sizes = dice.shuffled((hundreds, hundreds + dice.integer(2, 9)))
    forms: tuple[tuple[Literal["RMSE", "MSE"], Literal[100, 1000]], ...]
    forms = dice.some((("RMSE", 100), ("RMSE", 1000), ("MSE", 100), ("MSE", 1000)), 2)
    a, b = (
        round((size * 100 / unit) ** (2 if metric == "MSE" else 1), 2)
        for size, (metric, unit) in zip(sizes, forms, strict=True)
    )
    metrics, units = zip(*forms, strict=True)
    return Units(setting=amount_setting(dice), metrics=metrics, values=(a, b), units=units)


def _in_dollars(model: str, metric: str, value: float, unit: int) -> tuple[Number, str]:
    """The part that asks for a reported figure as an RMSE in dollars, and its working."""
    squared = metric == "MSE"
    rmse = math.sqrt(value) if squared else value
    declared = p.slips(
        (UNIT_NOT_CONVERTED, rmse),
        (NO_SQUARE_ROOT, value * unit if squared else None),
        (CONVERTS_BEFORE_THE_ROOT, math.sqrt(value * unit) if squared else None),
    )
    name = f"RMSE for Model {model}"
    part = Number(
        f"dollars_{model.lower()}",
        name,
        rmse * unit,
        decimals=0,
        unit=1,
        slips=declared,
        calculation=calculation("dollars", rmse, unit),
    )
    start = f"√{p.num(value)}" if squared else p.num(value)
    return part, f"{name} = {start} × {unit:,} = **{p.dollars(rmse * unit)}**"


@question_type("convert-and-compare", "Two reports, two forms", sample_units)
def convert_and_compare(g: Units) -> Question:
    """Two errors reported in different forms: each as an RMSE in dollars, and which is lower."""
    reports = list(zip("AB", g.metrics, g.values, g.units, strict=True))
    (a, working_a), (b, working_b) = (_in_dollars(*report) for report in reports)
    found = audit(*(replace(stated(m, v), unit=UNITS[u]) for _, m, v, u in reports))
    better = p.lower("better", "Which model has the lower error?", a, b)
    at_face_value = p.winner(*g.values, "lower")
    if at_face_value != found.better:
        better = replace(better, slips=p.slips((SKIPS_THE_CONVERSION, at_face_value)))
    rows = [(model, metric, value, UNITS[unit]) for model, metric, value, unit in reports]
    return draft(
        story=f"{g.scene.tested('two models')} The two results are reported in different forms.",
        tables=(p.table(["Model", "Metric", "Value", "Costs were recorded in"], rows),),
        parts=(a, b, better),
        hints=(
            "An RMSE is in the same units as the data. An MSE is in those units squared.",
            "If you have an MSE, take the square root first, and then convert to dollars.",
            f"Once both are RMSEs, multiply A's by {g.units[0]:,} and B's by {g.units[1]:,}.",
        ),
        solution=p.paragraphs(
            p.bullets([working_a, working_b]),
            f"With both results as RMSEs in dollars, the answer is **{found.better}**.",
        ),
        discussion=written_task(
            "Explain why a conversion is enough here, and give an example of a difference that no "
            "conversion could fix.",
            (
                "States that the test set and the target variable are the same",
                f"Both models were evaluated on the same {g.scene.cases} and the same target "
                "variable, so the results differ only in how they are expressed.",
            ),
            (
                "Gives a real mismatch, such as a different time horizon or test set",
                "If one model had predicted only the first 90 days of payments, its errors would "
                "measure a different quantity. No arithmetic could fix that, and both models "
                "would have to be evaluated again on the same target.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Groups(Money):
    sizes: tuple[int, ...]
    rmses: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("sizes", "rmses")
        yield self.positive("sizes", "rmses")

    @property
    def typical_amount(self) -> float:
        return cost_behind(*self.rmses) * self.unit


def sample_groups(dice: Dice) -> Groups:
    sizes = dice.pick(
        ((10, 30), (10, 40), (20, 30), (20, 80), (30, 70), (10, 10, 30), (20, 30, 50))
    )
    rmses = dice.some(range(2, 11), len(sizes))
    return Groups(setting=amount_setting(dice), sizes=dice.shuffled(sizes), rmses=rmses)


@question_type("pooled-rmse", "One RMSE from several", sample_groups)
def pooled_rmse(g: Groups) -> Question:
    """The MSE and RMSE of several groups together, from each group's size and RMSE."""
    s, pooled = g.scene, Pooled(g.sizes, g.rmses, g.unit)
    rows = {s.cases.capitalize(): g.sizes, "RMSE": g.rmses}
    return draft(
        story=f"{s.tested()} Each region reports its own RMSE, and the home office wants a single "
        "RMSE for all regions combined.",
        tables=(p.case_table(rows, "Region", g.in_units),),
        parts=(pooled.mse(), pooled.rmse()),
        hints=(
            "You can't average RMSEs, but you can add up squared errors.",
            "A region's sum of squared errors is its number of cases × its RMSE². For region 1, "
            f"that is {g.sizes[0]:,} × {p.num(g.rmses[0])}².",
        ),
        solution=pooled.working(),
    )


@dataclass(frozen=True, kw_only=True)
class Logged(Predictions):
    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.positive("actual", "predicted")


def sample_logged(dice: Dice) -> Logged:
    return Logged(**vars(sample_predictions(dice)))


@question_type("off-the-log-scale", "A model fit to logs", sample_logged)
def off_the_log_scale(g: Logged) -> Question:
    """The RMSE, on the original scale, of a model that was fit to logs."""
    e = replace(g.estimates, logged=True)
    rows: dict[str, tuple[float | str, ...]] = {
        "ln(actual cost)": tuple(fixed(math.log(value), 4) for value in g.actual),
        "Model's output": tuple(fixed(math.log(value), 4) for value in g.predicted),
        "Actual cost": g.actual,
        "exp(model's output)": g.predicted,
    }
    return draft(
        story=g.scene.tested(),
        tables=(p.case_table(rows, g.scene.case.title(), f"Costs are in {UNITS[g.unit]}."),),
        task="The model was fit to the natural log of the cost. A competing model was fit to the "
        "cost itself and evaluated on the same cases. Calculate the RMSE that can be compared "
        "with the competing model's. Use the values in the table as they are, with no bias "
        "correction.",
        parts=(e.rmse(),),
        hints=(
            "The competing model's errors are amounts of money. Which two rows of the table are "
            "also amounts of money?",
            "An RMSE on the log scale can't be converted afterward. Put the predictions on the "
            "original scale before you find the errors.",
            first_errors(e),
        ),
        solution=p.paragraphs(
            "Use the last two rows, which are on the same scale as the competing model. (In "
            "practice you would also correct for bias, because exponentiating a predicted log "
            "tends to underestimate the mean cost.)",
            e.working("mse", "rmse"),
        ),
    )


TYPES = (rmse_in_dollars, convert_and_compare, pooled_rmse, off_the_log_scale)
