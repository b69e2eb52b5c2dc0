"""Time `grader grade` beside nbgrader, then on a very large class beside parsing its JSON alone.

Run with `python benchmarks/grading.py [peer | scale] [STUDENTS]`, on Linux or macOS. With neither
word it runs both halves. `python benchmarks/grading.py against CHECKOUT` instead times 300
students, and saving a grade on their review page, in turns with a checkout of an earlier release.

The status is 1 if a target is missed or any score disagrees.

The classes are made up: slips as the questions declare them, saved cards and pictures, and one
notebook in twelve damaged. Every time is of a whole command, start-up included, with warm bytecode.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import lru_cache
from pathlib import Path
from random import Random
from statistics import median

from grader.apps.card.card import Card
from grader.apps.handout.identity import STUDENT, student_block
from grader.apps.handout.views import QuestionView
from grader.apps.page.points import rounded
from grader.classroom.assignment import Assignment, load_assignment
from grader.classroom.sample.students import MENDABLE, Notebook, fill_in, saved
from grader.course.workbook import NOTEBOOKS
from grader.marking import Question
from grader.marking.blocks import Block, find_block, read_block

CHAPTER = "05-mae-against-rmse"
READY_ASSIGNMENT = "regression"
PEER_SAMPLE, RUNS = 10, 3
SPEED_TARGET, GROWTH_TARGET, MEMORY_TARGET_MB = 200, 11, 300
TURNS, SLOWDOWN_TARGET = 11, 1.2
STOCK_FROM = "# To grade with nbgrader's stock execution"

GRADER = [sys.executable, "-m", "grader"]
NBGRADER = [sys.executable, "-m", "nbgrader"]
PARSE_ONLY = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    json.loads(path.read_bytes())
"""
# Each release makes its own classes, with its own copy of this file.
MAKE_CLASSES = """
import json, pathlib, sys
from benchmarks import grading as g
work = pathlib.Path(sys.argv[1])
g.run(*g.GRADER, "assign", g.READY_ASSIGNMENT, "--out", work / "set")
key, own = next(work.rglob("*.key.json")), next(work.rglob("*.ipynb"))
key = key.rename(work / "key.json")
chapter = g.NOTEBOOKS / f"{g.CHAPTER}.ipynb"
for folder, name, path in ("chapter", g.CHAPTER, chapter), ("own", key, own):
    g.write_class(work / folder, 300, json.loads(path.read_bytes()), g.load_assignment(name))
"""
SAVE_GRADES = """
import pathlib, statistics, sys, time
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
page, times = ReviewApp(load_class(pathlib.Path(sys.argv[1]))), []
page.reply({"action": "show"})
pile = next(n for n, each in enumerate(page.piles) if "·" in each.label and not each.due)
page.reply({"action": "pile", "value": str(pile), "view": str(page.view)})
for number in range(20):
    grade = {"score": "0", "ticks": [], "comment": f"Comment {number}."}
    start = time.perf_counter()
    assert "html" in page.reply({"action": "save", "grade": grade, "view": str(page.view)})
    times.append(time.perf_counter() - start)
print(times[0], statistics.median(times))
"""
# A child inherits its parent's peak memory, so a small process stands between this one and it.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)
"""


def run(*command: object, cwd: Path | None = None) -> str:
    environment = {**os.environ, "GRADER_PROGRESS": "off"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def seconds(*command: object, cwd: Path | None = None) -> float:
    start = time.perf_counter()
    run(*command, cwd=cwd)
    return time.perf_counter() - start


@lru_cache(maxsize=20_000)
def card(block: Block, assignment: Assignment) -> dict[str, object]:
    question = assignment.layout[block.question]
    typed = read_block(block, question).answers
    return output(Card(question.check(**typed), only=typed)._repr_mimebundle_())


def output(data: dict[str, str]) -> dict[str, object]:
    lines = {kind: text.splitlines(keepends=True) for kind, text in data.items()}
    return {"output_type": "display_data", "metadata": {}, "data": lines}


def student(number: int, handout: Notebook, assignment: Assignment, *, damage: bool) -> bytes:
    name = f"s{number:05}"
    questions: dict[str, Question] = {q.id: q for q in assignment.questions_for(name)}
    notebook = fill_in(handout, questions, Random(number))
    for cell in notebook["cells"]:
        block = find_block("".join(cell["source"])) if cell["cell_type"] == "code" else None
        if block and block.question == STUDENT:
            cell["source"] = student_block(assignment.stamp, name).splitlines(keepends=True)
        elif block:
            cell["outputs"] = [card(block, assignment)]
        elif shown := questions.get("".join(cell["source"]).partition("\n%question ")[2]):
            cell["outputs"] = [output(QuestionView(shown, name)._repr_mimebundle_())]
    if damage and number % 12 == 11:
        MENDABLE[number // 12 % len(MENDABLE)](notebook)
    return saved(notebook)


def write_class(folder: Path, size: int, handout: Notebook, assignment: Assignment) -> Path:
    folder.mkdir()
    for number in range(size):
        data = student(number, handout, assignment, damage=True)
        (folder / f"s{number:05}.ipynb").write_bytes(data)
    return folder


def time_ours(assignment: object, folder: Path) -> float:
    """The median of a few runs, each into an empty folder."""
    out, times = folder.with_name(f"{folder.name}-results"), []
    for _ in range(RUNS):
        shutil.rmtree(out, ignore_errors=True)
        times.append(seconds(*GRADER, "grade", assignment, folder, "--out", out))
    return median(times)


def scores(path: Path, student_column: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row.get("assignment", CHAPTER) == CHAPTER]
    return {row[student_column]: rounded(float(row["score"] or "nan")) for row in rows}


def hand_in(course: Path, number: int, data: bytes) -> None:
    folder = course / "submitted" / f"s{number:05}" / CHAPTER
    folder.mkdir(parents=True)
    (folder / f"{CHAPTER}.ipynb").write_bytes(data)


def time_nbgrader(course: Path) -> float:
    steps = ("autograde", "generate_feedback")
    return sum(seconds(*NBGRADER, step, CHAPTER, cwd=course) for step in steps)


def peer(work: Path, size: int = 300) -> bool:
    course, assignment = work / "course", load_assignment(CHAPTER)
    run(*GRADER, "course", course)
    run(*NBGRADER, "generate_assignment", CHAPTER, cwd=course)
    handout = json.loads((course / "release" / CHAPTER / f"{CHAPTER}.ipynb").read_bytes())
    folder = write_class(work / "class", size, handout, assignment)
    ours = time_ours(CHAPTER, folder)

    config = course / "nbgrader_config.py"
    with_mending = config.read_text(encoding="utf-8")
    config.write_text(with_mending[: with_mending.index(STOCK_FROM)], encoding="utf-8")
    # Stock nbgrader stops at a copied cell and scores stripped ones 0, so it is given them intact.
    damaged = range(11, size, 12)[: len(MENDABLE)]
    sample = [*damaged, *range(PEER_SAMPLE + 1 - len(damaged))]
    hand_in(course, sample[0], student(sample[0], handout, assignment, damage=False))
    time_nbgrader(course)  # warms the bytecode of nbgrader and of the kernel
    start_up = time_nbgrader(course)  # with nothing left to grade
    for number in sample[1:]:
        hand_in(course, number, student(number, handout, assignment, damage=False))
    each = (time_nbgrader(course) - start_up) / PEER_SAMPLE
    run(*NBGRADER, "export", cwd=course)

    theirs = scores(course / "grades.csv", "student_id")
    mine = scores(work / "class-results" / "grades.csv", "student")
    agreeing = sum(mine[name] == score for name, score in theirs.items())
    scaled = start_up + size * each
    print(f"{size} students: grader grade {ours:.2f} s, with feedback and report")
    print(f"  nbgrader {scaled:.0f} s: {start_up:.1f} s to start, and {each:.2f} s a notebook")
    print(f"  {scaled / ours:.0f} times faster (target {SPEED_TARGET}): it reads, and runs no code")
    print(f"  scores agree for {agreeing} of {len(sample)}; we had {len(damaged)} of them damaged")
    return agreeing == len(sample) and scaled / ours >= SPEED_TARGET


def regrade_memory(key: Path, command: list[object]) -> float:
    """The peak when the class is graded again with ten times the points for every question."""
    spec = key.with_name(f"{READY_ASSIGNMENT}.toml")
    text = re.sub(r"(?m)^points = \d+$", r"\g<0>0", spec.read_text(encoding="utf-8"))
    spec.write_text(text, encoding="utf-8")
    run(*GRADER, "assign", spec, "--out", key.parents[1], "--amend")
    return float(run(sys.executable, "-c", PEAK_MEMORY, *command))


def scale(work: Path, size: int = 10_000) -> bool:
    run(*GRADER, "assign", READY_ASSIGNMENT, "--out", work / "set")
    key = next((work / "set").rglob("*.key.json"))
    met = True
    for label, name, notebook in (
        ("A chapter", CHAPTER, NOTEBOOKS / f"{CHAPTER}.ipynb"),
        ("Own numbers", key, next((work / "set").rglob("*.ipynb"))),
    ):
        made = (json.loads(notebook.read_bytes()), load_assignment(name))
        with tempfile.TemporaryDirectory(dir=work) as place:
            tenth = time_ours(name, write_class(Path(place) / "tenth", size // 10, *made))
            folder = write_class(Path(place) / "whole", size, *made)
            megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
            whole = time_ours(name, folder)
            parsing = median(seconds(sys.executable, "-c", PARSE_ONLY, folder) for _ in range(RUNS))
            command = [*GRADER, "grade", name, folder, "--out", Path(place) / "again"]
            peak = float(run(sys.executable, "-c", PEAK_MEMORY, *command))
            amended = regrade_memory(key, command) if name == key else 0
        print(f"{label}, {size:,} students ({megabytes:,.0f} MB): {whole:.1f} s")
        print(f"  {whole / tenth:.1f} times the time of {size // 10:,} (target {GROWTH_TARGET})")
        print(f"  {whole / parsing:.1f} times parsing the JSON alone ({parsing:.1f} s)")
        print(f"  peak memory {peak:.0f} MB (target {MEMORY_TARGET_MB})")
        if amended:
            print(f"  peak memory {amended:.0f} MB in a regrade that changes every score")
        met &= whole / tenth <= GROWTH_TARGET and max(peak, amended) <= MEMORY_TARGET_MB
    return met


def against(work: Path, checkout: Path) -> bool:
    """Python imports the package from the folder in which it starts."""
    here, old, new = Path(__file__).parents[1], work / "old", work / "new"
    run(sys.executable, "-c", MAKE_CLASSES, old, cwd=checkout)
    run(sys.executable, "-c", MAKE_CLASSES, new, cwd=here)
    key = json.loads((new / "key.json").read_bytes()) | {"bank": "another release"}
    (new / "key.json").write_text(json.dumps(key, indent=1), encoding="utf-8")

    def once(root: Path, assignment: object, folder: Path) -> float:
        shutil.rmtree(work / "out", ignore_errors=True)
        return seconds(*GRADER, "grade", assignment, folder, "--out", work / "out", cwd=root)

    chapter, own = (CHAPTER, old / "chapter"), (old / "key.json", old / "own")
    met = True
    for label, theirs, ours in (
        ("The same chapter files", chapter, chapter),
        ("Today's chapter", chapter, (CHAPTER, new / "chapter")),
        ("Own numbers, with a key that is rechecked", own, (new / "key.json", new / "own")),
    ):
        turns = [(once(checkout, *theirs), once(here, *ours)) for _ in range(TURNS)]
        ratio = median(now / before for before, now in turns)
        before, now = map(median, zip(*turns, strict=True))
        print(f"{label}: {now:.2f} s against {before:.2f} s")
        print(f"  {ratio:.2f} times as long (target {SLOWDOWN_TARGET})")
        met &= ratio <= SLOWDOWN_TARGET
    saves = []
    for root in (checkout, here):
        once(root, *own)
        times = run(sys.executable, "-c", SAVE_GRADES, work / "out", cwd=root).split()
        saves.append([1000 * float(each) for each in times])
    (first_before, before), (first, now) = saves
    print(f"Saving a grade: {now:.0f} ms against {before:.0f} ms (target: no slower)")
    print(f"  the first, which removes the outputs: {first:.0f} ms against {first_before:.0f} ms")
    return met and now <= before


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["against"]:
        with tempfile.TemporaryDirectory() as work:
            return 0 if against(Path(work), Path(arguments[1]).resolve()) else 1
    halves = [half for half in (peer, scale) if half.__name__ in arguments] or [peer, scale]
    size = [int(word) for word in arguments if word.isdigit()]
    with tempfile.TemporaryDirectory() as work:
        met = [half(Path(work), *size) for half in halves]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
