"""Every grade, as one pure function of the record and the graders' decisions."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader.apps.page.points import points_text, rounded
from grader.classroom.amend.carry_over import carried_over
from grader.classroom.doubts import Doubt
from grader.classroom.grading import scores
from grader.classroom.grading.adjustments import (
    ADJUSTMENTS,
    TOTAL,
    Adjustment,
    adjusted,
    adjustment,
    total_of,
)
from grader.classroom.grading.ledger import Ledger
from grader.classroom.grading.marker import Marker
from grader.classroom.grading.matching import OWN_SHEET
from grader.classroom.grading.papers import AWAITED, Paper, Papers
from grader.classroom.grading.pieces import arrived_since
from grader.classroom.grading.scores import Grade, PartScore, QuestionScore
from grader.classroom.grading.students import Student, gather
from grader.classroom.record.decision_files import load_decisions
from grader.classroom.record.decisions import (
    EVERYONE,
    Decision,
    Extra,
    Mark,
    Settlement,
    Total,
    agreed,
    is_disputed,
)
from grader.classroom.record.facts import Record
from grader.classroom.record.record_file import load_record
from grader.marking import Part, Question, Written


class Gradebook:
    """`students` are those with a row in grades.csv."""

    def __init__(self, record: Record, decisions: Collection[Decision] = ()) -> None:
        self.record, self.assignment = record, record.assignment
        self.directory = gather(record, decisions)
        self.ledger = Ledger(self.directory, decisions)
        people = [each for each in self.directory.students if not each.is_stray]
        self.students = [each for each in people if each.pieces or not each.excused]
        self._class, self._papers = Papers(record, people, self.ledger), dict[Student, Paper]()
        self.deadlines = self._class.deadlines
        self._places = {name: n for n, name in enumerate(self.assignment.layout)}
        self._shared: dict[int, QuestionScore] = {}  # students who answered alike share one Result
        pools = self.assignment.pools
        self.out_of = rounded(sum(part.points for pool in pools for part in self.counted(pool[0])))

    @cached_property
    def has_strays(self) -> bool:
        """Whether any work could be anyone's. An LMS's own ID shows that a student has left."""
        unmatched = (piece for each in self.students if each.unmatched for piece in each.pieces)
        return any(piece.sender.grounds != OWN_SHEET for piece in unmatched)

    def paper(self, student: Student) -> Paper:
        if student not in self._papers:
            self._papers[student] = self._class.of(student)
        return self._papers[student]

    def release(self) -> None:
        """Free the memory that the papers so far have taken. They can be worked out again."""
        self._papers, self._shared, self._class.marker = {}, {}, Marker(self.assignment)

    def counted(self, question: Question) -> list[Part]:
        """The parts that carry points."""
        skip, drops = self.record.settings.prose == "skip", self.assignment.amendments.drops
        parts = [part for part in question.parts if not drops(question, part)]
        return [part for part in parts if not (skip and isinstance(part, Written))]

    def grades(self) -> list[Grade]:
        return [self.grade(each) for each in self.students]

    def grade(self, student: Student, *, settled: bool = False) -> Grade:
        """If `settled`, it is the grade as it would be with no doubts open."""
        paper = self.paper(student)
        if (found := paper.found) != "read":
            problems = [paper.fault] * bool(paper.fault)
            unread = Grade(student, paper, found, self.out_of, problems=problems, notes=paper.notes)
            return self._adjusted(unread)
        questions = self._questions(student)
        doubts = [] if settled else self.open_doubts(student)
        problems = list(map(str, doubts))
        notes = [
            *paper.notes,
            *(f"Settled in review: {d}" for d in paper.doubts if d not in doubts),
        ]
        for each in questions:
            for part in each.waiting:
                if part.awaits != "written":
                    problems.append(scores.why_waiting(each.question, part))
                elif part.pasted:
                    notes.append(f"{each.question.id}: {part.part.id} is mostly the model answer.")
        score = rounded(sum(each.score for each in questions))
        grade = Grade(
            student,
            paper,
            "review" if problems else "graded",
            self.out_of,
            score=None if doubts and (paper.withheld or not score) else score,
            pending=rounded(sum(each.pending for each in questions)),
            questions=questions,
            problems=problems,
            notes=notes,
            earned=score,
        )
        return self._adjusted(grade)

    def open_doubts(self, student: Student) -> list[Doubt]:
        paper = self.paper(student)
        made = self.ledger.latest(student, Settlement(who=student.who)) if paper.doubts else []
        holding = [s for s in made if not arrived_since(s, paper.piece, student.pieces)]
        settled = {identity for each in holding for identity in each.doubts} if agreed(made) else ()
        return [each for each in paper.doubts if each.identity not in settled]

    def automatic(self, student: Student) -> list[QuestionScore]:
        """Each question's points before any manual grade."""
        results, credits = self.paper(student).results, self.assignment.amendments.credits
        for result in (each for each in results if id(each) not in self._shared):
            parts = [
                PartScore(part, result.parts[part.id], part.points)
                if credits(result.question, part)
                else scores.automatic(part, result.parts[part.id], self.record.settings)
                for part in self.counted(result.question)
            ]
            self._shared[id(result)] = scores.summed(result.question, parts)
        return [self._shared[id(each)] for each in results]

    def _questions(self, student: Student) -> tuple[QuestionScore, ...]:
        marked = self.ledger.questions_marked(student) | self.ledger.questions_marked(None)
        questions = self.automatic(student)
        for n, each in enumerate(questions if marked else ()):
            if each.question.id in marked:
                parts = [self.graded(student, each.question, part) for part in each.parts]
                if parts != list(each.parts):
                    questions[n] = scores.summed(each.question, parts)
        return scores.rounded_once(questions)

    def blank_mark(
        self, student: Student, question: Question, part: Part, *, everyone: bool = False
    ) -> Mark:
        """What a grade for this student's answer, or for all who give it, is tied to."""
        paper, place = self.paper(student), self._places[question.id]
        got = paper.results[place].parts[part.id]
        return Mark(
            who=EVERYONE if everyone else student.who,
            question=question.id,
            part=part.id,
            variant=paper.variants[place],
            answer=got.typed,
            follows=everyone and got.status == "follow-through",
        )

    def graded(self, student: Student, question: Question, scored: PartScore) -> PartScore:
        """An automatic score after any manual grade. Prose that awaits a person inherits none."""
        if self.assignment.amendments.credits(question, scored.part):
            return scored
        own = self.blank_mark(student, question, scored.part)
        found = under_marks(scored, marks := self.ledger.latest(student, own))
        if found is scored and self.ledger.marked_otherwise(student, own):
            return replace(scored, awaits="changed")
        if marks or scored.awaits == "written" or not self.ledger.has(None):
            return found
        for_all = self.blank_mark(student, question, scored.part, everyone=True)
        return under_marks(scored, self.ledger.latest(None, for_all))

    def entered(self, student: Student) -> tuple[dict[str, Extra | Total], dict[str, str]]:
        """The instructor's adjustments in force, and why any must be looked at again."""
        given, problems = {}, {}
        for kind, name in ADJUSTMENTS.items() if self.ledger.has(student) else ():
            decisions = self.ledger.latest(student, adjustment(kind, student.who))
            if is_disputed(decisions):
                problems[kind] = f"The graders disagree about the {name.lower()}."
            elif decision := agreed(decisions):
                given[kind] = decision
                if isinstance(decision, Total) and (news := self._overtakes(decision, student)):
                    problems[kind] = (
                        f"A total of {points_text(total_of(decision, self.out_of).points)} was "
                        f'entered ("{decision.comment}"), and {news}. Save the total again, or '
                        "take it back."
                    )
        return given, problems

    def _overtakes(self, total: Total, student: Student) -> str:
        paper = self.paper(student)
        if since := arrived_since(total, paper.piece, student.pieces):
            return f"it was not for {since[0].file}"
        had_work = any(not each.startswith(AWAITED) for each in total.work)
        if paper.piece is None and had_work and student.aside:
            return "the work that it was for is no longer this student's"
        awaited = self._class.awaited(student, paper)
        return next((words for sign, words in awaited.items() if sign not in total.work), "")

    def work_of(self, student: Student) -> tuple[str, ...]:
        """What a decision about this student's work holds for."""
        paper = self.paper(student)
        known = [each.fingerprint for each in filter(None, (paper.piece, *student.pieces))]
        return tuple(dict.fromkeys([*known, *self._class.awaited(student, paper)]))

    def _adjusted(self, grade: Grade) -> Grade:
        """A total needs no readable work, and leaves nothing about the answers to decide."""
        (given, problems), lateness = self.entered(grade.who), grade.paper.lateness
        if not (given or problems or lateness.reason):
            return grade
        score: float | None
        steps: tuple[Adjustment, ...]
        if isinstance(total := given.get(TOTAL), Total):
            steps = (total_of(total, grade.out_of),)
            score, notes = steps[0].points, [*grade.notes, *filter(None, [grade.paper.fault])]
            shown = grade.questions if grade.score is not None else ()
            grade = replace(
                grade, status="graded", pending=0.0, problems=[], notes=notes, questions=shown
            )
        else:
            score, steps = adjusted(grade.score, grade.out_of, lateness, given)
        unpenalized = [lateness.reason] if lateness.reason and not lateness.percent else []
        return replace(
            grade,
            status="review" if problems else grade.status,
            score=score,
            problems=[*grade.problems, *problems.values()],
            notes=[*map(str, steps), *grade.notes, *unpenalized],
            adjustments=steps,
        )


def under_marks(scored: PartScore, marks: list[Mark]) -> PartScore:
    """`marks` are the latest for this answer. Each is carried over to the key as it is now."""
    part, got = scored.part, scored.automatic
    if is_disputed(marks):
        return PartScore(part, got, 0.0, "disputed", disputed=tuple(marks))
    if (mark := agreed(marks)) is None:
        return scored
    # Equal points can part ways in an amendment, as when they were for different rubric lines.
    now = tuple(carried_over(each, part, got)[0] for each in marks) if marks[1:] else ()
    if len({rounded(each.score) for each in now}) > 1:
        return PartScore(part, got, 0.0, "disputed", disputed=now)
    mark, doubt = carried_over(mark, part, got)
    if doubt:
        return PartScore(part, got, scored.score, "changed", doubt=doubt, doubted=mark)
    return PartScore(part, got, mark.score, mark=mark)


def open_gradebook(folder: Path) -> Gradebook:
    """The class in a results folder. Nothing is written, and no other file is needed."""
    record = load_record(folder)
    return Gradebook(record, load_decisions(folder, record))
