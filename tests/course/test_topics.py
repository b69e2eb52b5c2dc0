"""A topic stands alone, and a mistake has one id and one wording."""

import ast
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from grader import course
from grader.course.slips import CALCULATIONS
from grader.marking.derived import DERIVED

FOLDER = Path(course.__file__).parent
# Each question starts from nothing, and gets a wrong number, which loads its calculations too.
LOADING = """
import json, sys
found = {}
for name in sys.argv[1:]:
    for module in [each for each in sys.modules if each.partition(".")[0] == "grader"]:
        del sys.modules[module]
    import grader
    grader.check(name, **dict.fromkeys(grader.check(name).parts, "0.4321"))
    found[name] = [each for each in sys.modules if each.partition(".")[0] == "grader"]
print(json.dumps(found))
"""


def modules_of_steps(question):
    """A topic's questions load the same modules, apart from these."""
    steps = (getattr(part, "calculation", None) for part in question.parts)
    return len({CALCULATIONS[each.name][0] for each in steps if each})


@pytest.mark.slow
def test_checking_one_question_loads_one_topic_and_at_most_50_modules():
    heaviest = (max(each.questions, key=modules_of_steps) for each in course.CHAPTERS)
    questions = {each.id: each for each in heaviest}
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", LOADING, *questions]))
    assert {name: len(modules) for name, modules in loaded.items() if len(modules) > 50} == {}
    for name, modules in loaded.items():
        topics = set(re.findall(r"course\.topics\.(\w+)", " ".join(modules)))
        assert topics == {questions[name].topic}


def test_no_topic_is_imported_from_outside_its_folder():
    for path in FOLDER.rglob("*.py"):
        named = re.findall(r"grader\.course\.topics\.(\w+)", path.read_text("utf-8"))
        assert set(named) <= {path.parent.name}, path


def test_every_folder_is_in_the_registry():
    folders = {path.parent.name for path in FOLDER.glob("topics/*/questions.py")}
    assert folders == {chapter.topic for chapter in course.CHAPTERS}


def test_no_two_mistakes_share_an_id_or_a_wording():
    calls = [
        node.args
        for path in FOLDER.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Mistake"
    ]
    texts = Counter([*(ast.unparse(text) for call in calls for text in call), *map(repr, DERIVED)])
    assert len(calls) > 150
    assert [text for text, count in texts.items() if count > 1] == []
