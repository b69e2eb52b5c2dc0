"""A slip has one id and one wording, and both stand in the catalog."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import grader
from grader import course
from grader.course.slips import catalog
from grader.marking import Written


@pytest.fixture(scope="module")
def declared():
    drawn = [grader.draw(name, seed) for name in grader.question_types() for seed in range(3)]
    parts = [part for question in [*course.questions().values(), *drawn] for part in question.parts]
    return {(s.id, s.message) for p in parts if not isinstance(p, Written) for s in p.slips}


def test_every_declared_slip_has_the_catalogs_wording(declared):
    assert declared - set(catalog.MESSAGES.items()) == set()


def test_no_id_stands_twice_in_the_catalog():
    tree = ast.parse(Path(catalog.__file__).read_text(encoding="utf-8"))
    ids = [key.value for node in ast.walk(tree) if isinstance(node, ast.Dict) for key in node.keys]
    assert sorted(ids) == sorted(catalog.MESSAGES)


def test_no_two_ids_share_a_wording():
    assert [text for text, count in Counter(catalog.MESSAGES.values()).items() if count > 1] == []


def test_the_bank_words_no_slip_of_its_own():
    folder = Path(course.__file__).parent
    making = [path.name for path in folder.rglob("*.py") if "Slip(" in path.read_text("utf-8")]
    assert making == ["wrong_answers.py"]
