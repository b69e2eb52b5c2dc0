"""An own question's key must follow from what its students are shown."""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from grader.classroom.assign.formulas import COMPARISON, Values, is_true, names_in, plain, value_of
from grader.classroom.assign.own import parts_of
from grader.classroom.assign.placeholders import PLACEHOLDER
from grader.classroom.assign.spec import Derived, Own, OwnChoice, OwnNumber, OwnWritten
from grader.classroom.assign.variables import Draw, values_of
from grader.files.errors import UserError
from grader.marking import Number, Question
from grader.marking.names import listed
from grader.marking.numbers import agrees, exact
from grader.marking.rounding import fixed
from grader.metrics.inputs import Floats

STEP = Fraction(1, 10**6)  # of a variable's size, for measuring slopes


def in_braces(*texts: object) -> list[str]:
    return [found["formula"].strip() for text in texts for found in PLACEHOLDER.finditer(str(text))]


def shown_texts(asked: Own) -> list[str]:
    """The prompts and the options."""
    parts = parts_of(asked).values()
    options = [option for part in parts if isinstance(part, OwnChoice) for option in part.options]
    return [asked.prompt, *(part.prompt for part in parts), *options]


def shown_formulas(asked: Own) -> list[str]:
    return in_braces(*shown_texts(asked))


def formulas_in(asked: Own) -> tuple[list[str], list[str]]:
    """Every formula of a question: those between braces in its text, and those it calculates."""
    texts: list[object] = [asked.solution]
    calculated: list[object] = [*(each.formula for each in asked.derived.values()), *asked.require]
    for part in parts_of(asked).values():
        if isinstance(part, OwnWritten):
            texts += [part.answer, *(each.line for each in part.rubric)]
        elif isinstance(part, OwnNumber | OwnChoice):
            answers = [part.answer, *part.accept, *(slip.answer for slip in part.slip)]
            texts += [slip.message for slip in part.slip]
            texts += answers if isinstance(part, OwnChoice) else []
            calculated += part.correct_if if isinstance(part, OwnChoice) else answers
    formulas = [each for each in calculated if isinstance(each, str)]
    return shown_formulas(asked) + in_braces(*texts), formulas


def keyed_formulas(asked: Own) -> Iterator[str]:
    """What decides the answers. A condition is decided by the differences between its sides."""
    for part in parts_of(asked).values():
        if isinstance(part, OwnNumber):
            yield str(part.answer)
        elif isinstance(part, OwnChoice):
            yield from in_braces(part.answer)
            for condition in part.correct_if:
                sides = COMPARISON.split(plain(condition))[::2]
                yield from (f"({left}) - ({right})" for left, right in pairwise(sides))
        elif isinstance(part, OwnWritten):
            yield from in_braces(*(each.line for each in part.rubric))


def unshown(asked: Own) -> set[str]:
    """The variables behind the answers that differ from draw to draw, and are not shown as such."""
    shown = set(shown_formulas(asked))
    return _varying(asked) & _behind(asked, list(keyed_formulas(asked)), stop_at=shown) - shown


def refuse_unshown(asked: Own, draw: Draw) -> None:
    """An answer may use a variable that is not shown only if it can be found from what is.

    It can, as fp can from tp and tp + fp, when no small change in the variables moves the answer
    and leaves all that is shown as it is. Rounding loses what lay behind a variable, so a rounded
    one that is shown counts as a variable of its own.
    """
    if not (hidden := unshown(asked)):
        return
    shown, values = shown_formulas(asked), values_of(asked, draw)
    for word in sorted(name for name in hidden if isinstance(values[name], str)):
        raise _never_seen(word)
    rounded = sorted(_shown_rounded(asked))
    free = sorted(n for n in _varying(asked) if not isinstance(values[n], str))
    free += rounded
    shown = [each for each in shown if not isinstance(values.get(each), str)]
    keyed = [each for each in keyed_formulas(asked) if not isinstance(values.get(each), str)]
    try:
        slopes = _slopes(asked, values, free, shown + keyed)
    except UserError:  # at the edge of a formula's range; the other variants will tell
        return
    seen, answers = slopes[: len(shown)], slopes[len(shown) :]
    unexplained = np.abs(answers - answers @ np.linalg.pinv(seen, 1e-9) @ seen).max(0, initial=0)
    if needed := [name for name, rest in zip(free, unexplained, strict=True) if rest > 1e-6]:
        name = min(needed, key=lambda name: name not in hidden)
        raise _never_seen(name, rounded)


