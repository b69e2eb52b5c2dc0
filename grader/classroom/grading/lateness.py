"""How late each student's work is, and what the policy takes off for it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from math import ceil
from statistics import mode
from zoneinfo import ZoneInfo

from grader.classroom.doubts import Doubt, doubt
from grader.classroom.grading.pieces import Piece, moment
from grader.classroom.grading.students import Student
from grader.classroom.lms.interface import name_words
from grader.classroom.lms.times import in_zone
from grader.classroom.record.facts import LatePolicy, Record
from grader.classroom.submissions.loose_text import quoted
from grader.files.errors import UserError
from grader.files.tables import fold
from grader.marking.names import count


@dataclass(frozen=True, slots=True)
class Lateness:
    """`due` is the student's own deadline, and `flagged` what their LMS says.

    `unchecked` work has no time, and was taken to be on time because no other work has one.
    """

    due: str = ""
    flagged: bool = False
    percent: float = 0
    reason: str = ""
    doubts: tuple[Doubt, ...] = ()
    unchecked: bool = False


class Deadlines:
    """The late policy, applied to a class. `unknown` are the names in it that fit nobody."""

    def __init__(self, record: Record, students: Sequence[Student]) -> None:
        self.policy, self.timed, self.unknown = record.policy, record.timed, list[str]()
        self.extensions = self._named(self.policy.extensions, students) if self.policy else {}
        self.submitted = self._named(self.policy.submitted, students) if self.policy else {}
        self.has_times = any(w.label.when or w.sheet_times for w in record.work if not w.added)
        self.usual_words = mode([each.standing.unclear_due for each in students] or [""])

    def lateness(self, student: Student, piece: Piece | None) -> Lateness:
        policy, standing = self.policy, student.standing
        found = Lateness(flagged=piece is not None and _is_flagged(piece, student))
        if policy is None:
            return found
        found = replace(found, due=self._due(student))
        if piece is None or piece.reading.fault or policy.lms_deducts:
            return found
        found = self._penalized(found, student, piece, policy)
        if not found.percent or student in self.extensions:
            return found
        doubts = [doubt("due-unclear", text=quoted(standing.unclear_due))] * bool(
            standing.unclear_due
        )
        names = [fold(each) for each in (*student.ids, student.name)]
        alike = (name for name in self.unknown if get_close_matches(fold(name), names))
        doubts += [doubt("name-misspelled", name=quoted(name)) for name in alike]
        return replace(found, doubts=(*found.doubts, *doubts))

    def is_open(self, student: Student) -> bool:
        """Whether the student may still submit on time. A sheet can say so with no policy.

        Words that cannot be read, and that most classmates do not have, may be an extension.
        """
        is_unclear = student.standing.unclear_due not in ("", self.usual_words)
        if is_unclear and student not in self.extensions:
            return True
        grace = timedelta(minutes=1 + (self.policy.grace_minutes if self.policy else 0))
        due = self._due(student)
        return bool(due) and datetime.now(UTC) < _zoned(due, self.policy) + grace

    def withholds_solutions(self, student: Student) -> bool:
        policy = self.policy
        if policy is None or policy.withhold_solutions is None:
            return self.is_open(student)
        is_extended = self._due(student) != policy.deadline
        return policy.withhold_solutions and (is_extended or self.is_open(student))

    def _due(self, student: Student) -> str:
        if (policy := self.policy) is None:
            return student.standing.due
        extension = policy.extensions.get(self.extensions.get(student, ""), "")
        dues = filter(None, (policy.deadline, extension, student.standing.due))
        return max(dues, key=lambda each: _zoned(each, policy))

    def _penalized(
        self, found: Lateness, student: Student, piece: Piece, policy: LatePolicy
    ) -> Lateness:
        charges, standing = bool(policy.percent or policy.percent_per_day), student.standing
        if name := self.submitted.get(student):
            listed_at = self.timed.get(f"{name} {policy.submitted[name]}", piece.seen)
            is_outdated = min(each.seen for each in student.pieces) <= listed_at < piece.seen
            found = _charged(found, policy.submitted[name], policy)
            return replace(found, doubts=(doubt("time-outdated"),) * (is_outdated and charges))
        # Sending the same answers again is not late work.
        alike = (
            p
            for p in (piece, *student.pieces)
            if p is piece or p.reading.answers == piece.reading.answers
        )
        if when := min((when for each in alike for when in each.times), key=moment, default=""):
            return _charged(found, when, policy)
        # The sheet's time may be that of later work, so it can only show that this is on time.
        listed = "" if piece.added else standing.submitted
        if listed and not _charged(found, listed, policy).percent:
            return found
        is_flat = not (policy.percent_per_day or policy.grace_minutes)
        if found.flagged and is_flat and not listed and found.due == policy.deadline:
            reason = f"{piece.sender.lms.name or 'The download'} lists this submission as late."
            return replace(found, percent=min(policy.percent, policy.max_percent), reason=reason)
        is_unclear = standing.unclear_time or piece.work.label.unclear_time
        if (
            found.flagged
            or piece.added
            or listed
            or is_unclear
            or (self.has_times and not piece.sender.lms.flags_late)
        ):
            return replace(found, doubts=(doubt("time-unknown"),) * charges)
        return replace(found, unchecked=not piece.sender.lms.flags_late)

    def _named(self, times: Mapping[str, str], students: Sequence[Student]) -> dict[Student, str]:
        """The name under which each student is listed.

        The id typed in a notebook does not count, or anyone could borrow an extension.
        """
        index: dict[object, set[Student]] = defaultdict(set)
        for student in students if times else ():
            for key in filter(None, (*map(fold, student.ids), name_words(student.name))):
                index[key].add(student)
        found: dict[Student, str] = {}
        for name, when in times.items():
            fitting = index.get(fold(name)) or index.get(name_words(name)) or set()
            if not fitting:
                self.unknown.append(name)
            elif len(fitting) > 1:
                raise UserError(
                    f'In the late policy, "{name}" fits {len(fitting)} students. Use an ID that '
                    "only one of them has, such as an email address."
                )
            elif times[found.setdefault(next(iter(fitting)), name)] != when:
                raise UserError(f'The late policy lists "{name}" again under another ID or name.')
        return found


def _is_flagged(piece: Piece, student: Student) -> bool:
    """An extension in the LMS takes the flag off the same old work."""
    flags = [work.label.late for work, sender in piece.copies if sender.lms.flags_late]
    if flags:
        return all(flags)
    is_latest = piece.times[-1:] in ([], [student.standing.submitted]) and not piece.added
    return any(work.label.late for work in piece.files) or (student.standing.late and is_latest)


def _zoned(when: str, policy: LatePolicy | None) -> datetime:
    """With no policy, the time zone is this computer's."""
    if policy is None:
        return datetime.fromisoformat(when).astimezone()
    return in_zone(when, ZoneInfo(policy.time_zone))


def time_text(when: str, policy: LatePolicy | None = None) -> str:
    """Such as `Oct 1, 2026, 11:59 PM EDT`."""
    time = _zoned(when, policy) if policy else datetime.fromisoformat(when)
    return f"{time:%b} {time.day}, {time.year}, {time.hour % 12 or 12}:{time:%M %p %Z}".strip()


def _charged(found: Lateness, when: str, policy: LatePolicy) -> Lateness:
    """11:59 PM lasts until midnight. A day runs to the same time on the clock, DST or not."""
    submitted, due = (_zoned(each, policy).replace(second=0) for each in (when, found.due))
    if submitted.timestamp() - due.timestamp() <= 60 * policy.grace_minutes:
        return found
    days = max(1, ceil((submitted - due) / timedelta(days=1)))
    reason = (
        f"This was submitted on {time_text(when, policy)}, and was due on "
        f"{time_text(found.due, policy)}{', with the extension' * (found.due != policy.deadline)}."
    )
    if policy.percent_per_day:
        reason += f" That counts as {count(days, 'day')} late."
    percent = min(policy.percent + days * policy.percent_per_day, policy.max_percent)
    return replace(found, percent=percent, reason=reason)
