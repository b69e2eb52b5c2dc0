"""Types on units and scales: converting an RMSE, pooling it, and leaving the log scale."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.auditing import audit
from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.predictions import Money, Predictions, first_errors, sample_predictions
from grader.bank.drawn.question_type import QuestionType, draft, written_task
from grader.bank.drawn.settings import AmountGivens, amount_setting
from grader.marking import Number, Question
from grader.marking.parts import UNITS, fixed
from grader.slips.derived import Calculation


def rmse_in_dollars(g: Predictions) -> Question:
    """MSE and RMSE from actual and predicted amounts, and the RMSE in dollars."""
    e = g.estimates
    return draft(
        story=f"{g.scene.tested()} The finance team also wants the RMSE in plain dollars.",
        tables=(g.table,),
        parts=(e.mse(), e.rmse(), e.rmse_in_dollars()),
        hints=(
            first_errors(e),
            "Square each error, and average the squares: that is the MSE.",
            "The RMSE is in the units of the data, so convert it after taking the root. Keep all "
            "its digits when you do.",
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
        ("unit-not-converted", rmse),
        ("no-square-root", value * unit if squared else None),
        ("converts-before-the-root", math.sqrt(value * unit) if squared else None),
    )
    name = f"RMSE for Model {model}"
    part = Number(
        f"dollars_{model.lower()}",
        name,
        rmse * unit,
        decimals=0,
        unit=1,
        slips=declared,
        calculation=Calculation("dollars", (rmse, unit)),
    )
    start = f"√{p.num(value)}" if squared else p.num(value)
    return part, f"{name} = {start} × {unit:,} = **{p.dollars(rmse * unit)}**"


def convert_and_compare(g: Units) -> Question:
    """Two errors reported in different forms: each as an RMSE in dollars, and which is lower."""
    reports = list(zip("AB", g.metrics, g.values, g.units, strict=True))
    (a, working_a), (b, working_b) = (_in_dollars(*report) for report in reports)
    found = audit(*(replace(p.stated(m, v), unit=UNITS[u]) for _, m, v, u in reports))
    better = p.lower("better", "Which model has the lower error?", a, b)
    at_face_value = p.winner(*g.values, "lower")
    if at_face_value != found.better:
        better = replace(better, slips=p.slips(("skips-the-conversion", at_face_value)))
    rows = [(model, metric, value, UNITS[unit]) for model, metric, value, unit in reports]
    return draft(
        story=f"{g.scene.tested('two models')} Only the form of the two reports differs.",
        tables=(p.table(["Model", "Metric", "Value", "Costs were recorded in"], rows),),
        parts=(a, b, better),
        hints=(
            "An RMSE is in the units of the data. An MSE is in those units squared.",
            "From an MSE, take the square root first, and convert to dollars afterwards.",
            f"Once it is an RMSE, multiply A's figure by {g.units[0]:,} and B's by {g.units[1]:,}.",
        ),
        solution=p.paragraphs(
            p.bullets([working_a, working_b]),
            f"Now that both are in one form, the answer is **{found.better}**.",
        ),
        discussion=written_task(
            "Why is a conversion enough here? Give a difference that no conversion could repair.",
            (
                "Says that the cases and the target are the same",
                f"Both models were scored on the same {g.scene.cases} and the same target, so "
                "the figures differ only in form.",
            ),
            (
                "Gives a real mismatch, such as another horizon or other cases",
                "If one had predicted only the first 90 days of payments, the models would have "
                "to be scored again on a common target.",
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


def sample_groups(dice: Dice) -> Groups:
    sizes = dice.pick(
        ((10, 30), (10, 40), (20, 30), (20, 80), (30, 70), (10, 10, 30), (20, 30, 50))
    )
    rmses = dice.some(range(2, 11), len(sizes))
    return Groups(setting=amount_setting(dice), sizes=dice.shuffled(sizes), rmses=rmses)


def pooled_rmse(g: Groups) -> Question:
    """The MSE and RMSE of several groups together, from each group's size and RMSE."""
    s, pooled = g.scene, p.Pooled(g.sizes, g.rmses, g.unit)
    rows = {s.cases.capitalize(): g.sizes, "RMSE": g.rmses}
    return draft(
        story=f"{s.tested()} Each region reports its own RMSE, and head office wants one figure.",
        tables=(p.case_table(rows, "Region", g.in_units),),
        parts=(pooled.mse(), pooled.rmse()),
        hints=(
            "RMSEs cannot be averaged, but squared errors can be added.",
            "A region's total squared error is its number of cases × its RMSE². For region 1, "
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


def off_the_log_scale(g: Logged) -> Question:
    """The RMSE in money of a model that was fitted on logs."""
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
        task="The model was fitted on the natural log of the cost. A rival was fitted and scored "
        "on the cost itself, for the same cases. Find the RMSE that can be set beside the rival's. "
        "Use the table's values as they stand, with no correction for bias.",
        parts=(e.rmse(),),
        hints=(
            "The rival's errors are amounts of money. Which two rows are too?",
            "An RMSE in logs cannot be converted afterwards. Take the errors in money first.",
            first_errors(e),
        ),
        solution=p.paragraphs(
            "Use the last two rows, which are on the rival's scale.", e.working("mse", "rmse")
        ),
    )


TYPES = (
    QuestionType(
        "rmse-in-dollars",
        "targets",
        "RMSE and its units",
        Predictions,
        sample_predictions,
        rmse_in_dollars,
    ),
    QuestionType(
        "convert-and-compare",
        "targets",
        "Two reports, two forms",
        Units,
        sample_units,
        convert_and_compare,
    ),
    QuestionType(
        "pooled-rmse", "targets", "One RMSE from several", Groups, sample_groups, pooled_rmse
    ),
    QuestionType(
        "off-the-log-scale",
        "targets",
        "A model fitted on logs",
        Logged,
        sample_logged,
        off_the_log_scale,
    ),
)
