"""The instructor's TOML file, read and checked. A mistake is named by its place."""

import json
import keyword
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from grader.bank import drawn
from grader.marking.arithmetic import FUNCTIONS
from grader.marking.names import nearest, normalize_name, unknown

READY = Path(__file__).parent / "ready"
MAX_BYTES = 1_000_000
MAX_QUESTIONS = 50
MAX_VARIANTS = 200
MAX_PARTS = 26
MAX_ACCEPTED = 26
MAX_VARIABLES = 100

NonBlank = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Points = Annotated[float, Field(gt=0, le=1000)]
Amount = Annotated[float, Field(gt=-1e12, lt=1e12)]


class StrictTable(BaseModel):
    """Strict, because `answer = true` is no number and a misspelt key is no comment."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class Head(StrictTable):
    title: NonBlank
    instructions: str = ""
    variants: int = Field(40, ge=1, le=MAX_VARIANTS)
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
    chapter: NonBlank | None = None
    solution: str = ""
    variables: dict[str, Variable] = Field({}, max_length=MAX_VARIABLES)
    require: list[NonBlank] = []


class OwnSlip(StrictTable):
    id: NonBlank
    answer: float | NonBlank
    message: NonBlank


class OwnNumber(Own):
    answer: Annotated[float, Field(gt=-1e15, lt=1e15)] | NonBlank
    accept: list[Amount | NonBlank] = Field([], max_length=MAX_ACCEPTED)
    form: Literal["plain", "count", "rate", "lift", "points"] = "plain"
    decimals: int | None = Field(None, ge=0, le=8)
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
WHOLE_QUESTION_KEYS = ("title", "chapter", "solution", "variables", "require")


@dataclass(frozen=True)
class Spec:
    name: str
    path: Path
    head: Head
    questions: tuple[Asked, ...]

    @property
    def is_ready(self) -> bool:
        return self.path.parent == READY


def ready_assignments() -> dict[str, Path]:
    return {path.stem: path for path in sorted(READY.glob("*.toml"))}


def find_spec(name: str) -> Path:
    """A file, or else one of the assignments that come with the package."""
    if Path(name).is_file():
        return Path(name)
    ready = ready_assignments()
    if name.lower() in ready:
        return ready[name.lower()]
    raise ValueError(f"There is no file {name}. The ready assignments are {', '.join(ready)}.")


def read_spec(path: Path) -> Spec:
    with place(path.name):
        head = checked(Head, _toml(path))
        questions = []
        for number, table in enumerate(head.question, start=1):
            with place(f"question {number}"):
                if "type" not in table:
                    raise ValueError("type is missing. See: grader types")
                own = OWN.get(type_named(str(table["type"])))
                questions.append(_own(own, table) if own else _drawn(table))
    name = re.sub(r"[\W_]+", "-", path.stem.lower())[:60].strip("-") or "assignment"
    return Spec(name, path, head, tuple(questions))


def _drawn(table: dict[str, Any]) -> Drawn:
    tables = table.get("part", [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise ValueError("each part needs double brackets: [[question.part]].")
    patches = []
    for number, each in enumerate(tables, start=1):
        with place(f"part {number}"):
            patches.append(checked(PartPatch, _with_lists(each)))
    return checked(Drawn, {**table, "part": patches})


def _with_lists(table: dict[str, Any]) -> dict[str, Any]:
    """A rubric's line may be plain text, and one accepted answer needs no brackets."""
    table = dict(table)
    if isinstance(rubric := table.get("rubric"), list):
        table["rubric"] = [_rubric_line(number, each) for number, each in enumerate(rubric, 1)]
    if not isinstance(table.get("accept", []), list):
        table["accept"] = [table["accept"]]
    return table


def _own(model: type[Own], table: dict[str, Any]) -> Own:
    """Inner tables are checked one by one, so that a mistake in one is named by its place."""
    table = _with_lists(table)
    if isinstance(variables := table.get("variables"), dict):
        table["variables"] = {name: _variable(name, each) for name, each in variables.items()}
    if "part" in table and model is not OwnParts:
        raise ValueError('a question with [[question.part]] tables needs type = "parts".')
    if "part" in table:
        table["part"] = _parts(table["part"], variables if isinstance(variables, dict) else {})
    return checked(model, table)


def _variable(name: str, typed: object) -> Variable:
    with place(f"variables: {name[:60]}"):
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or name in FUNCTIONS:
            raise ValueError(
                "a name is a letter followed by letters, digits or _, and cannot be "
                f"{', '.join(FUNCTIONS)}."
            )
        if name in {key for model in PART_TYPES.values() for key in model.model_fields}:
            raise ValueError(
                "this is a key of the question. Move it above [question.variables], or choose "
                "another name for the variable."
            )
        if isinstance(typed, str):
            return checked(Derived, {"formula": typed})
        if not isinstance(typed, dict):
            return checked(Listed, {"values": typed if isinstance(typed, list) else [typed]}).values
        if typed.keys() & Derived.model_fields.keys():
            return checked(Derived, typed)
        span = checked(Range, typed)
        if span.size < 2:
            raise ValueError(
                f"from {span.start:g} to {span.to:g} in steps of {span.step:g} leaves nothing to "
                "draw. Put the lower end first, or give a smaller step."
            )
        return span


