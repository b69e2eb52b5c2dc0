"""The TOML file of `--late`, read and checked."""

import re
from calendar import month_name
from contextlib import suppress
from datetime import date, datetime, tzinfo
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz
from pydantic import Field

from grader.classroom.lms.times import in_zone
from grader.classroom.record.facts import LatePolicy
from grader.classroom.toml_file import StrictTable, checked, place, read_toml
from grader.files.errors import UserError

Percent = Annotated[float, Field(ge=0, le=100)]
_ADVICE = '. Put times, names and email addresses in straight "quotes", and leave out the % sign.'
_IN_NUMBERS = re.compile(r"(?<![\d./-])(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)\b")


class _PolicyFile(StrictTable):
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


def read_policy(path: Path) -> tuple[LatePolicy | None, list[str]]:
    """The policy, and how any date with two readings was read. An empty file gives no policy."""
    with place(path.name):
        if not (table := read_toml(path, "a late policy", lambda line: _ADVICE)):
            return None, []
        file = checked(_PolicyFile, table)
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
        dues = [file.deadline, *file.extensions.values()]
        notes = _order_notes([*dues, *file.submitted.values()])
        notes += [
            f"In the late policy, {due} was read as 11:59 AM. If you meant the night, add PM."
            for due in dict.fromkeys(map(str, dues))
            if re.search(r"[ T]11:59(?!.*[AaPp]\.?[Mm])", due)
        ]
    times = {"deadline": deadline, "extensions": extensions, "submitted": submitted}
    return LatePolicy(**{**dict(file), **times, "time_zone": zone.key}), notes


@cache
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
    if isinstance(value, dict) or name.partition(": ")[2] in _PolicyFile.model_fields:
        raise UserError(
            f'{name} is not a student and a time. Put an ID that has a period in "quotes", and '
            "put the settings above [extensions] and [submitted]."
        )
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    plain = re.sub(r"(?i)(UTC|GMT) ?(?=[+-]\d)", " ", text)  # dateutil reverses the sign of UTC-5

    def named_zone(abbreviation: str | None, offset: int | None) -> tzinfo | None:
        own = {datetime(2026, month, 1, tzinfo=zone).tzname() or "" for month in (1, 7)}
        if offset is None and abbreviation not in (None, *own, *(each[::2] for each in own)):
            raise ValueError(abbreviation)
        return None if offset is None else tz.tzoffset(None, offset)

    with suppress(ValueError, OverflowError):
        # Whatever the text leaves out comes from the default, so two defaults show what it is.
        one, other = (
            parser.parse(plain, default=datetime(n, n, n, n), tzinfos=named_zone) for n in (4, 8)
        )
        if isinstance(value, date | str) and one.date() == other.date():
            when = one if one == other else one.replace(hour=23, minute=59)
            return in_zone(when.isoformat(timespec="seconds"), zone).isoformat()
    raise UserError(f'{name} is "{text[:60]}". Write the time like "2026-10-01 11:59 PM".')


def _order_notes(values: list[object]) -> list[str]:
    """The month comes first in 10/1/2026, unless the same file has 13/1/2026 or 1.10.2026."""
    dates = [match for value in values if (match := _IN_NUMBERS.search(str(value)))]
    for match in (m for m in dates if int(m[1]) > 12 and len(m[3]) == 2):
        raise UserError(f'{match[0]} could start or end with its year. Write it like "2026-10-01".')
    either = {m[0]: m for m in dates if int(m[1]) != int(m[2]) and max(int(m[1]), int(m[2])) <= 12}
    if either and any(int(m[1]) > 12 or "." in m[0] for m in dates):
        raise UserError(
            f"{min(either)} could be either of two dates, since this file seems to put the day "
            'first. Write the dates like "2026-10-01".'
        )
    return [
        f"In the late policy, {text} was read as {month_name[int(m[1])]} {int(m[2])}, with the "
        f"month first. If you meant {month_name[int(m[2])]} {int(m[1])}, write the month in words."
        for text, m in either.items()
    ]
