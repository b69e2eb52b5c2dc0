"""What each student's grade should be, from the rules alone. It imports nothing of the product's.

It knows when each piece of work was really submitted, which the product must work out. Times are
hours after the deadline. A doubt is either one that `must` hold a grade back, or one that `may`,
where the rules leave room; a grade that is given in spite of the second kind must still be right.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor, inf

EVERYONE = "everyone"
POINTS = {"q1": 3, "q2": 3, "q3": 4}
Q2_ANSWER, Q2_ALTERNATIVE = "5", "7"


@dataclass(frozen=True)
class Work:
    """q1 asks for twice the number `shown`, q2 for a fixed number, and q3 for prose."""

    typed_id: str
    shown: int
    q1: str = ""
    q2: str = ""
    q3: str = ""
    damaged: bool = False

    @property
    def filled(self):
        return bool(self.q1 or self.q2 or self.q3)


@dataclass(frozen=True)
class Seen:
    """A file that a run read. `at` is when it was sent, and `told` what the LMS said of that.

    `fetched` is the newest date in its download.
    """

    work: Work
    at: int
    run: int
    told: int | None = None
    flagged_late: bool = False
    fetched: float = inf
    added: bool = False
    moved: bool = False


@dataclass(frozen=True)
class Rules:
    """The key's amendments, the late policy and the flags."""

    amended: frozenset = frozenset()
    policy: str = ""  # "daily" takes 10% a day up to 50%, and "once" takes 20%
    extensions: tuple = ()
    submitted: tuple = ()  # a student, the time, and the run that first read that line
    completion: bool = False
    written: str = "pending"

    def points(self, question):
        return POINTS[question] * (2 if f"double {question}" in self.amended else 1)

    @property
    def questions(self):
        left_out = {"q2": "drop q2" in self.amended, "q3": self.written == "skip"}
        return [question for question in POINTS if not left_out.get(question)]

    @property
    def out_of(self):
        return sum(map(self.points, self.questions))

    def is_right(self, work, question):
        if question == "q1":
            return work.q1 == str(2 * work.shown)
        return work.q2 == Q2_ANSWER or (work.q2 == Q2_ALTERNATIVE and "accept" in self.amended)


@dataclass(frozen=True, eq=False)
class Decision:
    """`value` is None if it was taken back. The rest is what its grader had in front of them."""

    about: tuple
    value: object
    rules: Rules
    saw: frozenset
    counting: Work | None = None
    pieces: frozenset = frozenset()
    doubts: frozenset = frozenset()
    listed: int | None = None


@dataclass
class Verdict:
    """`score` is None if there is no final grade yet, even once the doubts are settled."""

    score: Fraction | None = None
    must: set = field(default_factory=set)
    may: set = field(default_factory=set)


def rounded(points):
    return Fraction(floor(points * 100 + Fraction(1, 2)), 100)


