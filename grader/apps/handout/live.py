"""A handout in a running notebook: it shows each student's numbers, and reads their answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from IPython.display import DisplayHandle

from grader.apps.card.card import Notice
from grader.apps.handout.identity import STUDENT, read_id, variant_number
from grader.apps.handout.prompts import Prompts, unpack
from grader.apps.handout.saved import Given, last_saved
from grader.apps.handout.views import QuestionView, Receipt
from grader.files.errors import UserError
from grader.marking import Question, Written, read
from grader.marking.blocks import Block, read_block
from grader.marking.names import count, resolve_name, unknown

# The questions with their answers, for a handout's stamp and a student's id.
FindKey = Callable[[str, str], tuple[Question, ...]]

NO_ID = "Type your student ID in the %%answer student block at the top, and run that block."


@dataclass
class Handout:
    """`given` is what has been run on this kernel; `saved` is what the notebook holds."""

    prompts: Prompts
    find_key: FindKey
    typed_id: str = ""
    given: dict[tuple[str, str], Given] = field(default_factory=dict)
    saved: dict[tuple[str, str], Given] = field(default_factory=dict)
    shown: dict[str, DisplayHandle] = field(default_factory=dict)

    @property
    def pools(self) -> dict[str, tuple[Question, ...]]:
        return {pool[0].id: pool for pool in self.prompts.pools}

    def answer(self, block: Block) -> Receipt | Notice:
        name = resolve_name(block.question, [STUDENT, *self.pools])
        if name is None:
            return Notice(unknown("question", block.question, [STUDENT, *self.pools]))
        if name == STUDENT:
            return self._identify(read_id(block.body))
        question = self._variant(name, self.typed_id)
        if not self.typed_id and any(read_block(block, question).answers.values()):
            return Notice(NO_ID)
        return self._read(block, question)

    def recall(self, block: Block, ids: Mapping[str, str]) -> None:
        """A form knows under which id each part was typed, which is better than when it was run."""
        if pool := self.pools.get(block.question.lower()):
            for part, text in read_block(block, pool[0]).answers.items():
                if ids.get(part):
                    self.given[pool[0].id, part] = Given(text, ids[part])

    def show(self, name: str) -> None:
        """Show a question here, and keep it in step with the id."""
        self.shown[name] = DisplayHandle()
        self.shown[name].display(self.view(name))

    def points(self, name: str) -> float:
        """Only inside the instructor's nbgrader course, where the key is."""
        questions = self.find_key(self.prompts.stamp, self.typed_id)
        if not self.typed_id:
            raise UserError("No student ID was entered, so this must be graded manually.")
        question = next(each for each in questions if each.id == name)
        answers = {part: given.text for (q, part), given in self.given.items() if q == name}
        return float(question.check(**answers).score)

    def _variant(self, name: str, typed_id: str) -> Question:
        pool = self.pools[name]
        return pool[variant_number(self.prompts.stamp, name, typed_id, len(pool))]

    def question(self, name: str) -> Question:
        """The variant for the present id."""
        return self._variant(name, self.typed_id)

    def view(self, name: str) -> QuestionView | Notice:
        if name not in self.pools:
            return Notice(unknown("question", name, self.pools))
        if not self.typed_id:
            return Notice(f"{NO_ID} Your question will then appear here.")
        return QuestionView(self.question(name), self.typed_id, self.prompts.pictures)

    def _identify(self, typed_id: str) -> Receipt | Notice:
        self.typed_id = typed_id
        for name, handle in self.shown.items():
            handle.update(self.view(name))
        if not typed_id:
            return Notice('Type your student ID after "id =", then press Shift+Enter.')
        return Receipt(
            f"Your ID is {typed_id}. Check it now, because another ID gets different numbers. "
            "Your work is graded with the ID that is here when you submit it.",
            remarks=[remark for name in self.pools for remark in self._changed_id(name)],
        )

    def _read(self, block: Block, question: Question) -> Receipt:
        typed = read_block(block, question)
        for part, text in typed.answers.items():
            last_given = (self.saved | self.given).get((question.id, part))
            unchanged = last_given if last_given and last_given.text == text else None
            self.given[question.id, part] = unchanged or Given(text, self.typed_id)
        rows = [
            (part, read(part, typed.answers.get(part.id, "")))
            for part in question.parts
            if part.id in typed.answers or not (block.part or isinstance(part, Written))
        ]
        remarks = [*self._changed_id(question.id), *typed.doubts, *typed.notes]
        if all(outcome.status == "blank" for _, outcome in rows):
            return Receipt("You have not entered an answer yet.", remarks=remarks)
        given = {f"{question.id}.{part}": self.given[question.id, part] for part in typed.answers}
        headline = "This is how your answer was read. It is graded after you submit it."
        return Receipt(headline, rows, remarks, given)

    def stale(self, name: str) -> dict[str, str]:
        """The parts that were answered for other numbers, each with the id of those numbers."""
        return {
            part: given.typed_id
            for (question, part), given in (self.saved | self.given).items()
            if question == name and given.text
            if self._variant(name, given.typed_id) != self.question(name)
        }

    def _changed_id(self, name: str) -> list[str]:
        now, stale = self.question(name), self.stale(name)
        if not stale:
            return []
        parts = count(len(stale), "part")
        return [
            f"{now.title} has different numbers now: you answered {parts} of it under the ID "
            f"{next(iter(stale.values()))}. Put that ID back, or work the question again."
        ]


def open_handout(line: str, running: object, find_key: FindKey) -> Handout:
    """The handout that `line` holds. Running the set-up cell again forgets nothing."""
    prompts = unpack(line)
    if isinstance(running, Handout) and running.prompts.stamp == prompts.stamp:
        return running
    handout, saved = Handout(prompts, find_key), last_saved(prompts.stamp)
    for block in saved.blocks:
        if pool := handout.pools.get(block.question):
            for part, text in read_block(block, pool[0]).answers.items():
                typed_id = saved.ids.get(f"{block.question}.{part}", saved.typed_id)
                handout.saved[block.question, part] = Given(text, typed_id)
    return handout
