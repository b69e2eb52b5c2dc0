"""Types about pruning a tree: the graph from `plotcp`, and the penalty behind it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.graphs import Axis, Curve, ErrorBars, Graph, Rule
from grader.course.parts.fit import under_or_over
from grader.course.parts.mistakes import GIVES_SPLITS_FOR_LEAVES
from grader.course.topics.tuning import mistakes as m
from grader.marking import Follow, Number, Question

PLAIN = 0.025  # a difference in relative error that the eye can see in the graph


def cp_labels(cp: Sequence[float]) -> list[str]:
    """What `plotcp` writes under each tree."""
    return ["Inf", *(f"{math.sqrt(above * own):.2g}" for above, own in pairwise(cp))]


def plotcp(
    cp: Sequence[float], leaves: Sequence[int], xerror: Sequence[float], xstd: Sequence[float]
) -> Graph:
    at, bars = range(1, len(cp) + 1), list(zip(xerror, xstd, strict=True))
    low, high = [x - error for x, error in bars], [x + error for x, error in bars]
    return Graph(
        Axis("cp", 1, len(at), at, cp_labels(cp)),
        Axis("X-val Relative Error", min(low) - 0.1, max(high) + 0.1),
        [Curve(at, xerror, marker="circle"), ErrorBars(at, low, high), Rule(h=sum(min(bars)))],
        top=Axis("size of tree", 1, len(at), at, [str(size) for size in leaves]),
    )


@dataclass(frozen=True, kw_only=True)
class Subtrees(EventGivens):
    """The first columns of `printcp`."""

    cp: tuple[float, ...]
    splits: tuple[int, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("cp", "splits", least=4)
        yield len(self.cp) <= 7, "cp must hold at most 7 values"
        yield self.each(lambda cp: 0.001 <= cp < 1, "at least 0.001 and below 1", "cp")
        yield all(a > b for a, b in pairwise(self.cp)), "cp must fall"
        rising = all(a < b for a, b in pairwise(self.splits))
        yield self.splits[0] == 0 and rising, "splits must start at 0 and rise"
        yield self.rel_error[-1] > 0, "cp is too large: the training error would fall below 0"

    @property
    def rel_error(self) -> list[float]:
        return training_errors(self.cp, self.splits)

    @property
    def leaves(self) -> list[int]:
        return [splits + 1 for splits in self.splits]


def training_errors(cp: Sequence[float], splits: Sequence[int]) -> list[float]:
    """A row's CP is the fall in rel error for each split, on the way to the next row."""
    falls = (each * (more - n) for each, (n, more) in zip(cp, pairwise(splits), strict=False))
    return [round(1 - fall, 6) for fall in accumulate(falls, initial=0.0)]


def _subtrees(dice: Dice, rows: int) -> tuple[tuple[float, ...], tuple[int, ...]]:
    cp = [dice.integer(90, 170) / 1000]
    while len(cp) < rows:
        cp.append(round(cp[-1] * dice.integer(40, 65) / 100, 3))
    steps = (dice.integer(1, 2 + row) for row in range(rows - 1))
    return tuple(cp), tuple(accumulate(steps, initial=0))


@dataclass(frozen=True, kw_only=True)
class CpPlot(Subtrees):
    """A colleague favors the tree in `row` of the table, counting from 1."""

    xerror: tuple[float, ...]
    xstd: tuple[float, ...]
    row: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.same_length("cp", "xerror", "xstd")
        yield self.each(lambda value: 0 < value < 1.3, "above 0 and below 1.3", "xerror", "xstd")
        yield (
            _is_plain(self.xerror, self.xstd),
            f"each xerror must be at least {PLAIN} from the lowest one and from the dotted line",
        )
        yield (
            1 < self.row <= len(self.cp) and self.xerror[self.row - 1] > self.limit,
            "row must be a row after the first, with its xerror above the dotted line",
        )

    @property
    def lowest(self) -> int:
        return self.xerror.index(min(self.xerror))

    @property
    def limit(self) -> float:
        return self.xerror[self.lowest] + self.xstd[self.lowest]

    @property
    def simplest(self) -> int:
        return next(at for at, xerror in enumerate(self.xerror) if xerror <= self.limit)


def _is_plain(xerror: Sequence[float], xstd: Sequence[float]) -> bool:
    lowest, second, *_ = sorted(xerror)
    limit = lowest + xstd[xerror.index(lowest)]
    return second - lowest >= PLAIN and all(abs(each - limit) >= PLAIN for each in xerror)


