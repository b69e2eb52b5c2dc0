"""A user's cases in a lab. They are read and checked by the code of `grader compare`."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from grader import metrics
from grader.apps.lab.table import OwnTable
from grader.comparison.cases import Cases, DataFinding, common_cases
from grader.comparison.checks import check_data
from grader.comparison.metric import PairedMetric
from grader.comparison.paired_metrics import find_metric
from grader.comparison.predictions import OutcomeLabels, read_cases, two_labels
from grader.comparison.result import verdict
from grader.course.labs.lab import OwnCases, OwnData, Preset
from grader.files.errors import UserError
from grader.files.tables.columns import ChosenColumns, read_columns
from grader.files.tables.labels import holds_words
from grader.marking.names import count

LONGEST_NAME = 14  # characters of a column's name in the picture


@dataclass(frozen=True)
class Roles:
    """The columns of the actual values and of the models, and the positive class. "" is unsaid."""

    actual: str = ""
    a: str = ""
    b: str = ""
    positive: str = ""


@dataclass(frozen=True)
class Taken:
    """What a lab made of a table. It has a `preset`, or else its one finding says why not."""

    roles: Roles
    classes: tuple[str, ...]
    findings: tuple[DataFinding, ...]
    preset: Preset | None = None
    used: int = 0
    left_out: tuple[int, ...] = ()  # the rows


@lru_cache(maxsize=8)
def take(table: OwnTable, own: OwnData, roles: Roles) -> Taken:
    """Whatever the `roles` leave unsaid is guessed."""
    metric = find_metric(own.metric)
    if not (roles.actual and roles.a):
        actual, guessed = table.guess(not metric.takes_amounts, roles.actual)
        a, b = (roles.a, roles.b) if roles.a else (*guessed, "")[:2]
        roles = replace(roles, actual=actual, a=a, b=b)
    classes: tuple[str, ...] = ()
    try:
        names = [name for name in (roles.actual, roles.a, roles.b) if name]
        if len(set(names)) < len(names):
            raise UserError("choose a different column for the actual values and for each model")
        columns = read_columns(table.source, names, lambda _: None)
        if not metric.takes_amounts or holds_words(columns.columns[0]):
            advice = "" if metric.takes_amounts else "For amounts, use the error or estimates lab"
            classes = tuple(two_labels(columns.columns[0], advice).names)
        positive = _positive(columns, metric, classes, roles.positive) if classes else ""
        roles = replace(roles, positive=positive)
        cases, findings = common_cases(read_cases(columns, metric, positive or None))
    except UserError as problem:
        return Taken(roles, classes, (DataFinding("cannot rank", as_sentence(problem)),))
    # The threshold is the user's to move, so the checks get one at which every model flags a case.
    threshold = min(float(model.values.max()) for model in cases.models)
    findings += check_data(cases, metric, threshold, None)
    preset = own.preset(_own_cases(cases, verdict(tuple(findings)) == "can rank"))
    left_out = np.setdiff1d(columns.columns[0].rows, cases.rows).tolist()
    return Taken(roles, classes, tuple(findings), preset, len(cases.rows), tuple(left_out))


def as_sentence(problem: UserError) -> str:
    text = str(problem).rstrip(". ")
    return f"This cannot be shown: {text}."


def _positive(
    columns: ChosenColumns, metric: PairedMetric, classes: tuple[str, ...], named: str
) -> str:
    """The class named; or else 1, Yes or TRUE; or else the one that the first model scores higher.

    Predicted classes favor neither, and then it is the rarer class.
    """
    labels = OutcomeLabels(*classes)
    for label in (named, "1" if labels.are_yes_and_no else ""):
        if (is_first := labels.meaning(label)) is not None:
            return classes[not is_first]
    cases, _ = common_cases(read_cases(columns, metric, classes[0]))
    if cases.a.gives_classes:
        return classes[bool(cases.actual.mean() > 0.5)]
    return classes[(metrics.auc(cases.actual, cases.a.values) or 0) < 0.5]


def _own_cases(cases: Cases, comparable: bool) -> OwnCases:
    names = " and ".join(
        f"{letter} is {_shortened(model.name)}"
        for letter, model in zip("AB", cases.models, strict=False)
    )
    caption = f"{count(len(cases.rows), 'case')}. {names}."
    return OwnCases(cases.actual, tuple(m.values for m in cases.models), caption, comparable)


def _shortened(name: str) -> str:
    """From the middle, since two models' names often differ only at the end."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
