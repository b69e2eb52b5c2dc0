import pytest

from grader.apps.page.graphs import GRAPH
from grader.course import drawing, sheet
from grader.marking import Written


@pytest.fixture(scope="module")
def notes():
    return sheet.notes()


def test_every_phrase_is_quoted_from_a_model_answer_of_its_topic(notes):
    for topic in notes:
        parts = [part for question in topic.chapter.questions for part in question.parts]
        answers = " ".join(part.model_answer for part in parts if isinstance(part, Written))
        assert [phrase for phrase in topic.phrases if phrase not in answers] == []
    assert sum(len(topic.phrases) for topic in notes) >= 15


def test_the_calculations_write_out_the_syllabuss_formulas(notes):
    formulas = {name: text for topic in notes for name, text in topic.formulas.items()}
    assert formulas["Precision"] == "TP / (TP + FP)"
    assert formulas["BIC"] == "−2 × loglikelihood + ln(n) × p"
    assert formulas["RMSE"] == "√((the sum of the squared errors) / n)"


def test_each_topic_that_draws_graphs_says_how_to_read_them(notes):
    drawn = (drawing.draw(name, 1) for name in drawing.TYPES)
    with_graphs = {question.topic for question in drawn if GRAPH.search(question.prompt)}
    assert {topic.chapter.topic for topic in notes if topic.graphs} == with_graphs
    assert all(GRAPH.search(graph.prompt) for topic in notes for graph in topic.graphs)
