"""Marking one student's answers, on the numbers that they saw."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from grader.apps.handout.identity import folded
from grader.classroom.assignment import Assignment
from grader.classroom.doubts import Doubt, doubt
from grader.classroom.submissions.answers import NO_ID
from grader.classroom.submissions.loose_text import quoted
from grader.classroom.submissions.reading import FileContents
from grader.marking import Number, PartResult, Result, mark

FEWEST_TO_FIT = 3  # right numbers; fewer could be chance


@dataclass(frozen=True, slots=True)
class NumbersSeen:
    """If `withheld`, the variants are only a suggestion until the instructor accepts them."""

    variants: tuple[int, ...]
    doubts: tuple[Doubt, ...] = ()
    withheld: bool = False


@dataclass
class Marker:
    """Much of a class types the same answers, so each set of them is marked, and kept, once."""

    assignment: Assignment
    done: dict[tuple[object, ...], Result] = field(default_factory=dict)
    outcomes: dict[PartResult, PartResult] = field(default_factory=dict)

    def results(self, reading: FileContents, variants: tuple[int, ...]) -> tuple[Result, ...]:
        results = []
        for pool, variant in zip(self.assignment.pools, variants, strict=True):
            question = pool[variant]
            typed = reading.typed.get(question.id, {})
            key = (question.id, variant, *[typed.get(part.id) for part in question.parts])
            if key not in self.done:
                parts = mark(question, typed).parts.items()
                shared = {name: self.outcomes.setdefault(got, got) for name, got in parts}
                self.done[key] = Result(question, shared)
            results.append(self.done[key])
        return tuple(results)

    def numbers_seen(
        self, reading: FileContents, own_ids: Sequence[str], is_anothers: Callable[[str], bool]
    ) -> NumbersSeen:
        """Those of the ID that is typed, unless the answers fit others that were on the screen."""
        variants_for, typed = self.assignment.variants_for, quoted(reading.typed_id, 60)
        if NO_ID in reading.doubts:
            shown = [each for each in reading.shown.values() if not is_anothers(each)]
            best = self._best_id(reading, [*shown, *own_ids])
            found = doubt("no-id-best-fit", best=quoted(best, 60))
            return NumbersSeen(variants_for(best), (found,), withheld=True)
        seen = NumbersSeen(variants_for(reading.typed_id))
        if not self.assignment.drawn:
            return seen
        if original := self._original_id(reading, own_ids):
            if is_anothers(original):
                return NumbersSeen(seen.variants, (doubt("fits-anothers-numbers", typed=typed),))
            found = doubt("id-changed", typed=typed, best=quoted(original, 60))
            seen = NumbersSeen(variants_for(original), (found,), withheld=True)
        if reading.shown and (mixed := self._question_by_question(reading, is_anothers)).doubts:
            lead = self._score(reading, mixed.variants) - self._score(reading, seen.variants)
            is_whole = original and reading.typed.keys() <= reading.shown.keys()
            if lead > 0 or (lead == 0 and not is_whole):
                return mixed
        return seen

    def _question_by_question(
        self, reading: FileContents, is_anothers: Callable[[str], bool]
    ) -> NumbersSeen:
        """Where only some questions were answered before the ID was corrected."""
        variants, doubts = list(self.assignment.variants_for(reading.typed_id)), []
        typed = quoted(reading.typed_id, 60)
        for n, now in enumerate(self._under(reading, reading.typed_id)):
            shown = reading.shown.get(now.question.id)
            then = self._under(reading, shown)[n] if shown else now
            better = [p for p, got in then.parts.items() if got.score > now.parts[p].score]
            if shown is None or not better:
                continue
            facts = {"typed": typed, "shown": quoted(shown, 60)}
            if is_anothers(shown):
                doubts.append(doubt("fits-anothers-numbers", now.question.id, typed=typed))
            elif any(got.score > then.parts[p].score for p, got in now.parts.items()):
                doubts.append(doubt("partly-answered-as", now.question.id, **facts))
            else:
                variants[n] = self.assignment.variants_for(shown)[n]
                doubts.append(doubt("answered-as", now.question.id, **facts))
        return NumbersSeen(tuple(variants), tuple(doubts))

    def _score(self, reading: FileContents, variants: tuple[int, ...]) -> float:
        return round(sum(each.score for each in self.results(reading, variants)), 6)

    def _best_id(self, reading: FileContents, ids: Iterable[str]) -> str:
        """The id on whose numbers the answers score most; of equals, the first."""
        return max(ids, key=lambda each: self._score(reading, self.assignment.variants_for(each)))

    def _original_id(self, reading: FileContents, own_ids: Sequence[str]) -> str | None:
        """An id whose numbers the answers fit better than those of the id that is typed now.

        One that the saved questions display needs only a higher score. Without that sign, another
        of the student's own ids has to turn mostly wrong numbers into mostly right ones.
        """
        likely = list(dict.fromkeys(reading.shown.values()))
        if other_ids := [each for each in own_ids if folded(each) != folded(reading.typed_id)]:
            right, given = self._right_numbers(reading, reading.typed_id)
            needed = max(FEWEST_TO_FIT, given // 2 + 1)
            if given >= needed and 3 * right <= given:
                likely += [e for e in other_ids if self._right_numbers(reading, e)[0] >= needed]
        best = self._best_id(reading, [reading.typed_id, *likely]) if likely else reading.typed_id
        return best if best != reading.typed_id else None

    def _under(self, reading: FileContents, typed_id: str) -> tuple[Result, ...]:
        return self.results(reading, self.assignment.variants_for(typed_id))

    def _right_numbers(self, reading: FileContents, typed_id: str) -> tuple[int, int]:
        """How many numbers are right, and how many were given, in the questions that vary."""
        statuses = [
            result.parts[part.id].status
            for pool, result in zip(
                self.assignment.pools, self._under(reading, typed_id), strict=True
            )
            for part in result.question.parts
            if len(pool) > 1 and isinstance(part, Number)
        ]
        return statuses.count("correct"), len(statuses) - statuses.count("blank")


def filler(results: Sequence[Result]) -> str:
    """What was typed in most of the number boxes to no purpose, if anything was."""
    numbers = [
        got
        for result in results
        for part in result.question.parts
        if isinstance(part, Number) and (got := result.parts[part.id]).typed
    ]
    if len(numbers) < 2:
        return ""
    ((text, times),) = Counter(got.typed for got in numbers).most_common(1)
    wrong = [got.typed for got in numbers if got.status == "wrong"]
    if times > 1 and 2 * times > len(numbers) and 2 * len(wrong) >= times:
        return quoted(text, 40)
    digits = sum(len(each) == 1 for each in wrong)
    return "single digits" if digits >= 4 and 4 * digits >= 3 * len(numbers) else ""
