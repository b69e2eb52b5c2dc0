"""A made-up class's work, worth 4 points, and what a run leaves for the LMS."""

import csv
import io
import zipfile

from grader.classroom.run import Options, grade_class
from tests.classroom.handing_in import DRAWN, grades_in, homework, write_zip


def full(typed_id):
    return homework(typed_id, why="There is only one error.")


def half(typed_id):
    return homework(typed_id)


def zero(typed_id):
    return homework(typed_id, rmse="100000")


class Run:
    def __init__(self, folder, files, sheet=None, column=None):
        self.out, self.sheet = folder / "out", folder / "sheet.csv"
        self.source = write_zip(folder / "export.zip", files)
        if sheet:
            self.sheet.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        options = Options(roster=sheet and self.sheet, column=column, written="completion")
        self.outcome = grade_class(DRAWN, self.source, self.out, options)
        self.rows = grades_in(self.out)
        self.notices = " ".join(self.outcome.notices)
        self.report = (self.out / "report.html").read_text(encoding="utf-8")

    @property
    def statuses(self):
        return {student: row["status"] for student, row in self.rows.items()}

    def upload(self, encoding="utf-8-sig", delimiter=","):
        text = (self.out / "upload.csv").read_bytes().decode(encoding)
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))

    def feedback(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def times(self):
        """When each student last submitted, by the download's ID for them."""
        work = sorted(self.outcome.book.record.work, key=lambda each: each.label.when)
        return {each.label.student: max(each.sheet_times, default=each.label.when) for each in work}
