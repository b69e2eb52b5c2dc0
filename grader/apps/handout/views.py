"""What a running handout shows. None of it says whether an answer is right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.apps.handout.identity import NUMBERS_FOR
from grader.apps.handout.saved import GIVEN, Given
from grader.apps.page import render
from grader.apps.page.graphs import graphs_in_words
from grader.apps.page.palette import LIGHT
from grader.apps.page.pictures import Pictures, embedded
from grader.marking import Part, PartResult, Question

# A word, a shape and a colour for each outcome of reading.
READINGS = {
    "pending": ("Read", "●", LIGHT.a),
    "blank": ("Blank", "○", LIGHT.muted),
    "unreadable": ("Unreadable", "?", LIGHT.b),
}


@dataclass(frozen=True)
class QuestionView:
    """One student's variant, with what the fixed answer block cannot hold."""

    question: Question
    typed_id: str
    pictures: Pictures = field(default_factory=dict)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        text, paste = self.question.prompt_above_block(written=True), self.question.spreadsheet_text
        html = render(
            "apps/handout/question.html",
            text=text,
            paste=paste,
            id=self.typed_id,
            colour=LIGHT.accent,
        )
        html = str(embedded(html, self.pictures))
        plain = f"{graphs_in_words(text)}{NUMBERS_FOR}{self.typed_id}"
        return {"text/html": html, "text/plain": plain}


@dataclass(frozen=True)
class Receipt:
    """How a block was read. Saved with it is the id under which each part was `given`."""

    headline: str
    rows: Sequence[tuple[Part, PartResult]] = ()
    remarks: Sequence[str] = ()
    given: Mapping[str, Given] = field(default_factory=dict)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        lines = [self.headline, *(f"! {remark}" for remark in self.remarks)]
        for part, outcome in self.rows:
            word, shape, _colour = READINGS[outcome.status]
            reading = f" as {outcome.read_as}" if outcome.read_as else ""
            lines.append(f"{shape} {part.id}: {word.lower()}{reading}. {outcome.message}".strip())
        html = render("apps/handout/receipt.html", receipt=self, readings=READINGS)
        given = {GIVEN: {key: vars(each) for key, each in self.given.items()}} if self.given else {}
        return {"text/html": html, "text/plain": "\n".join(lines), **given}
