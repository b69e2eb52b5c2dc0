"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

READS_DF_AS_ROWS = Mistake(
    "reads-df-as-rows",
    "This is a number of degrees of freedom, which is the number of rows minus the number of "
    "parameters.",
)
OVERLOOKS_THE_DELETED_ROWS = Mistake(
    "overlooks-the-deleted-rows",
    "R leaves out the rows that have a missing value. Check which rows each model really used.",
)
COMPARES_AIC_ACROSS_TARGETS = Mistake(
    "compares-aic-across-targets",
    "Transforming the target changes the scale of the likelihood, and so of the AIC.",
)
MIXES_TWO_FORMULAS = Mistake(
    "mixes-two-formulas",
    "Two figures can have similar names and still come from different formulas. Check how each "
    "was calculated.",
)
