"""A chapter saved from a released edition reads the same, however it has been reworded since."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from grader import course
from grader.classroom.assignment import from_chapter
from grader.classroom.submissions.answers import read_answers
from grader.course import workbook

HERE = Path(__file__).parent
CHAPTERS = json.loads((HERE / "chapters.json").read_bytes())
FIVE = "05-mae-against-rmse"


def saved(chapter, student):
    with zipfile.ZipFile(HERE / "chapters.zip") as released:
        cells = json.loads(released.read(f"{chapter}/{student}.ipynb"))["cells"]
    return [cell | {"source": "".join(cell["source"])} for cell in cells]


@pytest.fixture(params=["Now: {}", "Something else entirely."], ids=["slightly", "wholly"])
def reworded(request, tmp_path, monkeypatch):
    """Gives a chapter as an assignment, with every cell and every prompt in other words."""
    monkeypatch.setattr(workbook, "NOTEBOOKS", tmp_path)

    def assignment(name):
        (tmp_path / f"{name}.ipynb").write_text('{"cells": [{"source": "All new."}]}')
        chapter = from_chapter(course.chapter(name))
        pools = []
        for (question,) in chapter.pools:
            parts = [replace(p, prompt=request.param.format(p.prompt)) for p in question.parts]
            pools.append((replace(question, parts=tuple(parts)),))
        return replace(chapter, pools=tuple(pools))

    return assignment


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_our_old_text_raises_no_doubt(chapter, reworded):
    for student, then in CHAPTERS[chapter].items():
        found = read_answers(saved(chapter, student), reworded(chapter))
        score = sum(q.check(**found.typed[q.id]).score for q in found.questions)
        assert (found.doubts, score) == ([], float(then["score"])), student


def test_a_value_typed_into_an_old_prompt_line_is_still_noticed(reworded):
    cells = saved(FIVE, "blank")
    block = next(cell for cell in cells if cell["source"].startswith("%%answer practice3"))
    block["source"] = block["source"].replace("\nmae_a", " 1.25\nmae_a")
    (doubt,) = read_answers(cells, reworded(FIVE)).doubts
    assert "mae_a" in str(doubt)
    assert str(doubt).count("decimals") == 1  # it quotes that line, and no other of ours


def test_prose_typed_into_an_old_written_prompt_is_still_noticed(reworded):
    cells = saved(FIVE, "blank")
    prompt = next(cell for cell in cells if cell["source"].startswith("**In your own words"))
    prompt["source"] += " Squaring weighs the big miss more."
    (doubt,) = read_answers(cells, reworded(FIVE)).doubts
    assert "weighs the big miss" in str(doubt)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("More patients are needed to settle it.", "correct"),
        ("c) More patients are needed to settle it", "correct"),
        ("B will lead on next year's patients too.", "wrong"),
        ("Something that no edition said.", "unreadable"),
    ],
)
def test_an_option_copied_out_in_its_old_words_is_still_read(typed, status):
    question = course.question("early-lead")
    part = next(part for part in question.parts if part.id == "reading")
    options = tuple(replace(option, text=f"New text {option.id}.") for option in part.options)
    question = replace(question, parts=(replace(part, options=options),))
    assert question.check(reading=typed).parts["reading"].status == status
