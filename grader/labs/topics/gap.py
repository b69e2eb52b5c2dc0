"""Is a gap in MAE real? Paired and unpaired intervals, as the sample grows."""

from functools import lru_cache

import numpy as np

from grader.labs.charts import Plot, dollars, number
from grader.labs.lab import Button, Lab, Preset, Slider, steps
from grader.labs.scene import Area, Colour, Label, Scene, Shape
from grader.labs.t_test import TTest
from grader.metrics.inputs import Floats

SIZES = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000)
MOST_DOTS = 300
KINDS: dict[str, Colour] = {"Unpaired": "muted", "Paired": "a"}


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
    errors = Plot(70, 40, 210, 210, (0, 4000), (0, 4000))
    growth = Plot(376, 40, 400, 210, (SIZES[0], SIZES[-1]), (-600, 600), log_x=True)
    shown = min(cases, MOST_DOTS)
    shapes: list[Shape] = [
        errors.title(
            "Each case's absolute errors" if shown == cases else f"The first {shown} cases"
        ),
        *errors.x_axis((0, 2000, 4000), "${:,.0f}", "Model A"),
        *errors.y_axis((0, 2000, 4000), "${:,.0f}", "Model B"),
        errors.line(errors.xlim, errors.ylim, "muted", 1),
        errors.dots(a[:shown], b[:shown], "a", 2.5, 0.6),
        growth.title("A's MAE − B's MAE, with 95% intervals"),
        *growth.x_axis((10, 30, 100, 300, 1000, 2000), label="Cases"),
        *growth.y_axis(range(-600, 601, 300), "${:+,.0f}"),
    ]
    for row, (kind, colour) in enumerate(KINDS.items()):
        low, high = np.array([each.interval for each in found[kind]]).T
        outline = growth.y(np.concatenate([low, high[::-1]]))
        shapes.append(Area(growth.x([*SIZES, *SIZES[::-1]]), outline, colour, 0.2 + 0.2 * row))
        shapes += _interval(row, kind, found[kind][at], growth)
    shapes += [
        growth.line(growth.xlim, [0, 0], "ink", 1),
        growth.line(growth.xlim, [gap, gap], "good", 1.5, dashed=True),
        Label(growth.right, growth.bottom - 12, "- - true gap", "good", "end", 11, bold=True),
        growth.line(SIZES, [each.difference for each in found["Paired"]], "a"),
        *growth.cursor("cases", cases),
        *growth.marker(cases, found["Paired"][at].difference, "a"),
    ]
    sentence = _sentence(a[:cases], b[:cases], gap, found["Paired"][at], found["Unpaired"][at])
    return Scene(shapes, sentence)


def _clear(difference: TTest) -> bool:
    return difference.interval[0] * difference.interval[1] > 0


def _interval(row: int, kind: str, difference: TTest, growth: Plot) -> list[Shape]:
    """The interval at the present size, lying on its side, with a mark at no gap."""
    plot = Plot(growth.left + 130, 300 + 36 * row, growth.width - 130, 32, growth.ylim)
    low, high = difference.interval
    y, colour = plot.y(0.5), KINDS[kind]
    verdict = "excludes 0: more than noise" if _clear(difference) else "includes 0: could be noise"
    return [
        Label(24, y, kind, colour, size=14, bold=True),
        Label(114, y, f"{dollars(low)} to {dollars(high)}", size=13, bold=True),
        Label(268, y, verdict, size=13, bold=_clear(difference)),
        plot.line([low, high], [0.5, 0.5], colour, 8),
        plot.line([0, 0], [0, 1.125], "ink", 1),
        *([] if row else [Label(plot.x(0), plot.top - 11, "0", "ink", "middle", 11)]),
    ]


def _sentence(a: Floats, b: Floats, gap: float, paired: TTest, unpaired: TTest) -> str:
    if _clear(paired) and not gap:
        lesson = "There is no true gap: this is one of the false alarms that a 95% interval allows."
    elif _clear(paired) and _clear(unpaired):
        lesson = "Both intervals exclude 0."
    elif _clear(paired):
        lesson = "Only the paired interval excludes 0: a case that is hard for both cancels out."
    elif gap:
        lesson = "The gap is real, but the paired interval includes 0: not shown is not equal."
    else:
        lesson = "There is no true gap, and the paired interval includes 0."
    caution = " So few cases make either interval doubtful." if len(a) < 30 else ""
    return (
        f"On {len(a):,} made-up cases A's MAE is {dollars(a.mean())} and B's is "
        f"{dollars(b.mean())} (paired p {_p(paired)}, unpaired p {_p(unpaired)}). "
        f"{lesson}{caution}"
    )


def _p(test: TTest) -> str:
    return "< 0.001" if test.p_value < 0.001 else f"= {number(test.p_value)}"


CONTROLS = (
    Slider("cases", "Cases", 100, SIZES),
    Slider("gap", "True gap in MAE", 80, steps(0, 200, 20), "${:,.0f}"),
    Slider("shared", "Shared difficulty", 0.9, (*steps(0, 0.9, 0.1), 0.95), "{:.0%}"),
    Button("draw", "Draw another sample"),
)

LAB = Lab("gap", "Gap lab", (Preset("claims", "Claims", CONTROLS, view),))
