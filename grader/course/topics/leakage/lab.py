"""Four kinds of leak, and how much each inflates a test score.

The AUCs are those of real fits, stored by `scripts/make_leakage_results.py`.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from grader.course.labs.charts import Plot, number
from grader.course.labs.lab import Lab, Preset, Selector, Slider
from grader.course.labs.scene import Box, Color, Label, Scene, Shape
from grader.metrics.inputs import Floats

STORED = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
RECORDS = tuple(int(records) for records in STORED["scaling"])
NOTICEABLE = 0.005  # of AUC


@dataclass(frozen=True)
class Leak:
    key: str
    step: str
    story: str


LEAKS = {
    "Imputation": Leak(
        "imputation",
        "Calculate the means that fill in missing values",
        "Imputing missing values before the split",
    ),
    "Scaling": Leak("scaling", "Calculate each predictor's scale", "Scaling before the split"),
    "Feature selection": Leak(
        "selection", "Select 10 of 505 predictors", "Selecting predictors before the split"
    ),
    "Predictor known too late": Leak(
        "late", "Gather the predictors", "A predictor that is known only after the outcome"
    ),
}
COLUMNS: tuple[tuple[str, str, Color], ...] = (
    ("Test AUC,", "no leak", "good"),
    ("Test AUC,", "with the leak", "bad"),
    ("Leaky model,", "new cases", "muted"),
)


def results(leak: Leak, records: int) -> Floats:
    """A row for each repeat, and an AUC for each of COLUMNS."""
    return np.array(STORED[leak.key][str(records)])


def inflation(leak: Leak, records: int) -> float:
    proper, leaky, _ = results(leak, records).mean(axis=0)
    return float(leaky - proper)


def view(leaks: str, records: int) -> Scene:
    leak = LEAKS[leaks]
    aucs = results(leak, records)
    proper, leaky, new = aucs.mean(axis=0)
    lesson = (
        "The effect is tiny here, but you could only know that by doing it correctly."
        if abs(leaky - proper) < NOTICEABLE
        else f"On new cases, the leaky model's AUC is only {new:.3f}."
    )
    sentence = (
        f"{leak.story} gives a test AUC of {leaky:.3f}, compared with {proper:.3f} without "
        f"the leak (averages over {len(aucs)} made-up data sets of {records:,} records). {lesson}"
    )
    return Scene([*_diagram(leak), *_bars(leaks, records), *_repeats(aucs)], sentence)


def _diagram(leak: Leak) -> list[Shape]:
    """What the step is allowed to see, and what it sees when it leaks."""
    allowed, forbidden = ("Training records", "Test records")
    if leak.key == "late":
        allowed, forbidden = ("Known before", "Known after")
    shapes: list[Shape] = [Label(12, 20, leak.step, size=13, bold=True)]
    for left, name in ((92, allowed), (238, forbidden)):
        shapes.append(Box(left, 38, 142, 104, "grid", 0.45, radius=6))
        shapes.append(Label(left + 71, 53, name, "muted", "middle"))
    rows: tuple[tuple[str, Color, int], ...] = (("Correct", "good", 130), ("Leaking", "bad", 276))
    for row, (name, color, width) in enumerate(rows):
        y, label = 70 + 35 * row, "Uses all of them" if row else "Uses only these"
        shapes += [
            Label(12, y + 14, name, color, bold=True),
            Box(98, y, width, 28, color, radius=6),
            Label(98 + width / 2, y + 14, label, "paper", "middle", bold=True),
        ]
    return shapes


def _bars(chosen: str, records: int) -> list[Shape]:
    plot = Plot(200, 200, 130, 152, (0, 0.4))
    shapes: list[Shape] = [Label(12, 182, "AUC added by each leak, on average", size=13, bold=True)]
    for row, (name, leak) in enumerate(LEAKS.items()):
        y, added, is_chosen = plot.top + 19 + 38 * row, inflation(leak, records), name == chosen
        color: Color = "bad" if is_chosen else "muted"
        shapes += [
            Label(12, y, name, "ink" if is_chosen else "muted"),
            Box(plot.left, y - 11, max(plot.x(added) - plot.left, 1), 22, color),
            Label(plot.x(added) + 7, y, number(added, "{:+.3f}"), color, bold=is_chosen),
        ]
    return shapes


def _repeats(aucs: Floats) -> list[Shape]:
    plot = Plot(462, 40, 326, 274, (-0.5, 2.5), (0.2, 1))
    shapes: list[Shape] = [
        plot.title(f"{len(aucs)} data sets and their average"),
        *plot.y_axis((0.2, 0.4, 0.6, 0.8, 1), "{:.1f}", "AUC (0.5 is random guessing)"),
        plot.line(plot.xlim, [0.5, 0.5], "muted", 1, dashed=True),
    ]
    for column, (upper, under, color) in enumerate(COLUMNS):
        x, mean = plot.x(column), aucs[:, column].mean()
        shapes += [
            plot.dots(column + np.linspace(-0.25, 0.25, len(aucs)), aucs[:, column], color, 3, 0.5),
            plot.line([column - 0.36, column + 0.36], [mean, mean], color, 3),
            Label(x, plot.bottom + 15, f"{mean:.3f}", color, "middle", 14, bold=True),
            Label(x, plot.bottom + 34, upper, anchor="middle"),
            Label(x, plot.bottom + 49, under, anchor="middle"),
        ]
    return shapes


CONTROLS = (
    Selector("leaks", "What leaks", "Imputation", tuple(LEAKS)),
    Slider("records", "Records", 120, RECORDS),
)

LAB = Lab("leakage", "Leakage lab", (Preset("simulated", "Simulated", CONTROLS, view),))
