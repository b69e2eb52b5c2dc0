"""What each of a student's files holds: its answers, or the reason why it has none."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.apps.handout.identity import folded
from grader.apps.handout.saved import ids_given
from grader.apps.web.work_file import FORMAT, cells_in
from grader.classroom.assignment import Assignment
from grader.classroom.doubts import ABOUT_TEXT, Doubt, doubt
from grader.classroom.submissions.answers import read_answers
from grader.classroom.submissions.download import Submission, Upload
from grader.classroom.submissions.files import File, inner_files
from grader.classroom.submissions.page import DamagedPage, SavedPage, read_page
from grader.classroom.submissions.shown import shown_ids
from grader.files.notebook import TOO_BIG, NotANotebook, read_cells

MAX_STUDENT_FILES = 200
MAX_STUDENT_BYTES = 500_000_000
MOST_ATTACHMENTS = 3  # kept of the files that are plainly not the assignment, such as data
UNREADABLE = "unreadable-"  # how the fingerprint of a file with a fault starts


@dataclass(frozen=True, kw_only=True, slots=True)
class FileContents:
    """`typed` has the answers that are not blank, by question and part.

    `shown` has the ID under which a question was answered, if the file says that it was another.
    `notes`, `doubts`, `withheld` and `foreign` are as in `Answers`. A `fault` ends a sentence that
    starts with the file's name; such a file is `suspect` if it may well hold the student's work.
    """

    typed: dict[str, dict[str, str]] = field(default_factory=dict)
    typed_id: str = ""
    shown: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    withheld: bool = False
    foreign: bool = False
    fault: str = ""
    suspect: bool = False

    @property
    def has_work(self) -> bool:
        return not self.foreign and bool(self.typed or self.doubts)

    @property
    def answers(self) -> tuple[str, list[tuple[str, str, str]]]:
        """Equal for two files that have the same ID and the same answers."""
        texts = (
            (question, part, same_text(text))
            for question, parts in self.typed.items()
            for part, text in parts.items()
        )
        return folded(self.typed_id), sorted(texts)

    @property
    def answered(self) -> set[str]:
        """The questions that have an answer, or text that may be one."""
        return {*self.typed, *(each.question for each in self.doubts)}

    def of(self, questions: Collection[str]) -> "FileContents":
        """Without what concerns other questions."""
        typed = {name: parts for name, parts in self.typed.items() if name in questions}
        doubts = tuple(each for each in self.doubts if each.question in ("", *questions))
        return replace(self, typed=typed, doubts=doubts)

    def fingerprint(self, data: bytes = b"") -> str:
        """What work is known by, whatever its file is called. Only `data` tells two PDFs apart."""
        if self.fault:
            return UNREADABLE + (data and _digest(data) or "")
        strays = sorted(each.identity for each in self.doubts if each.id in ABOUT_TEXT)
        return _digest(ascii((self.answers, self.foreign, strays)).encode())


ReadFile = tuple[Upload, FileContents, str]  # and the fingerprint


def together(chapters: Sequence[FileContents]) -> FileContents:
    return FileContents(
        typed={name: parts for each in chapters for name, parts in each.typed.items()},
        notes=tuple(dict.fromkeys(note for each in chapters for note in each.notes)),
        doubts=tuple(dict.fromkeys(found for each in chapters for found in each.doubts)),
    )


def same_text(text: str) -> str:
    """An answer without the differences that saving a file again can make."""
    return " ".join(text.split())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class _Budget:
    """What may still be read for one student, so that nobody's zip can hold up the class."""

    files: int = MAX_STUDENT_FILES
    size: int = MAX_STUDENT_BYTES


def read_files(submission: Submission, assignment: Assignment) -> list[ReadFile]:
    files = list(_read_all(submission.uploads, assignment, _Budget()))
    attachments = [each for each in files if each[1].fault and not each[1].suspect]
    left_out = set(map(id, attachments[MOST_ATTACHMENTS:]))
    return [each for each in files if id(each) not in left_out]


def _is_notebook(upload: Upload) -> bool:
    return upload.file.name.lower().endswith((".ipynb", ".zip"))


def _read_all(
    uploads: list[Upload], assignment: Assignment, budget: _Budget, nested: bool = False
) -> Iterator[ReadFile]:
    # Notebooks go first, then pages, so that a folder of data cannot use up the budget.
    for upload in sorted(uploads, key=lambda u: (not _is_notebook(u), not u.file.is_html)):
        budget.files -= 1
        data = f"{upload.file.size} bytes".encode()  # all that is known of a file that is not read
        if budget.files < 0 or budget.size < 0:
            reading = FileContents(
                fault="was not read: the submission has too much in it", suspect=True
            )
            yield upload, reading, reading.fingerprint(data)
            return
        try:
            if not upload.file.name.lower().endswith(".zip"):
                budget.size -= len(data := upload.file.read())
                reading = _reading(data, upload.file, assignment)
            elif nested:
                raise NotANotebook("is a zip inside a zip, which is not opened")
            else:
                yield from _read_all(_inside(upload), assignment, budget, nested=True)
                continue
        except NotANotebook as fault:
            suspect = _is_notebook(upload) or isinstance(fault, DamagedPage)
            reading = FileContents(
                fault=str(fault), suspect=suspect or FORMAT.encode() in data[:100]
            )
        except MemoryError:
            reading = FileContents(fault=TOO_BIG, suspect=True)
        yield upload, reading, reading.fingerprint(data)


def _inside(upload: Upload) -> list[Upload]:
    if not (files := inner_files(upload.file)):
        raise NotANotebook("is an empty zip")
    return [
        Upload(replace(each, saved=upload.file.saved), shown, upload.label)
        for each in files
        for shown in ["/".join((upload.shown, *each.path))]
    ]


def _reading(data: bytes, file: File, assignment: Assignment) -> FileContents:
    page = read_page(data, file.name)
    cells = page.cells if page else _notebook_cells(data)
    if not assignment.chapters:
        return _answers(cells, page, assignment)
    # Read as the whole, one chapter's notebook would seem to have lost the others' cells.
    chapters = [_answers(cells, page, each) for each in assignment.each_chapter]
    ours = [each for each in chapters if not each.foreign]
    return together(ours) if ours else _answers(cells, page, assignment)


def _answers(
    cells: list[dict[str, str]], page: SavedPage | None, assignment: Assignment
) -> FileContents:
    try:
        found = read_answers(cells, assignment)
    except TypeError:  # joining a source that is neither text nor a list of lines
        raise NotANotebook("is damaged: one of its cells does not hold text") from None
    if page:
        found.notes += page.notes
        found.doubts += [doubt("outdated-copy")] * page.outdated
    under = (
        page.typed_under
        if page
        else shown_ids(cells) | ids_given(cells)
        if assignment.drawn
        else {}
    )
    others = {key: id for key, id in under.items() if folded(id) != folded(found.typed_id)}
    filled = {name: {p: t for p, t in parts.items() if t} for name, parts in found.typed.items()}
    return FileContents(
        typed={name: parts for name, parts in filled.items() if parts},
        typed_id=found.typed_id,
        shown={key.partition(".")[0]: id for key, id in others.items()},
        notes=tuple(found.notes),
        doubts=tuple(found.doubts),
        withheld=found.withheld,
        foreign=found.foreign,
    )


def _notebook_cells(data: bytes) -> list[dict[str, str]]:
    try:
        return read_cells(data)
    except NotANotebook:
        if (cells := cells_in(data)) is None:
            raise
        return cells
