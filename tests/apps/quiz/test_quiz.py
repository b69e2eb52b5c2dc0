"""The quiz and its screens, without a browser."""

import re
from html import unescape

import pytest

from grader import course
from grader.apps.form.form import Grid, fields_of
from grader.apps.quiz.app import screen_of
from grader.course import drawing
from grader.course.workbook import NOTEBOOKS
from tests.apps.quiz.driving import another_tab, asking, keyed
from tests.apps.quiz.made_up import attempt, slipped

CODE = r"<code[^>]*>(\w+)<"


@pytest.mark.parametrize("name", drawing.TYPES)
def test_every_type_can_be_answered_with_its_fields_and_keeps_its_help_back(quiz, name):
    question = asking(quiz, name)
    quiz.act("submit", form={"why": ["Mine."]})
    html = unescape(screen_of(quiz))
    for part in question.parts:
        assert f'name="{part.id}"' in html
        if part.kind in ("choice", "selection"):
            for value in keyed(question)[part.id]:
                assert re.search(f'name="{part.id}"[^>]* value="{re.escape(value)}"', html)
    assert not re.search("Worked solution|lfl-hint| checked", html)
    quiz.act("submit", form=keyed(question))
    assert quiz.practice.turn.clean
    quiz.act("solution", form=keyed(question))
    assert "Worked solution" in screen_of(quiz)
    assert not {part.id for part in question.parts} & set(re.findall(CODE, screen_of(quiz)))


def test_four_counts_are_one_grid_with_the_actual_class_in_rows():
    fields = fields_of(course.question("example1"))
    grids = [[part.id for part in field.cells] for field in fields if isinstance(field, Grid)]
    assert grids == [["tp_a", "fn_a", "fp_a", "tn_a"], ["tp_b", "fn_b", "fp_b", "tn_b"]]
    assert len(fields) == len(course.question("example1").parts) - 6


def test_typed_text_stays_text_and_costs_no_attempt(quiz):
    quiz.act("topic", "errors")
    parts = quiz.practice.turn.item.question.parts
    for _ in range(2):
        quiz.act("submit", form={part.id: ['"><b id=x>'] for part in parts})
    assert "<b id=x>" not in screen_of(quiz)
    assert "Unreadable" in screen_of(quiz)
    assert quiz.store.attempts() == []


@pytest.mark.parametrize("notebook", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def test_every_chapter_can_be_read_and_left(quiz, notebook):
    quiz.act("topic", "errors")
    before = screen_of(quiz)
    quiz.act("read", notebook)
    assert "<h1>" in screen_of(quiz)
    notebook_only = "For the gradebook|IPython|Figure size|%%answer [a-z]+\n"
    if notebook[:2] not in ("00", "14"):  # these two are about using notebooks
        notebook_only += (
            "|Run the next cell|Things to try|Shift.Enter|Another like this|folded cell"
        )
    assert not re.search(notebook_only, screen_of(quiz))
    quiz.act("back")
    assert screen_of(quiz) == before


def test_a_damaged_store_is_named_on_the_page_and_reset_fixes_it(quiz):
    quiz.store.path.write_text("not a database " * 99)
    assert "it is damaged" in screen_of(quiz)
    quiz.act("topic", "errors")
    quiz.act("submit", form=keyed(quiz.practice.turn.item.question))
    assert "Correct" in screen_of(quiz)
    quiz.act("progress")
    quiz.act("reset")
    assert "backup-1" in screen_of(quiz)
    assert "damaged" not in quiz.store.trouble


def test_a_chapter_that_is_read_says_what_its_questions_ask(quiz):
    quiz.act("read", "05-mae-against-rmse.ipynb")
    page = unescape(screen_of(quiz))
    fleet = {part.id: part.prompt in page for part in course.question("fleet-budget").parts}
    assert fleet == {"metric": False, "model": False, "pattern": False, "why": True}
    assert all(part.prompt in page for part in course.question("practice3").parts)
    assert "Recap" in page and "Leakage</a>" in page


@pytest.mark.parametrize(
    ("away", "back"),
    [
        (("read", "05-mae-against-rmse.ipynb"), ("back",)),
        (("progress", ""), ("visit", "topic errors")),
        (("home", ""), ("topic", "errors")),
        (("topic", "leakage"), ("topic", "errors")),
    ],
)
def test_typed_answers_are_there_on_coming_back(quiz, away, back):
    asking(quiz, "mae-and-rmse")
    quiz.act(*away, form={"mae": ["12.5"], "why": ["Half a thought"]})
    assert "Half a thought" not in screen_of(quiz)
    quiz.act(*back)
    assert 'value="12.5"' in screen_of(quiz) and "Half a thought</textarea>" in screen_of(quiz)


def test_a_changed_value_loses_its_check_mark_or_cross(quiz):
    form = keyed(asking(quiz, "one-large-miss")) | {"mae_before": ["999"]}
    quiz.act("submit", form=form)
    assert sorted(re.findall('class="mark (\\w+)', screen_of(quiz))) == ["correct"] * 3 + ["wrong"]
    quiz.act("hint", form=form | {"mae_before": ["1"], "rmse_before": ["777"]})
    assert re.findall('class="mark (\\w+)', screen_of(quiz)) == ["correct"] * 2
    assert "lfl-card" not in screen_of(quiz)


def test_progress_lists_every_mistake_and_the_one_just_corrected(quiz):
    quiz.store.add([slipped(n, f"mistake-{n}") for n in range(13)])
    quiz.store.add([attempt(99, tested=("mistake-0",))])
    quiz.act("progress")
    page = screen_of(quiz)
    assert (page.count("data-slip="), page.count(">corrected<")) == (13, 1)


def test_when_progress_is_off_every_screen_says_so_and_tabs_agree(quiz):
    other = another_tab(quiz)
    question = asking(quiz, "one-large-miss")
    assert "Progress is off" not in screen_of(quiz)
    other.act("progress")
    other.act("off")
    quiz.act("submit", form=keyed(question))
    steps = [("hint",), ("read", "06-leakage.ipynb"), ("home",), ("mock", "short"), ("hand-in",)]
    for step in [*steps, ("progress",)]:
        quiz.act(*step)
        assert "Progress is off" in screen_of(quiz), step
    assert screen_of(quiz).partition("</nav>")[2] == screen_of(other).partition("</nav>")[2]
    assert quiz.store.attempts()
    other.act("reset")
    assert quiz.store.attempts() == []
    quiz.store.add([attempt()])
    other.act("on")
    assert (quiz.store.attempts(), "Progress is off" in screen_of(quiz)) == ([], False)


def test_a_sitting_with_the_clock_a_year_ahead_does_not_put_off_review(quiz):
    quiz.store.add([attempt(1, day=-9), attempt(2, day=365)])
    assert [each.chapter.topic for each in quiz.progress.due] == ["errors"]
    quiz.act("progress")
    assert "1 answer dated in the future" in screen_of(quiz)


def test_each_route_leads_back_to_its_screen(quiz):
    seen = []
    for step in [("home",), ("topic", "errors"), ("read", "06-leakage.ipynb"), ("review",)]:
        quiz.act(*step)
        seen.append((quiz.route, screen_of(quiz).partition("</nav>")[2]))
    for route, page in reversed(seen):
        quiz.act("visit", route)
        assert screen_of(quiz).partition("</nav>")[2] == page
    for gone in ("exam 123", "topic nothing", "read ../x.ipynb", ""):
        quiz.act("visit", gone)
        assert quiz.route == "home"
