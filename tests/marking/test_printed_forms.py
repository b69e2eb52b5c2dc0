"""A student who copies the right answer from anything we print gets it right."""

import re

import pytest

import grader
from grader import course
from grader.course import drawing
from grader.course.parts import text
from grader.marking import Choice, Number, Written, read
from grader.marking.question import describe
from grader.marking.rounding import fixed
from tests.course.drawn import draws

FIGURE = re.compile(r"[-−+]?\$?\d+(?:,\d{3})*(?:\.\d+)?%?")


def number_forms(part, question):
    """The ways in which our tables and solutions write a figure, and what this solution shows."""
    yield from (fixed(part.value, part.places), text.num(part.value), text.rounded(part.value))
    if part.value is None:
        return
    if part.form == "rate":
        yield text.percent(part.value)
    if part.unit and not part.squared:
        yield text.dollars(part.value * part.unit)
    yield f"{fixed(part.value, part.places)} {part.unit_name}"
    for figure in FIGURE.findall(question.solution):
        value = float(re.sub("[$,%]", "", figure).replace("−", "-"))
        if "%" in figure and part.form == "rate":
            value /= 100
        elif "$" in figure and part.unit and not part.squared:
            value /= part.unit
        elif "%" in figure or "$" in figure:
            continue
        if abs(value - part.value) < 0.5 / 10 ** max(part.places, 2):
            yield figure


def option_forms(part):
    """The right options by id, by text, and as the lines of the prompt show them."""
    ids = [part.key] if isinstance(part, Choice) else part.key.split(", ")
    options = [option for option in part.options if option.id in ids and option.text]
    yield from (", ".join(f"`{name}`" for name in ids), " and ".join(ids), f"**{part.key}**")
    if options:
        lines = describe(part).splitlines()
        shown = [line for line in lines if line.startswith(tuple(f"- `{name}`" for name in ids))]
        assert len(shown) == len(options)
        yield from ("\n".join(shown), " ".join(shown).replace("`", "").replace("- ", ""))
        yield " ".join(option.text for option in options)
        yield "; ".join(f"{option.id}) {option.text}" for option in options)


def failures(question):
    card = question.check(**question.key)
    for part in question.parts:
        if isinstance(part, Written):
            continue
        forms = number_forms(part, question) if isinstance(part, Number) else option_forms(part)
        for typed in {part.key, card.parts[part.id].read_as, *forms}:
            graded = question.check(**{part.id: typed}).parts[part.id].status
            if (graded, read(part, typed).status) != ("correct", "pending"):
                yield part.id, typed, graded


@pytest.mark.parametrize("question", course.questions().values(), ids=lambda each: each.id)
def test_a_chapter_key_is_correct_in_every_form_we_print(question):
    assert list(failures(question)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", drawing.TYPES)
def test_a_drawn_key_is_correct_in_every_form_we_print(name):
    assert [each for question in draws.questions(name) for each in failures(question)] == []


def test_help_writes_a_minus_sign_and_a_table_to_paste_keeps_its_hyphen():
    questions = [*course.questions().values(), *(grader.draw(name, 1) for name in drawing.TYPES)]
    for question in questions:
        assert not re.search(r"(?<!\w)-\$?\d", " ".join([question.solution, *question.hints]))
    assert "**−0.1250**" in course.question("perfect-correlation").solution
    assert "| -2 |" in course.question("claim-by-claim").givens


def test_whole_dollars_may_have_their_comma():
    for seed in range(20):
        question = grader.draw("rmse-in-dollars", seed)
        typed = f"{int(question.key['dollars']):,}"
        assert question.check(dollars=typed).parts["dollars"].status == "correct", typed
