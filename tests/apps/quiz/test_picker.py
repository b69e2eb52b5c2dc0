from datetime import timedelta
from random import Random

import pytest

from grader import course
from grader.apps.progress.attempts import attempts_in
from grader.apps.progress.progress import TOPICS, StudyProgress
from grader.apps.progress.store import Store
from grader.apps.quiz.picker import Picker, advice_on
from grader.apps.quiz.practice import Practice
from grader.course import drawing
from grader.marking import Written
from grader.marking.soundness import slip_answer, slips_of
from tests.apps.quiz.made_up import NOON, Clock, attempt


def practice(topic=None, attempts=(), clock=None):
    store = Store(None)
    store.add(attempts)
    return Practice(Picker(topic, Random(1)), store, clock or Clock())


def answer_rightly(run, count):
    asked = []
    for _ in range(count):
        asked.append(run.turn.item)
        run.submit(run.turn.item.question.key)
        run.next()
    return asked


def work(topic, *, score=1, day=0):
    return [attempt(f"{topic}{day}{n}", topic=topic, score=score, day=day) for n in range(8)]


def slips_in(question):
    return [(p, s) for p in question.parts if not isinstance(p, Written) for s in p.slips]


@pytest.mark.parametrize("topic", [topic for topic in TOPICS if topic != "case"])
def test_a_topic_brings_all_its_types_with_fresh_numbers(topic):
    asked = answer_rightly(practice(topic), 30)
    assert {item.type for item in asked} == {
        n for n, t in drawing.TYPES.items() if t.topic == topic
    }
    assert len({item.question.prompt for item in asked}) > 15


def test_the_case_study_draws_on_all_of_part_two_and_can_be_reviewed():
    topics = {drawing.TYPES[item.type].topic for item in answer_rightly(practice("case"), 40)}
    assert topics == {"gap", "ranking", "estimates", "goals", "disagree"}
    run = practice(None, work("case", day=-9))
    answer_rightly(run, 1)
    assert StudyProgress(run.store.attempts(), NOON.date()).due == []


def test_review_brings_what_is_due_then_what_is_weak_and_leaves_what_is_secure():
    history = [*work("leakage", day=-3), *work("errors", day=-9), *work("gap", score=0)]
    asked = answer_rightly(practice(None, [*history, *work("match")]), 4)
    assert [item.question.topic for item in asked[:3]] == ["errors", "leakage", "gap"]
    assert ["due for review" in item.reason for item in asked] == [True, True, False, False]
    assert asked[3].question.topic != "match"


@pytest.mark.parametrize("name", drawing.TYPES)
def test_each_slip_of_a_type_is_tested_again_in_review(name):
    question = drawing.draw(name, 3)
    for part, slip in {slip.id: (part, slip) for part, slip in slips_in(question)}.values():
        result = question.check(**{part.id: slip_answer(part, slip)})
        made = attempts_in(result, NOON, "topic", (name, 3))
        item = practice(None, made).turn.item
        assert item.slip in result.parts[part.id].mistakes
        assert item.slip in slips_of(item.question)
        assert (item.type, item.seed) != (name, 3)


def test_a_slip_comes_back_after_one_other_question_and_no_more_once_avoided():
    run = practice("errors")
    part, slip = slips_in(run.turn.item.question)[0]
    run.submit({part.id: slip_answer(part, slip)})
    run.next()
    run.next()
    assert run.turn.item.slip == slip.id
    answer_rightly(run, 1)
    progress = StudyProgress(run.store.attempts(), NOON.date() + timedelta(1))
    assert not next(each for each in progress.slips if each.id == slip.id).open
    assert Picker("errors", Random(2)).next(progress).slip != slip.id


def test_a_slip_in_a_chapter_is_followed_up_and_explained():
    result = course.question("practice3").check(rmse_a=6.25)
    made = attempts_in(result, NOON, "chapter")
    assert practice("errors", made).turn.item.slip == "no-square-root"
    assert practice("leakage", made).turn.item.slip == ""
    [record] = StudyProgress(made, NOON.date()).slips
    assert advice_on(record) == result.parts["rmse_a"].message


@pytest.mark.parametrize(
    ("question", "part", "typed", "slip"),
    [
        ("example2", "rmse_b", "1.6", "too-coarse"),
        ("example2", "rmse_a", "2549.51", "wrong-unit"),
        ("example1", "accuracy_a", "0.75%", "percent-twice"),
    ],
)
def test_a_slip_of_form_is_explained_and_can_be_put_right(question, part, typed, slip):
    result = course.question(question).check(**{part: typed})
    made = attempts_in(result, NOON, "chapter")
    [record] = StudyProgress(made, NOON.date()).slips
    assert (record.id, advice_on(record)) == (slip, result.parts[part].message)
    run = practice(None, made)
    assert run.turn.item.slip == slip
    run.submit(run.turn.item.question.key)
    assert [each.open for each in StudyProgress(run.store.attempts(), NOON.date()).slips] == [False]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_slip_of_a_chapter_is_tested_again_and_can_be_put_right(topic):
    cases = {s.id: (q, p, s) for q in TOPICS[topic].questions for p, s in slips_in(q)}
    for question, part, slip in cases.values():
        result = question.check(**{part.id: slip_answer(part, slip)})
        run = practice(None, attempts_in(result, NOON, "chapter"))
        retested = run.turn.item.slip
        assert retested in result.parts[part.id].mistakes
        run.submit(run.turn.item.question.key)
        slips = StudyProgress(run.store.attempts(), NOON.date()).slips
        assert run.turn.clean and retested not in [each.id for each in slips if each.open]


@pytest.mark.parametrize(("help", "credit"), [("hint", 0.6), ("show_solution", 0.2)])
def test_an_answer_after_help_counts_for_less(help, credit):
    run = practice("errors")
    run.submit({task.id: "Mine." for task in run.turn.tasks})
    getattr(run, help)()
    run.submit(run.turn.item.question.key)
    assert {each.credit for each in StudyProgress(run.store.attempts(), NOON.date()).answers} == {
        credit
    }
    assert run.turn.done and not run.turn.clean