def _rubric_line(number: int, typed: object) -> RubricLine:
    with place(f"rubric {number}"):
        return checked(RubricLine, typed if isinstance(typed, dict) else {"line": typed})


def _parts(tables: object, variables: Iterable[str]) -> dict[str, Own]:
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise ValueError("each part needs double brackets: [[question.part]].")
    if not 1 <= len(tables) <= MAX_PARTS:
        raise ValueError(f"a question can have from 1 to {MAX_PARTS} parts.")
    parts: dict[str, Own] = {}
    for number, table in enumerate(map(dict, tables), start=1):
        with place(f"part {number}"):
            name = _part_id(table.pop("id", None), parts, variables)
            if (model := PART_TYPES.get(normalize_name(str(table.get("type"))))) is None:
                raise ValueError(f"type should be one of {', '.join(PART_TYPES)}.")
            for key in table.keys() & WHOLE_QUESTION_KEYS:
                raise ValueError(f"{key} belongs to the question. Move it above the first part.")
            parts[name] = _own(model, table)
    return parts


def _part_id(name: object, parts: Iterable[str], variables: Iterable[str]) -> str:
    """Students type it, and later parts' formulas name it."""
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise ValueError('give it an id in lowercase letters, digits and _, as in id = "rmse_a".')
    # A block with a line "id =" is taken for the student's ID.
    if name in FUNCTIONS or keyword.iskeyword(name) or normalize_name(name) in ("id", "studentid"):
        raise ValueError(f'"{name}" is a reserved word. Choose another id.')
    if name in variables or normalize_name(name) in map(normalize_name, parts):
        raise ValueError(f'a variable or another part is already called "{name}".')
    return name


def type_named(name: str) -> str:
    """No misspelling is passed: one letter is all that lies between MSE and RMSE."""
    known = {normalize_name(each): each for each in [*drawn.TYPES, *OWN]}
    if normalize_name(name) not in known:
        raise ValueError(f"{unknown('type', name, known.values())} See: grader types")
    return known[normalize_name(name)]


@contextmanager
def place(name: str) -> Iterator[None]:
    """Put `name` in front of any ValueError's message."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _toml(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise ValueError("this is larger than 1 MB, so it is not an assignment's TOML file.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        typed = text.split("\n")[int(line[1]) - 1].strip()[:80] if line else "the last line"
        if "\\" in typed:
            raise ValueError(
                f"{error}, in: {typed}  (Put text with backslashes between 'single quotes', or "
                "between '''three of them''' if it has an apostrophe or several lines.)"
            ) from None
        raise ValueError(
            f'{error}, in: {typed}  (TOML needs straight "quotes", ordinary spaces, plain numbers '
            "such as 2.5, and [[question]] above each question.)"
        ) from None


E = TypeVar("E", bound=StrictTable)


def checked(model: type[E], table: dict[str, Any]) -> E:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise ValueError(
            explained(error, [f.alias or n for n, f in model.model_fields.items()])
        ) from None


def explained(error: ValidationError, keys: Iterable[str]) -> str:
    """One fault, in a line. An unknown key comes first, since it explains a missing one."""
    extra = "extra_forbidden"
    fault = min(error.errors(), key=lambda each: each["type"] != extra)
    steps = [step + 1 if isinstance(step, int) else step for step in fault["loc"]]
    # Where a key takes several kinds of value, pydantic adds the kind that it tried.
    kinds = re.compile(r"int|(constrained-)?(float|str)|.*\[.*")
    where = " ".join(str(step) for step in steps if not kinds.fullmatch(str(step)))
    if fault["type"] == extra:
        known = list(OwnSlip.model_fields if steps[0] == "slip" and steps[1:] else keys)
        return (
            f'"{where}" is not a key here. The nearest is {nearest(str(steps[-1]), known)}; '
            f"the keys are {', '.join(known)}."
        )
    if fault["type"] == "missing":
        return f"{where} is missing."
    if fault["type"] == "list_type" and isinstance(fault["input"], dict):
        table = "question" if where == "question" else f"question.{where}"
        return f"[{table}] needs double brackets: [[{table}]]."
    problem = fault["msg"]
    problem = re.sub(r"^(Input|String|List) | after validation, not \d+", "", problem)
    return f"{where} {problem}, and is {json.dumps(fault['input'], default=str)[:60]}."
