"""Marking one student's answers, on the numbers of any id."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.apps.handout.identity import folded
from grader.classroom.assignment import Assignment
from grader.classroom.submissions.answers import Answers
from grader.marking import Number, PartResult, Result, mark

FEWEST_TO_FIT = 3  # right numbers; fewer could be chance


@dataclass
class Marker:
    """Much of a class types the same answers, so each set of them is marked, and kept, once."""

    assignment: Assignment
    done: dict[tuple[object, ...], Result] = field(default_factory=dict)
    outcomes: dict[PartResult, PartResult] = field(default_factory=dict)

    def results(self, answers: Answers, variants: tuple[int, ...]) -> tuple[Result, ...]:
        results = []
        for pool, variant in zip(self.assignment.pools, variants, strict=True):
            question = pool[variant]
            typed = answers.typed[question.id]
            key = (question.id, variant, *[typed.get(part.id) for part in question.parts])
            if key not in self.done:
                parts = mark(question, typed).parts.items()
                shared = {name: self.outcomes.setdefault(got, got) for name, got in parts}
                self.done[key] = Result(question, shared)
            results.append(self.done[key])
        return tuple(results)

    def best_id(self, answers: Answers, ids: Iterable[str]) -> str:
        """The id on whose numbers the answers score most; of equals, the first."""
        return max(ids, key=lambda each: sum(r.score for r in self._under(answers, each)))

    def original_id(self, answers: Answers, own_ids: Sequence[str]) -> str | None:
        """An id whose numbers the answers fit better than those of the id that is typed now.

        One that the saved questions display needs only a higher score. Without that sign, another
        of the student's own ids has to turn mostly wrong numbers into mostly right ones.
        """
        typed = folded(answers.typed_id)
        likely = [each for each in answers.shown_ids if folded(each) != typed]
        other_ids = [each for each in own_ids if folded(each) != typed]
        if other_ids:
            right, given = self._right_numbers(answers, answers.typed_id)
            needed = max(FEWEST_TO_FIT, given // 2 + 1)
            if given >= needed and 3 * right <= given:
                likely += [e for e in other_ids if self._right_numbers(answers, e)[0] >= needed]
        if not likely:
            return None
        best = self.best_id(answers, [answers.typed_id, *likely])
        return best if best != answers.typed_id else None

    def _under(self, answers: Answers, typed_id: str) -> tuple[Result, ...]:
        return self.results(answers, self.assignment.variants_for(typed_id))

    def _right_numbers(self, answers: Answers, typed_id: str) -> tuple[int, int]:
        """How many numbers are right, and how many were given, in the questions that vary."""
        statuses = [
            result.parts[part.id].status
            for pool, result in zip(
                self.assignment.pools, self._under(answers, typed_id), strict=True
            )
            for part in result.question.parts
            if len(pool) > 1 and isinstance(part, Number)
        ]
        return statuses.count("correct"), len(statuses) - statuses.count("blank")
