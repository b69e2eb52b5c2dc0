"""`grader.compare`: from a user's table to a verdict."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.render.comparison import Report


def compare(
    table: object,
    *,
    actual: str,
    models: Sequence[str],
    metric: str,
    positive: object = None,
    threshold: float | None = None,
    depth: float | None = None,
    group: str | None = None,
) -> "Report":
    """Compare two columns of predictions on the cases that both scored.

    `table` is the path of a CSV, TSV or xlsx file, a DataFrame, or a dict of columns, which are
    paired by position. `metric` is auc, accuracy, sensitivity, specificity, precision, mae, rmse
    or lift. `positive` names the event, unless the labels are 1/0, Yes/No or TRUE/FALSE. A score
    at or above `threshold` (0.5 for probabilities) is flagged. `depth` is the share selected for
    lift (0.1). `group` names a column that says which cases belong together.

    The result has `n`, `a`, `b`, `difference` (a - b), `interval`, `p_value` and `conclusion`.
    It shows itself in a notebook or with `print`, and offers `to_dict()` and `to_html()`.
    """
    from grader.comparison.judge import check_settings, judge
    from grader.comparison.measures import find_measure
    from grader.render.comparison import Report
    from grader.render.comparison_progress import progress_line
    from grader.tables.columns import read_columns
    from grader.tables.predictions import read_cases

    measure = find_measure(metric)
    check_settings(threshold, depth)
    if isinstance(models, str) or len(models) != 2:
        raise ValueError('models must name two columns, as in models=["glm", "forest"]')
    names = [str(name) for name in (actual, *models, group) if name is not None]
    with progress_line() as progress:
        columns = read_columns(table, names, progress)
        progress("Checking the values")
        cases = read_cases(columns, measure, positive)
        return Report(**vars(judge(cases, measure, threshold, depth, progress)))