def sample_cp_plot(dice: Dice) -> CpPlot:
    """Cross-validation error follows training error down to a shallow valley, and climbs out."""
    too_large, simplest = dice.chance(), dice.integer(2, 3)
    lowest = simplest + dice.pick((0, 1, 1, 2))
    while True:
        cp, splits = _subtrees(dice, 7)
        training = training_errors(cp, splits)
        floor = training[simplest] + dice.integer(10, 60) / 1000
        errors = [
            max(training[at], floor + 0.04 + 0.06 * (simplest - at)) + dice.integer(0, 40) / 1000
            for at in range(simplest)
        ]
        errors += [floor + dice.integer(26, 36) / 1000 for _ in range(simplest, lowest)] + [floor]
        while len(errors) < 7:
            errors.append(errors[-1] + dice.integer(26, 100) / 1000)
        xerror, noise = tuple(round(each, 3) for each in errors), dice.integer(72, 90) / 1000
        xstd = tuple(round(noise * math.sqrt(each), 3) for each in xerror)
        limit = xerror[lowest] + xstd[lowest]
        poor = [at for at in range(1, 7) if xerror[at] > limit and (at > lowest) == too_large]
        sound = cp[-1] >= 0.002 and len(set(cp)) == 7 and training[-1] > 0.2 and floor < 0.75
        if (
            sound
            and poor
            and xerror[-1] < 1
            and min(xerror) == xerror[lowest]
            and _is_plain(xerror, xstd)
        ):
            return CpPlot(
                setting=event_setting(dice),
                cp=cp,
                splits=splits,
                xerror=xerror,
                xstd=xstd,
                row=dice.pick(poor) + 1,
            )


