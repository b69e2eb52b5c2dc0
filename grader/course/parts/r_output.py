"""Excerpts of R output, laid out as R prints them. `scripts/check_r_output.py` checks that."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # most printouts need none of the metrics
    from grader.metrics import Confusion

SKIPPED = "[lines omitted]"


def fenced(*excerpts: str) -> str:
    """Excerpts of one printout as Markdown."""
    return "```\n" + f"\n\n{SKIPPED}\n\n".join(text.strip("\n") for text in excerpts) + "\n```"


def column(values: Sequence[float], digits: int = 5) -> list[str]:
    """As R's `format`: the fewest decimals that show every value to `digits` significant digits."""
    rounded = (Decimal(f"{value:.{digits}g}").normalize() for value in values)
    decimals = max(len(f"{value:f}".partition(".")[2]) for value in rounded)
    return [f"{value:.{decimals}f}" for value in values]


def matrix(names: Sequence[str], columns: Mapping[str, Sequence[str]]) -> str:
    """Row names to the left, and each column to the right under its heading."""
    lines = [name.ljust(max(map(len, names))) for name in ("", *names)]
    for heading, cells in columns.items():
        width = max(map(len, (heading, *cells)))
        lines = [f"{line} {c:>{width}}" for line, c in zip(lines, (heading, *cells), strict=True)]
    return "\n".join(lines)


def printcp(errors: int, cases: int, columns: Mapping[str, Sequence[float]]) -> str:
    """The end of rpart's `printcp`, from the root node error on."""
    rows = [str(row + 1) for row in range(len(columns["nsplit"]))]
    table = matrix(rows, {heading: column(values) for heading, values in columns.items()})
    root = f"Root node error: {errors}/{cases} = {column([errors / cases])[0]}"
    return f"{root}\n\nn= {cases}\n\n{table}"


def confusion_matrix(counts: "Confusion", positive: int) -> tuple[str, ...]:
    """Three excerpts of caret's `confusionMatrix`, where the event is coded 1."""
    tp, fn, fp, tn = counts.tp, counts.fn, counts.fp, counts.tn
    width = len(str(max(tp, fn, fp, tn)))
    rows = (("Prediction", 0, 1), (0, tn, fn), (1, fp, tp))
    table = [f"{name:>10} {left:>{width}} {right:>{width}}" for name, left, right in rows]
    if not positive:
        tp, fn, fp, tn = tn, fp, fn, tp
    rates = {
        "Sensitivity": tp / (tp + fn),
        "Specificity": tn / (tn + fp),
        "Pos Pred Value": tp / (tp + fp),
        "Neg Pred Value": tn / (tn + fn),
    }
    # Caret gives the same decimals to these and to the four figures that follow them.
    n, balanced = tp + fn + fp + tn, (rates["Sensitivity"] + rates["Specificity"]) / 2
    shown = column([*rates.values(), (tp + fn) / n, tp / n, (tp + fp) / n, balanced], digits=4)
    return (
        "\n".join(["          Reference", *table]),
        "\n".join(f"{name:>23} : {rate}" for name, rate in zip(rates, shown, strict=False)),
        f"       'Positive' Class : {positive}",
    )


def glm_fit(null: tuple[float, int], residual: tuple[float, int], missing: int, aic: float) -> str:
    """The lines on fit in `summary` of a `glm`. A deviance comes with its degrees of freedom."""
    deviances, degrees = column([null[0], residual[0]]), [str(null[1]), str(residual[1])]
    lines = [
        f"{name:>8} deviance: {deviance:>{max(map(len, deviances))}}  on "
        f"{df:>{len(degrees[0])}}  degrees of freedom"
        for name, deviance, df in zip(("Null", "Residual"), deviances, degrees, strict=True)
    ]
    if missing:
        lines.append(f"  ({missing} observation{'s' * (missing > 1)} deleted due to missingness)")
    return "\n".join([*lines, f"AIC: {column([aic])[0]}"])


def drop1(
    target: str,
    terms: Mapping[str, int],
    deviances: Sequence[float],
    aics: Sequence[float],
) -> str:
    """`terms` gives each one's degrees of freedom. The figures start with the whole model's."""
    columns = {
        "Df": ["", *map(str, terms.values())],
        "Deviance": column(deviances),
        "AIC": column(aics),
    }
    table = matrix(["<none>", *terms], columns)
    return f"Single term deletions\n\nModel:\n{target} ~ {' + '.join(terms)}\n{table}"
