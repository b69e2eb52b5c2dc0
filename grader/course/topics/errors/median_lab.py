"""MAE rewards the median: one prediction for everyone, against the case study's two models."""

import numpy as np

from grader import data, metrics
from grader.course.labs.charts import Plot, dollars, legend, number, table
from grader.course.labs.lab import Lab, Preset, Slider, steps
from grader.course.labs.scene import Box, Label, Scene, Shape
from grader.metrics.inputs import Floats

AMOUNTS = steps(0, 300, 5)
TEST = data.predictions("test")
COST = TEST["cost"]
MEDIAN, MEAN = float(np.median(COST)), float(COST.mean())
BANDS = {"$0": 0, "to $50": 50, "to $200": 200, "to $1,000": 1000, "more": np.inf}


def scores(predicted: Floats) -> dict[str, float]:
    return {
        "MAE": metrics.mae(COST, predicted),
        "RMSE": metrics.rmse(COST, predicted),
        "share": float(predicted.sum() / COST.sum()),
    }


GLM, FOREST = scores(TEST["glm_cost"]), scores(TEST["forest_cost"])
FLAT = {amount: scores(np.full(len(COST), amount)) for amount in AMOUNTS}


def view(amount: float) -> Scene:
    compared = (FLAT[amount], GLM, FOREST)
    rows = [
        ["On the test set", f"{dollars(amount)} for all", "GLM", "Forest"],
        *([name, *(f"${each[name]:.2f}" for each in compared)] for name in ("MAE", "RMSE")),
        ["Predicted ÷ actual total", *(number(each["share"], "{:.0%}") for each in compared)],
    ]
    shapes = [
        *_curve(66, "MAE", range(150, 351, 50), amount, "median", MEDIAN),
        *table(12, 266, [(250, "accent"), (318, "a"), (386, "b")], rows, pitch=27),
        *_curve(466, "RMSE", range(700, 781, 20), amount, "mean", MEAN),
        *_costs(),
    ]
    return Scene(shapes, _sentence(amount))


def _curve(
    left: float, metric: str, ticks: range, amount: float, center: str, best: float
) -> list[Shape]:
    plot = Plot(left, 40, 312, 176, (0, AMOUNTS[-1]), (ticks[0], ticks[-1]))
    return [
        plot.title(metric),
        *legend(plot.right, plot.top - 16, {"GLM": "a", "Forest": "b"}),
        *plot.x_axis((0, 100, 200, 300), "${:,.0f}", "The one prediction for everyone"),
        *plot.y_axis(ticks, "${:,.0f}"),
        *plot.pair([(plot.xlim, [model[metric]] * 2) for model in (GLM, FOREST)]),
        plot.line([best, best], plot.ylim, "muted", 1, dashed=True),
        plot.line(AMOUNTS, [each[metric] for each in FLAT.values()], "accent", 2.5),
        *plot.cursor("amount", amount),
        Label(plot.x(best) + 5, plot.top + 32, f"lowest at the {center},", "muted", size=11),
        Label(plot.x(best) + 5, plot.top + 46, dollars(best), size=11, bold=True),
        *plot.marker(amount, FLAT[amount][metric], "accent"),
    ]


def _costs() -> list[Shape]:
    """The skew that pulls the mean so far above the median."""
    shares = np.diff([0, *(np.mean(top >= COST) for top in BANDS.values())])
    plot = Plot(420, 300, 368, 54, (0, len(BANDS)), (0, shares.max()))
    shapes: list[Shape] = [Label(412, 274, f"The {len(COST):,} actual annual costs", bold=True)]
    for place, (name, share) in enumerate(zip(BANDS, shares, strict=True)):
        x, y = plot.x(place + 0.5), plot.y(share)
        shapes += [
            Box(x - 26, y, 52, plot.bottom - y, "muted", 0.5),
            Label(x, y - 8, f"{share:.0%}", anchor="middle", size=11),
            Label(x, plot.bottom + 12, name, "muted", "middle", 11),
        ]
    return shapes


def _sentence(amount: float) -> str:
    flat, outcomes = FLAT[amount], []
    for metric in ("MAE", "RMSE"):
        beaten = sum(flat[metric] < model[metric] for model in (GLM, FOREST))
        outcome = ("loses to both models", "beats one model", "beats both models")[beaten]
        outcomes.append(f"{outcome} on {metric}")
    if amount == min(FLAT, key=lambda each: FLAT[each]["MAE"]):
        lesson = "MAE is lowest here, at the median, which is far too little to pay the claims."
    elif amount == min(FLAT, key=lambda each: FLAT[each]["RMSE"]):
        lesson = "RMSE is lowest here, at the mean, which is what pricing needs."
    else:
        lesson = (
            f"MAE rewards the median cost ({dollars(MEDIAN)}), while RMSE rewards the mean "
            f"({dollars(MEAN)}), which is what pricing needs."
        )
    return (
        f"Predicting {dollars(amount)} for everyone {' and '.join(outcomes)}. It covers "
        f"{flat['share']:.0%} of the actual total cost. {lesson}"
    )


CONTROLS = (Slider("amount", "Predict for everyone", 0, AMOUNTS, "${:,.0f}"),)

LAB = Lab("median", "Median lab", (Preset("costs", "Medical costs", CONTROLS, view),))
