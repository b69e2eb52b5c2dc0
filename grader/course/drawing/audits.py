"""The audit of two drawn reports, as a question."""

from grader.auditing import Audit, audit
from grader.course import parts as p
from grader.course.drawing.question_type import draft, written_task
from grader.course.drawing.reports import SITUATIONS, Reports, effect, figure
from grader.course.drawing.situations import AMOUNT_METRICS
from grader.course.parts import audits
from grader.course.parts.audits import mismatches
from grader.marking import Question, Written

CAN, CONVERT, CANNOT, UNSTATED = "can rank", "convert first", "cannot rank", "not enough stated"


WHICH_VERDICT = (
    "Give the first verdict that applies: `cannot rank` if there is a stated mismatch or leakage, "
    "`not enough stated` if a fact that matters is missing, `convert first` if the results differ "
    "only in form, and otherwise `can rank`. Ignore sampling error."
)


def audit_reports(g: Reports) -> Question:
    a, b = g.evidence
    tolerate = tuple(name for situation in g.situations for name in situation.tolerate)
    reasons = mismatches(a, b, tolerate=tolerate)
    return draft(
        story=g.story,
        task=p.paragraphs(g.facts, WHICH_VERDICT),
        parts=(audits.verdict(a, b), reasons),
        hints=audit_hints(g),
        solution=p.paragraphs(
            worked_audit(g), f"For the mismatches, the answer is **{reasons.key}**."
        ),
        discussion=note_to_manager(g),
    )


def audit_hints(g: Reports) -> tuple[str, ...]:
    return (
        "Check the five dimensions one at a time: sample, target, preprocessing, metric, and "
        f"decision rule. Which of these facts affect the {g.metric}?",
        "The models and their training may differ. If a report leaves something out, you can't "
        "assume that it matches or that it doesn't.",
    )


def _harms(g: Reports, *effects: str) -> list[tuple[str, str]]:
    """Each situation with one of these effects: its dimension, and why it matters."""
    return [
        (dimension.replace("measure", "metric"), g.worded(SITUATIONS[dimension][name].harm))
        for dimension, name in g.chosen.items()
        if effect(dimension, name, g.metric) in effects
    ]


def worked_audit(g: Reports) -> str:
    found = audit(*g.evidence)
    deciding = {found.verdict} - {CAN}
    lesser = _harms(g, *{CANNOT, UNSTATED, CONVERT} - deciding)
    notes = (
        SITUATIONS[dimension][name].note
        for dimension, name in g.chosen.items()
        if effect(dimension, name, g.metric) == CAN
    )
    return p.paragraphs(
        f"The verdict is **{found.verdict}**.",
        p.bullets(f"`{dimension}`: {harm}" for dimension, harm in _harms(g, *deciding)),
        _outcome(g, found) if found.better else f"Neither is shown to be better. {_fix(found)}",
        *(f"This is also worth raising, but it doesn't decide the verdict: {h}" for _, h in lesser),
        "These differences don't affect the comparison:",
        p.bullets(
            [
                "The methods may differ, since they are what you are comparing.",
                *filter(None, notes),
            ]
        ),
    )


def _outcome(g: Reports, found: Audit) -> str:
    """The two results in one form, where they can be ranked."""
    amounts = g.metric in AMOUNT_METRICS
    a, b = (p.dollars(1000 * value) if amounts else p.num(value) for value in g.values)
    steps = [situation.undo for situation in g.situations if situation.undo]
    results = f"{'After converting, the' if steps else 'The'} {g.metric} is {a} for A and {b} for B"
    if found.better == "tie":
        return " ".join([*steps, f"{results}, so neither is ahead."])
    best = "lower" if amounts else "higher"
    return " ".join([*steps, f"{results}. Since {best} is better, {found.better} is ahead."])


def _fix(found: Audit) -> str:
    repairs = dict.fromkeys(f.repair for f in found.findings if f.kind != "conversion")
    first, *rest = (repair[0].lower() + repair[1:] for repair in repairs)
    return " ".join([f"We should {first}", *(f"We should also {each}" for each in rest)])


def note_to_manager(g: Reports) -> Written:
    found = audit(*g.evidence)
    cases = g.words["cases"]
    if found.better is None:
        a, b = map(figure, g.evidence)
        verdict = (
            f"We can't tell yet which model is better. Model A reports {a} and Model B reports "
            f"{b}, but the reports don't show that these results are comparable."
        )
        reason = " ".join(harm for _, harm in _harms(g, CANNOT, UNSTATED))
        step = ("Recommends how to make the comparison fair", _fix(found))
    else:
        verdict = f"Model {found.better} performed better in this test."
        if found.better == "tie":
            verdict = "The two models performed equally well in this test."
        fair = (
            f"The comparison is fair, because both were evaluated on the same held-out {cases} and "
            "the same target variable, with no leakage."
        )
        reason = " ".join([fair, *(harm for _, harm in _harms(g, CONVERT)), _outcome(g, found)])
        scope = (
            f"This conclusion applies only to these {cases}, this target, and this metric, and we "
            "have not tested whether the true performance of the models differs."
        )
        step = ("Limits the conclusion to these cases, this target, and this metric", scope)
    return written_task(
        "Your manager asks which model is better. Write a short reply, and justify your answer. "
        "If you name a model, say how far that conclusion extends. If not, say what to do next.",
        ("Names a better model only if the evidence supports it", verdict),
        ("Justifies the answer with facts from these reports", reason),
        step,
    )
