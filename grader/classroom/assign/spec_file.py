"""Find an assignment's TOML file, and read it into a `Spec`."""

import keyword
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from grader.classroom.assign.spec import (
    MAX_PARTS,
    OWN,
    PART_TYPES,
    READY,
    Derived,
    Drawn,
    Head,
    Listed,
    Own,
    OwnNumber,
    OwnParts,
    PartPatch,
    Range,
    RubricLine,
    Spec,
    Variable,
    type_named,
)
from grader.classroom.toml_file import checked, place, read_toml
from grader.files.errors import UserError
from grader.marking.arithmetic import FUNCTIONS
from grader.marking.names import normalize_name

WHOLE_QUESTION_KEYS = ("title", "chapter", "topic", "solution", "variables", "require")
# A key that is typed below [question.variables] lands in it, and would pass for a variable.
MISPLACED_KEYS = {key for model in PART_TYPES.values() for key in model.model_fields} - {
    "topic",
    "tolerance",
}
MAX_TOLERANCE = 25  # percent


def ready_assignments() -> dict[str, Path]:
    return {path.stem: path for path in sorted(READY.glob("*.toml"))}


def find_spec(name: str) -> Path:
    """A file, or else one of the assignments that come with the package."""
    if Path(name).is_file():
        return Path(name)
    ready = ready_assignments()
    if name.lower() in ready:
        return ready[name.lower()]
    raise UserError(f"There is no file {name}. The ready assignments are {', '.join(ready)}.")


def read_spec(path: Path) -> Spec:
    with place(path.name):
        head = checked(Head, read_toml(path, "an assignment's TOML file", _advice))
        questions = []
        for number, table in enumerate(head.question, start=1):
            with place(f"question {number}"):
                if "type" not in table:
                    raise UserError("type is missing. See: grader types")
                if isinstance(file := table.get("variables"), str):
                    table = table | {"variables": path.parent / file.replace("\\", "/")}
                own = OWN.get(type_named(str(table["type"])))
                questions.append(_own(own, table) if own else _drawn(table))
    name = re.sub(r"[\W_]+", "-", path.stem.lower())[:60].strip("-") or "assignment"
    return Spec(name, path, head, tuple(questions))


def _drawn(table: dict[str, Any]) -> Drawn:
    tables = table.get("part", [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise UserError("each part needs double brackets: [[question.part]].")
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
    elif not isinstance(variables, Path | None):
        raise UserError('variables should be [question.variables], or a file: "variants.csv".')
    if "tolerance" in table and model is OwnNumber:
        table["tolerance"] = _tolerance(table)
    if "part" in table and model is not OwnParts:
        raise UserError('a question with [[question.part]] tables needs type = "parts".')
    if "part" in table:
        table["part"] = _parts(table["part"], variables if isinstance(variables, dict) else {})
    return checked(model, table)


def _tolerance(table: dict[str, Any]) -> float:
    percent = re.fullmatch(r"\s*(\d*\.?\d+)\s*%\s*", str(table["tolerance"]))
    if not percent or not 0.0001 <= float(percent[1]) <= MAX_TOLERANCE:
        raise UserError(
            f'tolerance should be a percentage of up to {MAX_TOLERANCE}% in quotes, such as "1%". '
            "For a fixed precision, use decimals."
        )
    if "decimals" in table:
        raise UserError("give either decimals or tolerance, but not both.")
    if table.get("form") == "count":
        raise UserError("a count must be exact, so it cannot have a tolerance.")
    return float(f"{percent[1]}e-2")


def _variable(name: str, typed: object) -> Variable:
    with place(f"variables: {name[:60]}"):
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or name in FUNCTIONS:
            raise UserError(
                "a name is a letter followed by letters, digits or _, and cannot be "
                f"{', '.join(FUNCTIONS)}."
            )
        if name in MISPLACED_KEYS:
            raise UserError(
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
            raise UserError(
                f"from {span.start:g} to {span.to:g} in steps of {span.step:g} leaves nothing to "
                "draw. Put the lower end first, or give a smaller step."
            )
        return span


def _rubric_line(number: int, typed: object) -> RubricLine:
    with place(f"rubric {number}"):
        return checked(RubricLine, typed if isinstance(typed, dict) else {"line": typed})


def _parts(tables: object, variables: Iterable[str]) -> dict[str, Own]:
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise UserError("each part needs double brackets: [[question.part]].")
    if not 1 <= len(tables) <= MAX_PARTS:
        raise UserError(f"a question can have from 1 to {MAX_PARTS} parts.")
    parts: dict[str, Own] = {}
    for number, table in enumerate(map(dict, tables), start=1):
        with place(f"part {number}"):
            name = _part_id(table.pop("id", None), parts, variables)
            if (model := PART_TYPES.get(normalize_name(str(table.get("type"))))) is None:
                raise UserError(f"type should be one of {', '.join(PART_TYPES)}.")
            for key in table.keys() & WHOLE_QUESTION_KEYS:
                raise UserError(f"{key} belongs to the question. Move it above the first part.")
            parts[name] = _own(model, table)
    return parts


def _part_id(name: object, parts: Iterable[str], variables: Iterable[str]) -> str:
    """Students type it, and later parts' formulas name it."""
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise UserError('give it an id in lowercase letters, digits and _, as in id = "rmse_a".')
    # A block with a line "id =" is taken for the student's ID.
    if name in FUNCTIONS or keyword.iskeyword(name) or normalize_name(name) in ("id", "studentid"):
        raise UserError(f'"{name}" is a reserved word. Choose another id.')
    if name in variables or normalize_name(name) in map(normalize_name, parts):
        raise UserError(f'a variable or another part is already called "{name}".')
    return name


def _advice(line: str) -> str:
    if "\\" in line:
        return (
            f", in: {line}  (Put text with backslashes between 'single quotes', or "
            "between '''three of them''' if it has an apostrophe or several lines.)"
        )
    return (
        f', in: {line}  (TOML needs straight "quotes", ordinary spaces, plain numbers '
        "such as 2.5, and [[question]] above each question.)"
    )
