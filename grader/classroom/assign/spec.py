"""What an assignment's TOML file may hold: its tables, their keys and their limits."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from grader.classroom.toml_file import StrictTable
from grader.course import drawing
from grader.files.errors import UserError
from grader.marking.names import normalize_name, unknown

READY = Path(__file__).parent / "ready"
MAX_QUESTIONS = 50
MAX_VARIANTS = 200
MAX_PARTS = 26
MAX_ACCEPTED = 26
MAX_VARIABLES = 100

NonBlank = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Points = Annotated[float, Field(gt=0, le=1000)]
Amount = Annotated[float, Field(gt=-1e12, lt=1e12)]


class Head(StrictTable):
    title: NonBlank
    instructions: str = ""
    variants: int = Field(40, ge=1, le=MAX_VARIANTS)
    seed: NonBlank | int | None = None
    question: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_QUESTIONS)


class Asked(StrictTable):
    type: NonBlank
    title: NonBlank | None = None
    points: Points | None = None
    drop: bool = False
    full_credit: bool = False


class RubricLine(StrictTable):
    line: NonBlank
    weight: float = Field(1, ge=0.01, le=1000)


class PartPatch(StrictTable):
    """A correction to one part of a type from the bank."""

    id: NonBlank
    variant: int | None = Field(None, ge=1)
    answer: Amount | NonBlank | list[NonBlank] | None = None
    accept: list[Amount | NonBlank] = Field([], max_length=MAX_ACCEPTED)
    decimals: int | None = Field(None, ge=0, le=8)
    rubric: list[RubricLine] = Field([], max_length=9)
    drop: bool = False
    full_credit: bool = False


class Drawn(Asked):
    solution: str = ""
    part: list[PartPatch] = []
    discussion: bool = False
    story: NonBlank | None = None
    givens: dict[str, Any] | None = None


class Range(StrictTable):
    """Both ends are included. It counts in exact decimals, so three steps of 0.1 make 0.3."""

    start: Amount = Field(alias="from")
    to: Amount
    step: float = Field(1, ge=1e-8, lt=1e12)

    @property
    def size(self) -> int:
        return (Fraction(str(self.to)) - Fraction(str(self.start))) // Fraction(str(self.step)) + 1

    def __getitem__(self, index: int) -> float:
        return float(Fraction(str(self.start)) + index * Fraction(str(self.step)))


class Listed(StrictTable):
    values: list[Amount | NonBlank] = Field(min_length=1)


class Derived(StrictTable):
    formula: NonBlank
    decimals: int | None = Field(None, ge=0, le=8)


Variable = Range | Derived | list[float | str]


class Own(Asked):
    prompt: NonBlank
    chapter: NonBlank | int | None = None
    topic: NonBlank | None = None
    solution: str = ""
    variables: Annotated[dict[str, Variable], Field(max_length=MAX_VARIABLES)] | Path = {}
    require: list[NonBlank] = []

    @property
    def declared(self) -> dict[str, Variable]:
        """A table's columns are not declared."""
        return {} if isinstance(self.variables, Path) else self.variables

    @property
    def derived(self) -> dict[str, Derived]:
        return {name: each for name, each in self.declared.items() if isinstance(each, Derived)}


class OwnSlip(StrictTable):
    id: NonBlank
    answer: float | NonBlank
    message: NonBlank


class OwnNumber(Own):
    answer: Annotated[float, Field(gt=-1e15, lt=1e15)] | NonBlank
    accept: list[Amount | NonBlank] = Field([], max_length=MAX_ACCEPTED)
    form: Literal["plain", "count", "rate", "lift", "points"] = "plain"
    decimals: int | None = Field(None, ge=0, le=8)
    tolerance: float = 0  # as a share of the answer
    unit: Literal["dollars", "hundreds", "thousands", "millions"] | None = None
    slip: list[OwnSlip] = []


class OwnChoice(Own):
    options: list[NonBlank] = Field(min_length=2, max_length=26)
    answer: NonBlank | list[NonBlank] | None = None
    accept: list[NonBlank] = Field([], max_length=MAX_ACCEPTED)
    correct_if: list[NonBlank] = []
    slip: list[OwnSlip] = []


class OwnWritten(Own):
    rubric: list[RubricLine] = Field(min_length=1, max_length=9)
    answer: str = ""


class OwnParts(Own):
    """Each part, by its id, is declared as a question of its type would be."""

    part: dict[str, Own]


PART_TYPES: dict[str, type[Own]] = {"number": OwnNumber, "choice": OwnChoice, "written": OwnWritten}
OWN = PART_TYPES | {"parts": OwnParts}


@dataclass(frozen=True)
class Spec:
    name: str
    path: Path
    head: Head
    questions: tuple[Asked, ...]

    @property
    def is_ready(self) -> bool:
        return self.path.parent == READY


def type_named(name: str) -> str:
    """No misspelling is passed: one letter is all that lies between MSE and RMSE."""
    known = {normalize_name(each): each for each in [*drawing.TYPES, *OWN]}
    if normalize_name(name) not in known:
        raise UserError(f"{unknown('type', name, known.values())} See: grader types")
    return known[normalize_name(name)]
