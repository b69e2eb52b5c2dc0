"""Types on written answers: grading one, answering the verb, and putting a result in dollars."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, in_order, question_type, written_task
from grader.course.drawing.settings import (
    AmountGivens,
    EventGivens,
    amount_setting,
    cost_behind,
    event_setting,
)
from grader.course.parts.mistakes import OPPOSITE_SIGN
from grader.course.topics.writing.drafts import FIRST_SUBTASKS, Sentence
from grader.course.topics.writing.mistakes import (
    ANSWERS_ANOTHER_VERB,
    OVERLOOKS_A_MET_LINE,
    RECITES_A_DEFINITION,
    SCALES_UP_THE_RMSE,
    STOPS_AT_ONE_CASE,
)
from grader.course.topics.writing.more_drafts import MORE_SUBTASKS
from grader.course.topics.writing.verbs import ASKS_FOR, SITUATIONS, Verb
from grader.marking import Follow, Number, Question
from grader.marking.rounding import fixed

SUBTASKS = FIRST_SUBTASKS | MORE_SUBTASKS


@dataclass(frozen=True, kw_only=True)
class Draft(EventGivens):
    """`sentences` names the answer's sentence for each line of the subtask's rubric."""

    subtask: str
    aucs: tuple[float, float]
    sentences: tuple[str, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.subtask in SUBTASKS, f"subtask must be one of: {', '.join(SUBTASKS)}"
        low, high = (round(auc, 3) for auc in self.aucs)
        yield 0.5 < low < high <= 1, "aucs must be above 0.5 and at most 1, with the lower first"
        lines = SUBTASKS[self.subtask].rubric.values()
        yield len(self.sentences) == len(lines), f"sentences must hold {len(lines)} names"
        for place, (name, line) in enumerate(zip(self.sentences, lines, strict=True), 1):
            yield name in line, f"value {place} of sentences must be one of: {', '.join(line)}"
        met = sum(sentence.meets for sentence in self.chosen.values())
        yield 1 <= met <= 3, "sentences must meet from one to three lines of the rubric"

    @property
    def chosen(self) -> dict[str, Sentence]:
        """By the line of the rubric."""
        lines = zip(SUBTASKS[self.subtask].rubric.items(), self.sentences, strict=True)
        return {line: sentences[name] for (line, sentences), name in lines}

    def fill(self, text: str) -> str:
        low, high = (fixed(auc, 3) for auc in self.aucs)
        return text.format(low=low, high=high, case=self.scene.case, cases=self.scene.cases)


def sample_draft(dice: Dice) -> Draft:
    subtask = dice.pick([name for name, each in SUBTASKS.items() if each.since <= dice.edition])
    rubric = SUBTASKS[subtask].rubric
    met = dice.some(rubric, dice.pick((1, 2, 2, 3, 3, 3)))
    low = dice.integer(660, 780)
    high = low + dice.integer(*SUBTASKS[subtask].apart)
    return Draft(
        setting=event_setting(dice),
        subtask=subtask,
        aucs=(low / 1000, high / 1000),
        sentences=tuple(
            dice.pick([name for name, each in sentences.items() if each.meets == (line in met)])
            for line, sentences in rubric.items()
        ),
    )


def _graded(g: Draft, letter: str, sentence: Sentence) -> str:
    quoted = f'"{g.fill(sentence.text)}"'
    if sentence.meets:
        return f"`{letter}` **is met** by {quoted}"
    return f"`{letter}` is not met. The closest sentence is {quoted} {sentence.flaw}"


@question_type("be-the-grader", "Be the grader", sample_draft)
def be_the_grader(g: Draft) -> Question:
    """Which lines of a rubric a made-up answer meets."""
    subtask, chosen = SUBTASKS[g.subtask], g.chosen
    lines = [
        p.Statement(line, each.meets, each.slip or OVERLOOKS_A_MET_LINE)
        for line, each in chosen.items()
    ]
    model = {
        line: next(g.fill(each.text) for each in sentences.values() if each.meets)
        for line, sentences in subtask.rubric.items()
    }
    return draft(
        story=f"{g.scene.team} wants to predict {g.scene.aim}.",
        task=p.paragraphs(
            g.fill(subtask.facts),
            f"**The subtask.** {subtask.prompt}",
            "**A made-up answer.**",
            "> " + " ".join(g.fill(each.text) for each in chosen.values()),
            "Grade each line of the rubric separately, and give credit only for what is written.",
        ),
        parts=(p.lettered_set("met", "Which lines of the rubric does the answer meet?", lines),),
        hints=(
            "For each line, find the sentence that comes closest. Is it specific, and does it "
            f"agree with the facts? The AUCs are {g.fill('{low} and {high}')}.",
            f"The answer meets exactly {sum(line.is_right for line in lines)} of the five lines.",
        ),
        solution=p.bullets(
            _graded(g, letter, each) for letter, each in zip("abcde", chosen.values(), strict=True)
        ),
        discussion=written_task(
            "Write your own answer to the subtask, and improve on the made-up one.", *model.items()
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Responses(AmountGivens):
    situation: str
    verb: Verb
    errors: tuple[int, int]
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.situation in SITUATIONS, f"situation must be one of: {', '.join(SITUATIONS)}"
        low, high = self.errors
        yield 0 < 1.2 * low <= high, "errors must be above 0, and the second at least 20% larger"

    def fill(self, text: str) -> str:
        low, high = map(p.dollars, self.errors)
        return text.format(low=low, high=high, cases=self.scene.cases)

    @property
    def typical_amount(self) -> float:
        return cost_behind(*self.errors)


def sample_responses(dice: Dice) -> Responses:
    low = dice.integer(800, 3000, 50)
    return Responses(
        setting=amount_setting(dice),
        situation=dice.pick(list(SITUATIONS)),
        verb=dice.pick(list(ASKS_FOR)),
        errors=(low, low + dice.integer(1000, 2500, 50)),
        order=dice.integer(1, 999),
    )


ONE_VERB = "A long answer might use several of these. Choose the one that does what the verb asks."


@question_type("follow-the-verb", "Answer what is asked", sample_responses)
def follow_the_verb(g: Responses) -> Question:
    """Which of five true statements does what a subtask's verb asks."""
    situation = SITUATIONS[g.situation]
    subtask, response = situation.subtasks[g.verb]
    options = [
        (p.right(g.fill(text)), f"**{verb}s**: it gives {ASKS_FOR[verb]}")
        if verb == g.verb
        else (p.wrong(g.fill(text), ANSWERS_ANOTHER_VERB), f"gives {ASKS_FOR[verb]}")
        for verb, (_, text) in situation.subtasks.items()
    ]
    textbook = p.wrong(situation.textbook, RECITES_A_DEFINITION)
    statements, roles = zip(
        *in_order([*options, (textbook, "is a definition that uses none of the facts")], g.order),
        strict=True,
    )
    part = p.lettered("response", "Which response answers the subtask?", statements)
    return draft(
        story=f"{g.scene.team} is modeling {g.scene.quantity}.",
        task=p.paragraphs(g.fill(situation.facts), f"**The subtask.** {subtask}", ONE_VERB),
        parts=(part,),
        hints=(
            g.fill("Quoting {low} or {high} is not enough. What does the subtask's verb ask for?"),
            f'"{g.verb.capitalize()}" asks for {ASKS_FOR[g.verb]}.',
        ),
        solution=p.paragraphs(
            f"The answer is **{part.key}**. The others may be true, but were not asked for.",
            p.bullets(f"`{letter}` {role}." for letter, role in zip("abcde", roles, strict=True)),
        ),
        discussion=written_task(
            "Answer the subtask in one or two sentences.",
            (
                f"Gives {ASKS_FOR[g.verb]}. It is correct, and specific to this situation.",
                g.fill(response),
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Budget(AmountGivens):
    """The test set's mean costs and RMSE, in dollars, and next year's number of cases."""

    predicted: int
    actual: int
    rmse: int
    cases: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("predicted", "actual", "rmse")
        yield self.cases >= 2, "cases must be at least 2"
        yield self.predicted != self.actual, "predicted and actual must differ"
        yield self.rmse > abs(self.actual - self.predicted), "rmse must exceed the mean error"

    @property
    def typical_amount(self) -> float:
        return self.actual


def sample_budget(dice: Dice) -> Budget:
    actual = dice.integer(2000, 9000, 50)
    return Budget(
        setting=amount_setting(dice),
        predicted=actual + dice.pick((-1, 1)) * dice.integer(120, 480, 10),
        actual=actual,
        rmse=dice.integer(1100, 3900, 50),
        cases=dice.integer(400, 3000, 100),
    )


@question_type("put-it-in-dollars", "Put it in dollars", sample_budget)
def put_it_in_dollars(g: Budget) -> Question:
    """What a model's test results mean for next year's budget, in a manager's terms."""
    cases, each = g.scene.cases, g.actual - g.predicted
    budget, cost, miss = g.predicted * g.cases, g.actual * g.cases, each * g.cases
    way, harm = (
        ("low", "we would run short of money to pay for them")
        if each > 0
        else ("high", "we would tie up money that could be used elsewhere")
    )
    return draft(
        story=g.scene.tested(),
        task=f"On the test set, the mean predicted cost is {p.dollars(g.predicted)}, the mean "
        f"actual cost is {p.dollars(g.actual)}, and the RMSE is {p.dollars(g.rmse)}. The finance "
        f"director will budget for {g.cases:,} similar {cases} next year by adding up the model's "
        "predictions.",
        parts=(
            Number(
                "budget",
                "Budget that the model would give",
                budget,
                decimals=0,
                unit=1,
                slips=p.slips((STOPS_AT_ONE_CASE, g.predicted)),
            ),
            Number(
                "shortfall",
                "Expected total cost minus that budget",
                miss,
                decimals=0,
                unit=1,
                slips=p.slips(
                    (OPPOSITE_SIGN, -miss),
                    (STOPS_AT_ONE_CASE, each),
                    (SCALES_UP_THE_RMSE, g.rmse * g.cases),
                ),
                follow=Follow(f"{cost} - budget", ("budget > 0", f"budget != {cost}")),
            ),
        ),
        hints=(
            f"The sum of {g.cases:,} predictions is {g.cases:,} times their mean.",
            "In a total, high and low errors cancel. Which figures show what is left over?",
        ),
        solution=p.bullets(
            [
                f"The budget is {g.cases:,} × {p.dollars(g.predicted)} = **{p.dollars(budget)}**.",
                f"The expected cost is {g.cases:,} × {p.dollars(g.actual)} = {p.dollars(cost)}.",
                f"The difference is {p.dollars(cost)} − {p.dollars(budget)} = "
                f"**{p.dollars(miss)}**, so the budget is too {way}.",
                "RMSE measures the error on individual cases, and is not needed for the total.",
            ]
        ),
        discussion=written_task(
            "Tell the finance director, who has no training in statistics, whether to use this "
            "budget as it stands. Give the amount at stake, what it would mean for the business, "
            "and one limitation.",
            (
                "Begins with a clear recommendation to adjust the budget or correct the model.",
                f"I recommend adjusting the budget to about {p.dollars(cost)}.",
            ),
            (
                f"Says that the budget would be too {way}, and by how many dollars in total.",
                f"In our test, the model's estimates averaged {p.dollars(abs(each))} too {way}, "
                f"which comes to {p.dollars(abs(miss))} over {g.cases:,} {cases}.",
            ),
            (
                "Says what that would mean for the business, with no unexplained technical terms.",
                f"Without the adjustment, {harm}.",
            ),
            (
                "States a limitation, such as the assumption that next year resembles the test.",
                f"This assumes that next year's {cases} will be like the ones that we tested.",
            ),
        ),
    )


TYPES = (follow_the_verb, be_the_grader, put_it_in_dollars)
