"""The instructor's TOML file, read and checked. A mistake is named by its place."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from grader.bank import drawn
from grader.marking.names import nearest, normalize_name, unknown

READY = Path(__file__).parent / "ready"
MAX_BYTES = 1_000_000
MAX_QUESTIONS = 50
MAX_VARIANTS = 200

NonBlank = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Points = Annotated[float, Field(gt=0, le=1000)]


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


class Drawn(Asked):
    discussion: bool = False
    story: NonBlank | None = None
    givens: dict[str, Any] | None = None


class Own(Asked):
    prompt: NonBlank
    chapter: NonBlank | None = None
    solution: str = ""


class OwnSlip(StrictTable):
    id: NonBlank
    answer: float | NonBlank
    message: NonBlank


class OwnNumber(Own):
    answer: float = Field(gt=-1e15, lt=1e15)
    form: Literal["plain", "count", "rate", "lift", "points"] = "plain"
    decimals: int | None = Field(None, ge=0, le=8)
    unit: Literal["dollars", "hundreds", "thousands", "millions"] | None = None
    slip: list[OwnSlip] = []


class OwnChoice(Own):
    options: list[NonBlank] = Field(min_length=2, max_length=26)
    answer: NonBlank | list[NonBlank]
    slip: list[OwnSlip] = []


class OwnWritten(Own):
    rubric: list[NonBlank] = Field(min_length=1, max_length=9)
    answer: str = ""


OWN: dict[str, type[Own]] = {"number": OwnNumber, "choice": OwnChoice, "written": OwnWritten}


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
                questions.append(checked(OWN.get(type_named(str(table["type"])), Drawn), table))
    name = re.sub(r"[\W_]+", "-", path.stem.lower())[:60].strip("-") or "assignment"
    return Spec(name, path, head, tuple(questions))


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
        raise ValueError(
            f'{error}, in: {typed}  (TOML needs straight "quotes", ordinary spaces, plain numbers '
            "such as 2.5, and [[question]] above each question.)"
        ) from None


E = TypeVar("E", bound=StrictTable)


def checked(model: type[E], table: dict[str, Any]) -> E:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise ValueError(explained(error, model.model_fields)) from None


def explained(error: ValidationError, keys: Iterable[str]) -> str:
    """One fault, in a line. An unknown key comes first, since it explains a missing one."""
    extra = "extra_forbidden"
    fault = min(error.errors(), key=lambda each: each["type"] != extra)
    steps = [step + 1 if isinstance(step, int) else step for step in fault["loc"]]
    # Where a key takes several kinds of value, pydantic adds the kind that it tried.
    kinds = re.compile(r"float|int|str|constrained-str|.*\[.*")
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
