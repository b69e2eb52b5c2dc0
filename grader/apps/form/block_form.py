"""An answer block as the quiz's form. The page keeps the fields, and swaps what is around them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.apps.card.card import OUTCOMES, Shown, unrepeated
from grader.apps.card.rubric import Rubric
from grader.apps.form.form import fields_of
from grader.apps.page.pages import TEMPLATES, render
from grader.marking import Part, PartResult, Question, Written


@dataclass(frozen=True)
class Help:
    """What has been opened for a block."""

    hints: int = 0
    solution: bool = False

    @property
    def most(self) -> str:
        return "solution" if self.solution else "hint" if self.hints else ""


@dataclass(frozen=True)
class BlockForm:
    """`cards` are saved under the block. `shown` stands under its text, where there is no form.

    Without `question` there are no fields, but for a handout's id if `asks_id`. Without `help`,
    as in a handout, answers are only read. A `closed` form shows only its remarks, and one whose
    header is `lost` offers to put it back. A question's options `waits_for` its "writing", and
    then its `rubric` for the "options". `stale` answers were given for another id's numbers.
    """

    cards: Sequence[Shown]
    header: str = ""
    question: Question | None = None
    rows: Sequence[tuple[Part, PartResult]] = ()
    remarks: Sequence[str] = ()
    summary: str = ""
    shown: Shown | None = None
    help: Help | None = None
    asks_id: bool = False
    closed: bool = False
    lost: bool = False
    rubric: Rubric | None = None
    waits_for: str = ""
    stale: bool = False

    @property
    def written(self) -> bool:
        return any(isinstance(part, Written) for part, _ in self.rows)

    @property
    def may_reveal(self) -> bool:
        """Whether the solution or the model answer is on offer."""
        return not self.waits_for and (self.rubric is not None or not self.written)

    def drawing(self, outcomes: Mapping[Any, tuple[str, str, str]] = OUTCOMES) -> dict[str, object]:
        """The form, and the HTML for each of its places. `outcomes` names each status."""
        pieces = TEMPLATES.get_template("apps/form/pieces.html").module
        parts = tuple(part for part, _ in self.rows)
        asked = self.question and replace(self.question, parts=parts)
        begun = any(got.status != "blank" for _, got in self.rows)
        cards = [card._repr_mimebundle_() for card in self.cards]
        shown = [self.shown._repr_mimebundle_()] if self.shown else cards
        macro = vars(pieces)
        return {
            "header": self.header,
            "form": render("apps/form/form.html", form=self, question=asked, fields_of=fields_of),
            "outcomes": {
                **{
                    part.id: macro["outcome"](self, part, got, outcomes[got.status], repeated)
                    for part, got, repeated in unrepeated(self.rows if begun else ())
                },
                "": macro["summary"](self, [card["text/html"] for card in shown]),
            },
            "slots": {name: macro[name](self) for name in ("remarks", "offers", "help")},
            "cards": cards,
        }
