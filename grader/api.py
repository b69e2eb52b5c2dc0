"""The public functions. Each imports its work when called, to keep `import grader` light."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from grader import course
from grader.files.errors import UserError
from grader.marking import Question, Result, Written

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

    from grader.apps.comparison.view import Report


class _Checked(Result):
    """A result that a notebook shows as a card, with a block to paste."""

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        from grader.apps.card.card import Card
        from grader.marking.blocks import write_block, write_written

        typed = {name: part.typed for name, part in self.parts.items()}
        written = [p for p in self.question.parts if isinstance(p, Written) and typed[p.id]]
        blocks = [write_written(self.question, part, typed[part.id]) for part in written]
        paste = "\n".join([write_block(self.question, typed), *blocks])
        return Card(self, paste=paste)._repr_mimebundle_(**options)


def check(question: str, /, **answers: object) -> Result:
    """Grade answers to a workbook question. They may be text or numbers.

    >>> check("practice3", mae_a="5/4").parts["mae_a"].status
    'correct'
    """
    result = course.question(question).check(**answers)
    return _Checked(result.question, result.parts)


def question_types() -> list[str]:
    """The ids of the question types that `draw` takes."""
    from grader.course import drawing

    return list(drawing.TYPES)


def draw(question_type: str, seed: int | None = None) -> Question:
    """Draw a question with new numbers. The same type and seed give the same question."""
    from random import Random

    from grader.course import drawing

    return drawing.draw(question_type, drawing.new_seed(Random()) if seed is None else seed)


def compare(
    table: object,
    *,
    actual: str,
    models: Sequence[str],
    metric: str,
    positive: object = None,
    threshold: float | None = None,
    depth: float | None = None,
    group: str | Literal[False] | None = None,
) -> "Report":
    """Compare two columns of predictions on the cases that both scored.

    `table` is the path of a CSV, TSV or xlsx file, a DataFrame, or a dict of columns, which are
    paired by position. `metric` is a name such as auc or rmse; docs/compare.md lists them all.
    `positive` names the event, unless the labels are 1/0, Yes/No or TRUE/FALSE. A score at or
    above `threshold` (the cutoff; 0.5 for probabilities) is flagged. `depth` is the proportion
    selected for lift (0.1). `group` names a column that says which cases belong together.
    By default it is any column of IDs that repeat, and `group=False` treats rows as independent.

    The result has `n`, `a`, `b`, `difference` (a - b), `interval`, `p_value` and `conclusion`.
    It shows itself in a notebook or with `print`, and offers `to_dict()` and `to_html()`.
    """
    from grader.apps.comparison.progress import progress_line
    from grader.apps.comparison.view import Report
    from grader.comparison.compare import check_settings, compare_cases
    from grader.comparison.paired_metrics import find_metric
    from grader.comparison.predictions import read_cases
    from grader.files.tables.columns import read_columns

    chosen = find_metric(metric)
    check_settings(threshold, depth)
    if isinstance(models, str) or len(models) != 2:
        raise UserError('models must name two columns, as in models=["glm", "forest"]')
    names = [
        str(name) for name in (actual, *models, group) if name is not None and name is not False
    ]
    with progress_line() as progress:
        columns = read_columns(table, names, progress)
        progress("Checking the values")
        cases = read_cases(columns, chosen, positive)
        result = compare_cases(cases, chosen, threshold, depth, progress, group is not False)
        return Report(**vars(result))


def start(*, handout: str | None = None) -> None:
    """Make answer blocks work in this notebook. `grader assign` writes the `handout` line."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell is None or shell.extension_manager is None:
        raise UserError("grader.start() works only in a notebook. Open one with: grader lab")
    shell.extension_manager.load_extension("grader")
    if handout is not None:
        from grader.hosts.jupyter import extension

        extension.start_handout(handout)


def lab(
    name: str,
    preset: str | None = None,
    *,
    data: object = None,
    actual: str | None = None,
    models: str | Sequence[str] = (),
    positive: object = None,
) -> None:
    """Show a live lab in a notebook.

    The threshold, error, ranking, estimates and profit labs take your own cases as `data`: a path,
    a DataFrame or a dict of columns. `actual`, `models` (one or two) and `positive` are as in
    `compare`. The lab guesses those that you leave out, and shows them for you to change.
    """
    from grader.apps.lab.app import opened
    from grader.hosts.jupyter import lab_widget

    lab_widget.show(opened(name, preset, data, actual, models, positive))


def quiz(topic: str | None = None) -> None:
    """Show the quiz in a notebook: all of it, or new questions on one chapter's topic."""
    from grader.hosts.jupyter import extension, quiz_widget

    quiz_widget.show(topic, extension.session.store)


def score(chapter: str | None = None) -> None:
    """Show the score on a chapter, from the blocks run in this notebook, and what to revisit.

    With no chapter, show the progress saved in each chapter of the current folder.
    """
    from pathlib import Path

    from IPython.display import display

    from grader.apps.notebook.contents import contents
    from grader.hosts.jupyter import extension

    display(contents(Path.cwd()) if chapter is None else extension.session.score(chapter))


def points(question: str) -> float:
    """The automatic points on a question, from the blocks run in this notebook, for nbgrader."""
    from grader.hosts.jupyter import extension

    return extension.responder.points(question)


def load_ipython_extension(shell: "InteractiveShell") -> None:
    """Called by IPython. It also imports `grader`, for a student who skips the set-up cell."""
    import grader
    from grader.hosts.jupyter import extension

    extension.load(shell)
    shell.user_ns.setdefault("grader", grader)
