"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

AUC_DEPENDS_ON_PREVALENCE = Mistake(
    "auc-depends-on-prevalence",
    "Accuracy or precision might behave that way, but AUC measures how often an event scores "
    "higher than a non-event. Has that changed?",
)