@question_type("reading-plotcp", "Pruning from a graph", sample_cp_plot)
def reading_plotcp(g: CpPlot) -> Question:
    """The lowest error and the one-standard-error rule, from the graph that `plotcp` draws."""
    best, simple, theirs = (g.leaves[at] for at in (g.lowest, g.simplest, g.row - 1))
    label = cp_labels(g.cp)[g.row - 1]
    problem = under_or_over(too_flexible=theirs > best)
    return draft(
        story=f"{g.scene.team} grows a classification tree to predict {g.scene.aim}.",
        task=p.paragraphs(
            f"R's `plotcp` draws this graph. A colleague wants to prune with a cp of {label}.",
            plotcp(g.cp, g.leaves, g.xerror, g.xstd).markdown,
        ),
        parts=(
            Number(
                "leaves",
                "Number of leaves in the tree with the lowest cross-validation error",
                best,
                "count",
                slips=p.slips(
                    (m.PICKS_THE_LARGEST_TREE, g.leaves[-1]),
                    (m.COUNTS_THE_POINTS, g.lowest + 1 if g.lowest + 1 != best else None),
                ),
            ),
            Number(
                "splits",
                "Number of splits in the tree that the one-standard-error rule picks",
                simple - 1,
                "count",
                slips=p.slips(
                    (m.GIVES_LEAVES_FOR_SPLITS, simple),
                    (m.IGNORES_THE_DOTTED_LINE, best - 1 if simple < best else None),
                ),
            ),
            problem,
        ),
        hints=(
            "The top axis counts leaves. The dotted line is one standard error above the lowest "
            "point.",
            f"Go from left to right, and stop at the first point below the dotted line. Then find "
            f"{label} on the bottom axis. Is that tree larger or smaller than the best one?",
        ),
        solution=p.bullets(
            [
                f"The lowest point is at about {g.xerror[g.lowest]:.2f}. The top axis shows that "
                f"this tree has **{best}** leaves.",
                f"The dotted line is at about {g.limit:.2f}. The smallest tree below it has a size "
                f"of {simple}, so its number of splits is {simple} − 1 = **{simple - 1}**.",
                f"A cp of {label} gives a tree with {theirs} leaves. It is "
                f"{'larger' if theirs > best else 'smaller'} than the best tree and has a higher "
                f"cross-validation error, so it is **{problem.key}**.",
            ]
        ),
        discussion=written_task(
            "Recommend a size for the tree, with evidence from the graph. Explain why you would "
            "not use your colleague's.",
            (
                "Recommends the tree at the lowest point or the one-standard-error tree, with "
                "evidence from the graph",
                f"I recommend the tree with {simple} leaves. It is the smallest tree whose "
                f"cross-validation error, about {g.xerror[g.simplest]:.2f}, is within one standard "
                "error of the minimum, and a small tree is easy to explain.",
            ),
            (
                "Says whether the colleague's tree underfits or overfits, and why",
                f"The tree with {theirs} leaves has a higher error, about "
                f"{g.xerror[g.row - 1]:.2f}, because "
                + (
                    "its extra splits fit noise in the training data."
                    if theirs > best
                    else "it has too few splits to capture the pattern."
                ),
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Pruning(Subtrees):
    """The tree is pruned with a cp of `penalty`."""

    penalty: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        between = self.cp[-1] < self.penalty < self.cp[0] and self.penalty not in self.cp
        yield between, "penalty must lie between two values of cp"


def sample_pruning(dice: Dice) -> Pruning:
    while True:
        (cp, splits), at = _subtrees(dice, 5), dice.integer(1, 3)
        penalty = round(cp[at] + (cp[at - 1] - cp[at]) * dice.integer(15, 85) / 100, 3)
        if training_errors(cp, splits)[-1] > 0.2:
            return Pruning(setting=event_setting(dice), cp=cp, splits=splits, penalty=penalty)


@question_type("pruning-penalty", "The price of a leaf", sample_pruning)
def pruning_penalty(g: Pruning) -> Question:
    """The tree that a complexity parameter keeps, and the value that `plotcp` shows for it."""
    scores = [error + g.penalty * size for error, size in zip(g.rel_error, g.leaves, strict=True)]
    at = scores.index(min(scores))
    labels = {row: math.sqrt(g.cp[row - 1] * g.cp[row]) for row in range(1, len(g.cp))}
    rows = zip(p.aligned(g.cp), g.splits, p.aligned(g.rel_error), strict=True)
    return draft(
        story=f"{g.scene.team} grows a classification tree to predict {g.scene.aim}.",
        tables=(p.table(["CP", "nsplit", "rel error"], rows, "These columns are from `printcp`."),),
        task=f"The tree is pruned with a cp of {p.num(g.penalty)}. Pruning keeps the tree with the "
        "lowest penalized error, which is its rel error plus cp for each leaf.",
        parts=(
            Number(
                "leaves",
                "Number of leaves in the pruned tree",
                g.leaves[at],
                "count",
                slips=p.slips(
                    (GIVES_SPLITS_FOR_LEAVES, g.splits[at]),
                    (m.PRUNES_ONE_ROW_TOO_FAR, g.leaves[at - 1]),
                ),
            ),
            Number(
                "penalized",
                "That tree's penalized error",
                scores[at],
                decimals=3,
                slips=p.slips(
                    (m.CHARGES_FOR_SPLITS, scores[at] - g.penalty),
                    (m.CHARGES_NO_PENALTY, g.rel_error[at]),
                ),
                follow=Follow("leaves", table=tuple(zip(g.leaves, scores, strict=True))[1:]),
            ),
            Number(
                "plotted_cp",
                "The cp at which plotcp would show that tree, before R rounds it",
                labels[at],
                decimals=4,
                slips=p.slips(
                    (m.READS_CP_FROM_THE_TABLE, g.cp[at]),
                    (m.AVERAGES_THE_CPS, (g.cp[at - 1] + g.cp[at]) / 2),
                ),
                follow=Follow("leaves", table=tuple((g.leaves[n], labels[n]) for n in labels)),
            ),
        ),
        hints=(
            f"For each row, calculate rel error + {p.num(g.penalty)} × (nsplit + 1).",
            "`plotcp` shows the geometric mean of a tree's CP and the CP in the row above, which "
            "is the square root of their product.",
        ),
        solution=p.bullets(
            [
                f"The penalized errors are {p.series(scores)}. The lowest is in row {at + 1}, "
                f"where the tree has {g.splits[at]} + 1 = **{g.leaves[at]}** leaves. That is also "
                f"the first row whose CP is below {p.num(g.penalty)}.",
                f"Its penalized error is {p.num(g.rel_error[at])} + {p.num(g.penalty)} × "
                f"{g.leaves[at]} = **{p.rounded(scores[at])}**.",
                f"Any cp between {p.num(g.cp[at])} and {p.num(g.cp[at - 1])} gives this tree. "
                f"`plotcp` shows their geometric mean, √({p.num(g.cp[at])} × "
                f"{p.num(g.cp[at - 1])}) = **{p.rounded(labels[at])}**.",
            ]
        ),
    )
