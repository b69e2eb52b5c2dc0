"""Time `grader report` on a whole unit, beside the grading of that unit's assignments.

Run with `python -m benchmarks.unit [STUDENTS [ASSIGNMENTS]]`, on Linux or macOS. The status is 1 if
the report takes longer than the grading did, or more than 300 MB.

The class is made up, as in grading.py. The three ready assignments are drawn in turn, and each
student misses one in twenty. Every time is of a whole command.
"""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.grading import GRADER, PEAK_MEMORY, run, seconds, write_class
from grader.classroom.assign.spec_file import ready_assignments
from grader.classroom.assignment import load_assignment

MEMORY_TARGET_MB = 300


def graded(work: Path, number: int, students: int) -> float:
    """Assign, hand in and grade one assignment, and give the time that grading took."""
    name, drawn = list(ready_assignments())[number % 3], work / f"set-{number}"
    run(*GRADER, "assign", name, "--out", drawn)
    key = drawn / "private" / f"{name}.key.json"
    handout = json.loads((drawn / "handout" / f"{name}.ipynb").read_bytes())
    folder = write_class(work / "class", students, handout, load_assignment(key))
    for path in sorted(folder.iterdir())[number % 20 :: 20]:
        path.unlink()
    roster = ("--roster", work / "roster.csv")
    took = seconds(*GRADER, "grade", key, folder, *roster, "--out", work / f"results-{number}")
    shutil.rmtree(folder)
    return took


def main(students: int = 1000, assignments: int = 15) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        rows = "".join(f"s{n:05},Student {n},{n % 8 + 1}\n" for n in range(students))
        (work / "roster.csv").write_text(f"id,name,section\n{rows}", encoding="utf-8")
        grading = sum(graded(work, number, students) for number in range(assignments))
        report = (*GRADER, "report", *sorted(work.glob("results-*")), "--out", work / "unit")
        start = time.perf_counter()
        peak = float(run(sys.executable, "-c", PEAK_MEMORY, *report))
        took, size = time.perf_counter() - start, (work / "unit/unit.html").stat().st_size
    print(f"{students:,} students, {assignments} assignments")
    print(f"grading {grading:.1f} s, report {took:.1f} s: {took / grading:.2f} times as long")
    print(f"peak memory {peak:.0f} MB, page {size / 1e6:.1f} MB")
    return took < grading and peak <= MEMORY_TARGET_MB


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
