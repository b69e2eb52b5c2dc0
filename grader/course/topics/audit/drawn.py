"""Types on the whole audit, and on the scope of a conclusion."""

from dataclasses import dataclass, replace

from grader.auditing import audit
from grader.course import parts as p
from grader.course.drawing.audits import (
    CAN,
    CANNOT,
    CONVERT,
    UNSTATED,
    audit_hints,
    audit_reports,
    note_to_manager,
    worked_audit,
)
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, in_order, question_type
from grader.course.drawing.reports import Reports, sample_reports
from grader.course.drawing.situations import AMOUNT_METRICS
from grader.course.parts.audits import (
    ASSUMES_A_MATCH,
    MISSES_THE_CONVERSION,
    RANKS_UNLIKE_SCORES,
    SEES_A_FALSE_MISMATCH,
)
from grader.course.parts.reports import UNRANKED_AS_EQUAL
from grader.course.topics.audit.mistakes import CLAIMS_TOO_MUCH
from grader.marking import Question


def sample_several_findings(dice: Dice) -> Reports:
    by_verdict = (
        ((CANNOT, CANNOT), (CANNOT, CANNOT, CANNOT), (CANNOT, UNSTATED), (CANNOT, CONVERT)),
        ((UNSTATED, UNSTATED), (UNSTATED, CONVERT), (UNSTATED,)),
        ((CONVERT,), (CONVERT,), (CONVERT, CONVERT)),
        ((CAN,),),
    )
    return sample_reports(dice, dice.pick(dice.pick(by_verdict)))


@question_type("full-audit", "A full audit", sample_several_findings)
def full_audit(g: Reports) -> Question:
    """The verdict on two reported results and its reasons, with up to three problems."""
    return audit_reports(g)


@dataclass(frozen=True, kw_only=True)
class Conclusions(Reports):
    order: int = 0


def sample_conclusions(dice: Dice) -> Conclusions:
    effects = (CANNOT, CANNOT, UNSTATED, *(CAN,) * 3, *(CONVERT,) * 4)
    reports = sample_reports(dice, (dice.pick(effects),))
    # Level figures come with sound and unsound reports alike.
    if dice.chance(0.25):
        reports = replace(reports, values=(reports.values[0], reports.values[0]))
    return Conclusions(**vars(reports), order=dice.integer(0, 999))


@question_type("supported-conclusion", "What can be concluded?", sample_conclusions)
def supported_conclusion(g: Conclusions) -> Question:
    """The one conclusion, of five, that two reports support."""
    a, b = g.evidence
    found = audit(a, b)
    leader = p.winner(*g.values, "lower" if g.metric in AMOUNT_METRICS else "higher")
    if found.better is None:
        too_quick = RANKS_UNLIKE_SCORES if found.verdict == CANNOT else ASSUMES_A_MATCH
        slips = {"A": too_quick, "B": too_quick, "tie": UNRANKED_AS_EQUAL}
    elif found.verdict == CONVERT:
        slips = {"neither": MISSES_THE_CONVERSION}
    else:
        slips = {"neither": SEES_A_FALSE_MISMATCH}
    # A leak leaves a higher figure higher, so each claim must be about a fair test.
    texts = {
        "A": "The test was fair, and A did better than B on these cases.",
        "B": "The test was fair, and B did better than A on these cases.",
        "tie": "The test was fair, and the two models tied on these cases.",
        "neither": "The reports do not show a fair test, so they cannot rank the models.",
        "always": "The test was fair, and it shows that the models will tie on new cases."
        if leader == "tie"
        else f"The test was fair, and it shows that {leader} will do better on new cases.",
    }
    answer, slips["always"] = found.better or "neither", CLAIMS_TOO_MUCH
    statements = [
        p.right(text) if name == answer else p.wrong(text, slips.get(name))
        for name, text in texts.items()
    ]
    prompt = "Which conclusion does the evidence support?"
    part = p.lettered("conclusion", prompt, in_order(statements, g.order))
    return draft(
        story=g.story,
        task=p.paragraphs(
            g.facts, "If one result can be converted to match the other, convert it first."
        ),
        parts=(part,),
        hints=(
            *audit_hints(g),
            "Even a fair test supports a conclusion only about its own cases, target, and metric.",
        ),
        solution=p.paragraphs(worked_audit(g), f"The answer is **{part.key}**: {texts[answer]}"),
        discussion=note_to_manager(g),
    )


TYPES = (full_audit, supported_conclusion)
