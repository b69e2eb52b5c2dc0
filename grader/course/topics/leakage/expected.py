"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course import worked
from tests.course.drawn import judged
from tests.course.reading import story

QUESTIONS = {
    "new-challenger": story("can rank", "none", "B"),
    "workers-comp": story("cannot rank", "preprocessing", "cannot say"),
    "credit-files": story("not enough stated, cannot rank", "preprocessing", "cannot say"),
    "practice4": {"concern": "c", "remedy": "a"},
    "unknown-ages": (
        dict.fromkeys(("training", "test"), worked.prepared([28, 35, 41, 48], [60, 70])["fill"])
    ),
    # Legal fees and days to close are not known on the first day; `d` selects on test outcomes.
    "first-notice": {"leaks": "a, d, f"},
}
TYPES = {
    "spot-the-leak": judged.spot_the_leak,
    "prepare-without-leaking": lambda g: worked.prepared(g.training, g.test),
}
WORDS_ONLY = ("spot-the-leak",)
OF_ONE_STORY = {"refits-on-test-data", "shared-leak-seems-fair"}
