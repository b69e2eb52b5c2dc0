"""Types on the whole audit, and on the scope of a conclusion."""

from dataclasses import dataclass, replace

from grader.auditing import Audit, audit
from grader.course import parts as p
from grader.course.drawn.dice import Dice
from grader.course.drawn.question_type import draft, in_order, question_type, written_task
from grader.course.drawn.reports import SITUATIONS, Reports, effect, figure, sample_reports
from grader.course.drawn.situations import AMOUNT_METRICS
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
    reasons = p.mismatches(a, b, tolerate=tolerate)
    return draft(
        story=g.story,
        task=p.paragraphs(g.facts, WHICH_VERDICT),
        parts=(p.verdict(a, b), reasons),
        hints=_hints(g),
        solution=p.paragraphs(_working(g), f"For the mismatches, the answer is **{reasons.key}**."),
        discussion=_note_to_manager(g),
    )


def _hints(g: Reports) -> tuple[str, ...]:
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


def _working(g: Reports) -> str:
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


def _note_to_manager(g: Reports) -> Written:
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
        "Your manager asks which model is better. Write a short reply, and justify your answer.",
        ("Names a better model only if the evidence supports it", verdict),
        ("Justifies the answer with facts from these reports", reason),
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
        too_quick = "ranks-unlike-scores" if found.verdict == CANNOT else "assumes-a-match"
        slips = {"A": too_quick, "B": too_quick, "tie": "unranked-as-equal"}
    elif found.verdict == CONVERT:
        slips = {"neither": "misses-the-conversion"}
    else:
        slips = {"neither": "sees-a-false-mismatch"}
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
    answer, slips["always"] = found.better or "neither", "claims-too-much"
    statements = [
        p.right(text) if name == answer else p.wrong(text, slips.get(name, ""))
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
            *_hints(g),
            "Even a fair test supports a conclusion only about its own cases, target, and metric.",
        ),
        solution=p.paragraphs(_working(g), f"The answer is **{part.key}**: {texts[answer]}"),
        discussion=_note_to_manager(g),
    )


TYPES = (full_audit, supported_conclusion)
