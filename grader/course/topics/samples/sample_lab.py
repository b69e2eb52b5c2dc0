"""One model on two test samples: what prevalence, difficulty and size do to its scores."""

from functools import lru_cache

import numpy as np

from grader.course.labs import classifiers
from grader.course.labs.charts import Plot, number
from grader.course.labs.classifiers import Scored
from grader.course.labs.lab import Button, Lab, Preset, Selector, Slider
from grader.course.labs.scene import Color, Label, Scene, Shape

METRICS = ("Accuracy", "Precision", "Sensitivity", "AUC")
REDRAWS = 20
# The mean log-odds that the model gives to events and to other cases. As usual, it has a
# sensitivity of 0.60 and a specificity of 0.95, so that prevalence has something to act on.
DIFFICULTIES = {"Easier": (0.85, -2.25), "As usual": (0.25, -1.65), "Harder": (-0.2, -1.2)}
FIRST = (0.1, "As usual", 400)
# The lab opens on two draws that are typical of their populations. The faint dots show the rest.
FIRST_SEED, SECOND_SEED = 14, 143


def draw_sample(prevalence: float, difficulty: str, size: int, seed: int) -> Scored:
    actual = np.arange(size) < round(prevalence * size)
    means = np.where(actual, *DIFFICULTIES[difficulty])
    # RandomState's stream is frozen, so every student sees the same sample.
    return Scored(actual, classifiers.logistic(np.random.RandomState(seed).normal(means)))


def measure(sample: Scored) -> list[float | None]:
    counts = sample.at(0.5)
    return [counts.accuracy, counts.precision, counts.sensitivity, sample.auc]


@lru_cache(maxsize=1)
def _first_sample() -> list[Scored]:
    return [draw_sample(*FIRST, seed=FIRST_SEED + i) for i in range(REDRAWS + 1)]


def view(prevalence: float, difficulty: str, size: int, draw: int) -> Scene:
    seeds = range(SECOND_SEED + draw, SECOND_SEED + draw + REDRAWS + 1)
    second = [draw_sample(prevalence, difficulty, size, seed) for seed in seeds]
    results = Plot(520, 42, 214, 296)
    shapes: list[Shape] = [
        Label(408, 28, "The same model's results on each sample", size=13, bold=True),
        *results.x_axis(
            [0, 0.25, 0.5, 0.75, 1], label=f"Faint dots: {REDRAWS} more samples of each"
        ),
        *(Label(408, 79 + 74 * row, name, bold=True) for row, name in enumerate(METRICS)),
        *_sample(0, "First", _first_sample(), results, "muted"),
        *_sample(1, "Second", second, results, "a"),
    ]
    return Scene(shapes, _sentence(second, (prevalence, difficulty, size)))


def _sample(row: int, name: str, draws: list[Scored], results: Plot, color: Color) -> list[Shape]:
    shown, scores = draws[0], Plot(80, 42 + 166 * row, 300, 130)
    title = f"{name} sample: {len(shown.actual):,} claims, {shown.actual.sum():,} events"
    shapes: list[Shape] = [
        Label(12, scores.top - 14, title, color, size=13, bold=True),
        *classifiers.lanes(scores, ("Event", "No event"), 0.5),
        *classifiers.histograms(scores, shown, color),
    ]
    if row:
        shapes += scores.x_axis([0, 0.5, 1], label="Score (flagged at 0.5 or above)")
    for index, (value, *redraws) in enumerate(zip(*map(measure, draws), strict=True)):
        height = 1 - (index + 0.36 + 0.28 * row) / len(METRICS)
        defined = [each for each in redraws if each is not None]
        y = results.y(height)
        shapes += [
            results.dots(defined, [height] * len(defined), color, 3, 0.3),
            *([] if value is None else results.marker(value, height, color)),
            Label(results.left - 4, y, ("1st", "2nd")[row], color, "end", 11),
            Label(790, y, number(value), color, "end", bold=True),
        ]
    return shapes


def _sentence(second: list[Scored], recipe: tuple[float, str, int]) -> str:
    before, after = measure(_first_sample()[0]), measure(second[0])
    aucs = [sample.auc or 0 for sample in second]
    prevalence, difficulty, _ = recipe
    if difficulty != FIRST[1]:
        lesson = f"The second sample's cases are {difficulty.lower()}, so even AUC changes."
    elif prevalence != FIRST[0]:
        lesson = "Prevalence affects accuracy and precision, but not sensitivity or AUC."
    else:
        lesson = "Both come from the same population, so any difference is random."
    return (
        f"The model is the same, but its accuracy is {number(before[0])} on the first sample "
        f"and {number(after[0])} on the second. {lesson} Sampling variation alone moves the "
        f"second AUC between {min(aucs):.2f} and {max(aucs):.2f}."
    )


CONTROLS = (
    Slider("prevalence", "Prevalence", 0.3, (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5), "{:.0%}"),
    Slider("size", "Sample size", 400, (40, 80, 120, 200, 400, 800, 1500, 3000)),
    Selector("difficulty", "Difficulty", "As usual", tuple(DIFFICULTIES)),
    Button("draw", "Draw another sample"),
)

LAB = Lab("sample", "Sample lab", (Preset("claims", "Claims", CONTROLS, view),))
