"""Two reported scores, drawn as evidence and put into words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from grader.auditing import Evidence, audit
from grader.course import parts as p
from grader.course.drawing import situations as s
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens
from grader.course.drawing.settings import (
    AMOUNTS,
    EVENTS,
    amount_setting,
    cost_behind,
    event_setting,
    suits,
)
from grader.course.drawing.situations import Situation
from grader.course.parts.audits import stated

OTHER_METRIC = "The reports use different metrics, and neither can be converted into the other."
OTHER_FORM = "{x}'s result is a different form of {y}'s metric."
# The metric has no sentence of its own: it is stated with the figures.
MEASURE = {
    "same": Situation(""),
    "recall": Situation(
        "",
        {"metric": "recall"},
        metrics=("sensitivity",),
        note="Recall is another name for sensitivity.",
    ),
    "error-rate": Situation(
        "",
        {"metric": "error rate"},
        metrics=("accuracy",),
        recast=lambda rate: 1 - rate,
        undo="Accuracy equals 1 minus the error rate (misclassification rate).",
        harm=OTHER_FORM,
    ),
    "miss-rate": Situation(
        "",
        {"metric": "miss rate"},
        metrics=("sensitivity",),
        recast=lambda rate: 1 - rate,
        undo="Sensitivity equals 1 minus the miss rate.",
        harm=OTHER_FORM,
    ),
    "gain": Situation(
        "",
        {"metric": "gain"},
        metrics=("lift",),
        recast=lambda lift: lift / 10,
        undo="Lift equals the gain divided by the depth.",
        harm=OTHER_FORM,
    ),
    "mse": Situation(
        "",
        {"metric": "MSE"},
        metrics=("RMSE",),
        recast=lambda rmse: rmse**2,
        undo="RMSE is the square root of the MSE.",
        harm=OTHER_FORM,
    ),
    "auc": Situation(
        "", {"metric": "AUC"}, metrics=("accuracy",), tolerate=("decision_rule",), harm=OTHER_METRIC
    ),
    "accuracy": Situation(
        "", {"metric": "accuracy"}, metrics=("AUC",), tolerate=("decision_rule",), harm=OTHER_METRIC
    ),
    "precision": Situation(
        "", {"metric": "precision"}, metrics=("sensitivity",), harm=OTHER_METRIC
    ),
    "mae": Situation("", {"metric": "MAE"}, metrics=("RMSE",), harm=OTHER_METRIC),
    "rmse": Situation("", {"metric": "RMSE"}, metrics=("MAE",), harm=OTHER_METRIC),
    "other-depth": Situation(
        "",
        {"depth": 0.2},
        metrics=("lift",),
        harm="{x}'s lift is measured at a greater depth than {y}'s, and lift usually falls as the "
        "depth increases.",
    ),
    "unnamed": Situation(
        "",
        {"metric": None},
        metrics=("accuracy", "AUC", *s.AMOUNT_METRICS),
        harm="{x}'s report doesn't name its metric, so its score may measure something different "
        "from {y}'s.",
    ),
}
SITUATIONS = {
    "sample": s.SAMPLE,
    "target": s.TARGET,
    "preprocessing": s.PREPROCESSING,
    "measure": MEASURE,
    "decision_rule": s.DECISION_RULE,
}
METHODS = (
    ("a GLM", "a random forest"),
    ("a boosted tree model", "a GLM with fewer predictors"),
    ("a single tree", "an elastic net"),
    ("a random forest", "a boosted tree model with more predictors"),
)
ReportedMetric = Literal["accuracy", "sensitivity", "AUC", "lift", "RMSE", "MAE"]


@dataclass(frozen=True, kw_only=True)
class Compared(Givens):
    """The metric decides whether the setting is one of events or of amounts."""

    setting: str = "general"
    metric: ReportedMetric

    def rules(self) -> Iterator[tuple[bool, str]]:
        known = AMOUNTS if self.metric in s.AMOUNT_METRICS else EVENTS
        yield self.setting in known, f"setting must be one of: {', '.join(known)}"

    @property
    def words(self) -> dict[str, str]:
        """The setting's nouns, for the situations' sentences."""
        if self.metric in s.AMOUNT_METRICS:
            costs = AMOUNTS[self.setting]
            return vars(costs) | {"job": f"estimate {costs.quantity}", "outcome": "cost paid"}
        events = EVENTS[self.setting]
        return vars(events) | {
            "job": f"predict {events.aim}",
            "outcome": f"{events.event} recorded",
        }


@dataclass(frozen=True, kw_only=True)
class Reports(Compared):
    """`values` are A's and B's, by `metric`. The situations happen to the `odd` model."""

    values: tuple[float, float]
    odd: Literal["A", "B"] = "B"
    methods: tuple[str, str] = METHODS[0]
    sample: str = "same"
    target: str = "same"
    preprocessing: str = "same"
    measure: str = "same"
    decision_rule: str = ""

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.positive("values")
        if self.metric in s.SCORED:
            yield self.shares("values")
        for dimension, name in self.chosen.items():
            known = fitting(dimension, self.metric)
            yield name in known, f"with {self.metric}, {dimension} is one of: {', '.join(known)}"
        yield (
            is_clear(self.metric, self.chosen),
            "where the measures differ or one is unnamed, leave out decision_rule, other-unit and "
            "test-oversampled",
        )

    @property
    def chosen(self) -> dict[str, str]:
        names = {dimension: getattr(self, dimension) for dimension in SITUATIONS}
        return names | {"decision_rule": self.decision_rule or usual_rule(self.metric)}

    @property
    def situations(self) -> list[Situation]:
        return [SITUATIONS[dimension][name] for dimension, name in self.chosen.items()]

    @property
    def evidence(self) -> tuple[Evidence, Evidence]:
        odd_value, other_value = self.values if self.odd == "A" else self.values[::-1]
        x, y = evidence_of(self.metric, self.situations)
        for situation in self.situations:
            odd_value = situation.recast(odd_value)
        x, y = replace(x, value=round(odd_value, 8)), replace(y, value=other_value)
        return (x, y) if self.odd == "A" else (y, x)

    @property
    def story(self) -> str:
        return ("{team} is comparing two models that {job}.").format(**self.words)

    @property
    def facts(self) -> str:
        """Every fact that the audit rests on, as Markdown."""
        reported = zip("AB", self.methods, self.evidence, strict=True)
        figures = " ".join(f"Model {m}, {how}, reports {figure(e)}." for m, how, e in reported)
        lines = [self.worded(each.text) for each in self.situations if each.text]
        positive = "" if self.metric in s.AMOUNT_METRICS else '"{event}" is the positive class, '
        rest = (
            f"Unless stated above, {positive}every predictor is known at the time of prediction, "
            "and no test {case} was dropped, resampled, or edited."
        )
        return p.paragraphs(figures, p.bullets(lines), rest.format(**self.words))

    def worded(self, text: str) -> str:
        """One of a situation's texts, about these models in this setting."""
        other = "B" if self.odd == "A" else "A"
        return text.format(x=self.odd, y=other, **self.words)

    @property
    def suits_setting(self) -> bool:
        return self.metric not in s.AMOUNT_METRICS or suits(
            AMOUNTS[self.setting], cost_behind(*self.values) * 1000
        )


