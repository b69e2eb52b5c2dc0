"""Each part's most common wrong answers, and whether they suggest that the key is wrong."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from grader.classroom.assignment import Assignment
from grader.classroom.grading.scores import Grade, PartScore, QuestionScore
from grader.marking import Choice, Number, Part, Question, Written
from grader.marking.rounding import fixed

MOST_SHOWN = 3
# Before the key is doubted, so many students must agree, and be this share of those who answered.
FEWEST_AGREEING, LEAST_SHARE = 5, 0.4
# With under three students to a variant few can agree, so it is enough that hardly any match.
PER_VARIANT, FEWEST_ANSWERS, MOST_MATCHING = 3, 10, 0.15


@dataclass
class WrongAnswer:
    """`variant` counts from 1, as the preview does. `rest` has each student's other points."""

    text: str
    option: str
    key: str
    variant: int
    mistakes: tuple[str, ...]
    rest: list[float] = field(default_factory=list)

    @property
    def students(self) -> int:
        return len(self.rest)


@dataclass
class PartAnswers:
    """`right` holds the points on the other questions of each student who matched the key."""

    place: str
    part: Part
    variants: int
    may_be_amended: bool
    answered: int = 0
    right: list[float] = field(default_factory=list)
    wrong: dict[tuple[int, str], WrongAnswer] = field(default_factory=dict)

    @property
    def most_common(self) -> list[WrongAnswer]:
        return self._shared()[:MOST_SHOWN]

    def _shared(self) -> list[WrongAnswer]:
        shared = (each for each in self.wrong.values() if each.students > 1)
        return sorted(shared, key=lambda each: (-each.students, each.variant, each.text))

    @property
    def warning(self) -> str:
        """Why the key is in doubt, if it is."""
        said = self.may_be_amended and (self._agreement() or self._scarcity())
        if not said:
            return ""
        return (
            f"The key to {self.place} may be wrong: {said} If it is wrong, correct the TOML file "
            "and run grader assign with --amend."
        )

    def _scarcity(self) -> str:
        is_thin = FEWEST_ANSWERS <= self.answered < PER_VARIANT * self.variants
        missed = sum(each.students for each in self.wrong.values())
        if not is_thin or self.answered - missed > MOST_MATCHING * self.answered:
            return ""
        return f"it matches {len(self.right):,} of the {self.answered:,} answers given."

    def _agreement(self) -> str:
        """Students do not agree on a number by chance. A plausible option or a known mistake may
        well win a vote, so it counts only if those who gave it did as well on the other questions.
        """
        leaders = list({each.variant: each for each in reversed(self._shared())}.values())
        rest = [points for each in leaders for points in each.rest]
        needed = max(FEWEST_AGREEING, LEAST_SHARE * self.answered, len(self.right) + 1)
        if len(rest) < needed:
            return ""
        top = self.most_common[0]
        plausible = not isinstance(self.part, Number) or top.mistakes
        if plausible and self.right and fmean(rest) < fmean(self.right) - 1e-6:
            return ""
        if self.variants == 1:
            said = f"answered {top.text}, and {len(self.right):,} gave the key's answer, {top.key}."
        else:
            said = (
                f"agree on an answer that is not the key's, and {len(self.right):,} match the key. "
                f"In variant {top.variant}, they answered {top.text} and the key says {top.key}."
            )
        return f"{len(rest):,} of {self.answered:,} students {said}"


def answers_by_part(assignment: Assignment, grades: Sequence[Grade]) -> list[PartAnswers]:
    """An answer that was given full points manually is neither right nor wrong here."""
    alike: defaultdict[tuple[int, int, QuestionScore], list[float]] = defaultdict(list)
    for grade in grades:
        if grade.score is not None:
            total = sum(each.score for each in grade.questions)
            for number, each in enumerate(grade.questions):
                alike[number, grade.paper.variants[number], each].append(total - each.score)
    found = {
        (number, part.id): _empty(pool[0], part, len(pool), assignment)
        for number, pool in enumerate(assignment.pools)
        for part in pool[0].parts
        if not isinstance(part, Written)
    }
    for (number, variant, question), rest in alike.items():
        for scored in question.parts:
            if scored.automatic.read_as:
                _count(found[number, scored.part.id], scored, variant + 1, rest)
    return list(found.values())


def _empty(question: Question, part: Part, variants: int, assignment: Assignment) -> PartAnswers:
    place = question.id if len(question.parts) == 1 else f"{question.id}.{part.id}"
    counts = not assignment.amendments.credits(question, part)
    return PartAnswers(place, part, variants, may_be_amended=counts and assignment.drawn)


def _count(answers: PartAnswers, scored: PartScore, variant: int, rest: list[float]) -> None:
    part, got = scored.part, scored.automatic
    answers.answered += len(rest)
    if got.status == "correct":
        answers.right += rest
    elif got.status in ("wrong", "partial") and not scored.accepted:
        text = got.read_as
        if isinstance(part, Number) and text != "undefined":
            value = float(text.split()[0])
            text = fixed(value, part.places, commas=False) if abs(value) < 1e15 else f"{value:g}"
        if (variant, text) not in answers.wrong:
            options = part.options if isinstance(part, Choice) else ()
            option = next((each.text for each in options if each.label == text), "")
            answers.wrong[variant, text] = WrongAnswer(
                text, option, part.key, variant, got.mistakes
            )
        answers.wrong[variant, text].rest += rest
