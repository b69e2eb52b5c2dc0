"""How late each submission is, and what the policy takes off for it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from grader.classroom.doubts import worded
from grader.classroom.lms.interface import Lms, name_words
from grader.classroom.lms.times import in_zone
from grader.classroom.record.results import LatePolicy, Record
from grader.files.errors import UserError
from grader.files.tables import fold

_UNKNOWN = worded("time-unknown")


def apply_policy(
    policy: LatePolicy | None, records: Sequence[Record], lms: Lms, gradebook: Lms
) -> list[str]:
    """Set each record's extension and penalty anew, and return what the instructor must know.

    The work came from `lms`, and the grades go to `gradebook`.
    """
    for record in records:
        record.extension, record.late_percent, record.lateness = "", 0, ""
        record.doubts = [doubt for doubt in record.doubts if doubt != _UNKNOWN]
    if policy is None:
        return []
    extensions, unknown = _by_student(policy.extensions, records)
    times, unknown_in_times = _by_student(policy.submitted, records)
    has_times = any(record.submitted for record in records if not record.added)
    unchecked = 0
    for record in records:
        record.extension = extensions.get(record.student, "")
        if record.found != "read" or policy.lms_deducts:
            continue
        if when := times.get(record.student, record.submitted):
            _charge(record, when, policy)
        elif record.late and not (
            record.extension or policy.percent_per_day or policy.grace_minutes
        ):
            record.late_percent = min(policy.percent, policy.max_percent)
            record.lateness = f"{lms.name or 'The download'} lists this submission as late."
        elif record.late or record.added or has_times:
            record.doubts += [_UNKNOWN] * bool(policy.percent or policy.percent_per_day)
        else:
            unchecked += not lms.flags_late
    for each in (lms, gradebook):
        _refuse_double_penalty(policy, records, each)
    notices = []
    if unknown := unknown + unknown_in_times:
        notices.append(
            f"The late policy names {', '.join(unknown)}, but no student in this run has that "
            "ID or name. Check the spelling, or the student may get the wrong penalty."
        )
    if unchecked:
        notices.append(
            f"The download has no submission times, so {unchecked:,} of the submissions were "
            "taken to be on time. List any late ones under [submitted] in the late policy."
        )
    return notices


def withholds_solutions(policy: LatePolicy | None, record: Record) -> bool:
    """Unless the policy says otherwise, for as long as the student's extension lasts."""
    if policy is None or not record.extension:
        return False
    if policy.withhold_solutions is not None:
        return policy.withhold_solutions
    return datetime.now(UTC) < datetime.fromisoformat(record.extension) + timedelta(
        minutes=policy.grace_minutes + 1
    )


def time_text(when: str, policy: LatePolicy) -> str:
    """Such as `Oct 1, 2026, 11:59 PM EDT`."""
    time = in_zone(when, ZoneInfo(policy.time_zone))
    return f"{time:%b} {time.day}, {time.year}, {time.hour % 12 or 12}:{time:%M %p %Z}"


def _refuse_double_penalty(policy: LatePolicy, records: Sequence[Record], lms: Lms) -> None:
    charges = policy.percent or policy.percent_per_day
    is_late = policy.submitted or any(r.late or r.added or r.late_percent for r in records)
    if lms.may_deduct and policy.lms_deducts is None and charges and is_late:
        raise UserError(
            f"{lms.name} can deduct its own late penalty from the grades that you import, so late "
            "students could be penalized twice. Check its late policy for this course. If that "
            "is on, add lms_deducts = true to your late policy; if it is off, lms_deducts = false."
        )


def _by_student(
    times: Mapping[str, str], records: Sequence[Record]
) -> tuple[dict[str, str], list[str]]:
    """The times under the records' ids, and the names that fit nobody.

    The id typed in a notebook does not count, or anyone could borrow an extension.
    """
    index: dict[object, set[str]] = defaultdict(set)
    for record in records if times else ():
        ids = map(fold, (record.student, record.roster_id, *record.identities))
        for key in filter(None, (*ids, name_words(record.name))):
            index[key].add(record.student)
    found: dict[str, str] = {}
    unknown = []
    for name, when in times.items():
        students = sorted(index.get(fold(name)) or index.get(name_words(name)) or ())
        if not students:
            unknown.append(f'"{name}"')
        elif len(students) > 1:
            raise UserError(
                f'In the late policy, "{name}" fits {len(students)} students. Use an ID that only '
                "one of them has, such as an email address."
            )
        elif found.setdefault(students[0], when) != when:
            raise UserError(f'The late policy lists "{name}" again under another ID or name.')
    return found, unknown


def _charge(record: Record, when: str, policy: LatePolicy) -> None:
    """11:59 PM lasts until midnight. A day runs to the same time on the clock, DST or not."""
    zone, deadline = ZoneInfo(policy.time_zone), record.extension or policy.deadline
    submitted, due = (in_zone(each, zone).replace(second=0) for each in (when, deadline))
    if submitted.timestamp() - due.timestamp() <= 60 * policy.grace_minutes:
        return
    days = max(1, ceil((submitted - due) / timedelta(days=1)))
    record.late_percent = min(policy.percent + days * policy.percent_per_day, policy.max_percent)
    record.lateness = (
        f"This was submitted on {time_text(when, policy)}, and was due on "
        f"{time_text(deadline, policy)}{', with the extension' * bool(record.extension)}."
    )
    if policy.percent_per_day:
        record.lateness += f" That counts as {days} day{'s' * (days > 1)} late."
