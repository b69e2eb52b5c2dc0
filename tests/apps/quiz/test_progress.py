from datetime import date, datetime, timedelta

import pytest

from grader.apps.progress.progress import StudyProgress
from tests.apps.quiz.made_up import NOON, attempt, slipped

ROOT = ("no-square-root",)


def on_day(day, *attempts):
    return StudyProgress(attempts, NOON.date() + timedelta(day))


def eight_right(day=0, **changes):
    return [attempt(f"{day}{n}", day=day, **changes) for n in range(8)]


@pytest.mark.parametrize(
    ("attempts", "credit"),
    [
        ([attempt()], 1),
        ([attempt(help="hint")], 0.6),
        ([attempt(help="solution")], 0.2),
        ([slipped(), attempt()], 0.5),
        ([slipped(), attempt(help="hint")], 0.5),
        ([slipped(), attempt(help="solution")], 0.2),
        ([attempt(), attempt(typed="4/2", help="solution")], 1),
        ([attempt(score=1.5, out_of=2, typed="a"), attempt(score=2, out_of=2)], 0.75),
    ],
)
def test_help_and_second_tries_count_for_less(attempts, credit):
    [answer] = on_day(0, *attempts).answers
    assert answer.credit == pytest.approx(credit)


def test_mastery_needs_eight_parts_and_rests_on_the_latest_twenty():
    assert on_day(0, attempt(1), attempt(2)).topics["errors"].mastery == 2 / 8
    wrong, right = [slipped(n) for n in range(30)], [attempt(n) for n in range(30, 45)]
    assert on_day(0, *wrong, *right).topics["errors"].mastery == 15 / 20


def test_mastery_fades_and_the_topic_is_then_due_but_not_weak():
    soon, late = on_day(2, *eight_right()), on_day(30, *eight_right())
    # FSRS sets a review for when recall has fallen to about 90%.
    assert soon.topics["errors"].mastery == pytest.approx(0.9, abs=0.02)
    assert late.topics["errors"].mastery < 0.8
    assert (late.weak, [each.chapter.topic for each in late.due]) == ([], ["errors"])


def test_a_slip_brings_the_topic_back_tomorrow_and_clean_work_later():
    attempts = [*eight_right(), *eight_right(topic="samples", question="other"), slipped(99)]
    due = [[each.chapter.topic for each in on_day(day, *attempts).due] for day in (0, 1, 2)]
    assert due == [[], ["errors"], ["errors", "samples"]]


def test_gaps_grow_with_each_good_review_and_shrink_after_a_bad_one():
    attempts, days = [], [0]
    for _ in range(3):
        attempts += eight_right(days[-1])
        days.append((on_day(days[-1], *attempts).topics["errors"].due - NOON.date()).days)
    first, second, third = (b - a for a, b in zip(days, days[1:], strict=False))
    assert first < second < third
    failed = on_day(days[-1], *attempts, slipped(day=days[-1])).topics["errors"]
    assert (failed.due - NOON.date()).days - days[-1] < second


def test_cramming_in_one_day_is_one_review():
    crammed = on_day(0, *(attempt(n) for n in range(200))).topics["errors"]
    assert crammed.due == on_day(0, attempt()).topics["errors"].due


def test_tomorrow_is_on_the_students_own_calendar():
    late = slipped(at=datetime.fromisoformat("2026-03-02T23:30:00-06:00"))
    assert on_day(0, late).topics["errors"].due == date(2026, 3, 3)


@pytest.mark.parametrize(
    ("later", "still_open"),
    [
        ([attempt(2, tested=ROOT)], False),
        ([attempt(1, tested=ROOT)], True),
        ([attempt(1, part="rmse_b", tested=ROOT)], True),
        ([attempt(2)], True),
        ([attempt(2, tested=ROOT, help="hint")], True),
        ([attempt(2, tested=ROOT, typed="9", score=0), attempt(2, tested=ROOT)], True),
        ([attempt(2, tested=ROOT), slipped(3)], True),
    ],
)
def test_a_slip_is_put_right_only_by_an_unaided_first_try_at_another_question(later, still_open):
    [slip] = on_day(0, slipped(1), *later).slips
    assert slip.open is still_open


def test_slips_are_counted_by_question_and_the_commonest_comes_first():
    attempts = [slipped(1), slipped(1, part="rmse_b"), slipped(2, "other"), slipped(3, "other")]
    counts = [(slip.id, slip.count) for slip in on_day(0, *attempts).slips]
    assert counts == [("other", 2), ("no-square-root", 1)]


def test_the_start_page_and_topics_of_later_releases_are_passed_over():
    progress = on_day(5, slipped(1, topic="start"), slipped(2, topic="unheard-of"))
    assert (progress.due, progress.slips) == ([], [])
