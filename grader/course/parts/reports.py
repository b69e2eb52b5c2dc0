"""The question that part one keeps asking: here are two reported scores; what do they show?"""

from dataclasses import replace

from grader.auditing import Evidence, audit
from grader.course.parts.audits import (
    CONVERT_FIRST,
    RANKS_UNLIKE_SCORES,
    audit_working,
    mismatches,
    verdict,
)
from grader.course.parts.choices import MODELS
from grader.course.parts.mistakes import Mistake, pruned, slips
from grader.course.parts.text import paragraphs
from grader.marking import Allowance, Choice, Option, Part, Question

UNRANKED_AS_EQUAL = Mistake(
    "unranked-as-equal",
    "Calling it a tie is also a ranking, and it takes the same evidence as naming a winner.",
)


FIVE_DIMENSIONS = (
    "Check the five dimensions one at a time: sample, target, preprocessing, metric, and decision "
    "rule. For each one, find what you are told about A and what you are told about B."
)
OUTCOMES = (
    *MODELS[:2],
    Option("tie", aliases=("tied", "a tie", "equal")),
    Option(
        "cannot say",
        aliases=(
            "can't say",
            "cannot tell",
            "can't tell",
            "cannot rank",
            "can't rank",
            "not enough stated",
            "neither",
            "none",
            "unknown",
            "cannot be determined",
            "not enough information",
        ),
    ),
)
# A student who converts and picks the better model has reached the conclusion that matters.
OTHER_LABEL = Allowance(
    ("can rank", "cannot rank"), "better", f"You picked the better model. {CONVERT_FIRST}"
)
NOTHING_LEFT = Allowance(
    ("none",),
    "better",
    "Nothing prevents the comparison once you convert. On the exam, say what you converted.",
)
EITHER_VERDICT = (
    "Both `cannot rank` and `not enough stated` earn the point here, because either one leads to "
    "the same decision: don't pick a model yet."
)


def better(a: Evidence, b: Evidence) -> Choice:
    """Asked whatever the verdict is, so that asking it gives nothing away."""
    prompt = (
        "Which model is shown to be better on this metric? Convert if needed, and ignore sampling "
        "error."
    )
    if answer := audit(a, b).better:
        return Choice("better", prompt, OUTCOMES, (answer,))
    declared = slips(
        (RANKS_UNLIKE_SCORES, "A"), (RANKS_UNLIKE_SCORES, "B"), (UNRANKED_AS_EQUAL, "tie")
    )
    return Choice("better", prompt, OUTCOMES, ("cannot say",), declared)


def two_reports(
    *,
    id: str,
    topic: str,
    title: str,
    story: str,
    a: Evidence,
    b: Evidence,
    hint: str,
    explanation: str,
    then: tuple[Part, ...] = (),
    tolerate: tuple[str, ...] = (),
) -> Question:
    """Parts `verdict`, `mismatches` and `better`, keyed by the audit, and `then` any others.

    What is unstated is unknown, so each story rules out, in its own words, the faults it lacks.
    """
    found = audit(a, b).verdict
    # In plain English, results that are missing a fact cannot be ranked either.
    also = ("cannot rank",) if found == "not enough stated" else ()
    judged, reasons = verdict(a, b, also=also), mismatches(a, b, tolerate=tolerate)
    if found == "convert first":
        judged = replace(judged, allowance=OTHER_LABEL)
        reasons = replace(reasons, allowance=NOTHING_LEFT)
    return pruned(
        Question(
            id=id,
            topic=topic,
            title=title,
            story=story,
            parts=(judged, reasons, better(a, b), *then),
            hints=(FIVE_DIMENSIONS, hint),
            solution=paragraphs(audit_working(a, b), explanation, EITHER_VERDICT if also else ""),
        )
    )
