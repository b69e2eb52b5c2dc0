"""The types that show a diagnostic graph.

Givens say how the data are made. The key comes from measuring the graph, never from them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.patterns import one_of, plain
from grader.course.drawing.question_type import Givens, draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, amount_setting
from grader.course.graphs import side_by_side
from grader.course.parts import Mistake
from grader.course.topics.diagnostics import mistakes as m
from grader.course.topics.diagnostics.glm import Glm, QuantilePairs
from grader.course.topics.diagnostics.plots import ResidualPlot, ends, qq_plot
from grader.course.topics.diagnostics.samples import Sampler
from grader.marking import Choice, Number, Option, Question

CASES = 150
NOT_PLAIN = "this sample does not show a plain pattern; try another sample number"


@dataclass(frozen=True, kw_only=True)
class CostSample(AmountGivens):
    """`typical` is about the mean cost, in dollars. `sample` numbers the made-up data set."""

    typical: int = 5000
    sample: int

    @property
    def typical_amount(self) -> float:
        return self.typical

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 100 <= self.typical <= 50_000, "typical must be from 100 to 50,000"


def typical_cost(dice: Dice) -> int:
    return dice.pick((1500, 2500, 4000, 6000, 9000))


@dataclass(frozen=True, kw_only=True)
class LinearFit(CostSample):
    """Whether the true mean is `curved`, and whether the true spread `grows` with it."""

    curved: bool
    grows: bool

    @cached_property
    def plot(self) -> ResidualPlot:
        data = Sampler(self.sample, CASES)
        bow = self.curved * (-1, 1)[self.sample % 2] * 1.7 * (data.x**2 - data.x + 1 / 6)
        mean = 0.7 + 1.3 * data.x + bow
        spread = 0.015 + 0.25 * data.x**1.5 if self.grows else 0.08
        return ResidualPlot(Glm(data.x, self.typical * (mean + spread * data.normal())), is_lm=True)

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield bool(self.plot.trend and self.plot.spread), NOT_PLAIN


def sample_linear_fit(dice: Dice) -> LinearFit:
    setting, typical = amount_setting(dice), typical_cost(dice)
    curved, grows = dice.chance(), dice.chance()
    return plain(
        lambda n: LinearFit(setting=setting, typical=typical, sample=n, curved=curved, grows=grows),
        dice,
    )


TRENDS = (Option("level", aliases=("flat",)), Option("curved", aliases=("curve", "bends")))
SPREADS = (
    Option("even", aliases=("constant", "the same")),
    Option("widens", aliases=("grows", "increases", "wider")),
    Option("narrows", aliases=("shrinks", "decreases", "narrower")),
)
SEEN = {
    "level": "The red line stays **level** near 0, so the predictions are right on average.",
    "curved": "The red line is **curved**. The model predicts too little where the line is above "
    "0, and too much where it is below, so the mean needs another term or another link.",
    "even": "The spread is **even** from left to right, as ordinary least squares assumes.",
    "widens": "The spread **widens** from left to right. Ordinary least squares assumes a constant "
    "variance, so it needs a distribution whose variance grows with the mean, such as the gamma.",
    "narrows": "The spread **narrows** from left to right, so the variance is not constant.",
}


@question_type("reading-a-residual-plot", "Residuals against fitted values", sample_linear_fit)
def reading_a_residual_plot(g: LinearFit) -> Question:
    """A curve, a funnel, both or neither in a linear model's residuals, and what to change."""
    trend, spread = str(g.plot.trend), str(g.plot.spread)
    curved, uneven = trend == "curved", spread != "even"
    missed = m.OVERLOOKS_THE_CURVE if curved else m.OVERLOOKS_THE_FUNNEL
    mixed = m.CONFUSES_CENTER_AND_SPREAD if curved or uneven else m.READS_NOISE_AS_A_PATTERN
    fixes = {
        (False, False): "Keep the model, since this graph shows no problem.",
        (True, False): "Add a nonlinear term, and keep the normal distribution.",
        (False, True): "Change the distribution, and keep the same terms.",
        (True, True): "Add a nonlinear term, and also change the distribution.",
    }
    options = [(text, text, mixed if any(fix) else missed) for fix, text in fixes.items()]
    fix = fixes[curved, uneven]
    step = one_of("step", "What does the graph suggest as the next step?", fix, g.sample, *options)
    other_trend = (
        (m.OVERLOOKS_THE_CURVE, "level") if curved else (m.READS_NOISE_AS_A_PATTERN, "curved")
    )
    why = m.OVERLOOKS_THE_FUNNEL if uneven else m.READS_NOISE_AS_A_PATTERN
    other_spreads = [(why, each.id) for each in SPREADS if each.id != spread]
    return draft(
        story=f"{g.scene.team} models {g.scene.quantity}.",
        task=p.paragraphs(
            "The model is a linear regression, fitted by ordinary least squares. A residual is the "
            "actual cost minus the fitted cost, in dollars.",
            g.plot.graph("lm(cost ~ .)").markdown,
        ),
        parts=(
            Choice("trend", "The center of the residuals", TRENDS, (trend,), p.slips(other_trend)),
            Choice(
                "spread",
                "Their spread around the solid line, from left to right",
                SPREADS,
                (spread,),
                p.slips(*other_spreads),
            ),
            step,
        ),
        hints=(
            "The red line follows the center of the residuals. Does it stay near the dotted line?",
            f"Compare the spread around the red line for the cheapest {g.scene.cases} with that "
            "for the costliest. The center is about the mean, and the spread is about the "
            "variance.",
        ),
        solution=p.paragraphs(
            SEEN[trend], SEEN[spread], f"So the next step is **{step.key}**. {fix}"
        ),
        discussion=written_task(
            "Describe the center and the spread of the residuals, and say what each means for the "
            "model. Recommend a next step.",
            (
                "Says whether the center is level or curved, and what that means",
                SEEN[trend].replace("*", ""),
            ),
            (
                "Says whether the spread is constant, and what that means",
                SEEN[spread].replace("*", ""),
            ),
            ("Recommends a step that fits both findings", fix),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class ErrorShape(CostSample):
    """`errors` is the shape of the true errors."""

    errors: Literal["normal", "right", "left", "heavy"]

    @cached_property
    def pairs(self) -> QuantilePairs:
        data = Sampler(self.sample, CASES)
        z = data.steady_normal()
        shapes = {"normal": z, "right": np.exp(z / 2), "left": -np.exp(z / 2), "heavy": np.sinh(z)}
        return QuantilePairs.of(Glm(data.x, 20 + 10 * data.x + shapes[self.errors]).standardized)

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield ends(self.pairs) in SHAPES, NOT_PLAIN


# Where the left and the right end lie against the line, and what that says of the residuals.
SHAPES: dict[tuple[str | None, str | None], str] = {
    ("on", "on"): "They are close to a normal distribution.",
    ("above", "above"): "They are skewed to the right.",
    ("below", "below"): "They are skewed to the left.",
    ("below", "above"): "They have two heavy tails.",
}
OVERRUNS = {
    "above": "They are larger than the model expects.",
    "on": "They are about as large as the model expects.",
    "below": "They are smaller than the model expects.",
}


def sample_error_shape(dice: Dice) -> ErrorShape:
    setting = amount_setting(dice)
    shapes: tuple[Literal["normal", "right", "left", "heavy"], ...] = (
        "normal",
        "right",
        "left",
        "heavy",
    )
    errors = dice.pick(shapes)
    return plain(lambda n: ErrorShape(setting=setting, sample=n, errors=errors), dice)


def _misread(seen: tuple[str | None, ...], said: tuple[str | None, ...]) -> Mistake:
    if "on" in seen or "on" in said:
        return m.READS_NOISE_AS_A_PATTERN if "on" in seen else m.OVERLOOKS_THE_TAILS
    half_right = seen[0] == said[0] or seen[-1] == said[-1]
    return m.READS_ONE_TAIL if half_right else m.TAIL_READ_BACKWARD


@question_type("reading-a-qq-plot", "A Q-Q plot", sample_error_shape)
def reading_a_qq_plot(g: ErrorShape) -> Question:
    """Skewness and heavy tails in a linear model's Q-Q plot."""
    left, right = seen = ends(g.pairs)
    shape = one_of(
        "shape",
        "How are the residuals distributed?",
        SHAPES[seen],
        g.sample,
        *((text, text, _misread(seen, said)) for said, text in SHAPES.items()),
    )
    overruns = one_of(
        "overruns",
        "Consider the largest amounts by which a cost exceeds its fitted value. What does the "
        "graph say about them?",
        str(right),
        g.sample + 1,
        *((said, text, _misread((right,), (said,))) for said, text in OVERRUNS.items()),
    )
    return draft(
        story=f"{g.scene.team} models {g.scene.quantity}.",
        task=p.paragraphs(
            "The model is a linear regression with normal errors. A residual is the actual cost "
            "minus the fitted cost.",
            qq_plot(g.pairs, "Standardized residuals", "lm(cost ~ .)").markdown,
        ),
        parts=(shape, overruns),
        hints=(
            "Normal residuals would follow the dotted line. Look at each end separately.",
            f"The right end holds the {g.scene.cases} that cost the most compared with their "
            "fitted values. A point above the line there is larger than a normal residual would "
            "be.",
        ),
        solution=p.paragraphs(
            f"The points at the left end lie {left} the line, and those at the right end lie "
            f"{right} it. So the answer about the residuals is **{shape.key}**. {SHAPES[seen]}",
            "The largest positive residuals are at the right end, and the line shows how large "
            f"normal errors would make them (**{overruns.key}**). {OVERRUNS[str(right)]}",
        ),
    )


@dataclass(frozen=True, kw_only=True)
class TwoGlms(CostSample):
    """Model `sound` is correct. The other has the wrong distribution, or lacks a squared term."""

    sound: Literal["A", "B"]
    flaw: Literal["normal", "gamma", "term"]

    @cached_property
    def plots(self) -> dict[str, ResidualPlot]:
        data = Sampler(self.sample, CASES)
        x, bow = data.x, (self.flaw == "term") * 2.6 * (data.x**2 - data.x)
        mean = self.typical * np.exp(2.2 * x - 1.2 + bow)
        if self.flaw == "gamma":
            y = mean + 0.07 * self.typical * data.normal()
            fits = Glm(x, y, "normal", "log"), Glm(x, np.abs(y), "gamma", "log")
        elif self.flaw == "normal":
            y = data.gamma(mean)
            fits = Glm(x, y, "gamma", "log"), Glm(x, y, "normal", "log")
        else:
            y = data.gamma(mean, shape=50)
            fits = Glm(x, y, "gamma", "log", degree=2), Glm(x, y, "gamma", "log")
        return dict(
            zip("AB", map(ResidualPlot, fits[:: 1 if self.sound == "A" else -1]), strict=True)
        )

    @property
    def seen(self) -> dict[str, str | None]:
        """What each graph shows, where it shows one thing plainly."""
        return {name: PATTERNS.get((plot.trend, plot.spread)) for name, plot in self.plots.items()}

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        seen = list(self.seen.values())
        yield all(seen) and seen.count("nothing") == 1, NOT_PLAIN


PATTERNS: dict[tuple[str | None, str | None], str] = {
    ("level", "even"): "nothing",
    ("level", "widens"): "a funnel that widens to the right",
    ("level", "narrows"): "a funnel that narrows to the right",
    ("curved", "even"): "a curve",
}
FLAWS = {
    PATTERNS["level", "widens"]: "It lets the variance grow too little as the mean grows.",
    PATTERNS["level", "narrows"]: "It lets the variance grow too much as the mean grows.",
    PATTERNS[
        "curved", "even"
    ]: "It is missing a term, so it is too high in places and too low in others.",
}


def sample_two_glms(dice: Dice) -> TwoGlms:
    flaws: tuple[Literal["normal", "gamma", "term"], ...] = ("normal", "gamma", "term")
    setting, typical, flaw, first = (
        amount_setting(dice),
        typical_cost(dice),
        dice.pick(flaws),
        dice.chance(),
    )
    return plain(
        lambda n: TwoGlms(
            setting=setting, typical=typical, sample=n, sound="A" if first else "B", flaw=flaw
        ),
        dice,
    )


@question_type("two-residual-plots", "Two models' residuals", sample_two_glms)
def two_residual_plots(g: TwoGlms) -> Question:
    """Which of two GLMs its residual plot supports, and what is wrong with the other."""
    better, worse = sorted(g.seen, key=lambda name: g.seen[name] != "nothing")
    pattern = str(g.seen[worse])
    curve = PATTERNS["curved", "even"]
    flaw = one_of(
        "flaw",
        "What is wrong with the other model?",
        pattern,
        g.sample,
        *(
            (
                said,
                text,
                m.CONFUSES_CENTER_AND_SPREAD
                if curve in (said, pattern)
                else m.FUNNEL_READ_BACKWARD,
            )
            for said, text in FLAWS.items()
        ),
    )
    missed = m.OVERLOOKS_THE_CURVE if pattern == curve else m.OVERLOOKS_THE_FUNNEL
    evidence = (
        f"Model {better}'s Pearson residuals form a level band of even height, while Model "
        f"{worse}'s show {pattern}."
    )
    meaning = FLAWS[pattern].replace("It ", f"Model {worse} ", 1)
    return draft(
        story=f"{g.scene.team} compares two models of {g.scene.quantity}.",
        task=p.paragraphs(
            "Both are GLMs with a log link, fitted to the same data. They may differ in their "
            "distributions or in their terms.",
            side_by_side(*(plot.graph(f"Model {name}") for name, plot in g.plots.items())),
        ),
        parts=(
            p.which_model(
                "better",
                "Model whose assumptions fit the data better",
                better,
                p.slip(missed, worse),
            ),
            flaw,
        ),
        hints=(
            "Judge the shape of each cloud. Pearson residuals from different distributions are on "
            "different scales, so their sizes cannot be compared.",
            f"Where the cloud is tallest, the {g.scene.cases} vary more than the model expects, "
            "compared with the rest.",
        ),
        solution=p.paragraphs(
            f"{evidence} So the graphs support Model **{better}**.",
            f"{meaning} That is **{flaw.key}**.",
        ),
        discussion=written_task(
            "Describe both graphs. Recommend one model, and explain what is wrong with the other.",
            (
                "Recommends a model, and describes both graphs",
                f"I recommend Model {better}. {evidence}",
            ),
            ("Says what the pattern means for the other model", meaning),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class FewValues(Givens):
    """A logistic or a Poisson model. `at` is a place on the horizontal axis."""

    target: Literal["lapse", "claims"]
    flaw: Literal["none", "term", "variance"]
    sample: int
    at: float

    @cached_property
    def plot(self) -> ResidualPlot:
        data = Sampler(self.sample, 200)
        x, bow = data.x, (self.flaw == "term") * (data.x**2 - data.x + 1 / 6)
        if self.target == "lapse":
            return ResidualPlot(Glm(x, data.events(2.4 * x - 1.7 + 22 * bow), "binomial", "logit"))
        mean = np.exp(1.5 * x - 1 + 4 * bow)
        mean = data.gamma(6 * mean, shape=1).clip(0.01, 60) if self.flaw == "variance" else mean
        return ResidualPlot(Glm(x, data.poisson(mean), "Poisson", "log"))

    @property
    def seen(self) -> str | None:
        plot = self.plot
        if plot.trend == "level":
            return (
                "none" if plot.beyond_two < 0.06 else "variance" if plot.beyond_two > 0.25 else None
            )
        return "term" if plot.trend and np.abs(plot.fit.pearson).max() < 4 else None

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield bool(self.seen and np.ptp(self.plot.fit.linear) > 1), NOT_PLAIN
        yield abs(self.at) <= 5, "at must be from -5 to 5"


def sample_few_values(dice: Dice) -> FewValues:
    flaws: tuple[Literal["none", "term", "variance"], ...] = ("none", "term", "variance")
    flaw = dice.pick(flaws)
    target: Literal["lapse", "claims"] = (
        "lapse" if flaw == "term" or (flaw == "none" and dice.chance()) else "claims"
    )
    g = plain(lambda n: FewValues(target=target, flaw=flaw, sample=n, at=0), dice)
    linear = g.plot.fit.linear
    tenths = range(math.ceil(10 * linear.min()), math.floor(10 * linear.max()) + 1)
    at = dice.pick([n for n in tenths if n] or [1]) / 10
    return FewValues(target=target, flaw=flaw, sample=g.sample, at=at)


FINDINGS = {
    "none": "The red line stays near 0, and nearly all of the residuals lie between −2 and 2.",
    "term": "The red line bends well away from 0, so the predictions are too low in some places "
    "and too high in others.",
    "variance": "The red line stays near 0, but far more than 5% of the residuals lie outside −2 "
    "to 2. This is called overdispersion.",
}


@question_type(
    "residuals-in-bands", "Residuals of a count or a yes-or-no target", sample_few_values
)
def residuals_in_bands(g: FewValues) -> Question:
    """What is and is not a fault in a logistic or Poisson model's residuals, and the link scale."""
    seen, logistic, at = str(g.seen), g.target == "lapse", p.num(g.at).replace("-", "−")
    missed = {"term": m.OVERLOOKS_THE_CURVE, "variance": m.OVERLOOKS_THE_SCALE}.get(
        seen, m.READS_NOISE_AS_A_PATTERN
    )
    finding = one_of(
        "finding",
        "What does the graph show?",
        seen,
        g.sample,
        ("none", "It shows nothing that a correct model would not also show.", missed),
        ("term", "The predictions miss a pattern, so a term may be missing.", missed),
        ("variance", "The target varies far more than the model allows.", m.OVERLOOKS_THE_SCALE),
        (
            "bands",
            "The residuals are not normal, so the model is invalid.",
            m.EXPECTS_NORMAL_RESIDUALS,
        ),
    )
    power = math.exp(g.at)
    value, other = (power / (1 + power), power)[:: 1 if logistic else -1]
    model = (
        "a logistic regression for whether a policy lapses"
        if logistic
        else "a Poisson GLM with a log link, for the number of claims on a policy"
    )
    undone = f"exp({at}) / (1 + exp({at}))" if logistic else f"exp({at})"
    return draft(
        story="An insurer checks a model before using it.",
        task=p.paragraphs(
            f"The model is {model}. R's `plot` draws this graph. One policy lies at {at} on the "
            "horizontal axis.",
            g.plot.graph(f"glm({g.target} ~ .)").markdown,
        ),
        parts=(
            finding,
            Number(
                "prediction",
                "The model's prediction for that policy, on the scale of the target",
                value,
                "rate" if logistic else "plain",
                3,
                slips=p.slips((m.STAYS_ON_THE_LINK_SCALE, g.at), (m.UNDOES_THE_WRONG_LINK, other)),
            ),
        ),
        hints=(
            "Each value of the target makes one band. Look at the red line and the vertical scale.",
            f"The {at} is the linear predictor, which is the "
            f"{'log of the odds of a lapse' if logistic else 'log of the expected count'}.",
        ),
        solution=p.paragraphs(
            f"{FINDINGS[seen]} The answer is **{finding.key}**. Bands and skewness alone are not a "
            "problem, because a correct model for this kind of target has them too.",
            f"The horizontal axis is the linear predictor, so the prediction is {undone} = "
            f"**{p.rounded(value)}**.",
        ),
    )
