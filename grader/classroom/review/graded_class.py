"""A graded class, open for decisions. Saving one first takes away the outputs that it outdates."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.folder import publishing
from grader.classroom.folder.manifest import GRADES, RECORD
from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.students import Student
from grader.classroom.record import decision_files
from grader.classroom.record.decisions import Decision, Pick, Placement
from grader.classroom.record.record_file import adopt_record, load_record
from grader.classroom.review.share import Share, read_share
from grader.files.errors import UserError

PATIENCE = 3  # seconds to wait for another page's save, or for a run


@dataclass
class GradedClass:
    """`graded_at` and `on_disk` say which record and which decisions `book` was made from."""

    folder: Path
    grader: str
    book: Gradebook
    decisions: set[Decision]
    graded_at: int
    on_disk: object
    share: Share = field(default_factory=Share)

    @property
    def students(self) -> list[Student]:
        """Everyone in this grader's share, even if they have no row in grades.csv."""
        return list(filter(self.share.has_student, self.book.directory.students))

    @property
    def is_written(self) -> bool:
        return (self.folder / GRADES).exists()

    def refresh(self) -> None:
        """Take in what another page has saved, or another grader has sent."""
        if (self.folder / RECORD).stat().st_mtime_ns != self.graded_at:
            raise UserError("The class has been graded again. Reload this page to continue.")
        if (state := decision_files.disk_state(self.folder)) == self.on_disk:
            return
        new = decision_files.load_decisions(self.folder, self.book.record) - self.decisions
        if any(isinstance(each, Pick | Placement) for each in new):
            raise UserError(
                "Someone has just chosen or moved a file. Reload this page to continue."
            )
        self._take_in(list(new))
        self.on_disk = state

    def save(self, decisions: Sequence[Decision]) -> list[str]:
        """Says what became of any output that the instructor had edited."""
        if not decisions:
            return []
        with publishing.locked(self.folder, PATIENCE):
            signed = self.book.ledger.signed(decisions, self.grader or decision_files.login())
            self.refresh()  # only now, so that they replace nothing that was not shown
            said = publishing.withdraw_outputs(self.folder)
            decision_files.save_decisions(self.folder, self.book.record, signed, self.grader)
            self.on_disk = decision_files.disk_state(self.folder)
        self._take_in(signed)
        return said

    def _take_in(self, new: list[Decision]) -> None:
        self.decisions.update(new)
        if any(isinstance(each, Pick | Placement) for each in new):
            self.book = Gradebook(self.book.record, self.decisions)
        else:
            self.book.ledger.add(new)


def load_class(folder: Path, grader: str = "", only: Sequence[str] = ()) -> GradedClass:
    decision_files.own_file(folder, grader := grader.strip())  # a name that will not do is refused
    with publishing.locked(folder, PATIENCE):
        record, state = load_record(folder), decision_files.disk_state(folder)
        decisions = decision_files.load_decisions(folder, record)
        adopt_record(folder, record)
        decision_files.keep_decisions(folder, record, decisions)
        graded_at = (folder / RECORD).stat().st_mtime_ns
    book = Gradebook(record, decisions)
    return GradedClass(folder, grader, book, decisions, graded_at, state, read_share(book, only))
