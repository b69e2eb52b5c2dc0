"""Count false and true flags for copying and for a wrong key, in seeded, made-up classes.

Run with `python benchmarks/flags.py`. docs/figures.md describes each kind of class.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from unittest.mock import patch

from grader.classroom.assign.drawing import draw_key
from grader.classroom.assign.spec_file import read_spec, ready_assignments
from grader.classroom.assignment import Assignment, from_key
from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.scores import Grade
from grader.classroom.lms.interface import FileLabel
from grader.classroom.record.facts import Record
from grader.classroom.record.work import Work
from grader.classroom.reporting.copying import find_copying
from grader.classroom.reporting.wrong_answers import answers_by_part
from grader.classroom.sample.students import answer
from grader.classroom.submissions.reading import FileContents
from grader.marking import Choice, Number, Part, Question, Written
from grader.marking.rounding import fixed

Typed = dict[str, dict[str, str]]
Place = tuple[int, int]  # of a question, and of one of its parts

STUDENTS = 1000  # in a class that is checked for copying
SIZES, CLASSES = (30, 120), 30  # of those that are checked for a wrong key, for each assignment


def seeded(name: str, variants: int = 40) -> Assignment:
    spec, random = read_spec(ready_assignments()[name]), Random(name)
    spec = replace(spec, head=spec.head.model_copy(update={"variants": variants}))
    with patch("secrets.token_hex", lambda size: random.randbytes(size).hex()):
        return from_key(draw_key(spec))


def graded(assignment: Assignment, work: dict[str, Typed]) -> tuple[Assignment, list[Grade]]:
    files = tuple(
        Work(
            fingerprint=student,
            file=student,
            lms="",
            label=FileLabel(student, student),
            reading=FileContents(typed=typed, typed_id=student),
            downloads=("all",),
        )
        for student, typed in work.items()
    )
    record = Record(assignment=assignment, downloads={"all": 1}, work=files)
    return assignment, Gradebook(record).grades()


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


def recalling(assignment: Assignment, name: str, kept: float) -> Typed:
    """Everyone has learned one passage by heart, and leaves out each word that they forget."""
    typed, random = honest(assignment, name), Random(f"{name} recalls")
    for question, *_ in assignment.pools:
        for part in question.parts:
            if isinstance(part, Written):
                words = [word for word in PASSAGE.split() if random.random() < kept]
                typed[question.id][part.id] = " ".join(words)
    return typed


PASSAGE = (
    "The two figures cannot be compared as they stand, because they measure different things. "
    "We should calculate the same metric for both models on the same test data, and then choose "
    "the one that best fits the business goal."
)
KINDS: dict[str, Callable[[Assignment, str], Typed]] = {
    "honest": honest,
    "guessing": guessing,
    **{f"recalling {kept:.0%}": partial(recalling, kept=kept) for kept in (0.7, 0.8, 0.9)},
}


def copying(name: str) -> None:
    assignment = seeded(name)
    students = [f"s{number:05}" for number in range(STUDENTS)]
    classes = {kind: {s: work(assignment, s) for s in students} for kind, work in KINDS.items()}
    # A tenth as many each submit a classmate's numbers and prose. Only they are counted.
    sources = classes["recalling 70%"]
    copiers = {f"copier of {s}": sources[s] for s in students[: STUDENTS // 10]}
    for kind, work in {**classes, "copying": sources | copiers}.items():
        found = find_copying(assignment.pools, graded(assignment, work)[1])
        counted = copiers if kind == "copying" else work
        numbers = {grade.student for grade, _ in found.numbers} & counted.keys()
        prose = {grade.student for each in found.prose for grade in each.grades} & counted.keys()
        print(f"{name:<16}{kind:<15}{len(counted):>9}{len(numbers):>9}{len(prose):>7}", flush=True)


def mistaken(part: Part, random: Random) -> Part:
    """With a listed mistake as its key, or failing that another option or a number that is off."""
    assert isinstance(part, Number | Choice)
    slip = random.choice(part.slips) if part.slips else None
    rest = tuple(each for each in part.slips if each is not slip)
    if isinstance(part, Choice):
        other = next(option.id for option in part.options if option.id not in part.right)
        right = str(slip.value) if slip else other
        return replace(part, right=(right,), slips=rest, follow=None, allowance=None)
    value = slip.value if slip and not isinstance(slip.value, str) else 1.5 * (part.value or 1)
    return replace(part, value=value, also=(), slips=rest, follow=None, calculation=None)


def with_wrong_key(assignment: Assignment, place: Place, seed: str) -> Assignment:
    def changed(question: Question) -> Question:
        parts = list(question.parts)
        parts[place[1]] = mistaken(parts[place[1]], Random(seed))
        return replace(question, parts=tuple(parts))

    pools = list(assignment.pools)
    pools[place[0]] = tuple(map(changed, pools[place[0]]))
    return replace(assignment, pools=tuple(pools))


def misled(work: dict[str, Typed], wrong: Assignment, place: Place) -> dict[str, Typed]:
    """Most of the class gives the answer in the key `wrong`, and the weaker ones more often."""
    changed = {}
    for name, typed in work.items():
        skill, question = Random(name).betavariate(4, 1.8), wrong.questions_for(name)[place[0]]
        part, changed[name] = question.parts[place[1]], typed
        if Random(f"{name} is misled").random() > 0.6 * skill:
            changed[name] = {**typed, question.id: {**typed[question.id], part.id: part.key}}
    return changed


def doubted(assignment: Assignment, work: dict[str, Typed]) -> set[str]:
    return {each.place for each in answers_by_part(*graded(assignment, work)) if each.warning}


def wrong_keys(variants: int, size: int) -> None:
    counts = Counter[str]()
    for name in ready_assignments():
        right = seeded(name, variants)
        places = [
            (number, index)
            for number, (question, *_) in enumerate(right.pools)
            for index, part in enumerate(question.parts)
            if isinstance(part, Number | Choice)
        ]
        for seed in (f"{name} {size} {number}" for number in range(CLASSES)):
            place = Random(seed).choice(places)
            wrong, question = with_wrong_key(right, place, seed), right.pools[place[0]][0]
            work = {f"{seed} {n}": honest(right, f"{seed} {n}") for n in range(size)}
            names = {question.id, f"{question.id}.{question.parts[place[1]].id}"}
            counts["classes"] += 1
            counts["honest"] += bool(doubted(right, work))
            counts["misled"] += bool(doubted(right, misled(work, wrong, place)))
            counts["found"] += bool(doubted(wrong, work) & names)
    print(f"{variants:>8}{size:>9}", *(f"{count:>8}" for count in counts.values()), flush=True)


def main() -> None:
    print("Students flagged for copying")
    print(f"{'assignment':<16}{'class':<15}{'students':>9}{'numbers':>9}{'prose':>7}")
    for name in ready_assignments():
        copying(name)
    print("\nClasses in which a key is flagged")
    print("variants students  classes   honest   misled wrong key")
    for variants in (1, 40):
        for size in SIZES:
            wrong_keys(variants, size)


if __name__ == "__main__":
    main()
