"""Two models' errors, what each adds to MAE and to RMSE, and when the two metrics disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from grader import metrics
from grader.course.labs.charts import MODELS, Plot, form_for, lower, models_of, number, round_ticks
from grader.course.labs.lab import (
    OWN,
    Control,
    Lab,
    NumberBox,
    OwnCases,
    OwnData,
    Preset,
    Selector,
    Slider,
)
from grader.course.labs.scene import (
    Area,
    Box,
    Color,
    Dots,
    Drag,
    Label,
    Line,
    Scene,
    Shape,
    columns,
)
from grader.marking.parts import UNITS
from grader.metrics.inputs import Floats

REACH = 10  # the largest error, either way
FEW = 6  # up to this many errors are drawn one by one
BLOCKS = 10  # of more errors than this, only the largest get a block of their own
BINS = 41
PANELS = columns(426)
OUTLIERS = {"None": "", "For A": "a", "For B": "b", "For both": "ab"}
IN_DOLLARS = {"As given": "", "Dollars": "ab", "Dollars for B only": "b"}


@dataclass(frozen=True)
class Errors:
    """One model's errors in the example's unit, and how they are reported."""

    given: Floats
    settings: list[str | None]  # the setting that holds each error, if it can be moved
    factor: int = 1  # from the example's unit to the reported one
    rounded: bool = False  # a user's errors may have any size, and any number of digits

    def score(self, metric: str, reported: bool = True) -> float:
        errors = self.given * (self.factor if reported else 1)
        return float(getattr(metrics, metric)(np.zeros(len(errors)), errors))

    def written(self, metric: str) -> str:
        if self.factor == 1:
            form = form_for(self.score(metric), 5) if self.rounded else "{:,.4f}"
            return _trimmed(self.score(metric), form)
        return number(self.score(metric), "{:,.0f}" if metric == "mse" else "${:,.2f}")


def view(unit: int, outlier: str, units: str, **typed: float) -> Scene:
    a, b = (
        _errors(model, typed, outlier, unit if model in IN_DOLLARS[units] else 1) for model in "ab"
    )
    picks = {
        m: lower(a.score(m, reported=False), b.score(m, reported=False)) for m in ("mae", "rmse")
    }
    note = f"Errors are in {UNITS[unit]}. Drag a dot to change it."
    return Scene(_shapes((a, b), REACH, picks, note), _sentence(a, b, picks), PANELS)


def _shapes(
    models: Sequence[Errors], reach: float, picks: dict[str, str | None], note: str
) -> list[Shape]:
    """With no `picks`, no winner is named."""
    shapes: list[Shape] = []
    ticks = [reach * i / 2 for i in range(-2, 3)]
    left = max(56, 30 + 6.5 * max(len(number(tick, "{:+,g}")) for tick in ticks))
    pitch = (420 - left) / len(models)
    for column, (name, color) in enumerate(models_of(models).items()):
        errors = models[column]
        cases = len(errors.given)
        plot = Plot(left + pitch * column, 50, pitch - 14, 286, (0, cases), (-reach, reach))
        axis = plot.y_axis(ticks, "{:+,g}", "Predicted − actual")
        shapes += axis if column == 0 else [shape for shape in axis if isinstance(shape, Line)]
        shapes += [Label(plot.left, 18, f"Model {name}'s errors", color, size=13, bold=True)]
        shapes += (_pins if cases <= FEW else _histogram)(plot, errors, color)
    return [
        *shapes,
        Label(12, 370, note, "muted", size=11),
        *_contributions(18, "mae", models, picks),
        *_contributions(200, "rmse", models, picks),
    ]


def _trimmed(value: float, form: str) -> str:
    text = number(value, form)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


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
            Label(
                x,
                label_y,
                _trimmed(error, form_for(abs(error), 3).replace(":", ":+")),
                color,
                "middle",
                11,
                bold=True,
            ),
        ]
        if setting:
            shapes.append(Dots([x], [y], color, 12, 0.2))
            # The zone reaches past the plot, so that a dot on the edge can be picked up.
            over = plot.height * 0.05
            top, height, end = plot.top - over, plot.height + 2 * over, 1.1 * REACH
            shapes.append(Drag(setting, x - width / 2, top, width, height, "y", end, -end))
    return shapes


def _histogram(plot: Plot, errors: Errors, color: Color) -> list[Shape]:
    """On its side. A bin that holds a single case can still be seen."""
    counts, edges = np.histogram(errors.given.clip(*plot.ylim), BINS, plot.ylim)
    lengths = np.where(counts, np.maximum(plot.width * counts / counts.max(), 4), 0)
    outline = plot.left + np.concatenate([[0], lengths.repeat(2), [0]])
    return [Area(outline, plot.y(edges.repeat(2)), color), plot.line(plot.xlim, [0, 0], "muted", 1)]


def _contributions(
    top: float, metric: str, models: Sequence[Errors], picks: dict[str, str | None]
) -> list[Shape]:
    """A bar for each model, made of one block for each case."""
    pick = picks.get(metric)
    power, title = (1, "Absolute errors") if metric == "mae" else (2, "Squared errors")
    blocks = [_pooled(np.abs(errors.given) ** power) for errors in models]
    plot = Plot(460, top, 328, 0, (0, max(block.sum() for block in blocks) or 1))
    verdict = f"{metric.upper()} picks {pick}" if pick else f"{metric.upper()} is tied"
    shapes: list[Shape] = [
        Label(440, top, f"{title}, end to end", size=13, bold=True),
        Label(
            788,
            top,
            verdict if picks else "",
            MODELS[pick] if pick else "muted",
            "end",
            13,
            bold=True,
        ),
    ]
    for row, (errors, (name, color)) in enumerate(
        zip(models, models_of(models).items(), strict=True)
    ):
        y = top + 20 + 68 * row
        shapes += [
            Label(440, y + 15, name, color, size=13, bold=True),
            Box(plot.left, y, plot.width, 30, "grid", 0.3, radius=3),
            Label(plot.left, y + 44, _working(errors, metric), bold=pick == name),
        ]
        for index, (size, end) in enumerate(zip(blocks[row], blocks[row].cumsum(), strict=True)):
            left, right = plot.x(end - size), plot.x(end)
            if size:
                shapes.append(Box(left, y, max(right - left - 1.5, 0.5), 30, color, radius=3))
            form = form_for(size) if errors.rounded else "{:,.10g}"
            label = _trimmed(size * errors.factor**power, form)
            if index == BLOCKS:
                label = f"the other {len(errors.given) - BLOCKS:,}"
            if right - left > 8 * len(label) + 4:
                shapes.append(
                    Label((left + right) / 2, y + 15, label, "paper", "middle", bold=True)
                )
    return shapes


def _pooled(sizes: Floats) -> Floats:
    if len(sizes) <= BLOCKS:
        return sizes
    descending = np.sort(sizes)[::-1]
    return np.append(descending[:BLOCKS], descending[BLOCKS:].sum())


def _working(errors: Errors, metric: str) -> str:
    if metric == "mae":
        return f"MAE = {errors.written('mae')}, the mean of all {len(errors.given):,}"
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


def own(cases: OwnCases) -> Preset:
    errors = np.array(cases.predictions) - cases.actual
    # Both models lose the same cases, or they could no longer be compared.
    worst_first = np.argsort(-np.abs(errors).max(axis=0), kind="stable")
    stops = tuple(range(min(len(cases.actual), 21)))
    slider = Slider("aside", "Leave out the cases with the largest errors", 0, stops)
    look = partial(_own_view, cases, errors, np.argsort(worst_first))
    return Preset(OWN, cases.caption, (slider,), look)


def _own_view(cases: OwnCases, errors: Floats, places: NDArray[np.intp], aside: int) -> Scene:
    kept = errors[:, places >= aside]
    models = [Errors(given, [None] * len(given), rounded=True) for given in kept]
    a, b = models[0], models[-1]
    if len(models) == 2 and cases.comparable:
        picks = {m: lower(a.score(m), b.score(m)) for m in ("mae", "rmse")}
        sentence = _sentence(a, b, picks)
    else:
        picks, sentence = (
            {},
            " ".join(
                f"{name} has an MAE of {each.written('mae')} and an RMSE of {each.written('rmse')}."
                for name, each in zip(models_of(models), models, strict=True)
            ),
        )
    if aside:
        sentence = f"With {aside} of the {len(places):,} cases left out, {sentence}"
    reach = round_ticks(0, np.abs(kept).max(), 3)[-1]
    return Scene(_shapes(models, reach, picks, cases.caption), sentence, PANELS)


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
    OwnData("rmse", own),
)
