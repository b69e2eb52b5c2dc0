"""When work was submitted, from the ways in which the systems write it."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo

# "Sep 24, 2026 926 PM", or "Thursday, 24 September 2026, 21:26".
_IN_WORDS = re.compile(
    r"(?:[a-z]+day, )?(?:(?P<first>\d\d?) )?(?P<month>[a-z]{3})[a-z]*[.,]* (?:(?P<day>\d\d?),? )?"
    r"(?P<year>\d{4}),? (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])m)?",
    re.IGNORECASE,
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def in_zone(when: str, zone: tzinfo) -> datetime:
    """A time from `read_time`. One without an offset is taken to be in that zone already."""
    time = datetime.fromisoformat(when)
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)


def read_time(text: str) -> str:
    """The time in ISO 8601, with its offset if it has one; or "" if it cannot be read."""
    with suppress(ValueError):
        if match := _IN_WORDS.fullmatch(text):
            hour, day = int(match["hour"]), int(match["day"] or match["first"] or 0)
            if match["half"]:
                hour = hour % 12 + 12 * (match["half"].lower() == "p")
            month = _MONTHS.index(match["month"].lower()) + 1
            return datetime(int(match["year"]), month, day, hour, int(match["minute"])).isoformat()
        iso = re.sub(r" (?=[+Z-])", "", text.strip().replace("UTC", "Z"))
        return datetime.fromisoformat(iso).isoformat(timespec="seconds")
    return ""
