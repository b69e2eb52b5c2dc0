"""The public functions. Each imports its work when called, to keep `import grader` light."""

from typing import TYPE_CHECKING

from grader import bank
from grader.marking import Question, Result, Written
from grader.marking.blocks import write_block, write_written

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


class _Checked(Result):
    """A result that a notebook shows as a card, with a block to paste."""

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        from grader.render.card import Card

        typed = {name: part.typed for name, part in self.parts.items()}
        written = [p for p in self.question.parts if isinstance(p, Written) and typed[p.id]]
        blocks = [write_written(self.question, part, typed[part.id]) for part in written]
        paste = "\n".join([write_block(self.question, typed), *blocks])
        return Card(self, paste=paste)._repr_mimebundle_(**options)


def check(question: str, /, **answers: object) -> Result:
    """Mark answers to a question of the workbook, given as text or as numbers.

    >>> check("practice3", mae_a="5/4").parts["mae_a"].status
    'correct'
    """
    result = bank.question(question).check(**answers)
    return _Checked(result.question, result.parts)


def question_types() -> list[str]:
    """The ids of the question types that `draw` takes."""
    from grader.bank import drawn

    return list(drawn.TYPES)


def draw(question_type: str, seed: int | None = None) -> Question:
    """A question with numbers of its own. The same type and seed give the same question."""
    from secrets import randbits

    from grader.bank import drawn

    return drawn.draw(question_type, randbits(32) if seed is None else seed)


def start(*, handout: str | None = None) -> None:
    """Make answer blocks work in this notebook. `grader assign` writes the `handout` line."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell is None or shell.extension_manager is None:
        raise ValueError("grader.start() belongs in a notebook. Open one with: grader lab")
    shell.extension_manager.load_extension("grader")
    if handout is not None:
        from grader import extension

        extension.start_handout(handout)


def lab(name: str, preset: str | None = None) -> None:
    """Show a live lab in a notebook."""
    from grader import labs

    labs.show(name, preset)


def quiz(topic: str | None = None) -> None:
    """Show the quiz in a notebook: all of it, or fresh questions on one chapter's topic."""
    from grader import extension
    from grader.study import widget

    widget.show(topic, extension.session.store)


def score(chapter: str) -> None:
    """Show the score on a chapter, from the blocks run in this notebook, and what to revisit."""
    from IPython.display import display

    from grader import extension

    display(extension.session.score(chapter))


def points(question: str) -> float:
    """The automatic points on a question, from the blocks run in this notebook, for nbgrader."""
    from grader import extension

    return extension.responder.points(question)


def load_ipython_extension(shell: "InteractiveShell") -> None:
    """Called by IPython. It also imports `grader`, for a student who skips the set-up cell."""
    import grader
    from grader import extension

    extension.load(shell)
    shell.user_ns.setdefault("grader", grader)
