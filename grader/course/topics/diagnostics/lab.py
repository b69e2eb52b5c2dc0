"""Residual and Q-Q plots, as the distribution, the link and the kind of target change."""

import numpy as np

from grader.course.labs.charts import Plot, round_ticks
from grader.course.labs.lab import Button, Lab, Preset, Selector, Slider
from grader.course.labs.scene import Scene, Shape
from grader.course.topics.diagnostics.glm import Family, Glm, Link, QuantilePairs
from grader.course.topics.diagnostics.plots import ResidualPlot
from grader.course.topics.diagnostics.samples import Sampler
from grader.metrics.inputs import Floats

CASES = 300
FAMILIES: dict[str, Family] = {"Normal": "normal", "Gamma": "gamma"}
LINKS: dict[str, Link] = {"Identity": "identity", "Log": "log"}
TERMS = ("Age only", "Age and its square")
BENT = 0.12  # of the graph's height; a correct model seldom goes beyond this


def _framed(
    left: int, title: str, x: tuple[str, Floats], y: tuple[str, Floats]
) -> tuple[Plot, list[Shape]]:
    across, up = (round_ticks(values.min(), values.max()) for _, values in (x, y))
    plot = Plot(left, 40, 310, 285, (across[0], across[-1]), (up[0], up[-1]))
    axes = [*plot.x_axis(across, label=x[0]), *plot.y_axis(up, label=y[0])]
    return plot, [plot.title(title), *axes]


def _scene(fit: Glm, sentence: str) -> Scene:
    pairs = QuantilePairs.of(fit.standardized)
    left, shapes = _framed(
        70,
        "Residuals vs Fitted",
        ("Linear predictor", fit.linear),
        ("Pearson residual", fit.pearson),
    )
    right, more = _framed(
        470,
        "Normal Q-Q plot",
        ("Theoretical quantile", pairs.theoretical),
        ("Standardized deviance residual", pairs.observed),
    )
    # The line must end inside the frame, or it would be bent to fit.
    ends = np.clip((np.array(right.ylim) - pairs.intercept) / pairs.slope, *right.xlim)
    shapes += [
        left.line(left.xlim, (0, 0), "muted", 1, dashed=True),
        left.dots(fit.linear, fit.pearson, "a", 2.5, 0.55),
        left.line(*ResidualPlot(fit).smooth, "bad", 2.5),
        *more,
        right.line(ends, pairs.intercept + pairs.slope * ends, "muted", 1.5, dashed=True),
        right.dots(pairs.theoretical, pairs.observed, "a", 2.5, 0.55),
    ]
    return Scene(shapes, sentence)


def _center(fit: Glm) -> str:
    return "bends away from 0" if ResidualPlot(fit).bend > BENT else "stays fairly close to 0"


def costs(distribution: str, link: str, draw: int) -> Scene:
    data = Sampler(draw, CASES)
    amounts = data.gamma(0.6 * np.exp(3 * data.x), shape=10)
    fit = Glm(data.x, amounts, FAMILIES[distribution], LINKS[link])
    return _scene(
        fit,
        f"These are {CASES} made-up claim costs, in thousands of dollars. With the {fit.family} "
        f"distribution and the {fit.link} link, the red line {_center(fit)}. The spread on the "
        f"right is {ResidualPlot(fit).widening:.1f} times the spread on the left.",
    )


def counts(mean: float, draw: int) -> Scene:
    data = Sampler(draw, CASES)
    claims = data.poisson(mean * np.exp(data.x) / (np.e - 1))
    return _scene(
        Glm(data.x, claims, "Poisson", "log"),
        f"This Poisson model is correct for these {CASES} made-up counts. They take "
        f"{len(set(claims))} different values, and each value makes one band of residuals. "
        f"{np.mean(claims == 0):.0%} of the counts are 0.",
    )


def lapses(terms: str, draw: int) -> Scene:
    data = Sampler(draw, CASES)
    lapsed = data.events(14 * data.x**2 - 11.5 * data.x + 0.3)
    fit = Glm(data.x, lapsed, "binomial", "logit", degree=TERMS.index(terms) + 1)
    model = "is correct" if fit.degree == 2 else "is missing the squared term"
    return _scene(
        fit,
        f"In these {CASES} made-up policies, the youngest and the oldest customers lapse the most. "
        f"This logistic regression {model}, and its red line {_center(fit)}. There are two bands "
        "either way.",
    )


DRAW = Button("draw", "Draw another sample")
CHOICES = (
    Selector("distribution", "Distribution", "Normal", tuple(FAMILIES)),
    Selector("link", "Link", "Identity", tuple(LINKS)),
)
MEAN = Slider("mean", "Mean count", 0.2, (0.2, 0.5, 1, 2, 5, 10, 20, 50))
LAB = Lab(
    "diagnostics",
    "Residual lab",
    (
        Preset("costs", "Costs", (*CHOICES, DRAW), costs),
        Preset("counts", "Counts", (MEAN, DRAW), counts),
        Preset("lapses", "Yes or no", (Selector("terms", "Terms", TERMS[0], TERMS), DRAW), lapses),
    ),
)
