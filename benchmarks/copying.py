"""Count false flags of the check for copying, and the copiers that it finds, in made-up classes.

Run with `python benchmarks/copying.py [STUDENTS]`. Each ready assignment gets three classes:

- honest: the sample's students, who make the listed mistakes and some careless ones;
- guessing: honest too, but half of their numbers are near misses or round guesses;
- copying: a tenth as many, each of whom submits an honest classmate's numbers.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

from grader.classroom.assign.files import write_assignment
from grader.classroom.assign.spec_file import read_spec, ready_assignments
from grader.classroom.assignment import Assignment, load_assignment
from grader.classroom.copying import find_copying
from grader.classroom.grading.marker import Marker
from grader.classroom.sample.students import answer
from grader.classroom.scores import Grade
from grader.classroom.stored.results import Record
from grader.classroom.submissions.answers import Answers
from grader.marking import Number
from grader.marking.rounding import fixed

Typed = dict[str, dict[str, str]]


def honest(assignment: Assignment, name: str) -> Typed:
    random = Random(name)
    skill = random.betavariate(4, 1.8)
    return {each.id: answer(each, skill, random) for each in assignment.questions_for(name)}


def guessing(assignment: Assignment, name: str) -> Typed:
    typed, random = honest(assignment, name), Random(f"{name} guesses")
    for question in assignment.questions_for(name):
        for part in question.parts:
            if isinstance(part, Number) and part.value is not None and random.random() < 0.5:
                near = part.value + random.choice((-3, -2, -1, 1, 2, 3)) * 10**-part.places
                guess = float(f"{part.value * random.uniform(0.5, 1.5):.2g}")
                value = random.choice((near, guess))
                typed[question.id][part.id] = fixed(value, part.places, commas=False)
    return typed


def copying(assignment: Assignment, name: str) -> Typed:
    return honest(assignment, f"friend of {name}")


def main(students: int) -> None:
    print(f"{'assignment':<16}{'class':<10}{'students':>9}{'numbers':>9}{'prose':>7}{'seconds':>9}")
    for name, path in ready_assignments().items():
        with tempfile.TemporaryDirectory() as folder:
            assignment = load_assignment(write_assignment(read_spec(path), Path(folder)).key_file)
        for work, size in ((honest, students), (guessing, students), (copying, students // 10)):
            marker, grades = Marker(assignment), []
            for student in (f"s{number:05}" for number in range(size)):
                variants = assignment.variants_for(student)
                results = marker.results(Answers((), work(assignment, student)), variants)
                record = Record(student=student, variants=variants, results=results)
                grades.append(Grade(record, "graded", 1))
            start = time.perf_counter()
            found = find_copying(assignment.pools, grades)
            took = time.perf_counter() - start
            flags = f"{len(found.numbers):>9}{sum(len(each.grades) for each in found.prose):>7}"
            print(f"{name:<16}{work.__name__:<10}{size:>9}{flags}{took:>9.2f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
