"""Parts about two reported scores, keyed by the audit: the verdict, and the reasons for it."""

from dataclasses import replace

from grader.auditing import Audit, Evidence, audit
from grader.course.parts.choices import MODELS
from grader.course.parts.mistakes import Mistake, slips
from grader.course.parts.text import bullets, paragraphs
from grader.marking import Allowance, Choice, Option, Selection

RANKS_UNLIKE_SCORES = Mistake(
    "ranks-unlike-scores",
    "This takes the two scores at face value. Go through the five dimensions, and ask whether "
    "both scores answer the same question.",
)
CONVERTS_A_REAL_MISMATCH = Mistake(
    "converts-a-real-mismatch",
    "A conversion uses only arithmetic on the reported value. Would that remove every difference "
    "here?",
)
OVERLOOKS_A_STATED_FAULT = Mistake(
    "overlooks-a-stated-fault",
    "Before you ask for more information, take another look at what is already stated.",
)
ASSUMES_A_MATCH = Mistake(
    "assumes-a-match",
    "This assumes that all five dimensions match. For each one, can you find where the "
    "description says so?",
)
ASSUMES_A_MISMATCH = Mistake(
    "assumes-a-mismatch",
    "This assumes that something is wrong. Can you find where the description says so?",
)
SKIPS_THE_CONVERSION = Mistake(
    "skips-the-conversion",
    "Look at how each value is expressed. Can you compare the two directly, just as they are?",
)
MISSES_THE_CONVERSION = Mistake(
    "misses-the-conversion",
    "The two values are expressed differently. Do the models really need to be scored again to "
    "fix that?",
)
SEES_A_FALSE_MISMATCH = Mistake(
    "sees-a-false-mismatch",
    "Not every difference matters. Does this one change the question that the scores answer?",
)
MISSES_THE_SAMPLE = Mistake(
    "misses-the-sample", "Take another look at which cases each score was measured on."
)
MISSES_THE_TARGET = Mistake(
    "misses-the-target",
    "Take another look at what each model predicts, over what period, and in what units.",
)
MISSES_THE_PREPROCESSING = Mistake(
    "misses-the-preprocessing",
    "Take another look at which data each model and each preprocessing step was allowed to use.",
)
MISSES_THE_METRIC = Mistake(
    "misses-the-metric", "Take another look at which metric is reported for each model."
)
MISSES_THE_DECISION_RULE = Mistake(
    "misses-the-decision-rule",
    "Take another look at how each model's scores are turned into predicted classes.",
)
THRESHOLD_DOES_NOT_APPLY = Mistake(
    "threshold-does-not-apply", "Does this metric use a threshold (cutoff) at all?"
)


# "can't" is one letter from "can", so each phrase must be listed both ways to be read safely.
_PHRASES = (
    "{} rank",
    "{} rank them",
    "{} be ranked",
    "{} compare",
    "{} compare them",
    "{} be compared",
    "they {} be ranked",
    "they {} be compared",
    "we {} rank them",
)
_CAN = tuple(phrase.format("can") for phrase in _PHRASES)
_CANNOT = tuple(phrase.format(word) for phrase in _PHRASES for word in ("cannot", "can't"))
_WINNERS = (*MODELS[0].aliases, *MODELS[1].aliases)
VERDICTS = (
    Option("can rank", aliases=("yes", "yes, can rank", *_CAN, *_WINNERS)),
    Option(
        "convert first",
        aliases=(
            *("convert", "conversion", "convert units", "needs conversion", "convert, then rank"),
            *("yes, convert first", "no, convert first"),
        ),
    ),
    Option(
        "cannot rank", aliases=("no", "no, cannot rank", "no ranking", "unable to rank", *_CANNOT)
    ),
    Option(
        "not enough stated",
        aliases=(
            "not enough",
            "not stated",
            "unstated",
            "not enough is stated",
            "not enough information",
            "not enough info",
            "insufficient information",
            "need more information",
            "no, not enough stated",
        ),
    ),
)
DIMENSIONS = (
    Option("sample", aliases=("samples", "cases", "test set", "test sample", "records", "period")),
    Option("target", aliases=("targets", "horizon", "time horizon", "unit", "units", "outcome")),
    Option("preprocessing", aliases=("preparation", "leakage", "leak", "data leakage")),
    Option("metric", aliases=("metrics", "measure")),
    Option("decision_rule", aliases=("threshold", "cutoff", "positive class", "rule", "decision")),
)
# For each right verdict, the slip behind each wrong one.
MISJUDGED = {
    "cannot rank": (
        (RANKS_UNLIKE_SCORES, "can rank"),
        (CONVERTS_A_REAL_MISMATCH, "convert first"),
        (OVERLOOKS_A_STATED_FAULT, "not enough stated"),
    ),
    "not enough stated": ((ASSUMES_A_MATCH, "can rank"), (ASSUMES_A_MISMATCH, "cannot rank")),
    "convert first": (
        (SKIPS_THE_CONVERSION, "can rank"),
        (MISSES_THE_CONVERSION, "cannot rank"),
    ),
    "can rank": ((SEES_A_FALSE_MISMATCH, "cannot rank"),),
}
MISSED = {
    "sample": MISSES_THE_SAMPLE,
    "target": MISSES_THE_TARGET,
    "preprocessing": MISSES_THE_PREPROCESSING,
    "metric": MISSES_THE_METRIC,
    "decision_rule": MISSES_THE_DECISION_RULE,
}
CONVERT_FIRST = 'The most exact verdict is "convert first", because one result has to be converted.'


