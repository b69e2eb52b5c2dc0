"""One or two models' scores, one threshold, and the confusion matrices that follow from it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from grader.course.labs import classifiers
from grader.course.labs.charts import Plot, lower, models_of, number, table
from grader.course.labs.classifiers import Scored, made_up
from grader.course.labs.lab import OWN, Lab, OwnCases, OwnData, Preset, Selector, Slider, steps
from grader.course.labs.scene import Color, Label, Scene, Shape, Token, columns
from grader.metrics import Confusion

CLASSES = ("Event", "No event")
FEW = 4  # up to this many cases of each class are drawn one by one
PROBABILITIES = steps(0, 1, 0.25)

# The example gives classes only. These scores are illustrative, and give its classes at 0.50.
OBSERVED = np.array([1, 1, 1, 0, 0, 0, 1, 0], dtype=bool)
EXAMPLE1 = (
    Scored(OBSERVED, np.array([0.92, 0.72, 0.42, 0.16, 0.58, 0.28, 0.82, 0.06])),
    Scored(OBSERVED, np.array([0.88, 0.18, 0.66, 0.34, 0.10, 0.44, 0.56, 0.78])),
)
PORTFOLIO = (made_up(200, 9800, apart=2.0), made_up(200, 9800, apart=1.5))


def view(
    models: Sequence[Scored],
    note: str,
    threshold: float,
    positive: str = CLASSES[0],
    ticks: Sequence[float] = PROBABILITIES,
    comparable: bool = True,
) -> Scene:
    form, height = _form(ticks), 160 * 2 // len(models) - 26
    flipped = positive == CLASSES[1]
    counts = [model.at(threshold, flipped) for model in models]
    shapes: list[Shape] = [
        Label(12, 370, RULE, "muted", size=11),
        Label(420, 370, note, "muted", size=11),
    ]
    for row, (name, color) in enumerate(models_of(models).items()):
        model, top = models[row], 42 + 160 * row
        scores, cells = (
            Plot(80, top, 314, height, (ticks[0], ticks[-1])),
            Plot(420, top, 212, height),
        )
        shapes += [
            Label(12, top - 12, f"Model {name}", color, size=13, bold=True),
            Label(788, top - 10, f"Model {name}", color, "end", 13, bold=True),
            *classifiers.lanes(scores, CLASSES, threshold),
            *classifiers.matrix(cells, counts[row], flipped),
            *table(648, top, [(788, "ink")], _figures(model, counts[row]), pitch=height // 5),
        ]
        if row == 0:
            shapes += _headings(scores, cells, threshold, form)
        shapes += scores.x_axis(ticks, form if model is models[-1] else "")
        if max(counts[row].tp + counts[row].fn, counts[row].fp + counts[row].tn) <= FEW:
            shapes += scores.cursor("threshold", threshold)
            shapes += _cases(scores, cells, model, threshold, color)
        else:
            shapes += classifiers.histograms(scores, model, color)
            shapes += scores.cursor("threshold", threshold)
    said = [f"At a threshold of {number(threshold, form)}, {_found(counts, flipped)}."]
    if comparable:
        said.append(_lesson(models, counts, flipped))
    return Scene(shapes, " ".join(said), columns(412))


def _form(ticks: Sequence[float]) -> str:
    return "{:.2f}" if ticks == PROBABILITIES else "{:,.10g}"


def _figures(model: Scored, counts: Confusion) -> list[tuple[str, str]]:
    return [*classifiers.rates(counts), ("AUC", number(model.auc))]


def _headings(scores: Plot, cells: Plot, threshold: float, form: str) -> list[Shape]:
    x = np.clip(scores.x(threshold), scores.left + 50, scores.right - 45)
    return [
        Label(
            x,
            scores.top - 11,
            f"Threshold {number(threshold, form)}",
            "accent",
            "middle",
            bold=True,
        ),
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


def _found(counts: list[Confusion], flipped: bool) -> str:
    a = counts[0]
    positives = f"{a.tp + a.fn:,} " + ("cases with no event" if flipped else "events")
    alarms = f"{a.fp:,} false positive" + ("" if a.fp == 1 else "s")
    others = (f"; B finds {b.tp:,}, with {b.fp:,}" for b in counts[1:])
    return f"A finds {a.tp:,} of the {positives}, with {alarms}{''.join(others)}"


def _lesson(models: Sequence[Scored], counts: list[Confusion], flipped: bool) -> str:
    a, b = counts[0], counts[-1]
    aucs = [number(model.auc) for model in models]
    events = int(models[0].actual.sum())
    if flipped:
        return (
            "Changing the positive class changes no predictions. Accuracy stays the same, but "
            "sensitivity and specificity trade places."
        )
    if a == b and aucs[0] != aucs[-1]:
        return (
            f"The confusion matrices match, but the AUCs ({aucs[0]} and {aucs[1]}) do not, "
            "because AUC depends on how the scores are ranked."
        )
    if events < a.n / 10:
        never = Confusion(tp=0, fn=events, fp=0, tn=a.n - events)
        return (
            "A model that never predicts the event would find none of them, and its accuracy "
            f"would still be {number(never.accuracy)}."
        )
    if better := lower(a.fn + a.fp, b.fn + b.fp):
        return f"{better} is more accurate here. Moving the threshold does not change AUC."
    if a != b:
        return "They are equally accurate here, but they make different kinds of errors."
    return "Moving the threshold does not change AUC."


def _slider(ticks: Sequence[float]) -> Slider:
    step = 0.01 if ticks == PROBABILITIES else (ticks[1] - ticks[0]) / 50
    stops = steps(ticks[0], ticks[-1], step)
    opening = 0.5 if 0.5 in stops else stops[len(stops) // 2]
    return Slider("threshold", "Threshold (cutoff)", opening, stops, _form(ticks))


def own(cases: OwnCases) -> Preset:
    models = classifiers.scored(cases)
    scoring = [model for model in models if not np.isin(model.scores, (0, 1)).all()]
    found = classifiers.score_ticks(*scoring) if scoring else PROBABILITIES
    ticks = PROBABILITIES if (found[0], found[-1]) == (0, 1) else found
    # Predicted classes go to the two ends of the other model's scale, whatever that is.
    models = tuple(
        model
        if model in scoring
        else Scored(model.actual, np.where(model.scores, ticks[-1], ticks[0]))
        for model in models
    )
    look = partial(view, models, cases.caption, ticks=ticks, comparable=cases.comparable)
    return Preset(OWN, cases.caption, (_slider(ticks),), look)


CONTROLS = (_slider(PROBABILITIES), Selector("positive", "Positive class", CLASSES[0], CLASSES))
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
    OwnData("accuracy", own),
)
