"""A run replaces the one before it. What that would change unawares is told first."""

from pathlib import Path

from grader.classroom.record.results import FILE_NAME, Results, read_head, students_read
from grader.classroom.reporting.concerns import count, some


def changes_since(out: Path, results: Results) -> list[str]:
    if not (out / FILE_NAME).exists():
        return []
    head, said = read_head(out), []
    before = _options(bool(head.get("completion")), str(head.get("written")))
    if before != (now := _options(results.completion, results.written)):
        said.append(f"The earlier run in this folder used {before}, but this one uses {now}.")
    here = {record.student for record in results.records if record.found != "missing"}
    if gone := [student for student in students_read(out) if student not in here]:
        said.append(
            f"The work of {count(len(gone), 'student')} in the earlier run is not in this one: "
            f"{some(gone)}. A run replaces the one before, so grade the whole class again, and "
            "then use --add for late work."
        )
    return said


def _options(completion: bool, written: str) -> str:
    words = ["--completion"] * completion
    if written != ("completion" if completion else "pending"):
        words.append(f"--written {written}")
    return " ".join(words) or "neither --completion nor --written"
