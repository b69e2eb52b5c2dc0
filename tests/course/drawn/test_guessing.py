"""No answer that can be given without reading the question earns clearly more than chance."""

import math
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from grader.course import drawing
from grader.marking import Choice, Number
from grader.marking.mark import judge_selection
from tests.course.drawn import draws

# A small count has about four likely values, and a set is held to the same bar.
ONE_IN_FOUR = 0.25
CLEARLY = 0.08


def limit(chance):
    """Clearly more than chance, allowing three standard errors for the luck of the draws."""
    return chance + CLEARLY + 3 * math.sqrt(chance * (1 - chance) / draws.MANY)


def by_length(part):
    return [option.id for option in sorted(part.options, key=lambda option: len(option.text))]


def guesses(variants):
    """For one part in all its variants: each guess, its mean share of the marks, and chance."""
    first = variants[0]
    ids = [option.id for option in getattr(first, "options", ())]
    if isinstance(first, Number):
        for key, _ in Counter(part.key for part in variants if part.value is not None).most_common(
            3
        ):
            reach = 0.5 if first.form == "count" else 10**-first.decimals
            hits = [p.value is not None and abs(p.value - float(key)) < reach for p in variants]
            yield key, fmean(hits), ONE_IN_FOUR
    elif isinstance(first, Choice):
        # A student soon learns that an option such as "tie" is never right, so it does not count.
        live = {name for part in variants for name in part.right}
        chance = 1 / max(2, len(live))
        for name in ids:
            yield name, fmean(name in part.right for part in variants), chance
        if first.options[0].text:
            for place, name in ((0, "the shortest"), (-1, "the longest")):
                yield name, fmean(by_length(p)[place] in p.right for p in variants), chance
    else:
        for size in range(len(ids) + 1):
            for named in combinations(ids, size):
                share = fmean(judge_selection(part, named)[0] for part in variants)
                yield ", ".join(named) or "none", share, ONE_IN_FOUR
            if first.options[0].text and size:
                for step, name in ((1, "shortest"), (-1, "longest")):
                    shares = (judge_selection(p, by_length(p)[::step][:size])[0] for p in variants)
                    yield f"the {size} {name}", fmean(shares), ONE_IN_FOUR


def parts_of(name):
    return zip(*(question.parts for question in draws.questions(name, draws.MANY)), strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", drawing.TYPES)
def test_no_fixed_guess_earns_clearly_more_than_chance(name):
    for variants in parts_of(name):
        lucky = {
            guess: share for guess, share, chance in guesses(variants) if share > limit(chance)
        }
        assert lucky == {}, variants[0].id


@pytest.mark.parametrize("name", ["two-reports", "full-audit", "what-must-match", "spot-the-leak"])
def test_ticking_everything_earns_nothing(name):
    for question in draws.questions(name):
        assert question.check(**{question.parts[-1].id: "all"}).score == 0


@pytest.mark.parametrize("seed", [213, 328])
def test_a_draw_in_which_every_dimension_is_a_fair_reason_is_drawn_again(seed):
    assert drawing.draw("full-audit", seed).check(mismatches="all").score == 0


def test_a_part_whose_answer_never_changes_would_be_caught():
    for name in ("two-reports", "mae-and-rmse"):
        for part in draws.question(name, 0).parts:
            assert any(share > limit(chance) for _, share, chance in guesses([part] * 5))