def refuse_unshown_rounding(asked: Own, draw: Draw, question: Question) -> None:
    """A student does not round at a step that is not shown, so that must not decide the grade."""
    hidden = _rounded(asked) - _shown_rounded(asked)
    if not (hidden := hidden & _behind(asked, list(keyed_formulas(asked)))):
        return
    keyed = values_of(asked, draw)
    unrounded = _completed(asked, {n: v for n, v in keyed.items() if n not in _on(asked, hidden)})
    keyed = _completed(asked, keyed)
    for part, declared in zip(question.parts, parts_of(asked).values(), strict=True):
        if isinstance(part, Number):
            typed = Fraction(fixed(float(unrounded[part.id]), part.places, commas=False))
            alike = agrees(part, typed, exact(part.value))
        else:
            conditions = declared.correct_if if isinstance(declared, OwnChoice) else []
            alike = all(is_true(each, keyed) == is_true(each, unrounded) for each in conditions)
        if not alike:
            raise UserError(
                f"the answer depends on rounding {min(hidden)}, which students never see. Remove "
                f"its decimals, or put {{{{{min(hidden)}}}}} in the prompt."
            )


def _never_seen(name: str, rounded: Sequence[str] = ()) -> UserError:
    note = f" They see {listed(rounded, 'and')} only after rounding." if rounded else ""
    return UserError(
        f"an answer depends on {name}, which students never see.{note} Put {{{{{name}}}}} in the "
        "prompt, with two braces on each side, or write the answer in terms of what it shows."
    )


def _varying(asked: Own) -> set[str]:
    return {
        name
        for name, each in asked.declared.items()
        if not isinstance(each, Derived) and (not isinstance(each, list) or len(each) > 1)
    }


def _rounded(asked: Own) -> set[str]:
    return {name for name, each in asked.derived.items() if each.decimals is not None}


def _shown_rounded(asked: Own) -> set[str]:
    """The rounded variables whose values reach the student with no further rounding."""
    return _rounded(asked) & _behind(asked, shown_formulas(asked), stop_at=_rounded(asked))


def _behind(asked: Own, formulas: list[str], stop_at: Container[str] = ()) -> set[str]:
    """The names in these formulas, and those that they are calculated from."""
    names = {name for formula in formulas for name in names_in(formula)}
    for name, variable in reversed(asked.derived.items()):
        if name in names and name not in stop_at:
            names |= names_in(variable.formula)
    return names


def _on(asked: Own, names: set[str]) -> set[str]:
    """These variables, and those that are calculated from them."""
    return {name for name in asked.derived if _behind(asked, [name]) & names}


def _completed(asked: Own, known: Values) -> dict[str, Fraction | str]:
    """With the other variables, unrounded, and the value of each part that is a number."""
    values = dict(known)
    formulas = {name: each.formula for name, each in asked.derived.items() if name not in known}
    answers = {name: p.answer for name, p in parts_of(asked).items() if isinstance(p, OwnNumber)}
    for name, formula in (formulas | answers).items():
        values[name] = value_of(formula, values)
    return values


def _slopes(asked: Own, values: Values, free: list[str], formulas: list[str]) -> Floats:
    """A row for each formula, of length 1, with its slope in each free variable."""
    known = {n: v for n, v in values.items() if n in free or n not in asked.derived}
    # Slightly off the draw, where no slope vanishes by coincidence, as that of a * b does at a = 0.
    start = {
        name: Fraction(values[name]) + Fraction(1, 997 + 61 * n) for n, name in enumerate(free)
    }

    def moved(name: str, by: Fraction) -> Floats:
        there = _completed(asked, known | start | {name: start[name] + by * (1 + abs(start[name]))})
        return np.array([value_of(formula, there) for formula in formulas])

    slopes = np.array([moved(name, STEP) - moved(name, -STEP) for name in free], float).T
    lengths = np.linalg.norm(slopes, axis=1, keepdims=True)
    scaled: Floats = slopes / np.where(lengths, lengths, 1)
    return scaled
