"""The form of question that lists five comparisons, and asks which can rank two models."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from grader.auditing import Evidence, audit
from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft
from grader.course.drawing.settings import AmountGivens, amount_setting
from grader.course.parts.mistakes import Mistake
from grader.marking import Question

REJECTS_A_FAIR_COMPARISON = Mistake(
    "rejects-a-fair-comparison",
    "You left out a comparison that is fair. The models may differ, as long as both scores answer "
    "the same question.",
)


@dataclass(frozen=True)
class Proposal:
    """`slip` is the mistake behind judging it wrongly, and `hint` a question to ask about it."""

    text: str
    a: Evidence
    b: Evidence
    reason: str
    hint: str
    slip: Mistake = REJECTS_A_FAIR_COMPARISON

    @property
    def is_fair(self) -> bool:
        return audit(self.a, self.b).verdict == "can rank"


@dataclass(frozen=True, kw_only=True)
class Comparisons(AmountGivens):
    KNOWN: ClassVar[Mapping[str, Proposal]]
    comparisons: tuple[str, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield len(set(self.comparisons)) == len(self.comparisons) == 5, "give five comparisons"
        among = f"comparisons are among: {', '.join(self.KNOWN)}"
        yield set(self.comparisons) <= set(self.KNOWN), among
        any_fair = any(self.KNOWN[name].is_fair for name in self.comparisons)
        yield any_fair, "at least one of the comparisons must be fair"


C = TypeVar("C", bound=Comparisons)


def sample_comparisons(givens_type: type[C], dice: Dice) -> C:
    while True:
        chosen = dice.some(givens_type.KNOWN, 5)
        if 2 <= sum(givens_type.KNOWN[name].is_fair for name in chosen) <= 3:
            return givens_type(setting=amount_setting(dice), comparisons=chosen)


def which_are_fair(g: Comparisons, rule: str) -> Question:
    chosen = dict(zip("abcde", (g.KNOWN[name] for name in g.comparisons), strict=True))
    statements = [p.Statement(each.text, each.is_fair, each.slip) for each in chosen.values()]
    return draft(
        story=f"{g.scene.team} is comparing models that estimate {g.scene.quantity}.",
        task="Each option describes a separate comparison of two models, A and B. Assume that "
        "anything not mentioned is sound, and is the same for both.",
        parts=(p.lettered_set("fair", "Which comparisons are fair as described?", statements),),
        hints=(rule, " ".join(f"For `{letter}`: {chosen[letter].hint}" for letter in "ab")),
        solution=p.bullets(
            f"`{letter}` {'**is fair**' if each.is_fair else 'is not fair'}. {each.reason}"
            for letter, each in chosen.items()
        ),
    )
