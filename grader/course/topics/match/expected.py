"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course.drawn import judged
from tests.course.reading import story

QUESTIONS = {
    "lapse-memo": story("can rank", "none", "B"),
    "severity-slide": story("cannot rank", "metric", "cannot say"),
    "vendor-notes": story("not enough stated, cannot rank", "sample", "cannot say"),
    "triage-tools": story("convert first", "metric", "B"),
    "spring-review": story("cannot rank", "sample", "cannot say"),
    # The test claims, their cleaning and the target must match. The models may differ.
    "six-differences": {"obstacles": "b, c, e"},
}
TYPES = {
    "two-reports": judged.reports,
    "what-must-match": judged.what_must_match,
}
WORDS_ONLY = ("what-must-match",)