def stated(metric: str, value: float | None = None) -> Evidence:
    """Evidence that states every fact, and has no fault. Vary it with `dataclasses.replace`."""
    evidence = Evidence(
        value=value,
        cases="one held-out set",
        split="holdout",
        exclusions=(),
        resampling=(),
        target="the same target",
        horizon="the same horizon",
        scale="original",
        steps=(),
        evaluation_rules=(),
        late_predictors=(),
        metric=metric,
        threshold=0.5,
        positive="the event",
    )
    return replace(
        evidence,
        unit="dollars" if evidence.uses("unit") else None,
        depth=0.1 if evidence.uses("depth") else None,
    )


def verdict(
    a: Evidence,
    b: Evidence,
    prompt: str = "Can the two models be ranked on these results?",
    *,
    also: tuple[str, ...] = (),
) -> Choice:
    """`also` holds other verdicts that can be defended from the story. They earn the point too."""
    answer = audit(a, b).verdict
    mistakes = (pair for pair in MISJUDGED[answer] if pair[1] not in also)
    allowance = None
    if answer == "convert first":
        allowance = Allowance(("can rank",), "mismatches", f"You saw what differs. {CONVERT_FIRST}")
    right = tuple(dict.fromkeys((answer, *also)))
    return Choice("verdict", prompt, VERDICTS, right, slips(*mistakes), allowance=allowance)


def mismatches(
    a: Evidence,
    b: Evidence,
    prompt: str = "What prevents a direct comparison?",
    id: str = "mismatches",
    tolerate: tuple[str, ...] = (),
) -> Selection:
    """The deciding findings are required. The others, and `tolerate`, may be named too."""
    found = audit(a, b)
    required = _reasons(found)
    fair = {name for finding in found.findings for name in (finding.dimension, *finding.also)}
    fair |= set(tolerate)
    named = {name for reason in required for name in reason}
    tolerated = tuple(option.id for option in DIMENSIONS if option.id in fair - named)
    firsts = {reason[0] for reason in required}
    # A reason that another reason's dimension also names cannot be left out alone.
    missed = [reason[0] for reason in required if not firsts & set(reason[1:])]
    pairs = [(MISSED[name], name) for name in missed]
    no_threshold = all(e.metric and not e.uses("threshold") for e in (a, b))
    if no_threshold and "decision_rule" not in fair and len(required) < len(DIMENSIONS) - 1:
        pairs.append((THRESHOLD_DOES_NOT_APPLY, "decision_rule"))
    return Selection(id, prompt, DIMENSIONS, required, tolerated, slips=slips(*pairs))


def audit_working(a: Evidence, b: Evidence) -> str:
    """The verdict and the findings that decide it, each with its repair, as Markdown."""
    found = audit(a, b)
    lines = (f"`{f.dimension}`: {f.detail} {f.repair}" for f in found.deciding)
    return paragraphs(f"The verdict is **{found.verdict}**.", bullets(dict.fromkeys(lines)))


def _reasons(found: Audit) -> tuple[tuple[str, ...], ...]:
    """One reason for each deciding dimension, with the other names that fit all its findings."""
    other_names: dict[str, tuple[str, ...]] = {}
    for finding in found.deciding:
        so_far = other_names.get(finding.dimension, finding.also)
        other_names[finding.dimension] = tuple(name for name in so_far if name in finding.also)
    return tuple((dimension, *also) for dimension, also in other_names.items())
