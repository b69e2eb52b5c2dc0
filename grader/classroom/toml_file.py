"""An instructor's TOML file, read into strict tables. A mistake is named by its place."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from grader.files.errors import UserError
from grader.marking.names import nearest

MAX_BYTES = 1_000_000


class StrictTable(BaseModel):
    """Strict, because `answer = true` is no number and a misspelt key is no comment."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


@contextmanager
def place(name: str) -> Iterator[None]:
    """Put `name` in front of any ValueError's message."""
    try:
        yield
    except ValueError as error:
        raise UserError(f"{name}: {error}") from None


def read_toml(path: Path, what: str, advice: Callable[[str], str]) -> dict[str, Any]:
    """`advice` is given the line that is not TOML, and returns the end of the message."""
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"this is larger than 1 MB, so it is not {what}.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise UserError("this is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        typed = text.split("\n")[int(line[1]) - 1].strip()[:80] if line else "the last line"
        raise UserError(f"{error}{advice(typed)}") from None


E = TypeVar("E", bound=StrictTable)


def checked(model: type[E], table: dict[str, Any]) -> E:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise UserError(_explained(error, model)) from None


def _explained(error: ValidationError, model: type[StrictTable]) -> str:
    """One fault, in a line. An unknown key comes first, since it explains a missing one."""
    extra = "extra_forbidden"
    fault = min(error.errors(), key=lambda each: each["type"] != extra)
    steps = [step + 1 if isinstance(step, int) else step for step in fault["loc"]]
    # Where a key takes several kinds of value, pydantic adds the kind that it tried.
    type_tried = re.compile(r"int|(constrained-)?(float|str)|.*\[.*")
    where = " ".join(str(step) for step in steps if not type_tried.fullmatch(str(step)))
    if fault["type"] == extra:
        if steps[1:]:  # it is in one of a list of inner tables
            (model,) = get_args(model.model_fields[str(steps[0])].annotation)
        known = [field.alias or name for name, field in model.model_fields.items()]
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