@dataclass
class Folder:
    """All that one results folder has been told. `sheet` has Moodle's (time, extension, draft)."""

    lms: str
    rules: Rules = Rules()
    has_roster: bool = False
    seen: dict = field(default_factory=dict)
    sheet: dict = field(default_factory=dict)
    decisions: list = field(default_factory=list)

    def decide(self, about, value):
        student = about[1]
        saw = frozenset(self.decisions)
        work, doubts = self.counting(student)
        doubts = frozenset(doubts.must | doubts.may | self._late_percent(student, work)[1].must)
        pieces = frozenset(each.work for each in self.files(student))
        listed = self.sheet.get(student, (None,))[0]
        self.decisions.append(Decision(about, value, self.rules, saw, work, pieces, doubts, listed))

    def live(self, *about):
        """The decisions about one thing that no later one knowingly replaced."""
        made = [each for each in self.decisions if each.about == about]
        return [each for each in made if not any(each in other.saw for other in made)]

    def in_force(self, *about):
        return [each for each in self.live(*about) if each.value is not None]

    def files(self, student):
        found = self.seen.get(student, [])
        return [each for each in found if not self.in_force("aside", student, each.work)]

    # Which work counts

    def counting(self, student):
        files, doubts = self.files(student), Verdict()
        if not files:
            return None, doubts
        usable = [each for each in files if each.work.filled]
        usable = usable or [each for each in files if not each.work.damaged] or files
        best = self._latest(usable, doubts)
        for other in files:
            if not other.work.filled and other.work != best.work:
                is_later = self._order(other, files) > self._order(best, files)
                if is_later or self._unordered(other, best, files):
                    certain = is_later and best.work.filled and not best.added
                    (doubts.must if certain and self.lms != "folder" else doubts.may).add("blank")
        work = best.work
        for choice in self.in_force("choose", student):
            doubts = self._outlived(choice, student, choice.value, "choice")
            if choice.value in {each.work for each in files}:
                work = choice.value
            else:
                doubts.may.add("choice")
        if self.lms == "moodle":
            self._worksheet_doubts(student, work, doubts)
        return work, doubts

    def _latest(self, files, doubts):
        downloaded = [each for each in files if not each.added]
        best = max(downloaded, key=lambda each: self._order(each, files), default=None)
        for other in downloaded:
            if other.work != best.work and self._unordered(other, best, files):
                (doubts.must if self._is_timed(files) else doubts.may).add("order")
            elif self._is_timed(files) and other.work != best.work and other.at > best.at:
                doubts.may.add("order")  # the files' own dates contradict a stale worksheet
        if added := [each for each in files if each.added]:
            last = added[-1]
            known = {each.work for each in files if each.run <= last.run}
            if any(each.work not in known for each in downloaded):
                doubts.must.add("order")
            else:
                best, doubts.may = last, doubts.may | doubts.must
                doubts.must = set()
                if any(each.run > last.run and each.work != last.work for each in downloaded):
                    is_news = any(
                        each.run > last.run and each.at > last.at and each.work != last.work
                        for each in downloaded
                    )
                    doubts.may |= {"order"} if is_news else set()
            if len({each.work for each in files}) > 1 and any(each.moved for each in added):
                doubts.may.add("order")
        return best

    def _order(self, file, files):
        """Moodle tells only the time in the worksheet, which may be a later submission's."""
        if file.added or not self._is_timed(files):
            return file.at
        return min(self._times(file.work, files))

    def _is_timed(self, files):
        downloaded = (each for each in files if not each.added)
        return self.lms == "moodle" and all(self._times(each.work, files) for each in downloaded)

    def _unordered(self, one, other, files):
        if one.added or other.added:
            return one.run > other.run or one.added
        if self._is_timed(files):
            return self._order(one, files) == self._order(other, files)
        if self.lms == "moodle" and any(each.told is not None for each in files):
            return True
        first = {each.work: each.run for each in reversed(files)}
        return self.lms in ("folder", "moodle") and first[one.work] > first[other.work]

    def _times(self, work, files):
        """Work cannot have been sent after it was downloaded."""
        copies = [each for each in files if each.work == work]
        told = (each.told for each in copies if each.told is not None)
        return [at for at in told if all(at <= each.fetched for each in copies)]

    def _worksheet_doubts(self, student, work, doubts):
        latest, _, is_draft = self.sheet.get(student, (None, None, False))
        files = self.files(student)
        own = self._times(work, files)
        is_plain = not any(each.added for each in files) and not self.live("choose", student)
        if is_draft:
            (doubts.must if is_plain else doubts.may).add("draft")
        if latest is not None and (not own or latest > min(own)):
            is_unseen = latest not in {
                min(self._times(each.work, self.seen[student]), default=None)
                for each in self.seen[student]
            }
            own = own or all(each.fetched < latest for each in files)
            (doubts.must if own and is_plain and is_unseen else doubts.may).add(f"newer {latest}")

    def _outlived(self, decision, student, work, what):
        """A decision about a person's work holds for the work that they had then."""
        doubts, files = Verdict(), self.files(student)
        held = decision.value if what == "choice" else decision.counting
        new = [each for each in files if each.work not in decision.pieces]
        old = [self._order(each, files) for each in files if each.work in decision.pieces]
        is_newer = any(self._order(each, files) > max(old, default=-9999) for each in new)
        if work != held or (is_newer and any(each.work.filled for each in new)):
            # Only an LMS's own times or numbers show that a student went back to earlier answers.
            is_ordered = self.lms in ("canvas", "blackboard") or self._is_timed(files)
            is_ordered = is_ordered and not any(each.added for each in files)
            is_certain = new or is_ordered or held not in {each.work for each in files}
            (doubts.must if is_certain else doubts.may).add(what)
        elif decision.pieces != {each.work for each in files}:
            doubts.may.add(what)
        return doubts

    # What it earns

    def _late_percent(self, student, work):
        rules, doubts = self.rules, Verdict()
        copies = [each for each in self.files(student) if each.work == work]
        if not rules.policy or not copies:
            return 0, doubts
        in_sheet = self.sheet.get(student, (None, None, False))[1]
        due = max(0, dict(rules.extensions).get(student, 0), in_sheet or 0)
        time = min(self._times(work, copies), default=None)
        for who, at, run in rules.submitted:
            if who == student:
                time = at
                earlier = {each.work for each in self.files(student) if each.run <= run}
                if work not in earlier:
                    (doubts.must if earlier else doubts.may).add("time")
                elif any(each.added and each.run >= run for each in copies):
                    doubts.may.add("time")  # adding it again may be news
        if time is not None:
            days = max(0, ceil(Fraction(time - due, 24)))
            return (min(50, 10 * days) if rules.policy == "daily" else 20 * bool(days)), doubts
        downloaded = [each for each in copies if not each.added]
        if downloaded and all(each.flagged_late for each in downloaded):
            if rules.policy == "once" and not due:
                return 20, doubts
            doubts.must.add("time")
        elif not downloaded:
            doubts.must.add("time")
        elif self.lms == "moodle" or len(downloaded) < len(copies):
            doubts.may.add("time")
        return 0, doubts

    def _agreed(self, verdict, about, worth=lambda decision: decision.value):
        """What the graders gave, if they agree."""
        live = self.live(*about)
        values = {each.value if each.value is None else worth(each) for each in live}
        if len(values) > 1:
            verdict.must.add("dispute")
        elif len({(each.value, each.rules) for each in live}) > 1:
            verdict.may.add("dispute")
        return next(iter(values), None)

    def _share(self, student, work, question, verdict):
        """The part of the question's points that it earns, or None if it awaits a grader."""
        rules, text = self.rules, getattr(work, question)
        if f"credit {question}" in rules.amended:
            return 1
        if question == "q3":
            automatic = 0 if not text else 1 if rules.written == "completion" else None
        else:
            automatic = int(bool(text) if rules.completion else rules.is_right(work, question))
        variant = work.shown if question == "q1" else 0
        own, shared = (("answer", who, question, variant, text) for who in (student, EVERYONE))
        about = own if self.live(*own) else shared  # taking their own back leaves no manual grade
        share = self._agreed(verdict, about, lambda d: Fraction(d.value, d.rules.points(question)))
        if any(a not in b.saw for a in self.live(*shared) for b in self.live(*own)):
            verdict.may.add("dispute")  # one grader's grade for everyone, and another's for one
        for each in self.in_force(*about):
            if question == "q2" and "accept" in rules.amended ^ each.rules.amended:
                changed = text == Q2_ALTERNATIVE and share not in (1, rules.is_right(work, "q2"))
                (verdict.must if changed and not rules.completion else verdict.may).add("key")
        for each in self.decisions:
            if each.about[:3] == own[:3] and each.value is not None:
                stands = each in self.live(*each.about)
                if each.about != own and stands:
                    is_new = not self.live(*own) and not self.live(*shared)
                    certain = is_new and each is self._last(own[:3]) and each.about[4] != text
                    rivals = self.live(*each.about) + self.live("answer", EVERYONE, *each.about[2:])
                    certain &= len(rivals) == 1  # a disputed grade was never in force
                    (verdict.must if certain else verdict.may).add("answer changed")
                elif each.counting and each.counting.shown != work.shown:
                    verdict.may.add("answer changed")
        for each in self.seen[student]:
            earlier = getattr(each.work, question)
            if earlier != text and self.live("answer", EVERYONE, question, variant, earlier):
                verdict.may.add("answer changed")
        return automatic if share is None else share

    def _last(self, start):
        return [each for each in self.decisions if each.about[:3] == start][-1]

    def verdict(self, student):
        work, doubts = self.counting(student)
        percent, late = self._late_percent(student, work)
        doubts.must |= late.must
        doubts.may |= late.may
        raised = doubts.must | doubts.may
        for settled in self.in_force("settle", student):
            since = self._outlived(settled, student, work, "settled")
            if not since.must:
                is_same = doubts.must == settled.doubts and not (doubts.may or since.may)
                doubts.may |= set() if is_same else doubts.must
                doubts.must -= settled.doubts
            doubts.may |= since.must | since.may
        named = {who for who, *_ in self.rules.extensions + self.rules.submitted}
        if percent and not self.has_roster and named - self.seen.keys():
            doubts.may.add("misspelled")  # a name in the policy that fits nobody may be theirs
        out_of = self.rules.out_of
        penalty, extra = (
            self._agreed(doubts, (kind, student)) or 0 for kind in ("penalty", "extra")
        )
        if self.in_force("total", student):
            return self._total(student, work, raised | doubts.must | doubts.may)
        if work is None or work.damaged:
            return Verdict(may=doubts.must | doubts.may)
        shares = {q: self._share(student, work, q, doubts) for q in self.rules.questions}
        if None not in shares.values():
            earned = rounded(sum(share * self.rules.points(q) for q, share in shares.items()))
            taken = rounded(Fraction(out_of * percent, 100)) + penalty
            doubts.score = max(0, earned - taken) + extra
        return doubts

    def _total(self, student, work, doubts):
        """It answers the doubts that there were. It keeps its share if the points change."""
        verdict, totals = Verdict(), self.in_force("total", student)
        share = self._agreed(
            verdict, ("total", student), lambda d: Fraction(d.value, d.rules.out_of)
        )
        since = [self._outlived(each, student, work, "total") for each in totals]
        if any(each.must or each.may for each in since):
            (verdict.must if all(each.must for each in since) else verdict.may).add("total")
        sent, _, is_draft = self.sheet.get(student, (None, None, False))
        if not self.seen.get(student) and sent is not None and not is_draft:
            is_news = all(each.listed != sent for each in totals)
            (verdict.must if is_news else verdict.may).add("total")
        verdict.may |= doubts - frozenset.intersection(*(each.doubts for each in totals))
        verdict.score = rounded((share or 0) * self.rules.out_of)
        return verdict
