"""Questions, and the dataclasses that hold them, as JSON: in keys, handouts and results alike."""

import json
from collections.abc import Hashable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from grader.course.editions import with_history
from grader.course.slips import calculation
from grader.marking import Number, Part, Question
from grader.marking.derived import Calculation

T = TypeVar("T")


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, default=_as_dict)


def _as_dict(value: Any) -> dict[str, object]:
    """What the course adds to a question plays no part in equality, and is not stored."""
    return {field.name: getattr(value, field.name) for field in fields(value) if field.compare}


def from_data(data_type: type[T], data: object) -> T:
    """Parsed JSON as a `data_type`. If it is not one, this raises pydantic's ValidationError."""
    value: T = _restored(_adapter(cast(Hashable, data_type)).validate_python(data))
    return value


def _restored(value: Any) -> Any:
    """Each question in `value` gets back its calculations' steps and its earlier wordings."""
    if isinstance(value, Question):
        return with_history(replace(value, parts=tuple(map(_restored, value.parts))))
    if isinstance(value, Calculation):
        return calculation(value.name, *value.givens)
    if isinstance(value, Number):
        return replace(value, calculation=_restored(value.calculation))
    if type(value) in (tuple, list):
        return type(value)(map(_restored, value))
    if type(value) is dict:
        return {name: _restored(item) for name, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type | Part):
        return replace(value, **{name: _restored(item) for name, item in _as_dict(value).items()})
    return value


@cache
def _adapter(data_type: Any) -> Any:
    from pydantic import TypeAdapter  # slow to import, and grading a chapter only writes

    return TypeAdapter(data_type)
