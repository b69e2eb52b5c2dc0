"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

ANSWERS_ANOTHER_VERB = Mistake(
    "answers-another-verb",
    "This may be true, but it answers a different subtask. Read the verb again.",
)
RECITES_A_DEFINITION = Mistake(
    "recites-a-definition",
    "This is a definition, and it uses none of the facts in the problem. What does the subtask "
    "ask you to do with them?",
)
CREDITS_A_VAGUE_STATEMENT = Mistake(
    "credits-a-vague-statement",
    "You gave credit to a sentence that touches on the topic without saying what the rubric asks "
    "for.",
)
CREDITS_AN_ERROR = Mistake(
    "credits-an-error",
    "You gave credit to a sentence that sounds right but is not. Check each one against the facts "
    "and the rubric.",
)
CREDITS_JARGON = Mistake(
    "credits-jargon",
    "You gave credit to a sentence that stays in technical terms, where the rubric asks for what "
    "they mean in practice.",
)
OVERLOOKS_A_MET_LINE = Mistake(
    "overlooks-a-met-line",
    "The answer meets a line that you left out. It does not have to use the rubric's own words.",
)
STOPS_AT_ONE_CASE = Mistake(
    "stops-at-one-case", "This is the amount for a single case. The question asks about the total."
)
SCALES_UP_THE_RMSE = Mistake(
    "scales-up-the-rmse",
    "This multiplies the RMSE by the number of cases. In a total, high and low errors cancel, so "
    "work with the means.",
)
