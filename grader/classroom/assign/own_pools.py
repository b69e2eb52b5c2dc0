"""The variants of an instructor's own question. A draw that does not work is drawn again."""

import re
from collections import defaultdict

from grader.classroom.assign.formulas import PLACEHOLDER, is_true, names_in
from grader.classroom.assign.own import own_question, parts_of
from grader.classroom.assign.spec import Derived, Own, OwnChoice, OwnNumber
from grader.classroom.assign.variables import Draw, described, draws, values_of
from grader.classroom.key import Pool
from grader.classroom.toml_file import place
from grader.course.parts import without_hidden_slips
from grader.files.errors import UserError
from grader.marking import Number, Question, Written

MAX_REASONS = 3


def own_pool(asked: Own, size: int) -> Pool:
    _refuse_unseen_variables(asked)
    variants: dict[str, tuple[Question, dict[str, object]]] = {}
    failures: dict[str, list[tuple[Draw, str]]] = defaultdict(list)
    for draw in draws(asked):
        try:
            question = _fit(asked, draw)
        except ValueError as reason:
            if not draw:
                raise
            # Reasons that differ only in their numbers are one reason.
            failures[re.sub(r"-?\b\d[\d.e+-]*", "", str(reason))].append((draw, str(reason)))
            continue
        twin, other = variants.setdefault(question.prompt, (question, draw))
        if _answers(twin) != _answers(question):
            raise UserError(
                f"the draws ({described(draw)}) and ({described(other)}) look the same to "
                "students, but have different answers. Show more of the variables."
            )
        if len(variants) == size:
            break
    if not variants:
        raise UserError(_why_none(list(failures.values())))
    questions, givens = zip(*variants.values(), strict=True)
    return Pool("", questions, givens=givens if givens[0] else ())


def _fit(asked: Own, draw: Draw) -> Question:
    values = values_of(asked, draw)
    for condition in asked.require:
        with place("require"):
            if not is_true(condition, values):
                raise UserError(f'"{condition[:60]}" is false.')
    question = own_question(asked, draw)
    # Where another draw can be had, a mistake must stay clear of the answer even when rounded.
    for part in question.parts if draw else ():
        if isinstance(part, Number) and isinstance(clear := without_hidden_slips(part), Number):
            for slip in (slip for slip in part.slips if slip not in clear.slips):
                raise UserError(f"the mistake {slip.id} comes too close to the correct answer.")
    return question


def _answers(question: Question) -> list[str]:
    return [part.key for part in question.parts if not isinstance(part, Written)]


def _why_none(failures: list[list[tuple[Draw, str]]]) -> str:
    lines = [f"no draw of its variables works, out of {sum(map(len, failures)):,} tried."]
    for alike in sorted(failures, key=len, reverse=True)[:MAX_REASONS]:
        draw, reason = alike[0]
        lines.append(f"  In {len(alike):,} of them, such as {described(draw)}: {reason}")
    return "\n".join(lines)


def _refuse_unseen_variables(asked: Own) -> None:
    """No student could work out an answer from a drawn number that they are never shown."""
    texts, formulas = [asked.prompt], []
    for part in parts_of(asked).values():
        texts.append(part.prompt)
        if isinstance(part, OwnChoice):
            texts += part.options
            formulas += part.correct_if
        elif isinstance(part, OwnNumber):
            formulas.append(str(part.answer))
    shown = [found["formula"] for text in texts for found in PLACEHOLDER.finditer(text)]
    for name in sorted(_drawn_behind(formulas, asked) - _drawn_behind(shown, asked)):
        raise UserError(
            f"an answer depends on {name}, which students never see. Put {{{{{name}}}}} in the "
            "prompt, with two braces on each side."
        )


def _drawn_behind(formulas: list[str], asked: Own) -> set[str]:
    """The variables that these formulas rest on, and that differ from draw to draw."""
    names = {name for formula in formulas for name in names_in(formula)}
    varying = set()
    for name, variable in reversed(asked.variables.items()):
        if isinstance(variable, Derived):
            names |= names_in(variable.formula) if name in names else set()
        elif not isinstance(variable, list) or len(variable) > 1:
            varying.add(name)
    return names & varying
