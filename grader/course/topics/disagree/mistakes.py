"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

SPLIT_READ_AS_TIE = Mistake(
    "split-read-as-tie", "Each model wins on one metric, but that does not make them equally good."
)
EXPECTS_ONE_CORRELATION = Mistake(
    "expects-one-correlation",
    "The two studies used different data and different models. Do their results have to agree?",
)
AGREEMENT_READ_AS_SAME_WINNER = Mistake(
    "agreement-read-as-same-winner",
    "A correlation describes the whole list. What happened at the top of our list?",
)
NO_RELATION_READ_AS_OPPOSITE = Mistake(
    "no-relation-read-as-opposite",
    "That would give a correlation near −1. What does a correlation near 0 mean?",
)
METRIC_PICKED_AFTERWARDS = Mistake(
    "metric-picked-afterwards",
    "Both models were tested in the same way. But how was this metric chosen?",
)
METRICS_PUT_TO_A_VOTE = Mistake(
    "metrics-put-to-a-vote",
    "Some of the ten metrics may measure the same thing, and some may not matter. Which one "
    "matches how the model will be used?",
)
ASSUMES_METRICS_AGREE = Mistake(
    "assumes-metrics-agree",
    "At least one pair that you chose can disagree. Can you calculate one metric from the other "
    "with a formula?",
)
ONE_METRIC_FOR_ALL = Mistake(
    "one-metric-for-all",
    "That model is better on one metric. What about the other metric, and has anyone said which "
    "one matters?",
)
