"""Two models' errors, what each adds to MAE and to RMSE, and when the two metrics disagree."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from grader import metrics
from grader.course.labs.charts import MODELS, Plot, lower, number
from grader.course.labs.lab import Control, Lab, NumberBox, Preset, Selector
from grader.course.labs.scene import Box, Color, Dots, Drag, Label, Line, Scene, Shape, columns
from grader.marking.parts import UNITS
from grader.metrics.inputs import Floats

REACH = 10  # the largest error, either way
OUTLIERS = {"None": "", "For A": "a", "For B": "b", "For both": "ab"}
IN_DOLLARS = {"As given": "", "Dollars": "ab", "Dollars for B only": "b"}


@dataclass(frozen=True)
class Errors:
    """One model's errors in the example's unit, and how they are reported."""

    given: Floats
    settings: list[str | None]  # the setting that holds each error, if it can be moved
    factor: int  # from the example's unit to the reported one

    def score(self, metric: str, reported: bool = True) -> float:
        errors = self.given * (self.factor if reported else 1)
        return float(getattr(metrics, metric)(np.zeros(len(errors)), errors))

    def written(self, metric: str) -> str:
        if self.factor == 1:
            return number(self.score(metric), "{:,.4f}").rstrip("0").rstrip(".")
        return number(self.score(metric), "{:,.0f}" if metric == "mse" else "${:,.2f}")


def view(unit: int, outlier: str, units: str, **typed: float) -> Scene:
    a, b = (
        _errors(model, typed, outlier, unit if model in IN_DOLLARS[units] else 1) for model in "ab"
    )
    picks = {
        m: lower(a.score(m, reported=False), b.score(m, reported=False)) for m in ("mae", "rmse")
    }
    shapes: list[Shape] = []
    for column, (errors, (name, color)) in enumerate(zip((a, b), MODELS.items(), strict=True)):
        plot = Plot(56 + 182 * column, 50, 168, 286, (0, len(errors.given)), (-REACH, REACH))
        axis = plot.y_axis(range(-REACH, REACH + 1, 5), "{:+g}", "Predicted − actual")
        shapes += axis if column == 0 else [shape for shape in axis if isinstance(shape, Line)]
        shapes += [Label(plot.left, 18, f"Model {name}'s errors", color, size=13, bold=True)]
        shapes += _pins(plot, errors, color)
    shapes += [
        Label(12, 370, f"Errors are in {UNITS[unit]}. Drag a dot to change it.", "muted", size=11),
        *_contributions(18, "mae", (a, b), picks["mae"]),
        *_contributions(200, "rmse", (a, b), picks["rmse"]),
    ]
    return Scene(shapes, _sentence(a, b, picks), columns(426))


def _errors(model: str, typed: dict[str, float], outlier: str, factor: int) -> Errors:
    settings: list[str | None] = [name for name in typed if name[:-1] == model]
    if OUTLIERS[outlier]:
        # Both models are scored on the extra case. One that is spared predicts it exactly.
        settings.append("size" if model in OUTLIERS[outlier] else None)
    return Errors(np.array([typed[name] if name else 0.0 for name in settings]), settings, factor)


def _pins(plot: Plot, errors: Errors, color: Color) -> list[Shape]:
    shapes: list[Shape] = [plot.line(plot.xlim, [0, 0], "muted", 1)]
    width = plot.width / len(errors.given)
    for case, (error, setting) in enumerate(zip(errors.given, errors.settings, strict=True)):
        x, y = plot.x(case + 0.5), plot.y(error)
        label_y = y + (18 if error < 0 else -18)
        shapes += [
            Line([x, x], [plot.y(0), y], color, 3),
            Dots([x], [y], color, 7 if setting else 3),
            Label(x, label_y, number(error, "{:+.3g}"), color, "middle", 11, bold=True),
        ]
        if setting:
            shapes.append(Dots([x], [y], color, 12, 0.2))
            # The zone reaches past the plot, so that a dot on the edge can be picked up.
            over = plot.height * 0.05
            top, height, end = plot.top - over, plot.height + 2 * over, 1.1 * REACH
            shapes.append(Drag(setting, x - width / 2, top, width, height, "y", end, -end))
    return shapes


def _contributions(
    top: float, metric: str, models: tuple[Errors, Errors], pick: str | None
) -> list[Shape]:
    """A bar for each model, made of one block for each case."""
    power, title = (1, "Absolute errors") if metric == "mae" else (2, "Squared errors")
    blocks = [np.abs(errors.given) ** power for errors in models]
    plot = Plot(460, top, 328, 0, (0, max(block.sum() for block in blocks) or 1))
    verdict = f"{metric.upper()} picks {pick}" if pick else f"{metric.upper()} is tied"
    shapes: list[Shape] = [
        Label(440, top, f"{title}, end to end", size=13, bold=True),
        Label(788, top, verdict, MODELS[pick] if pick else "muted", "end", 13, bold=True),
    ]
    for row, (errors, (name, color)) in enumerate(zip(models, MODELS.items(), strict=True)):
        y = top + 20 + 68 * row
        shapes += [
            Label(440, y + 15, name, color, size=13, bold=True),
            Box(plot.left, y, plot.width, 30, "grid", 0.3, radius=3),
            Label(plot.left, y + 44, _working(errors, metric), bold=pick == name),
        ]
        for size, end in zip(blocks[row], blocks[row].cumsum(), strict=True):
            left, right = plot.x(end - size), plot.x(end)
            if size:
                shapes.append(Box(left, y, max(right - left - 1.5, 0.5), 30, color, radius=3))
            label = number(size * errors.factor**power, "{:,.10g}")
            if right - left > 8 * len(label) + 4:
                shapes.append(
                    Label((left + right) / 2, y + 15, label, "paper", "middle", bold=True)
                )
    return shapes


def _working(errors: Errors, metric: str) -> str:
    if metric == "mae":
        return f"MAE = {errors.written('mae')}, the mean of all {len(errors.given)}"
    return f"MSE = {errors.written('mse')}, so RMSE = {errors.written('rmse')}"


def _sentence(a: Errors, b: Errors, picks: dict[str, str | None]) -> str:
    if a.factor != b.factor:
        verdict = f"RMSE picks {picks['rmse']}" if picks["rmse"] else "RMSE is tied"
        return (
            f"A reports an RMSE of {a.written('rmse')}, in {UNITS[b.factor]}, and B reports "
            f"{b.written('rmse')}. Convert before you compare. In the same units, {verdict}. "
            "The bars use the same units for both models."
        )
    said = {
        metric: f"{metric.upper()} {f'picks {pick}' if pick else 'is tied'} "
        f"(A {a.written(metric)}, B {b.written(metric)})"
        for metric, pick in picks.items()
    }
    if picks["mae"] == picks["rmse"]:
        lesson = "The two metrics agree on these cases."
    elif None in picks.values():
        lesson = "One metric shows a difference, and the other does not."
    else:
        lesson = (
            f"The ranking reverses: {picks['mae']}'s errors are smaller on average but more "
            "uneven, and squaring gives the large ones more weight."
        )
    converted = " Changing units does not change the ranking." if a.factor > 1 else ""
    return f"{said['mae']} and {said['rmse']}. {lesson}{converted}"


def _preset(name: str, label: str, unit: int, a: list[int], b: list[int]) -> Preset:
    box = partial(NumberBox, low=-REACH, high=REACH, step=0.5)
    boxes = [
        box(
            f"{model.lower()}{case}",
            f"{model}'s error on case {case}",
            error,
            group=f"{model}'s errors",
        )
        for model, errors in (("A", a), ("B", b))
        for case, error in enumerate(errors, start=1)
    ]
    controls: tuple[Control, ...] = (
        Selector("outlier", "Add an outlier", "None", tuple(OUTLIERS)),
        Selector("units", "Units", "As given", tuple(IN_DOLLARS)),
        *boxes,
        box("size", "The outlier's error", 9, group="Outlier"),
    )
    return Preset(name, label, controls, partial(view, unit))


LAB = Lab(
    "error",
    "Error lab",
    (
        _preset("example2", "Example 2: reserves", 1000, [2, -2, 3, -3], [1, 2, -2, 1]),
        _preset("example3", "Example 3: repairs", 100, [0, 0, 0, 0, -4], [-1, -1, -1, -1, -1]),
        _preset("practice3", "Practice 3", 1000, [0, 0, 0, 5], [2, 2, 2, 2]),
    ),
)
