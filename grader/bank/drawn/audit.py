"""Types on the whole audit, and on the scope of a conclusion."""

from dataclasses import dataclass

from grader.auditing import Audit, audit
from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.kind import QuestionType, discuss, draft, in_order
from grader.bank.drawn.reports import SITUATIONS, Reports, effect, sample_reports
from grader.marking import Question, Written

CAN, CONVERT, CANNOT, UNSTATED = "can rank", "convert first", "cannot rank", "not enough stated"
HINTS = (
    "Take the five dimensions in turn: sample, target, preprocessing, metric, decision rule. "
    "Which facts does this metric depend on?",
    "The models, and how they were trained, may differ. What is left unsaid is unknown: it is "
    "neither a match nor a mismatch.",
)
WHICH_VERDICT = (
    "Give the first verdict that applies: `cannot rank` (a stated mismatch or leak), `not enough "
    "stated` (a fact that matters is missing), `convert first` (the figures differ only in form), "
    "`can rank`. Leave sampling noise aside."
)


def audit_reports(g: Reports) -> Question:
    a, b = g.evidence
    tolerate = tuple(name for situation in g.situations for name in situation.tolerate)
    return draft(
        story=g.story,
        task=p.paragraphs(g.facts, WHICH_VERDICT),
        parts=(p.verdict(a, b), p.mismatches(a, b, tolerate=tolerate)),
        hints=HINTS,
        solution=_working(g),
        discussion=_note_to_manager(audit(a, b)),
    )


def _working(g: Reports) -> str:
    found = audit(*g.evidence)
    lesser = (f.detail for f in found.findings if f not in found.deciding)
    harmless = (
        SITUATIONS[dimension][name].note
        for dimension, name in g.chosen.items()
        if effect(dimension, name, g.metric) == CAN
    )
    notes = " ".join(["The methods may differ: they are what is being compared.", *harmless])
    return p.paragraphs(
        p.audit_working(*g.evidence),
        "Nothing stands in the way, so the dimensions to name are **none**." * (not found.findings),
        *(f"Worth raising too, though it does not decide the verdict: {each}" for each in lesser),
        _outcome(g, found),
        " ".join(notes.split()),
    )


def _outcome(g: Reports, found: Audit) -> str:
    if found.better is None:
        return ""
    result = "a tie" if found.better == "tie" else f"{found.better} does better"
    a, b = map(p.num, g.values)
    unit = " thousand dollars" if g.metric in ("RMSE", "MAE") else ""
    return f"By {g.metric}, A has {a}{unit} and B has {b}{unit}: {result} on these cases."


def _note_to_manager(found: Audit) -> Written:
    details = " ".join(dict.fromkeys(finding.detail for finding in found.deciding))
    repairs = " ".join(dict.fromkeys(finding.repair for finding in found.deciding))
    if found.better is None:
        verdict = "No winner can be named on these reports."
        step = ("Says what would repair the comparison", repairs)
    else:
        verdict = "The two are level." if found.better == "tie" else f"{found.better} does better."
        scope = "That holds for these cases, this target and this metric, and the gap may be noise."
        step = ("Limits the claim to these cases, this target and this metric", scope)
    reason = details or "The cases, target, preparation, metric and decision rule allow a ranking."
    return discuss(
        "A manager asks which model is better. Reply in a few sentences.",
        ("Names a winner only if the evidence allows one", verdict),
        (
            "Gives the reason, from the facts of these reports",
            f"{reason} {repairs * bool(found.better)}".strip(),
        ),
        step,
    )


def sample_several_findings(dice: Dice) -> Reports:
    by_verdict = (
        ((CANNOT, CANNOT), (CANNOT, CANNOT, CANNOT), (CANNOT, UNSTATED), (CANNOT, CONVERT)),
        ((UNSTATED, UNSTATED), (UNSTATED, CONVERT), (UNSTATED,)),
        ((CONVERT,),),
        ((CAN,),),
    )
    return sample_reports(dice, dice.pick(by_verdict[dice.pick((0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3))]))


def full_audit(g: Reports) -> Question:
    """The verdict on two reported scores, and its reasons; several things may be amiss."""
    return audit_reports(g)


@dataclass(frozen=True, kw_only=True)
class Conclusions(Reports):
    order: int = 0


def sample_conclusions(dice: Dice) -> Conclusions:
    reports = sample_reports(dice, (dice.pick((CAN, CONVERT, CANNOT)),))
    return Conclusions(**vars(reports), order=dice.integer(0, 999))


def supported_conclusion(g: Conclusions) -> Question:
    """The one conclusion, of five, that two reports support."""
    a, b = g.evidence
    found, cases = audit(a, b), g.words["cases"]
    leader = found.better if found.better in ("A", "B") else g.odd
    if found.better is None:
        too_quick = "ranks-unlike-scores" if found.verdict == CANNOT else "assumes-a-match"
        slips = {"A": too_quick, "B": too_quick, "tie": "unranked-as-equal"}
    elif found.verdict == CONVERT:
        slips = {"neither": "misses-the-conversion"}
    else:
        slips = {"neither": "sees-a-false-mismatch"}
    texts = {
        "A": f"Model A did better than B on the {cases} tested, by this measure.",
        "B": f"Model B did better than A on the {cases} tested, by this measure.",
        "neither": "The reports cannot show which model did better in testing.",
        "tie": "The reports show that the two models did equally well when they were tested.",
        "always": f"Model {leader} is sure to do better on next year's {cases}.",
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
        task=g.facts,
        parts=(part,),
        hints=(*HINTS, "Even a fair test speaks only for its own cases, target and metric."),
        solution=p.paragraphs(_working(g), f"So the conclusion is **{part.key}**: {texts[answer]}"),
        discussion=_note_to_manager(found),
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
