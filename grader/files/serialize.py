"""Questions, and the dataclasses that hold them, as JSON: in keys, handouts and results alike."""

import json
from collections.abc import Hashable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast

T = TypeVar("T")


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, default=_as_dict)


def _as_dict(value: Any) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def from_data(data_type: type[T], data: object) -> T:
    """Parsed JSON as a `data_type`. If it is not one, this raises pydantic's ValidationError."""
    value: T = _adapter(cast(Hashable, data_type)).validate_python(data)
    return value


@cache
def _adapter(data_type: Any) -> Any:
    from pydantic import TypeAdapter  # slow to import, and grading a chapter only writes

    return TypeAdapter(data_type)
