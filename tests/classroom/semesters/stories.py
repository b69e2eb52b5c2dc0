"""Random semesters, each from its seed. To play many:

python -m tests.classroom.semesters.stories 10000 [FIRST_SEED]
"""

import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.classroom.semesters.campus import AMENDMENTS, COLUMNS, STUDENTS
from tests.classroom.semesters.model import Rules
from tests.classroom.semesters.playing import Semester

WEIGHTS = {
    "resubmit": 5,
    "submit": 2,
    "download": 1,
    "export_sheet": 1,
    "grant_in_lms": 2,
    "grade": 3,
    "add": 2,
    "amend": 2,
    "extend": 1,
    "state_time": 0.5,
    "set_written": 0.5,
    "bring_roster": 0.5,
    "lose_a_file": 0.2,
    "hand_over": 1.5,
    "take_back": 0.7,
    "adjust": 4,
    "grade_answer": 5,
    "zero_the_missing": 0.7,
    "settle": 2,
    "pick_file": 1.5,
}


def story(seed):
    """The setting, and the events: each is the name of a `Semester` method, and its arguments."""
    dice = random.Random(seed)
    pick, earlier = dice.choice, []

    def chance(probability):
        return dice.random() < probability

    def student():
        return dice.choices(list(STUDENTS), (6, 2, 1))[0]  # events must meet to matter

    def answers():
        if chance(0.08):
            return pick(["damaged", ("", "", "")])
        if earlier and chance(0.25):
            return pick(earlier)
        prose = pick(["To get dollars back.", "It undoes the square.", ""])
        earlier.append((pick(["right", "right", "901"]), pick(["5", "7", "7", "802"]), prose))
        return earlier[-1]

    def copy():
        return pick(["", "", " (1)"])

    arguments = {
        "submit": lambda: (student(), answers(), pick([1, 7, 20, 24, 31]), chance(0.07)),
        "download": lambda: (copy(),),
        "grant_in_lms": lambda: (student(), pick([24, 60, 200])),
        "grade": lambda: (pick([None, 0, 0, 1, 2]), chance(0.3)),
        "add": lambda: (student(), added(), copy(), pick(["", "", "", "rename", "move"])),
        "amend": lambda: (pick(list(AMENDMENTS)),),
        "extend": lambda: (student(), pick([24, 48, 200])),
        "state_time": lambda: (student(), pick([-5, 30])),
        "set_written": lambda: (pick(["pending", "completion", "skip"]),),
        "take_back": lambda: (chance(0.2),),
        "adjust": lambda: (
            chance(0.5),
            student(),
            pick(["penalty", "extra", "total"]),
            pick([1, 2, 3, None]),
        ),
        "grade_answer": lambda: (
            chance(0.5),
            student(),
            pick(["q1", "q2", "q2", "q3", "q3"]),
            pick([0, 1, 3, 3, None]),
            chance(0.4),
        ),
        "settle": lambda: (student(),),
        "pick_file": lambda: (student(), pick(["choose", "aside"]), dice.randrange(6)),
    }

    def added():
        return next(each for each in iter(answers, None) if each != "damaged" and any(each))

    def events(name):
        if name == "grant_in_lms":
            return [(name, *arguments[name]()), ("export_sheet",)]
        if name != "resubmit":
            return [(name, *arguments.get(name, tuple)())]
        fresh = [("export_sheet",)] * chance(0.85)
        return [*events("submit"), *events("download"), *fresh, ("grade", 0, chance(0.3))]

    lms = pick([*COLUMNS, "moodle"])  # its worksheet has the most to say
    rules = Rules(
        policy=pick(["", "daily", "daily", "once"]),
        completion=chance(0.1),
        written=pick(["pending", "completion", "completion", "skip"]),
    )
    setting = lms, rules, lms == "moodle" or chance(0.7), pick(["", "Ben"])
    names = ["submit", "submit", "resubmit", *dice.choices([*WEIGHTS], [*WEIGHTS.values()], k=14)]
    return setting, [event for name in names for event in events(name)]


def play(setting, events):
    with tempfile.TemporaryDirectory() as folder:
        semester = Semester(Path(folder), *setting)
        for name, *arguments in events:
            getattr(semester, name)(*arguments)
        semester.finish(len(events))
        return semester.counts + Counter(runs=semester.runs)


def check(seed):
    """A failure is told with only the events that it needs."""
    setting, events = story(seed)
    try:
        return play(setting, events)
    except Exception as error:
        failure = error
    for place in reversed(range(len(events))):
        fewer = events[:place] + events[place + 1 :]
        try:
            play(setting, fewer)
        except Exception as error:
            failure, events = error, fewer
    failure.add_note("\n".join(map(str, [f"Semester {seed}: {setting}", *events])))
    raise failure


def main(semesters, first=0):
    counts, start = Counter(), time.perf_counter()
    for seed in range(first, first + semesters):
        try:
            counts += check(seed)
        except Exception as error:
            counts["failed semesters"] += 1
            print(repr(error)[:1500], *error.__notes__, sep="\n", end="\n\n", flush=True)
    print(f"{semesters:,} semesters in {time.perf_counter() - start:,.0f} s: {dict(counts)}")
    return bool(counts["failed semesters"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
