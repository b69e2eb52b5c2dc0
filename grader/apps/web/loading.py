"""A file that the student has chosen: what it holds, and adding its progress to the browser's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from grader import course
from grader.apps.form import newest
from grader.apps.page.app import Message
from grader.apps.progress import database
from grader.apps.progress.attempts import Clock
from grader.apps.progress.records import DraftEdit, ExamRecord, ProgressRecord
from grader.apps.progress.store import Store
from grader.apps.quiz.drafts import Drafts, histories
from grader.apps.quiz.mock import exams_of, regrade
from grader.apps.quiz.picker import question_named
from grader.apps.web.transfer import ChapterWork, work_in
from grader.apps.web.work_file import DAMAGED, read_work
from grader.files.errors import UserError
from grader.files.notebook import read_cells

OFF = "The quiz progress was not loaded, because progress is turned off in the quiz."


@dataclass(frozen=True)
class ChosenFile:
    work: ChapterWork
    records: list[ProgressRecord]

    @property
    def labels(self) -> dict[str, dict[str, list[str]]]:
        """What to call each part of each question: its place, and its prompt."""
        questions = map(course.question, self.work.answers)
        return {
            each.id: {
                part.id: [f"Chapter {course.chapter(each.topic).number}: {each.title}", part.prompt]
                for part in each.parts
            }
            for each in questions
        }

    def conflicts(self, store: Store, clock: Clock) -> Iterator[Message]:
        """The quiz's answers for which the times cannot say which is newer."""
        exams = [
            *store.records(ExamRecord),
            *(r for r in self.records if isinstance(r, ExamRecord)),
        ]
        ended = {each.exam for each in exams if each.state != "open"}
        here, now = histories(store.records(DraftEdit)), Drafts(store, clock).now
        drafts = (each for each in self.records if isinstance(each, DraftEdit))
        for (sheet, part), theirs in histories(drafts).items():
            mine = here.get((sheet, part), [])
            if sheet.partition(" ")[0] not in ended and newest.doubtful(mine, theirs, now):
                label = _label(sheet, part, store, clock)
                sides = {"mine": vars(mine[0]), "theirs": vars(theirs[0])}
                yield {"sheet": sheet, "part": part, "label": label, **sides}

    def add_progress(self, picks: Sequence[Message], store: Store, clock: Clock) -> Message:
        """Each pick is the `text` that the student chose for a `sheet` and a `part`."""
        if not (self.records and store.on):
            return {"changed": 0, "said": [OFF] if self.records else []}
        before, drafts = _texts(store), Drafts(store, clock)
        store.add(self.records)
        for pick in picks:
            drafts.choose(pick["sheet"], pick["part"], pick["text"])
        changed = [place for place, text in _texts(store).items() if text != before.get(place, "")]
        regrade([sheet for sheet, _ in changed], store, clock)
        said = store.trouble or "The file's quiz progress was added to what was here."
        return {"changed": len(changed), "said": [said]}


def opened(data: bytes) -> ChosenFile:
    """An error's message ends a sentence that starts with the file's name."""
    if saved := read_work(data):
        file = ChosenFile(work_in(saved.cells), _records(saved.progress))
    else:
        try:
            file = ChosenFile(work_in(read_cells(data)), [])
        except UserError as error:
            if "cut off" in str(error):
                raise UserError(DAMAGED) from None
            raise UserError(
                "is neither a notebook (.ipynb) nor a file from Download all my work (.json)"
            ) from None
    if not (file.work.cells or file.records):
        raise UserError("holds no answers to this workbook's chapters")
    return file


def _records(progress: bytes) -> list[ProgressRecord]:
    with TemporaryDirectory() as folder:
        other = Store(path := Path(folder, "progress.sqlite"))
        path.write_bytes(progress)
        records = [record for kind in database.TABLES for record in other.records(kind)]
    if other.trouble:
        cause = other.trouble.rpartition(": ")[2].rstrip(".")
        raise UserError(f"holds quiz progress that cannot be read: {cause}")
    return records


def _texts(store: Store) -> dict[tuple[str, str], str]:
    return {place: edits[0].text for place, edits in histories(store.records(DraftEdit)).items()}


def _label(sheet: str, part: str, store: Store, clock: Clock) -> list[str]:
    name, _, number = sheet.partition(" ")
    where, question = "Practice", question_named(name, number)
    for exam in exams_of([sheet], store, clock):
        where = f"{exam.plan.title}, {exam.plan.unit.lower()} {int(number) + 1}"
        question = exam.items[int(number)].question
    if question is None:
        return [where, part]
    return [f"{where}: {question.title}", {p.id: p.prompt for p in question.parts}.get(part, part)]
