"""The bank, solutions/ and notebooks/ say the same. nbval runs the notebooks themselves."""

import re

import nbformat
import pytest

from grader import course
from grader.apps.form.cells import IMPORT_GRADER
from grader.course.workbook import NOTEBOOKS, SOLUTIONS, copy_workbook
from grader.marking import Written
from grader.marking.blocks import find_block, read_block
from scripts.build_notebooks import for_students, ids_of, with_links, with_questions

NAMES = sorted({path.name for folder in (NOTEBOOKS, SOLUTIONS) for path in folder.glob("*.ipynb")})
REBUILD = "run: python scripts/build_notebooks.py"
each_chapter = pytest.mark.parametrize("chapter", course.CHAPTERS, ids=lambda each: each.name)


def opened(path):
    return nbformat.read(path.with_suffix(".ipynb"), as_version=4)


def answers_in(path):
    found = {}
    for cell in opened(path).cells:
        if cell.cell_type == "code" and (block := find_block(cell.source)):
            typed = read_block(block, course.question(block.question))
            assert typed.doubts == typed.notes == []
            found.setdefault(block.question, {}).update(typed.answers)
    return found


@pytest.mark.parametrize("name", NAMES)
def test_nothing_has_drifted(name):
    solution = opened(SOLUTIONS / name)
    assert with_questions(solution, filled=True) == solution, REBUILD
    assert with_links(solution, name.removesuffix(".ipynb")) == solution, REBUILD
    assert for_students(solution) == opened(NOTEBOOKS / name), REBUILD


@pytest.mark.parametrize("name", NAMES)
def test_links_lead_to_chapters(name):
    text = "\n".join(cell.source for cell in opened(NOTEBOOKS / name).cells)
    links = set(re.findall(r"\]\(([^)#]+\.ipynb)", text))
    assert links and links <= set(NAMES)


@each_chapter
def test_the_solution_earns_every_automatic_mark(chapter):
    answers = answers_in(SOLUTIONS / chapter.name)
    assert list(answers) == [question.id for question in chapter.questions]
    for question in chapter.questions:
        result = question.check(**answers[question.id])
        assert {part.status for part in result.parts.values()} <= {"correct", "pending"}


@each_chapter
def test_the_students_copy_is_blank(chapter):
    answers = answers_in(NOTEBOOKS / chapter.name)
    assert answers == {q.id: dict.fromkeys(q.key, "") for q in chapter.questions}


@pytest.mark.parametrize("chapter", course.CHAPTERS[1:], ids=lambda each: each.name)
def test_a_chapter_is_whole(chapter):
    source = "\n".join(cell.source for cell in opened(NOTEBOOKS / chapter.name).cells)
    for call in (
        "grader.lab(",
        f'grader.score("{chapter.topic}")',
        f'grader.quiz("{chapter.topic}")',
    ):
        assert call in source
    assert len(chapter.questions) >= 5
    assert any(isinstance(part, Written) for q in chapter.questions for part in q.parts)
    for question in chapter.questions:
        assert question.hints and question.solution and question.topic == chapter.topic
        assert not all(isinstance(part, Written) for part in question.parts)


@each_chapter
def test_the_first_code_says_what_to_install(chapter):
    cells = opened(NOTEBOOKS / chapter.name).cells
    assert IMPORT_GRADER in next(cell.source for cell in cells if cell.cell_type == "code")


@each_chapter
def test_a_topic_lists_its_ids(chapter):
    assert (chapter.folder / "ids.txt").read_text("utf-8") == ids_of(chapter), REBUILD


def test_the_contents_are_in_parts_with_the_appendix_last():
    text = opened(NOTEBOOKS / "00-start-here").cells[-1].source
    listed = re.findall(r"^\*\*(Part \w+|Optional)\b|^- \*\*\[.*?\]\((\d\d)", text, re.MULTILINE)
    order = ["".join(each) for each in listed]
    assert order[:2] + order[-2:] == ["Part one", "01", "Optional", "14"]
    assert order[order.index("13") :][:3] == ["13", "Part three", "15"]
    assert sum(map(str.isdecimal, order)) == len(NAMES) - 1


def test_question_ids_are_unique():
    assert len(course.questions()) == sum(len(chapter.questions) for chapter in course.CHAPTERS)


def test_copying_again_adds_what_is_missing_and_keeps_work(tmp_path):
    first = copy_workbook(tmp_path / "my work")
    first.write_text("my answers")
    (first.parent / NAMES[1]).unlink()
    copy_workbook(first.parent)
    assert first.read_text() == "my answers"
    assert sorted(path.name for path in first.parent.iterdir()) == NAMES
