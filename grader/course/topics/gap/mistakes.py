"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

P_READ_AS_A_CHANCE = Mistake(
    "p-read-as-a-chance",
    "A p-value assumes that there is no true difference, and gives the probability of seeing one "
    "at least this large. It is not the probability that either model is better.",
)
JUDGES_BY_OVERLAP = Mistake(
    "judges-by-overlap",
    "The separate confidence intervals ignore the fact that both models were scored on the same "
    "cases. Which result takes that into account?",
)
ASSUMES_THE_LEAD_LASTS = Mistake(
    "assumes-the-lead-lasts",
    "A model that is ahead on one sample may not be ahead on the next. How strong is the evidence?",
)
COUNTS_ROWS_NOT_PEOPLE = Mistake(
    "counts-rows-not-people",
    "This treats every row as independent evidence. Is that true when the same person appears in "
    "several rows?",
)
