"""Is a difference in MAE real? Paired and unpaired confidence intervals, as the sample grows."""

from functools import lru_cache

import numpy as np

from grader.course.labs.charts import Plot, dollars, number
from grader.course.labs.lab import Button, Lab, Preset, Slider, steps
from grader.course.labs.scene import Area, Color, Label, Scene, Shape
from grader.course.labs.t_test import TTest
from grader.metrics.inputs import Floats

SIZES = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000)
MOST_DOTS = 300
METHODS: dict[str, Color] = {"Unpaired": "muted", "Paired": "a"}


def absolute_errors(gap: float, shared: float, draw: int) -> tuple[Floats, Floats]:
    """A's and B's. Their correlation is `shared`, and A's are larger by `gap` on average."""
    hard, own_a, own_b = np.random.RandomState(draw).gamma(2, 400, (3, SIZES[-1]))
    common, own = np.sqrt(shared) * hard, np.sqrt(1 - shared)
    return common + own * own_a + gap, common + own * own_b


@lru_cache(maxsize=4)
def differences(gap: float, shared: float, draw: int) -> dict[str, list[TTest]]:
    """MAE of A less MAE of B, on the first cases of one sample, at each of SIZES."""
    a, b = absolute_errors(gap, shared, draw)
    paired, unpaired = [], []
    for n in SIZES:
        each = a[:n] - b[:n]
        paired.append(TTest(each.mean(), np.sqrt(each.var(ddof=1) / n), n - 1))
        error = np.sqrt((a[:n].var(ddof=1) + b[:n].var(ddof=1)) / n)
        unpaired.append(TTest(each.mean(), error, 2 * n - 2))
    return {"Unpaired": unpaired, "Paired": paired}


def view(cases: int, gap: float, shared: float, draw: int) -> Scene:
    a, b = absolute_errors(gap, shared, draw)
    found, at = differences(gap, shared, draw), SIZES.index(cases)
    errors = Plot(76, 40, 296, 296, (0, 4000), (0, 4000))
    growth = Plot(458, 40, 320, 160, (SIZES[0], SIZES[-1]), (-600, 600), log_x=True)
    shown = min(cases, MOST_DOTS)
    shapes: list[Shape] = [
        errors.title(
            "Each case's absolute errors" if shown == cases else f"The first {shown} cases"
        ),
        *errors.x_axis((0, 2000, 4000), "${:,.0f}", "Model A's error"),
        *errors.y_axis((0, 2000, 4000), "${:,.0f}", "Model B's error"),
        errors.line(errors.xlim, errors.ylim, "muted", 1),
        errors.dots(a[:shown], b[:shown], "a", 2.5, 0.6),
        growth.title("MAE of A − B: 95% confidence intervals"),
        *growth.x_axis((10, 30, 100, 300, 1000), label="Number of cases"),
        *growth.y_axis(range(-600, 601, 300), "${:+,.0f}"),
    ]
    for row, (method, color) in enumerate(METHODS.items()):
        low, high = np.array([each.interval for each in found[method]]).T
        outline = growth.y(np.concatenate([low, high[::-1]]))
        shapes.append(Area(growth.x([*SIZES, *SIZES[::-1]]), outline, color, 0.2 + 0.2 * row))
        shapes += _interval(row, method, found[method][at], growth)
    shapes += [
        growth.line(growth.xlim, [0, 0], "ink", 1),
        growth.line(growth.xlim, [gap, gap], "good", 1.5, dashed=True),
        Label(
            growth.right, growth.bottom - 12, "- - true difference", "good", "end", 11, bold=True
        ),
        growth.line(SIZES, [each.difference for each in found["Paired"]], "a"),
        *growth.cursor("cases", cases),
        *growth.marker(cases, found["Paired"][at].difference, "a"),
    ]
    sentence = _sentence(a[:cases], b[:cases], gap, found["Paired"][at], found["Unpaired"][at])
    return Scene(shapes, sentence)


def _clear(difference: TTest) -> bool:
    return difference.interval[0] * difference.interval[1] > 0


def _interval(row: int, method: str, difference: TTest, growth: Plot) -> list[Shape]:
    """The confidence interval at the present size, lying on its side, with a mark at 0."""
    plot = Plot(412, 270 + 66 * row, 376, 16, growth.ylim)
    low, high = difference.interval
    y, color = plot.top - 14, METHODS[method]
    verdict = "significant" if _clear(difference) else "not significant"
    return [
        Label(412, y, method, color, size=14, bold=True),
        Label(496, y, f"{dollars(low)} to {dollars(high)}", size=13, bold=True),
        Label(788, y, verdict, anchor="end", size=13, bold=_clear(difference)),
        plot.line(plot.xlim, [0.5, 0.5], "grid", 1),
        plot.line([low, high], [0.5, 0.5], color, 8),
        plot.line([0, 0], [0, 1], "ink", 1),
        Label(plot.x(0), plot.bottom + 9, "$0", "muted", "middle", 11),
    ]


def _sentence(a: Floats, b: Floats, gap: float, paired: TTest, unpaired: TTest) -> str:
    if _clear(paired) and not gap:
        lesson = (
            "There is no true difference, so this is a Type I error. About 5% of samples give one."
        )
    elif _clear(paired) and _clear(unpaired):
        lesson = "Both confidence intervals exclude 0: the difference is statistically significant."
    elif _clear(paired):
        lesson = (
            "Only the paired test finds the difference statistically significant, because pairing "
            "cancels out how hard each case is."
        )
    elif gap:
        lesson = (
            "The paired test finds no statistically significant difference, even though the "
            "models really do differ."
        )
    else:
        lesson = "There is no true difference, and the paired confidence interval includes 0."
    caution = " With so few cases, neither interval is reliable." if len(a) < 30 else ""
    return (
        f"On {len(a):,} made-up cases, A's MAE is {dollars(a.mean())} and B's is "
        f"{dollars(b.mean())} (paired p {_p(paired)}, unpaired p {_p(unpaired)}). "
        f"{lesson}{caution}"
    )


def _p(test: TTest) -> str:
    return "< 0.001" if test.p_value < 0.001 else f"= {number(test.p_value)}"


CONTROLS = (
    Slider("cases", "Cases", 100, SIZES),
    Slider("gap", "True difference in MAE", 80, steps(0, 200, 20), "${:,.0f}"),
    Slider("shared", "Shared difficulty", 0.9, (*steps(0, 0.9, 0.1), 0.95), "{:.0%}"),
    Button("draw", "Draw another sample"),
)

LAB = Lab("gap", "Significance lab", (Preset("claims", "Claims", CONTROLS, view),))