def figure(evidence: Evidence) -> str:
    value, metric = p.num(evidence.value), evidence.metric
    if evidence.unit == "dollars":
        value = f"{value} in squared dollars" if metric == "MSE" else f"${value}"
    elif evidence.unit:
        value += f" with costs in {evidence.unit}"
    if metric is None:
        return f"a score of {value} on an unnamed metric"
    article = "an" if metric[0] in "aeAMR" else "a"
    depth = f" at {p.percent(evidence.depth)} depth" if evidence.depth else ""
    return f"{article} {metric} of {value}{depth}"


def evidence_of(metric: str, situations: list[Situation]) -> tuple[Evidence, Evidence]:
    """The facts of the odd model and of the other."""
    x = y = stated(metric)
    if x.unit:
        x = y = replace(x, unit="thousands of dollars")
    for situation in situations:
        x, y = replace(x, **situation.x), replace(y, **situation.y)
    return x, y


def fitting(dimension: str, metric: str) -> list[str]:
    return [name for name, each in SITUATIONS[dimension].items() if metric in each.metrics]


def usual_rule(metric: str) -> str:
    return fitting("decision_rule", metric)[0]


@cache
def effect(dimension: str, name: str, metric: str) -> str:
    """The verdict, were this situation the only thing amiss."""
    return audit(*evidence_of(metric, [SITUATIONS[dimension][name]])).verdict


def is_clear(metric: str, chosen: dict[str, str]) -> bool:
    """Without one named metric, it would be arguable whether these other differences matter."""
    if effect("measure", chosen["measure"], metric) in ("can rank", "convert first"):
        return True
    arguable = chosen["target"] == "other-unit" or chosen["sample"] == "test-oversampled"
    return chosen["decision_rule"] == usual_rule(metric) and not arguable


def sample_metric(dice: Dice) -> tuple[ReportedMetric, str]:
    """A metric, and a setting that suits it."""
    metric: ReportedMetric = dice.pick(("accuracy", "sensitivity", "AUC", "lift", "RMSE", "MAE"))
    return metric, amount_setting(dice) if metric in s.AMOUNT_METRICS else event_setting(dice)


def sample_reports(dice: Dice, effects: tuple[str, ...]) -> Reports:
    """Reports with one situation of each of these effects. The other dimensions do no harm."""
    while True:
        metric, setting = sample_metric(dice)
        wanted = dice.shuffled([*effects, *["can rank"] * (len(SITUATIONS) - len(effects))])
        pools = {
            dimension: [
                n for n in fitting(dimension, metric) if effect(dimension, n, metric) == aim
            ]
            for dimension, aim in zip(SITUATIONS, wanted, strict=True)
        }
        if not all(pools.values()):
            continue
        chosen = {dimension: dice.pick(pool) for dimension, pool in pools.items()}
        if is_clear(metric, chosen):
            break
    low, per = (72, 100) if metric in s.SCORED else (18, 10)
    first = dice.integer(low, low + 12)
    a, b = dice.shuffled((first / per, (first + dice.integer(2, 7)) / per))
    return Reports(
        setting=setting,
        metric=metric,
        values=(a, b),
        odd=dice.pick(("A", "B")),
        methods=dice.pick(METHODS),
        **chosen,
    )
