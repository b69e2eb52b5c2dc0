"""Types on the whole audit, and on the scope of a conclusion."""

from dataclasses import dataclass, replace

from grader.auditing import Audit, audit
from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.question_type import QuestionType, draft, in_order, written_task
from grader.bank.drawn.reports import SITUATIONS, Reports, effect, sample_reports
from grader.bank.drawn.situations import AMOUNT_METRICS
from grader.marking import Question, Written

CAN, CONVERT, CANNOT, UNSTATED = "can rank", "convert first", "cannot rank", "not enough stated"
WHICH_VERDICT = (
    "Give the first verdict that applies: `cannot rank` (a stated mismatch or leak), `not enough "
    "stated` (a fact that matters is missing), `convert first` (the figures differ only in form), "
    "`can rank`. Leave sampling noise aside."
)


def audit_reports(g: Reports) -> Question:
    a, b = g.evidence
    tolerate = tuple(name for situation in g.situations for name in situation.tolerate)
    reasons = p.mismatches(a, b, tolerate=tolerate)
    return draft(
        story=g.story,
        task=p.paragraphs(g.facts, WHICH_VERDICT),
        parts=(p.verdict(a, b), reasons),
        hints=_hints(g),
        solution=p.paragraphs(_working(g), f"The dimensions to name: **{reasons.key}**."),
        discussion=_note_to_manager(g),
    )


def _hints(g: Reports) -> tuple[str, ...]:
    return (
        "Take the five dimensions in turn: sample, target, preprocessing, metric, decision rule. "
        f"Which of the facts does the {g.metric} depend on?",
        "The models, and how they were trained, may differ. What is left unsaid is unknown: it is "
        "neither a match nor a mismatch.",
    )


def _working(g: Reports) -> str:
    found = audit(*g.evidence)
    lesser = (f.detail for f in found.findings if f not in found.deciding)
    notes = (
        SITUATIONS[dimension][name].note
        for dimension, name in g.chosen.items()
        if effect(dimension, name, g.metric) == CAN
    )
    return p.paragraphs(
        p.audit_working(*g.evidence),
        _outcome(g, found),
        *(f"Worth raising too, though it does not decide the verdict. {each}" for each in lesser),
        "What does no harm:",
        p.bullets(
            ["The methods may differ: they are what is being compared.", *filter(None, notes)]
        ),
    )


def _outcome(g: Reports, found: Audit) -> str:
    if found.better is None:
        a, b = (p.num(each.value) for each in g.evidence)
        return f"So A's {a} and B's {b} name no winner, and do not show a tie."
    result = "they are level" if found.better == "tie" else f"{found.better} does better"
    unit = " thousand dollars" if g.metric in AMOUNT_METRICS else ""
    a, b = (p.num(value) + unit for value in g.values)
    steps = [situation.undo for situation in g.situations if situation.undo]
    return " ".join([*steps, f"A's {g.metric} is {a} and B's is {b}, so {result} on these cases."])


def _note_to_manager(g: Reports) -> Written:
    found = audit(*g.evidence)
    details = " ".join(dict.fromkeys(finding.detail for finding in found.deciding))
    if found.better is None:
        verdict, reason = "No winner can be named on these reports.", details
        repairs = " ".join(dict.fromkeys(finding.repair for finding in found.deciding))
        step = ("Says what would repair the comparison", repairs)
    else:
        verdict = "The two are level." if found.better == "tie" else f"{found.better} does better."
        reason = (
            "Both were tested on the same held-out cases and the same target, with no leak. "
            + _outcome(g, found)
        )
        scope = (
            "That holds for this target and this metric, and other cases may tell another story."
        )
        step = ("Limits the claim to these cases, this target and this metric", scope)
    return written_task(
        "A manager asks which model is better. Reply in a few sentences.",
        ("Names a winner only if the evidence allows one", verdict),
        ("Gives the reason, from the facts of these reports", reason),
        step,
    )


def sample_several_findings(dice: Dice) -> Reports:
    by_verdict = (
        ((CANNOT, CANNOT), (CANNOT, CANNOT, CANNOT), (CANNOT, UNSTATED), (CANNOT, CONVERT)),
        ((UNSTATED, UNSTATED), (UNSTATED, CONVERT), (UNSTATED,)),
        ((CONVERT,), (CONVERT,), (CONVERT, CONVERT)),
        ((CAN,),),
    )
    return sample_reports(dice, dice.pick(dice.pick(by_verdict)))


def full_audit(g: Reports) -> Question:
    """The verdict on two reported scores, and its reasons; several things may be amiss."""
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


def supported_conclusion(g: Conclusions) -> Question:
    """The one conclusion, of five, that two reports support."""
    a, b = g.evidence
    found = audit(a, b)
    leader = p.winner(*g.values, "lower" if g.metric in AMOUNT_METRICS else "higher")
    if found.better is None:
        too_quick = "ranks-unlike-scores" if found.verdict == CANNOT else "assumes-a-match"
        slips = {"A": too_quick, "B": too_quick, "tie": "unranked-as-equal"}
    elif found.verdict == CONVERT:
        slips = {"neither": "misses-the-conversion"}
    else:
        slips = {"neither": "sees-a-false-mismatch"}
    # A leak leaves a higher figure higher, so each claim must be about a fair test.
    texts = {
        "A": "The test was fair, and A came out ahead of B on these cases.",
        "B": "The test was fair, and B came out ahead of A on these cases.",
        "tie": "The test was fair, and the two came out level on these cases.",
        "neither": "The reports do not show a fair test, so they cannot rank the two.",
        "always": "The test was fair, and shows that the two will stay level on new cases."
        if leader == "tie"
        else f"The test was fair, and shows that {leader} will stay ahead on new cases.",
    }
    answer, slips["always"] = found.better or "neither", "claims-too-much"
    statements = [
        p.right(text) if name == answer else p.wrong(text, slips.get(name, ""))
        for name, text in texts.items()
    ]
    prompt = "Which conclusion does the evidence support?"
    part = p.lettered("conclusion", prompt, in_order(statements, g.order))
    return draft(
        story=g.story,
        task=p.paragraphs(g.facts, "Convert a figure first, if arithmetic alone can do it."),
        parts=(part,),
        hints=(*_hints(g), "Even a fair test speaks only for its own cases, target and metric."),
        solution=p.paragraphs(_working(g), f"So the conclusion is **{part.key}**: {texts[answer]}"),
        discussion=_note_to_manager(g),
    )


TYPES = (
    QuestionType(
        "full-audit", "audit", "A full audit", Reports, sample_several_findings, full_audit
    ),
    QuestionType(
        "supported-conclusion",
        "audit",
        "What can be concluded?",
        Conclusions,
        sample_conclusions,
        supported_conclusion,
    ),
)
