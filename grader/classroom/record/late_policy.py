"""The TOML file of `--late`, read and checked."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field

from grader.classroom.lms.times import in_zone, read_time
from grader.classroom.record.results import LatePolicy
from grader.classroom.toml_file import StrictTable, checked, place, read_toml
from grader.files.errors import UserError

Percent = Annotated[float, Field(ge=0, le=100)]
_ADVICE = '. Put times, names and email addresses in straight "quotes", and leave out the % sign.'


class _File(StrictTable):
    deadline: Any
    time_zone: str
    percent: Percent = 0
    percent_per_day: Percent = 0
    max_percent: Percent = 100
    grace_minutes: int = Field(0, ge=0, le=100_000)
    lms_deducts: bool | None = None
    withhold_solutions: bool | None = None
    extensions: dict[str, Any] = {}
    submitted: dict[str, Any] = {}


def read_policy(path: Path) -> LatePolicy | None:
    """A file with no settings takes the policy away."""
    with place(path.name):
        if not (table := read_toml(path, "a late policy", lambda line: _ADVICE)):
            return None
        file = checked(_File, table)
        for name in ("percent", "percent_per_day", "max_percent"):
            if 0 < getattr(file, name) < 1:
                raise UserError(f"{name} is under 1%. For 10%, write {name} = 10.")
        zone = _zone(file.time_zone)
        deadline = _time("deadline", file.deadline, zone)
        extensions, submitted = (
            {who: _time(f"{name}: {who}", when, zone) for who, when in getattr(file, name).items()}
            for name in ("extensions", "submitted")
        )
        for who, when in extensions.items():
            if datetime.fromisoformat(when) < datetime.fromisoformat(deadline):
                raise UserError(f"the extension for {who} ends before the deadline.")
    times = {"deadline": deadline, "extensions": extensions, "submitted": submitted}
    return LatePolicy(**{**dict(file), **times, "time_zone": zone.key})


def _zone(name: str) -> ZoneInfo:
    """EST and its like are refused, because they would ignore daylight saving time."""
    zones = {each.lower(): each for each in available_timezones() if "/" in each or each == "UTC"}
    if found := zones.get(name.strip().lower().replace(" ", "_")):
        return ZoneInfo(found)
    raise UserError(
        f'time_zone is "{name[:60]}". Use a name such as "America/New_York", "America/Chicago", '
        '"America/Denver", "America/Los_Angeles" or "UTC".'
    )


def _time(name: str, value: object, zone: ZoneInfo) -> str:
    """A date alone means the end of that day."""
    if isinstance(value, dict) or name.partition(": ")[2] in _File.model_fields:
        raise UserError(
            f'{name} is not a student and a time. Put an ID that has a period in "quotes", and '
            "put the settings above [extensions] and [submitted]."
        )
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    if isinstance(value, date | str) and (when := read_time(text + " 23:59" * (":" not in text))):
        return in_zone(when, zone).isoformat()
    raise UserError(f'{name} is "{text[:60]}". Write the time like "2026-10-01 23:59".')
