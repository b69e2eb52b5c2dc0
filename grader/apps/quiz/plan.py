"""A plan from today to the exam. It is never stored, so it follows results and missed days.

Each day has a seventh of the week's hours. The written exams take their time first, near the end.
Every other day is filled with the reviews that are due, and then with the topics still to learn.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from grader.apps.progress.progress import ENOUGH, StudyProgress, TopicProgress, reviewed_well
from grader.apps.progress.records import ExamRecord, StudyGoal
from grader.apps.quiz.mock import DIAGNOSTIC, EXAM_PLANS, WRITTEN_EXAMS
from grader.course.coverage import LONG_CHAPTERS
from grader.files.errors import UserError

MINUTES = {"diagnostic": 15, "learn": 25, "practice": 15, "review": 5, "rewrite": 10, "sheet": 10}
PER_QUESTION = 3  # minutes, by which the work already done is counted
SCORING = 20  # minutes to score one's own written exam
MOCK_SHARE = 0.4  # the most of the time left that written exams may take
LAST_MOCK = 3  # days before the exam, which leaves time to act on its result
FINAL_WEEKS = timedelta(14)  # in which every topic is seen once more
MAX_DAYS, MAX_HOURS = 730, 60


@dataclass(frozen=True)
class StudyTask:
    """`kind` is "mock" or one of MINUTES. `name` is its topic, or the name of an exam."""

    kind: str
    name: str = ""

    @property
    def minutes(self) -> int:
        if self.kind == "mock":
            return EXAM_PLANS[self.name].minutes + SCORING
        usual = MINUTES[self.kind]
        return LONG_CHAPTERS.get(self.name, usual) if self.kind == "learn" else usual


@dataclass(frozen=True)
class StudyPlan:
    """`days` holds only those with something to do. `left_out` is what found no time."""

    days: dict[date, list[StudyTask]]
    left_out: list[StudyTask]


def read_goal(exam_day: str, hours: str, now: datetime) -> StudyGoal:
    try:
        day = date.fromisoformat(exam_day.strip())
    except ValueError:
        raise UserError("Choose the date of your exam.") from None
    if not 0 < (day - now.date()).days <= MAX_DAYS:
        raise UserError("Choose a date after today, and within two years.")
    typed = re.fullmatch(r"(\d*[.,]?\d+)\s*(h|hrs?|hours?)?", hours.strip().lower(), re.ASCII)
    if typed and 0.5 <= (number := float(typed[1].replace(",", "."))) <= MAX_HOURS:
        return StudyGoal(now, day.isoformat(), number)
    raise UserError(f"Enter your hours a week as a number from 0.5 to {MAX_HOURS}.")


def make_plan(
    goal: StudyGoal, progress: StudyProgress, exams: Sequence[ExamRecord], first: str = ""
) -> StudyPlan:
    """`exams` are those that were submitted. `first` is the topic with which to begin."""
    today, daily = progress.today, goal.hours * 60 / 7
    dates = [today + timedelta(n) for n in range((goal.day - today).days)]
    if not dates:
        return StudyPlan({}, [])
    room = [daily] * len(dates)
    room[0] = max(0, daily - _minutes_worked(progress, exams))
    fixed, left_out = _place_exams(room, daily, exams, goal.day)
    waiting, topics = list(_to_learn(progress, exams, first)), dict(progress.topics)
    days, balance = {}, 0.0
    for index, day in enumerate(dates):
        # A task that runs over is paid for by the next days. Unused time is not saved up.
        balance = min(balance, 0) + room[index]
        later, tasks = sum(room[index + 1 :]), []
        for task in _candidates(topics, waiting, day, goal.day, balance):
            if balance > 0 and task.minutes <= balance + later:
                balance -= task.minutes
                tasks.append(task)
                waiting = [each for each in waiting if each != task]
                if task.name in topics:
                    topics[task.name] = reviewed_well(topics[task.name], day)
        if tasks := [*fixed.get(index, ()), *tasks]:
            days[day] = tasks
    unreviewed = {task.name for task in waiting}
    overdue = [t for t in _reviews(topics, dates[-1], goal.day) if t.name not in unreviewed]
    return StudyPlan(days, [*waiting, *left_out, *overdue])


def hours_needed(goal: StudyGoal, progress: StudyProgress, exams: Sequence[ExamRecord]) -> int:
    """Whole hours a week at which nothing is left out, or 0 if no allowed number is enough."""

    def fits(hours: int) -> bool:
        return not make_plan(replace(goal, hours=hours), progress, exams).left_out

    return next(filter(fits, range(int(goal.hours) + 1, MAX_HOURS + 1)), 0)


def _minutes_worked(progress: StudyProgress, exams: Sequence[ExamRecord]) -> float:
    today = progress.today
    practice = (each for each in progress.work if each.source != "mock")
    asked = {(each.question, each.seed) for each in practice if each.at.date() == today}
    in_exams = sum(exam.seconds_used / 60 for exam in exams if exam.at.date() == today)
    return PER_QUESTION * len(asked) + in_exams


def _place_exams(
    room: list[float], daily: float, exams: Sequence[ExamRecord], exam_day: date
) -> tuple[dict[int, list[StudyTask]], list[StudyTask]]:
    """The fixed tasks by the index of their day, and those left out. They use up `room`."""
    taken = {exam.plan: exam.at.date() for exam in sorted(exams, key=lambda exam: exam.at.date())}
    wanted = [name for name in WRITTEN_EXAMS if name not in taken]
    if not wanted and max(taken[name] for name in WRITTEN_EXAMS) < exam_day - FINAL_WEEKS:
        wanted = [min(WRITTEN_EXAMS, key=taken.__getitem__)]  # the one taken longest ago
    mocks = [StudyTask("mock", name) for name in wanted]
    spare, chosen = sum(room) * MOCK_SHARE, []
    for mock in mocks:
        if (spare := spare - mock.minutes) >= 0:
            chosen.append(mock)
    last = len(room) - 1
    gap = max(1, min(round(max(7, 250 / daily)), len(room) // (2 * len(chosen) or 1)))
    places = [(last, StudyTask("sheet"))]
    for before, mock in enumerate(reversed(chosen)):
        places.append((max(0, last - min(LAST_MOCK - 1, last // 3) - gap * before), mock))
    fixed: dict[int, list[StudyTask]] = {}
    for index, task in places:
        fixed.setdefault(index, []).insert(0, task)
        owed = float(task.minutes)
        for payer in (*range(index, -1, -1), *range(index + 1, len(room))):
            paid = min(owed, room[payer])
            room[payer], owed = room[payer] - paid, owed - paid
    return fixed, mocks[len(chosen) :]


def _to_learn(
    progress: StudyProgress, exams: Sequence[ExamRecord], first: str
) -> Iterator[StudyTask]:
    """In reading order from `first`. What has gone well so far comes last, with no reading."""
    if not progress.counted and not any(exam.plan == DIAGNOSTIC for exam in exams):
        yield StudyTask("diagnostic")
    names = list(progress.topics)
    start = names.index(first) if first else 0
    for name in names[start:] + names[:start]:
        if (topic := progress.topics[name]).standing in ("not tried", "weak"):
            yield StudyTask("practice" if topic.answered >= ENOUGH else "learn", name)
    if progress.weak_writing:
        yield StudyTask("rewrite")
    yield from (StudyTask("practice", each.chapter.topic) for each in progress.begun)


def _candidates(
    topics: dict[str, TopicProgress],
    waiting: list[StudyTask],
    day: date,
    exam_day: date,
    minutes: float,
) -> list[StudyTask]:
    """While topics remain to be learned, reviews take half of the day at most."""
    unlearned = {task.name for task in waiting}
    reviews = [task for task in _reviews(topics, day, exam_day) if task.name not in unlearned]
    # A topic that was practiced today, and is still weak, is better tried again tomorrow.
    fresh = [t for t in waiting if not (t.name in topics and _practiced(topics[t.name], day))]
    first = max(0, int(minutes / 2 // MINUTES["review"]))
    return [*reviews[:first], *fresh, *reviews[first:]]


def _practiced(topic: TopicProgress, day: date) -> bool:
    return topic.answered >= ENOUGH and topic.last_seen == day


def _reviews(topics: dict[str, TopicProgress], day: date, exam_day: date) -> list[StudyTask]:
    """The longest overdue first."""
    due = {}
    for name, topic in topics.items():
        if topic.due and topic.last_seen:
            stale = topic.last_seen < exam_day - FINAL_WEEKS
            due[name] = min(topic.due, exam_day - FINAL_WEEKS / 2) if stale else topic.due
    return [StudyTask("review", n) for n in sorted(due, key=due.__getitem__) if due[n] <= day]
