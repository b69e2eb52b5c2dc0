"""Spearman's correlation between the ranks that AUC and RMSE give to a few models."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation

from grader.course.parts.mistakes import Mistake, slips
from grader.course.parts.text import added, case_table, paragraphs, rounded
from grader.course.slips import calculation
from grader.marking import Follow, Number

RANKED_WORST_FIRST = Mistake(
    "ranked-worst-first",
    "This ranks the models backward on one metric. The best AUC is the highest one. Is that also "
    "true of RMSE?",
)
RANK_GAPS_NOT_SQUARED = Mistake("rank-gaps-not-squared", "Square each d before you add them up.")
CORRELATES_THE_VALUES = Mistake(
    "correlates-the-values",
    "This is the correlation of the scores themselves. Convert them to ranks first.",
)


@dataclass(frozen=True)
class Ranks:
    """Rank 1 is the best. There are no ties."""

    aucs: Sequence[float]
    rmses: Sequence[float]

    def parts(self) -> tuple[Number, Number]:
        """Parts `squares` and `correlation`."""
        apart, (total, scale, value) = self._rows()["d"], self._figures()
        most, sizes = scale // 3, sum(map(abs, apart))
        of_total = slips((RANKED_WORST_FIRST, most - total), (RANK_GAPS_NOT_SQUARED, sizes))
        of_value = slips(
            (RANKED_WORST_FIRST, -value),
            (CORRELATES_THE_VALUES, correlation(self.aucs, self.rmses)),
        )
        follow = Follow(f"1 - 6 * squares / {scale}", (f"0 < squares <= {most}",))
        return (
            Number("squares", "Sum of d²", total, "count", slips=of_total),
            Number(
                "correlation",
                "Rank correlation",
                value,
                slips=of_value,
                follow=follow,
                calculation=calculation("rank_correlation", total, sizes, len(apart)),
            ),
        )

    def working(self, remark: str) -> str:
        rows, (total, scale, value) = self._rows(), self._figures()
        return paragraphs(
            case_table(rows, "Model").markdown,
            f"The sum of d² is {added(d**2 for d in rows['d'])} = **{total}**, so the correlation "
            f"is 1 − 6 × {total} / {scale} = **{rounded(value)}**. {remark}",
        )

    def _rows(self) -> dict[str, list[int]]:
        by_auc = [sorted(self.aucs, reverse=True).index(auc) + 1 for auc in self.aucs]
        by_rmse = [sorted(self.rmses).index(rmse) + 1 for rmse in self.rmses]
        apart = [a - b for a, b in zip(by_auc, by_rmse, strict=True)]
        return {"Rank by AUC": by_auc, "Rank by RMSE": by_rmse, "d": apart}

    def _figures(self) -> tuple[int, int, float]:
        """The sum of d², n × (n² − 1), and the correlation."""
        n, total = len(self.aucs), sum(d**2 for d in self._rows()["d"])
        scale = n * (n**2 - 1)
        return total, scale, 1 - 6 * total / scale
