"""Two models' scores, one threshold, and the confusion matrices that follow from it."""

from functools import partial

import numpy as np

from grader.course.labs import classifiers
from grader.course.labs.charts import MODELS, Plot, lower, number, table
from grader.course.labs.classifiers import Scored, made_up
from grader.course.labs.lab import Lab, Preset, Selector, Slider, steps
from grader.course.labs.scene import Color, Label, Scene, Shape, Token, columns
from grader.metrics import Confusion

CLASSES = ("Event", "No event")
FEW = 8  # up to this many cases are drawn one by one

# The example gives classes only. These scores are illustrative, and give its classes at 0.50.
OBSERVED = np.array([1, 1, 1, 0, 0, 0, 1, 0], dtype=bool)
EXAMPLE1 = (
    Scored(OBSERVED, np.array([0.92, 0.72, 0.42, 0.16, 0.58, 0.28, 0.82, 0.06])),
    Scored(OBSERVED, np.array([0.88, 0.18, 0.66, 0.34, 0.10, 0.44, 0.56, 0.78])),
)
PORTFOLIO = (made_up(200, 9800, apart=2.0), made_up(200, 9800, apart=1.5))


def view(models: tuple[Scored, Scored], note: str, threshold: float, positive: str) -> Scene:
    flipped = positive == CLASSES[1]
    counts = [model.at(threshold, flipped) for model in models]
    shapes: list[Shape] = [
        Label(12, 370, RULE, "muted", size=11),
        Label(420, 370, note, "muted", size=11),
    ]
    for row, (name, color) in enumerate(MODELS.items()):
        model, top = models[row], 42 + 160 * row
        scores, cells = Plot(80, top, 314, 134), Plot(420, top, 212, 134)
        shapes += [
            Label(12, top - 12, f"Model {name}", color, size=13, bold=True),
            Label(788, top - 10, f"Model {name}", color, "end", 13, bold=True),
            *classifiers.lanes(scores, CLASSES, threshold),
            *classifiers.matrix(cells, counts[row], flipped),
            *table(648, top, [(788, "ink")], _figures(model, counts[row]), pitch=26),
        ]
        if row == 0:
            shapes += _headings(scores, cells, threshold)
        shapes += scores.x_axis(steps(0, 1, 0.25), "{:.2f}" if row else "")
        if len(model.scores) <= FEW:
            shapes += scores.cursor("threshold", threshold)
            shapes += _cases(scores, cells, model, threshold, color)
        else:
            shapes += classifiers.histograms(scores, model, color)
            shapes += scores.cursor("threshold", threshold)
    return Scene(shapes, _sentence(models, counts, threshold, flipped), columns(412))


def _figures(model: Scored, counts: Confusion) -> list[tuple[str, str]]:
    return [*classifiers.rates(counts), ("AUC", number(model.auc))]


def _headings(scores: Plot, cells: Plot, threshold: float) -> list[Shape]:
    x = np.clip(scores.x(threshold), scores.left + 50, scores.right - 45)
    return [
        Label(x, scores.top - 11, f"Threshold {threshold:.2f}", "accent", "middle", bold=True),
        Label(240, scores.top - 28, "Scores, by actual outcome", "muted", "middle", 11),
        *classifiers.matrix_heading(cells, CLASSES),
    ]


def _cases(scores: Plot, cells: Plot, model: Scored, threshold: float, color: Color) -> list[Shape]:
    """Each case twice: at its score, and in its cell of the matrix."""
    shapes: list[Shape] = []
    placed: list[Plot] = []
    for case, (event, score) in enumerate(zip(model.actual, model.scores, strict=True), start=1):
        cell = classifiers.matrix_cell(cells, event, score >= threshold)
        x, y = cell.left + 17 + 22 * placed.count(cell), cell.bottom - 13
        placed.append(cell)
        shapes += [
            Token(scores.x(score), scores.y(0.75 if event else 0.25), str(case), color, event),
            Token(x, y, str(case), color, event, key=f"{color}{case}"),
        ]
    return shapes


def _sentence(
    models: tuple[Scored, Scored], counts: list[Confusion], threshold: float, flipped: bool
) -> str:
    a, b = counts
    positives = f"{a.tp + a.fn:,} " + ("cases with no event" if flipped else "events")
    alarms = f"{a.fp:,} false positive" + ("" if a.fp == 1 else "s")
    found = (
        f"At a threshold of {threshold:.2f}, A finds {a.tp:,} of the {positives}, with {alarms}; "
        f"B finds {b.tp:,}, with {b.fp:,}."
    )
    events = int(models[0].actual.sum())
    if flipped:
        lesson = (
            "Changing the positive class changes no predictions. Accuracy stays the same, but "
            "sensitivity and specificity trade places."
        )
    elif a == b:
        lesson = (
            f"The confusion matrices match, but the AUCs ({number(models[0].auc)} and "
            f"{number(models[1].auc)}) do not, because AUC depends on how the scores are ranked."
        )
    elif events < a.n / 10:
        never = Confusion(tp=0, fn=events, fp=0, tn=a.n - events)
        lesson = (
            "A model that never predicts the event would find none of them, and its accuracy "
            f"would still be {number(never.accuracy)}."
        )
    elif better := lower(a.fn + a.fp, b.fn + b.fp):
        lesson = f"{better} is more accurate here. Moving the threshold does not change AUC."
    else:
        lesson = "They are equally accurate here, but they make different kinds of errors."
    return f"{found} {lesson}"


CONTROLS = (
    Slider("threshold", "Threshold (cutoff)", 0.5, steps(0, 1, 0.01), "{:.2f}"),
    Selector("positive", "Positive class", CLASSES[0], CLASSES),
)
RULE = "A score at or above the threshold predicts the event."
EXAMPLE1_NOTE = "These illustrative scores give the example's classes at 0.50."
PORTFOLIO_NOTE = "10,000 made-up policies. Each histogram has its own scale."

LAB = Lab(
    "threshold",
    "Threshold lab",
    (
        Preset("example1", "Eight claims", CONTROLS, partial(view, EXAMPLE1, EXAMPLE1_NOTE)),
        Preset(
            "portfolio", "Rare-event portfolio", CONTROLS, partial(view, PORTFOLIO, PORTFOLIO_NOTE)
        ),
    ),
)
