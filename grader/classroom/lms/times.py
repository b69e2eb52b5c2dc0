"""When work was submitted or due, from the ways in which the systems write it, in any language."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import cache

YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
# It follows the year: "Sep 24, 2026 926 PM", or "jueves, 24 de septiembre de 2026, 21:26".
_WRITTEN = re.compile(
    r"(?P<date>.*?(?<!\d)(?P<year>20\d\d)\D.*?)(?<!\d)(?P<hour>\d\d?)(?:[:_.h時时]|시 | h )?"
    r"(?P<minute>\d\d)(?::\d\d)?(?P<after>\D*)"
)
_WORD = re.compile(r"[^\s\d.,:()]+")
_ZONE = re.compile(r"\b(utc|gmt|[ecmp][sd]?t)\b")
_AFTERNOON = re.compile(r"\bp\.?\s?m\b|\bnachm|下午|晚上|午後|오후|μ\.?μ|\bم\b|\bch\b|\bös\b")
_MORNING = re.compile(r"\ba\.?\s?m\b|\bvorm|上午|凌晨|午前|오전|π\.?μ|\bص\b|\bsa\b|\böö\b")


def in_zone(when: str, zone: tzinfo) -> datetime:
    """A time from `read_time`. One without an offset is taken to be in that zone already."""
    time = datetime.fromisoformat(when)
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)


def read_time(text: str) -> str:
    """The time in ISO 8601, with its offset if it has one; or "" if it is not certain."""
    with suppress(ValueError):
        iso = re.sub(r" (?=[+Z-])", "", text.strip().replace("UTC", "Z"))
        return datetime.fromisoformat(iso).isoformat(timespec="seconds")
    if len(text) > 200 or not (match := _WRITTEN.fullmatch(text.casefold())):
        return ""
    before, _, after = match["date"].partition(match["year"])
    words = _WORD.findall(match["date"])
    numbers = [int(number) for number in re.findall(r"\d+", f"{before} {after}")]
    if len(numbers) == 1:
        numbers[:0] = _months(frozenset(words))
    elif re.search(r"\d", before):  # 10/1/2026 has two readings, but 2026年10月1日 has one
        return ""
    hour, around = int(match["hour"]), f"{re.split(r'[0-9]', after)[-1]} {match['after']}"
    if _ZONE.search(match["after"]):
        return ""
    if _AFTERNOON.search(around) or _MORNING.search(around):
        hour = hour % 12 + 12 * bool(_AFTERNOON.search(around)) if hour <= 12 else hour
    elif _WORD.findall(match["after"]) not in ([], ["uhr"], ["h"], ["分"], ["분"]):
        return ""  # it may say "afternoon"
    with suppress(ValueError):
        month, day = numbers
        return datetime(int(match["year"]), month, day, hour, int(match["minute"])).isoformat()
    return ""


@cache
def _months(words: frozenset[str]) -> tuple[int, ...]:
    """The months that these words name in the languages that know the most of them.

    Listopad is October in Croatian and November in Polish, so the day of the week decides.
    """
    english, weekdays = _calendar("en")
    if words <= {*english, *weekdays, "at"}:  # the other languages take a second to load
        return tuple({english[word] for word in words if word in english})
    readings = defaultdict(set)
    for months, weekdays in map(_calendar, _languages()):
        for word in words & months.keys():
            readings[len(words & {*months, *weekdays})].add(months[word])
    return tuple(readings[max(readings)]) if readings else ()


@cache
def _languages() -> list[str]:
    from babel.localedata import locale_identifiers

    return [name for name in locale_identifiers() if len(name) == 2]


@cache
def _calendar(language: str) -> tuple[dict[str, int], set[str]]:
    """A language's words for the months, with their numbers, and for the days of the week."""
    from babel import Locale

    locale = Locale(language)
    months, weekdays = (
        {
            name.casefold().rstrip("."): number
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in names[context][width].items()
        }
        for names in (locale.months, locale.days)
    )
    return months, set(weekdays)
