"""The type that reads a tree's complexity table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.validation import CpTable
from grader.marking import Question

ROWS = 7
# An xerror this near the limit could fall on either side of it, once the limit is rounded.
TOO_CLOSE = 0.002


@dataclass(frozen=True, kw_only=True)
class Tree(EventGivens):
    """`errors` is the number of the `cases` that the root node misclassifies."""

    errors: int
    cases: int
    splits: tuple[int, ...]
    rel_error: tuple[float, ...]
    xerror: tuple[float, ...]
    xstd: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 0 < self.errors < self.cases, "errors must be above 0 and below cases"
        yield self.same_length("splits", "rel_error", "xerror", "xstd", least=3)
        yield self.positive("rel_error", "xerror", "xstd")
        rising = all(a < b for a, b in pairwise(self.splits))
        yield self.splits[0] == 0 and rising, "splits must start at 0 and rise"
        falling = all(a > b for a, b in pairwise(self.rel_error))
        yield self.rel_error[0] == 1 and falling, "rel_error must start at 1 and fall"
        yield self.xerror.count(min(self.xerror)) == 1, "xerror must have one lowest value"
        yield is_clear(self.table), f"no xerror may be within {TOO_CLOSE} of the lowest plus xstd"

    @property
    def table(self) -> CpTable:
        """A row's CP is the fall in rel error per split, on the way to the next row."""
        rows = pairwise(zip(self.splits, self.rel_error, strict=True))
        cp = [round((error - then) / (more - n), 7) for (n, error), (more, then) in rows]
        last = float(f"{cp[-1] / 2:.1g}")
        columns = (*cp, last), self.splits, self.rel_error, self.xerror, self.xstd
        return CpTable(self.errors, self.cases, *columns)

    @property
    def event_rate(self) -> float:
        return self.errors / self.cases


def is_clear(table: CpTable) -> bool:
    return all(abs(xerror - table.limit) > TOO_CLOSE for xerror in table.xerror)


def sample_tree(dice: Dice) -> Tree:
    """Whole numbers of misclassified cases, so that the columns agree as rpart's own do."""
    while True:
        cases = dice.integer(1500, 4000, 100)
        errors = dice.integer(cases // 4, 2 * cases // 5)
        steps = [dice.integer(1, 2 + row // 2) for row in range(ROWS - 1)]
        gain, wrong = errors * dice.integer(8, 14) / 100, [errors]
        for step in steps:
            wrong.append(wrong[-1] - step * round(gain))
            gain *= dice.integer(40, 65) / 100
        splits = (0, *accumulate(steps))
        optimism = errors * dice.integer(5, 12) / 1000
        held_out = [
            w + round(optimism * n) + dice.integer(0, 9) * (n > 0)
            for w, n in zip(wrong, splits, strict=True)
        ]
        gains = [(a - b) / step for (a, b), step in zip(pairwise(wrong), steps, strict=True)]
        if len(set(gains)) < len(gains) or not gains[-1] or held_out.count(min(held_out)) > 1:
            continue
        columns = (
            tuple(round(count / errors, 5) for count in wrong),
            tuple(round(count / errors, 5) for count in held_out),
            tuple(round(math.sqrt(count * (1 - count / cases)) / errors, 6) for count in held_out),
        )
        table = CpTable(errors, cases, (), splits, *columns)
        if is_clear(table) and 0 < table.simplest < table.lowest < ROWS - 1:
            return Tree(
                setting=event_setting(dice),
                errors=errors,
                cases=cases,
                splits=splits,
                rel_error=columns[0],
                xerror=columns[1],
                xstd=columns[2],
            )


@question_type("reading-a-cp-table", "A tree's complexity table", sample_tree)
def reading_a_cp_table(g: Tree) -> Question:
    """The lowest cross-validation error and the one-standard-error rule, from R's `printcp`."""
    table = g.table
    lowest, simplest = table.lowest, table.simplest
    return draft(
        story=f"{g.scene.team} grows a classification tree to predict {g.scene.aim}.",
        task=p.paragraphs("The output from `printcp` in R ends with these lines.", table.printed),
        parts=table.parts(),
        hints=(
            "`xerror` is the cross-validation error, as a multiple of the root node error, "
            f"{g.errors}/{g.cases}.",
            f"Add `xerror` and `xstd` in row {lowest + 1}. Then find the first row whose `xerror` "
            "is no larger than that. A tree has one more leaf than it has splits.",
        ),
        solution=table.working(),
        discussion=written_task(
            "Recommend a size for the tree, and explain why the largest tree is not the answer.",
            (
                "Recommends the tree with the lowest xerror or the one-standard-error tree, and "
                "cites its xerror",
                f"I recommend the tree in row {simplest + 1}, which has {g.splits[simplest] + 1} "
                "leaves. It is the simplest tree whose "
                f"xerror, {g.xerror[simplest]:.3f}, is within one standard error of the minimum of "
                f"{g.xerror[lowest]:.3f}, and a smaller tree is easier to explain.",
            ),
            (
                "Says that rel error is training error, which always falls as the tree grows",
                f"The largest tree has the lowest rel error, {g.rel_error[-1]:.3f}, but that is "
                "training error, which falls with every split even when the split only fits noise.",
            ),
        ),
    )
