"""A run of questions, each marked at once: on one topic, or for review."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.marking import Result, Written
from grader.study.attempts import Clock, attempts_in
from grader.study.picker import Picker, QuizItem
from grader.study.progress import StudyProgress
from grader.study.store import Store


@dataclass
class Turn:
    """One question, and how far the student has got with it."""

    item: QuizItem
    number: int
    typed: dict[str, str] = field(default_factory=dict)
    result: Result | None = None
    hints: int = 0
    solution: bool = False
    erred: bool = False

    @property
    def help(self) -> str:
        return "solution" if self.solution else "hint" if self.hints else ""

    @property
    def done(self) -> bool:
        parts = [part for part in self.item.question.parts if not isinstance(part, Written)]
        return self.result is not None and self.result.score == sum(p.points for p in parts)

    @property
    def clean(self) -> bool:
        """Right at the first try, unaided."""
        return self.done and not self.erred


class Practice:
    def __init__(self, picker: Picker, store: Store, clock: Clock) -> None:
        self.picker, self.store, self.clock = picker, store, clock
        self.turn = Turn(self._pick(), number=1)

    def next(self) -> None:
        self.turn = Turn(self._pick(), self.turn.number + 1)

    def submit(self, typed: Mapping[str, str]) -> None:
        """It only adds to the store, so it takes no longer as the history grows."""
        turn, item = self.turn, self.turn.item
        already_done = turn.done
        turn.typed, turn.result = dict(typed), item.question.check(**typed)
        source = "topic" if self.picker.topic else "review"
        attempts = attempts_in(turn.result, self.clock(), source, (item.type, item.seed), turn.help)
        if not already_done:
            turn.erred |= bool(turn.help) or any(each.score < each.out_of for each in attempts)
        self.store.add(attempts)

    def hint(self) -> None:
        self.turn.hints = min(self.turn.hints + 1, len(self.turn.item.question.hints))

    def show_solution(self) -> None:
        self.turn.solution = True

    def _pick(self) -> QuizItem:
        return self.picker.next(StudyProgress(self.store.attempts(), self.clock().date()))
