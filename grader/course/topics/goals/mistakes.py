"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

BEST_ROI_FOR_BEST_PROFIT = Mistake(
    "best-roi-for-best-profit",
    "This depth has the highest ROI. Would going further down the list add to the net revenue?",
)
PAST_THE_PEAK = Mistake(
    "past-the-peak", "Does the last band that you included bring in more than it costs?"
)
IGNORES_THE_CAP = Mistake(
    "ignores-the-cap", "Which of these shows the false positive rate at each threshold (cutoff)?"
)
ORDER_FOR_AMOUNTS = Mistake(
    "order-for-amounts",
    "This measure evaluates a ranking or a classification. Is that how the predictions are used "
    "here?",
)
IGNORES_TRANSPARENCY = Mistake(
    "ignores-transparency",
    "A higher score is only one business consideration. Does either team have another, such as "
    "interpretability?",
)
TRANSPARENCY_AT_ANY_PRICE = Mistake(
    "transparency-at-any-price",
    "What would each team give up by choosing the more interpretable model, and what would it "
    "gain?",
)
