import json
import subprocess
import sys

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.key import load_key
from tests.classroom.assign.setting import MIXED, set_assignment


def edited(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def test_a_key_is_not_overwritten_and_force_keeps_the_earlier_one(tmp_path):
    first = set_assignment(tmp_path)
    handout = first.handout.read_bytes()
    with pytest.raises(ValueError, match="--force"):
        set_assignment(tmp_path)
    assert (load_key(first.key_file), first.handout.read_bytes()) == (first.key, handout)
    second, third = (set_assignment(tmp_path, force=True) for _ in range(2))
    assert (load_key(second.earlier_key), load_key(third.earlier_key)) == (first.key, second.key)
    assert first.key_file.with_name("hw1-earlier-1.ipynb").read_bytes() == handout
    assert set(first.handout.parent.iterdir()) == {first.handout, first.page}
    assert first.key.stamp in first.key_file.with_name("hw1-earlier-1.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda key: key.update(version=99), "is a version 99 key.*Upgrade"),
        (lambda key: key.pop("format"), "is not a key"),
        (lambda key: key["pools"][1].pop("variants"), "damaged at pools.1.variants"),
        (lambda key: key["pools"][1].update(variants=[]), "no variants"),
    ],
)
def test_a_key_that_cannot_be_trusted_is_refused(tmp_path, change, message):
    with pytest.raises(ValueError, match=message):
        load_key(edited(set_assignment(tmp_path).key_file, change))


def test_grading_says_when_this_release_corrects_a_value(tmp_path):
    givens = "givens = {tp = 30, fn = 10, fp = 20, tn = 140}"
    path = set_assignment(
        tmp_path, f"variants = 2{MIXED}".replace('table"', f'table"\n{givens}')
    ).key_file
    edited(path, lambda key: key.update(bank="an earlier release"))
    assert load_assignment(path).notices == ()

    edited(path, lambda key: key["pools"][4]["variants"][0]["parts"][0].update(value=0.8))
    (notice,) = load_assignment(path).notices
    assert notice.startswith("q5: this release corrects accuracy in 1 of 1 variants")
    assert "from 0.80000 to 0.85000" in notice


def test_loading_a_key_imports_nothing_heavy(tmp_path):
    code = (
        "import sys, pathlib; from grader.classroom.assignment import load_assignment;"
        "load_assignment(pathlib.Path(sys.argv[1]));"
        "print({'IPython', 'nbformat', 'nbgrader', 'grader.course.drawing'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, set_assignment(tmp_path).key_file]
    assert subprocess.check_output(command, encoding="utf-8").strip() == "set()"
