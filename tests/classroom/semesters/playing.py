"""Plays a semester's events on the product and on the model, and compares every grade."""

import copy
import csv
import random
import shutil
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
from grader.classroom.run import Options, grade_class
from grader.files.errors import UserError
from tests.classroom.review.classes import act
from tests.classroom.semesters import campus
from tests.classroom.semesters.campus import STUDENTS, Sent, listed_as
from tests.classroom.semesters.model import EVERYONE, Folder, Seen, Work, rounded

SETTLED = ("draft", "newer", "time", "blank")  # the doubts that an instructor can just accept
PILES = {"penalty": "Penalty", "extra": "Extra credit", "total": "Total or zero"}


@dataclass
class Grader:
    """Someone with a results folder, and what the model says that it holds."""

    out: Path
    model: Folder
    name: str = ""


class Semester:
    """Each public method is an event. One that cannot happen just now does nothing."""

    def __init__(self, folder, lms, rules, has_roster, assistant):
        self.folder, self.lms, self.rules, self.has_roster = folder, lms, rules, has_roster
        self.instructor, self.assistant = Grader(folder / "out", Folder(lms)), None
        self.assistants_name = assistant
        self.now, self.runs, self.given = -60, 0, {}
        self.sent, self.downloads, self.arrivals, self.marks = [], [], [], set()
        self.lms_extensions, self.sheet, self.counts = {}, {}, Counter()

    # What happens in the LMS

    def submit(self, student, answers, wait, is_draft):
        self.now += wait
        self.sent.append(Sent(student, _work(student, answers), self.now, is_draft))

    def grant_in_lms(self, student, hours):
        self.lms_extensions[student] = hours

    def download(self, copy):
        latest = {each.student: each for each in self.sent}
        sent = list(self.sent if self.lms == "blackboard" else latest.values())
        if sent:
            path = self.folder / f"download-{len(self.downloads)}"
            campus.write_download(path, self.lms, sent, copy)
            self.downloads.append((path, sent))

    def export_sheet(self):
        latest = {each.student: (each.at, each.is_draft) for each in self.sent}
        for student in STUDENTS if self.lms == "moodle" else ():
            at, is_draft = latest.get(student, (None, False))
            self.sheet = self.sheet | {student: (at, self.lms_extensions.get(student), is_draft)}

    # The instructor's own files, which count from the next run

    def amend(self, name):
        self.rules = replace(self.rules, amended=self.rules.amended ^ {name})

    def extend(self, student, hours):
        extensions = dict(self.rules.extensions) | {student: hours}
        self.rules = replace(self.rules, extensions=tuple(extensions.items()))

    def state_time(self, student, hours):
        if self.rules.policy and student not in [who for who, _, _ in self.rules.submitted]:
            line = (student, hours, self.runs + 1)
            self.rules = replace(self.rules, submitted=(*self.rules.submitted, line))

    def set_written(self, mode):
        self.rules = replace(self.rules, written=mode)

    def bring_roster(self):
        self.has_roster = True

    # Runs

    def grade(self, age, repeats_flags):
        """`age` counts back from the newest download. With None, there is only the folder."""
        if age is None and self.runs:
            self._run(None, [], repeats_flags)
        elif self.downloads:
            path, sent = self.downloads[max(0, len(self.downloads) - 1 - (age or 0))]
            self._run(path, [(s.student, self._seen(s, sent)) for s in sent], repeats_flags)

    def add(self, student, answers, copy, mistyped):
        """A mistyped ID is also the file's name, until it is renamed or moved to its owner."""
        if not self.runs or (mistyped and not self.has_roster):
            return
        self.now += 1
        self.counts["mistyped"] += bool(mistyped)
        typed_id = student + "x" * self.counts["mistyped"] * bool(mistyped)
        work = _work(typed_id, answers)
        seen = Seen(work, self.now, self.runs + 1, added=True, moved=mistyped == "move")
        if mistyped:
            self._run(self._file(typed_id, work), [], add=True, stranger=typed_id)
        if mistyped == "move":
            self._file_action(typed_id, work, "move", f" {listed_as(self.lms, student)}")
            self.instructor.model.seen.setdefault(student, []).append(seen)
            self._run(None, [])
        else:
            name = listed_as(self.lms, student) if self.lms == "canvas" else student
            name += copy * (self.has_roster and self.lms != "canvas")
            self._run(self._file(name, work), [(student, seen)], add=True)

    def lose_a_file(self):
        if self.runs and self.given.get("late"):
            before = _files(self.instructor.out, "**/*")
            (self.folder / "late.toml").unlink()
            with pytest.raises(UserError, match=r"late\.toml"):
                grade_class(None, None, self.instructor.out)
            assert _files(self.instructor.out, "**/*") == before
            self._write_inputs(self.sheet)

    # Review

    def hand_over(self):
        if self.runs:
            self.take_back(whole=False)
            out = self.folder / f"copy-{self.counts['copies']}"
            self.counts["copies"] += 1
            model = copy.copy(self.instructor.model)
            model.seen, model.decisions = copy.deepcopy(model.seen), list(model.decisions)
            shutil.copytree(self.instructor.out, out)
            self.assistant = Grader(out, model, self.assistants_name)

    def take_back(self, whole):
        if self.assistant:
            self._keep_marks()
            if whole:
                shutil.copytree(self.assistant.out, self.instructor.out, dirs_exist_ok=True)
            for path in self.assistant.out.glob("marks*.jsonl"):
                shutil.copy(path, self.instructor.out)
            known = self.instructor.model.decisions
            known += [each for each in self.assistant.model.decisions if each not in known]
            self._run(None, [])

    def adjust(self, by_assistant, student, kind, points):
        grader = self._grader(by_assistant)
        if self._is_listed(grader, student) and (
            points is not None or grader.model.in_force(kind, student)
        ):
            self._decide(grader, self._page(grader, student, PILES[kind]), (kind, student), points)

    def grade_answer(self, by_assistant, student, question, points, for_everyone):
        grader = self._grader(by_assistant)
        (work, doubts), rules = grader.model.counting(student), grader.model.rules
        if not work or not getattr(work, question) or "order" in doubts.must | doubts.may:
            return
        if question not in rules.questions or f"credit {question}" in rules.amended:
            return
        text, variant = getattr(work, question), work.shown if question == "q1" else 0
        for_everyone &= question == "q2"
        about = ("answer", EVERYONE if for_everyone else student, question, variant, text)
        own = (("answer", each, *about[2:]) for each in STUDENTS)
        if grader.model.in_force("total", student) or (
            for_everyone and any(grader.model.live(*each) for each in own)
        ):
            return
        if points is not None or grader.model.in_force(*about):
            app = self._page(grader, "" if for_everyone else student, f"{question} ", text)
            if app or not for_everyone:  # a grade in a pile that is due is for that student alone
                self._decide(grader, app, about, points)

    def zero_the_missing(self):
        if self.instructor.model.has_roster:
            model = self.instructor.model
            missing = [s for s in STUDENTS if not model.files(s) and not model.in_force("total", s)]
            said = {s: model.sheet.get(s, (None, None, False)) for s in missing}
            missing = [s for s, (at, _, is_draft) in said.items() if at is None or is_draft]
            if missing and not any(map(model.seen.get, said)):
                _done(act(ReviewApp(load_class(self.instructor.out)), "zero"))
                for student in missing:
                    model.decide(("total", student), 0)

    def settle(self, student):
        model = self.instructor.model
        work, doubts = model.counting(student)
        must = model.verdict(student).must
        is_clear = work and work.filled and "order" not in doubts.must | doubts.may
        if is_clear and must and all(each.startswith(SETTLED) for each in must):
            _done(act(self._page(self.instructor, student, "Submissions to check"), "settle"))
            model.decide(("settle", student), True)

    def pick_file(self, student, action, number):
        model = self.instructor.model
        works = list(dict.fromkeys(each.work for each in model.seen.get(student, ())))
        if len(works := [work for work in works if work.filled]) < 2:
            return
        work = works[number % len(works)]
        if model.in_force("aside", student, work):
            if any(each.moved and each.work == work for each in model.seen[student]):
                return  # it was set aside, and would be put back, under the name that it came with
            self._file_action(student, work, "restore")
            model.decide(("aside", student, work), None)
        elif sum(not model.in_force("aside", student, each) for each in works) > 1:
            self._file_action(student, work, action)
            about = ("aside", student, work) if action == "aside" else ("choose", student)
            model.decide(about, work)

    # The same facts, by another order of commands

    def finish(self, seed):
        self.take_back(whole=False)
        self.grade(None, repeats_flags=False)
        if not self.runs or self.rules.submitted:  # when such a line was first read is a fact too
            return
        arrivals, out = list(self.arrivals), self.folder / "again"
        if self.lms in ("canvas", "blackboard") and not any(add for _, _, add in arrivals):
            random.Random(seed).shuffle(arrivals)
        if self.lms != "folder" or not any(add for _, _, add in arrivals):
            arrivals = list({repr(each): each for each in arrivals}.values())
        for number, (source, sheet, add) in enumerate(arrivals):
            self._write_inputs(sheet)
            options = Options(add=add, **({} if number else self._flags()))
            grade_class(None if number else self._assignment(), source, out, options)
        for number, data in enumerate(self._keep_marks()):
            (out / f"marks-{number}.jsonl").write_bytes(data)
        self._write_inputs(self.sheet)
        grade_class(None, None, out)
        for pattern in ("*.csv", "feedback/*"):
            one, other = _files(self.instructor.out, pattern), _files(out, pattern)
            lines = [{*b"".join(each.values()).splitlines()} for each in (one, other)]
            assert one == other, f"another order changes {lines[0] ^ lines[1] or [*one, *other]}"
        self.counts["replayed"] += 1

    def _keep_marks(self):
        """Every file of decisions that the instructor has had, since a later one may replace it."""
        self.marks |= set(_files(self.instructor.out, "marks*.jsonl").values())
        return sorted(self.marks)

    def _seen(self, sent, download):
        in_sheet = self.sheet.get(sent.student, (None,))[0]
        told = {"blackboard": sent.at, "moodle": in_sheet}.get(self.lms)
        is_flagged, fetched = self.lms == "canvas" and sent.at > 0, max(s.at for s in download)
        return Seen(sent.work, sent.at, self.runs + 1, told, is_flagged, fetched)

    def _file(self, name, work):
        path = self.folder / f"added-{self.runs}" / f"{name}.ipynb"
        campus.write_file(path, work, self.now)
        return path

    def _write_inputs(self, sheet):
        (self.folder / "hw1.key.json").write_bytes(campus.key_bytes(self.rules.amended))
        (self.folder / "sheet.csv").write_text(campus.sheet_text(self.lms, sheet), "utf-8")
        (self.folder / "late.toml").write_text(campus.policy_text(self.rules, self.lms), "utf-8")

    def _assignment(self):
        return load_assignment(self.folder / "hw1.key.json")

    def _flags(self):
        flags = {"written": self.rules.written, "completion": self.rules.completion}
        if self.has_roster:
            flags |= {"roster": self.folder / "sheet.csv", "column": campus.COLUMNS[self.lms]}
        return flags | ({"late": self.folder / "late.toml"} if self.rules.policy else {})

    def _run(self, source, seen, repeats_flags=False, add=False, stranger=""):
        self._write_inputs(self.sheet)
        flags, model = self._flags(), self.instructor.model
        typed = {k: v for k, v in flags.items() if repeats_flags or self.given.get(k) != v}
        assignment = self._assignment() if repeats_flags or not self.runs else None
        grade_class(assignment, source, self.instructor.out, Options(add=add, **typed))
        self.runs, self.given, self.instructor.model.has_roster = (
            self.runs + 1,
            flags,
            self.has_roster,
        )
        model.rules, model.sheet = self.rules, self.sheet
        for student, file in seen:
            model.seen.setdefault(student, []).append(file)
        if source:
            self.arrivals.append((source, self.sheet, add))
        self._check(self.instructor, stranger)

    def _check(self, grader, stranger=""):
        with (grader.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            listed = list(csv.DictReader(file))
        rows = {row["student"].removesuffix(" (1)"): row for row in listed}
        assert len(rows) == len(listed), "one student has two rows"
        rows.pop(stranger, None)
        listed = [student for student in STUDENTS if self._is_listed(grader, student)]
        assert sorted(rows) == sorted(listed_as(self.lms, each) for each in listed)
        uploaded = (
            campus.uploaded(self.lms, grader.out / "upload.csv") if grader.model.has_roster else {}
        )
        out_of = grader.model.rules.out_of
        for student in listed:
            row, verdict = rows[listed_as(self.lms, student)], grader.model.verdict(student)
            story = f"{student}: the product has {row}, and the model {verdict}"
            is_final = (row["status"], row["pending"]) == ("graded", "0")
            self.counts["exported" if is_final else row["status"]] += 1
            if not is_final:
                assert student not in uploaded, story
                is_due = (verdict.score is not None or row["status"] == "review") and not stranger
                assert not is_due or verdict.must or verdict.may, f"no doubt. {story}"
                continue
            assert not verdict.must, f"a doubt was missed. {story}"
            assert (Fraction(row["score"]), int(row["out_of"])) == (verdict.score, out_of), story
            maximum = out_of if self.lms == "folder" else campus.MAXIMUM
            scaled = rounded(verdict.score * maximum / out_of)
            if grader.model.has_roster:
                capped = min(scaled, campus.MAXIMUM) if self.lms == "moodle" else scaled
                assert Fraction(uploaded[student]) == capped, story

    def _grader(self, by_assistant):
        return (by_assistant and self.assistant) or self.instructor

    def _is_listed(self, grader, student):
        return grader.model.has_roster or student in grader.model.seen

    def _page(self, grader, student, label, typed=None):
        app = ReviewApp(load_class(grader.out, grader=grader.name))
        act(app, "find", listed_as(self.lms, student) if student in STUDENTS else student)
        for number, pile in enumerate(app.piles):
            fits = pile.label.startswith(label) and (student or not pile.due)
            for place, answer in enumerate(pile.answers if fits else ()):
                if typed is None or answer.scored.automatic.typed == typed:
                    act(app, "pile", str(number))
                    act(app, "step", str(place - app.index))
                    return app
        assert not student, f"The page has no {label} {typed!r} for {student!r}"
        return None

    def _decide(self, grader, app, about, points):
        saving = {"score": str(points), "comment": "A reason."}
        _done(act(app, "withdraw") if points is None else act(app, "save", **saving))
        grader.model.decide(about, points)
        if any(grader.out.glob("*.csv")):  # an output is current, or gone
            self._check(grader)

    def _file_action(self, student, work, action, owner=""):
        app = self._page(self.instructor, student, "Files")
        shown = app.answer.students[0]
        for piece in (*shown.pieces, *shown.aside):
            typed = [piece.reading.typed.get(q, {}).get("answer", "") for q in ("q1", "q2", "q3")]
            if (piece.reading.typed_id, *typed) == (work.typed_id, work.q1, work.q2, work.q3):
                return _done(act(app, action, piece.fingerprint + owner))
        raise AssertionError(f"The page has no file with {work}")


def _work(typed_id, answers):
    if answers == "damaged":
        return Work("", 0, damaged=True)
    shown = campus.shown_to(typed_id)
    q1, q2, q3 = answers
    return Work(typed_id, shown, str(2 * shown) if q1 == "right" else q1, q2, q3)


def _done(reply):
    assert "problem" not in reply, reply["problem"]


def _files(folder, pattern):
    paths = (path for path in folder.glob(pattern) if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}
