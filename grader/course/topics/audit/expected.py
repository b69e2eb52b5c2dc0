"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course.drawn import judged
from tests.course.reading import story

QUESTIONS = {
    "board-paper": story("cannot rank", "sample, target", "cannot say"),
    "pet-cover": story("not enough stated, cannot rank", "decision_rule", "cannot say"),
    "income-field": story("cannot rank", "sample", "cannot say"),
    "crop-losses": story("convert first", "target, metric", "B"),
    "pricing-committee": story("can rank", "none", "A") | {"scope": "c"},
    # AUCs from different patients may be quoted, but show neither a winner nor a tie.
    "journal-article": {"report": "b"},
}
TYPES = {
    "full-audit": judged.reports,
    "supported-conclusion": judged.supported_conclusion,
}
OF_ONE_STORY = {"hides-a-mismatched-result"}
