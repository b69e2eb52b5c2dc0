"""The four kinds of part. They are plain data, so a key can store them and mark years later."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Literal

from grader.marking.derived import Calculation
from grader.marking.names import listed
from grader.marking.rounding import fixed

UNITS = {
    1: "dollars",
    100: "hundreds of dollars",
    1000: "thousands of dollars",
    1_000_000: "millions of dollars",
}
# An option's id is permanent, since keys store it. These ids are shown in the exam's words.
LABELS = {
    "more than noise": "statistically significant",
    "could be noise": "not statistically significant",
}


def label(option_id: str) -> str:
    """An option as it is shown. Typing the label chooses the option, as typing its id does."""
    return LABELS.get(option_id, option_id)


@dataclass(frozen=True)
class Slip:
    """A known wrong answer. Its message points to the fix and never gives the answer.

    `value` is what the wrong calculation gives; for a choice, the option that it leads to; for a
    selection, the option that it wrongly names or, if that option is required, leaves out.
    """

    id: str
    value: float | str | None
    message: str


@dataclass(frozen=True)
class Follow:
    """How a part follows from earlier number parts, as arithmetic on their ids.

    `when` holds comparisons that rule out impossible and trivialising values, such as
    `"mse_a != 1"`. A choice takes one of `signs` as the formula is negative, zero or positive.
    With a `table` of (key, value) rows, the formula gives a key, and what follows is its value.
    """

    formula: str
    when: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()
    table: tuple[tuple[float, float], ...] = ()

    @property
    def uses(self) -> set[str]:
        """The ids of the earlier parts."""
        return set(re.findall(r"\b[a-z]\w*\b(?!\()", " ".join((self.formula, *self.when))))


@dataclass(frozen=True)
class Allowance:
    """Other `answers` that earn the points if part `given` is correct, and the note on them.

    It keeps a correct conclusion from losing points over the label that was put on it.
    """

    answers: tuple[str, ...]
    given: str
    message: str


@dataclass(frozen=True)
class Option:
    """What is typed (a letter or a few words), what it stands for, and other ways to type it."""

    id: str
    text: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return label(self.id)


@dataclass(frozen=True)
class Wording:
    """What released editions said for one part, since saved work may quote it.

    `prompts` has its line above the answer. `options` has each edition's texts, by option id.
    """

    prompts: tuple[str, ...] = ()
    options: tuple[Mapping[str, str], ...] = ()


@dataclass(frozen=True)
class Number:
    """A number; None is 0/0. `decimals` sets both the instruction and the tolerance.

    `form` says how typed text is read: a count is exact, a bare 95 for a rate is 95%, a lift may
    end in x, and 3% for points is 3. `unit` is the dollars in one unit, where the value is money
    or, with `squared`, the square of money. `calculation` explains wrong values that no slip gives.
    `also` holds other values that an instructor accepts. A `tolerance` is the share of the value
    by which an answer may be off; `decimals` then says only how the key is shown. `within` is
    a fixed distance by which an answer may also be off, for a value that is read off a graph.
    """

    id: str
    prompt: str
    value: float | None
    form: Literal["plain", "count", "rate", "lift", "points"] = "plain"
    decimals: int = 2
    unit: int | None = None
    squared: bool = False
    slips: tuple[Slip, ...] = field(default=(), hash=False)  # readings are cached by part
    follow: Follow | None = None
    points: float = 1
    calculation: Calculation | None = None
    also: tuple[float, ...] = ()
    tolerance: float = 0
    within: float = 0
    kind: Literal["number"] = "number"

    @property
    def places(self) -> int:
        return 0 if self.form == "count" else self.decimals

    @property
    def reach(self) -> float:
        """How far off an answer may be."""
        if self.tolerance:
            return self.tolerance * abs(self.value or 0)
        return max(self.within, 10.0**-self.places)

    @property
    def unit_name(self) -> str:
        if self.unit is None:
            return "percentage points" if self.form == "points" else ""
        return UNITS[self.unit] + (", squared" if self.squared else "")

    @property
    def instruction(self) -> str:
        precision = {0: "nearest whole number", 1: "1 decimal"}.get(self.places)
        if self.form == "count":
            precision = "a whole number"
        if self.tolerance:
            precision = f"within {100 * self.tolerance:g}% of the exact value"
        precision = precision or f"{self.places} decimals"
        return f"{precision}, in {self.unit_name}" if self.unit_name else precision

    @property
    def key(self) -> str:
        return fixed(self.value, self.places, commas=False)


@dataclass(frozen=True)
class Choice:
    """One of `options`. Any id in `right` earns the marks; the first is the model answer."""

    id: str
    prompt: str
    options: tuple[Option, ...]
    right: tuple[str, ...]
    slips: tuple[Slip, ...] = ()
    follow: Follow | None = None
    points: float = 1
    allowance: Allowance | None = None
    kind: Literal["choice"] = "choice"

    @property
    def instruction(self) -> str:
        return listed([option.label for option in self.options])

    @property
    def key(self) -> str:
        return label(self.right[0])


@dataclass(frozen=True)
class Selection:
    """A set of `options`. Each entry of `required` is one reason, with the ids that may name it.

    `need` asks for only so many of the reasons ("any two of"). With none required the answer is
    `none`. An option that is neither required nor tolerated is wrong.
    """

    id: str
    prompt: str
    options: tuple[Option, ...]
    required: tuple[tuple[str, ...], ...]
    tolerated: tuple[str, ...] = ()
    need: int | None = None
    slips: tuple[Slip, ...] = ()
    points: float = 1
    allowance: Allowance | None = None
    kind: Literal["selection"] = "selection"

    @property
    def instruction(self) -> str:
        ids = ", ".join(option.id for option in self.options)
        return f"{self.need} of: {ids}" if self.need else f"any of: {ids}; or none"

    @property
    def key(self) -> str:
        return ", ".join(reason[0] for reason in self.required[: self.need]) or "none"


@dataclass(frozen=True)
class Written:
    """Prose, graded against `rubric`. Its lines share the points by `weights`, or equally."""

    id: str
    prompt: str
    rubric: tuple[str, ...]
    model_answer: str
    points: float = 1
    weights: tuple[float, ...] = ()
    kind: Literal["written"] = "written"

    @property
    def line_points(self) -> tuple[float, ...]:
        weights = self.weights or (1,) * len(self.rubric)
        return tuple(self.points * weight / sum(weights) for weight in weights)

    def points_for(self, met: Container[int]) -> float:
        """What these lines of the rubric earn. They are counted from 0."""
        return sum(points for line, points in enumerate(self.line_points) if line in met)

    @property
    def instruction(self) -> str:
        return "in your own words"

    @property
    def key(self) -> str:
        return self.model_answer


Part = Number | Choice | Selection | Written
