"""Choosing, among a student's files, the notebook or page that counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader.apps.handout.identity import folded
from grader.classroom.assignment import Assignment
from grader.classroom.doubts import worded
from grader.classroom.submissions.answers import Answers, read_answers
from grader.classroom.submissions.download import Submission, Upload
from grader.classroom.submissions.files import inner_files
from grader.classroom.submissions.loose_text import Doubt, quoted
from grader.classroom.submissions.page import PAGE_HOW, DamagedPage, read_page
from grader.classroom.submissions.shown import shown_ids
from grader.files.notebook import HOW, TOO_BIG, NotANotebook, read_cells

MAX_STUDENT_FILES = 200
MAX_STUDENT_BYTES = 500_000_000


@dataclass(frozen=True)
class Attempt:
    """A file with its answers, or with the `fault` that kept it from being read."""

    upload: Upload
    answers: Answers | None = None
    fault: str = ""
    is_damaged_page: bool = False

    @property
    def has_work(self) -> bool:
        found = self.answers
        return found is not None and not found.foreign and bool(found.filled or found.doubts)


@dataclass
class ChosenAttempt:
    """The attempt that counts. Without `answers`, the doubts say why nothing could be read.

    `first_sent` is when another upload had the same answers. Sending them again is not late work.
    """

    upload: Upload | None = None
    answers: Answers | None = None
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    first_sent: str = ""


@dataclass
class _Budget:
    """What may still be read for one student, so that nobody's zip can hold up the class."""

    files: int = MAX_STUDENT_FILES
    size: int = MAX_STUDENT_BYTES


def choose(submission: Submission, assignment: Assignment) -> ChosenAttempt:
    attempts = list(_attempts(submission.uploads, assignment, _Budget()))
    read = [each for each in attempts if each.answers is not None]
    if not read:
        faults = [f"{each.upload.shown} {each.fault}." for each in attempts[:3]]
        upload = attempts[0].upload if attempts else None
        how = f"{PAGE_HOW} Or, if you used the notebook: {HOW}" if assignment.drawn else HOW
        return ChosenAttempt(
            upload, doubts=[" ".join([*(faults or ["No file was submitted."]), how])]
        )
    best = max(read, key=_merit)
    choice = ChosenAttempt(best.upload, best.answers)
    passed_over = [each for each in attempts if each is not best]
    same = [each.upload.when for each in passed_over if each.has_work and not _doubt(each, best)]
    choice.first_sent = min(filter(None, same), default="")
    if passed_over or len(submission.uploads) > 1:
        dated = f", from the attempt of {best.upload.when[:10]}" if best.upload.when else ""
        choice.notes.append(f"Of several files, {best.upload.shown} was used{dated}.")
    for other in passed_over:
        if other.upload.when >= best.upload.when and (doubt := _doubt(other, best)):
            choice.doubts.append(doubt)
        elif other.upload.when > best.upload.when and other.answers is not None:
            choice.doubts.append(worded("later-blank", file=other.upload.shown))
    del choice.doubts[5:]
    return choice


def _merit(attempt: Attempt) -> tuple[bool, bool, bool, str, int]:
    """A student may zip the whole workbook, with its folder of solutions."""
    assert attempt.answers is not None
    answers = attempt.answers
    is_own = "solutions" not in attempt.upload.file.path[:-1]
    return not answers.foreign, is_own, attempt.has_work, attempt.upload.when, answers.filled


def _doubt(other: Attempt, best: Attempt) -> str:
    """Why a file that is not known to be older might be the one that the student meant."""
    name = other.upload.shown
    if other.answers is None:
        instead = not best.has_work or other.upload.when > best.upload.when
        if _is_notebook(other.upload) or other.is_damaged_page or instead:
            return worded("unread-file", fault=f"{name} {other.fault}")
        return ""
    if other.answers.foreign and not best.has_work and not (best.answers and best.answers.foreign):
        return worded("blank-beside-foreign", used=best.upload.shown, file=name)
    if not other.has_work or best.answers is None:
        return ""
    differences = [
        f"{question}.{part} {quoted(text, 40)}"
        for question, parts in other.answers.typed.items()
        for part in {**parts, **best.answers.typed[question]}
        if (text := parts.get(part, "")) != best.answers.typed[question].get(part, "")
    ]
    if folded(other.answers.typed_id) != folded(best.answers.typed_id):
        differences.insert(0, f"the ID {quoted(other.answers.typed_id, 40)}")
    differences += [
        str(doubt) for doubt in other.answers.doubts if doubt not in best.answers.doubts
    ]
    if not differences:
        return ""
    more = f" and {len(differences) - 6} more" if len(differences) > 6 else ""
    listed = ", ".join(differences[:6]) + more
    return worded("several-attempts", used=best.upload.shown, file=name, differences=listed)


def _is_notebook(upload: Upload) -> bool:
    return upload.file.name.lower().endswith((".ipynb", ".zip"))


def _attempts(
    uploads: list[Upload], assignment: Assignment, budget: _Budget, nested: bool = False
) -> Iterator[Attempt]:
    # Notebooks go first, then pages, so that a folder of data cannot use up the budget.
    for upload in sorted(uploads, key=lambda u: (not _is_notebook(u), not u.file.is_html)):
        budget.files -= 1
        if budget.files < 0 or budget.size < 0:
            yield Attempt(upload, fault="was not read: the submission has too much in it")
            return
        try:
            if not upload.file.name.lower().endswith(".zip"):
                data = upload.file.read()
                budget.size -= len(data)
                yield Attempt(upload, _answers(data, upload.file.name, assignment))
            elif nested:
                raise NotANotebook("is a zip inside a zip, which is not opened")
            else:
                inside = [
                    replace(upload, file=file, shown="/".join((upload.shown, *file.path)))
                    for file in inner_files(upload.file)
                ]
                if not inside:
                    raise NotANotebook("is an empty zip")
                yield from _attempts(inside, assignment, budget, nested=True)
        except NotANotebook as fault:
            yield Attempt(upload, fault=str(fault), is_damaged_page=isinstance(fault, DamagedPage))
        except MemoryError:
            yield Attempt(upload, fault=TOO_BIG)


def _answers(data: bytes, name: str, assignment: Assignment) -> Answers:
    if page := read_page(data, name):
        answers = read_answers(page.cells, assignment)
        answers.shown_ids = list(dict.fromkeys(page.typed_under.values()))
        answers.notes += page.notes
        if page.outdated:
            answers.doubts.append(Doubt("", worded("outdated-copy")))
        return answers
    cells = read_cells(data)
    try:
        answers = read_answers(cells, assignment)
    except TypeError:  # joining a source that is neither text nor a list of lines
        raise NotANotebook("is damaged: one of its cells does not hold text") from None
    if assignment.drawn:
        answers.shown_ids = shown_ids(cells)
    return answers
