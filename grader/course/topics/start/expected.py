"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course.worked import Worked

QUESTIONS = {
    "warm-up": {"accuracy": Worked(17 / 20, gives_error_rate=3 / 20, gives_a_count=17)},
}
