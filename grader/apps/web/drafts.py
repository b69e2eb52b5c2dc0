"""The quiz's open practice question, as JSON that a tab keeps. A reload restarts Python."""

from dataclasses import replace

from grader.apps.form.form import typed_in
from grader.apps.page.app import Message
from grader.apps.quiz.picker import QuizItem, question_named
from grader.apps.quiz.practice import Turn
from grader.apps.quiz.quiz import Quiz


def draft_of(quiz: Quiz) -> Message | None:
    if quiz.practice is None:
        return None
    turn = dict(vars(quiz.practice.turn))
    item, result = dict(vars(turn.pop("item"))), turn.pop("result")
    question = item.pop("question")
    return {
        "topic": quiz.practice.picker.topic,
        "item": item,
        "asks": {"topic": question.topic, "prompt": question.prompt},
        "turn": turn,
        "checked": result and {name: got.typed for name, got in result.parts.items()},
    }


def restore(quiz: Quiz, draft: Message) -> None:
    """The page adds `form`, with what was typed since Python last heard."""
    item = draft["item"]
    if quiz.practice is None:
        question = question_named(item["type"], item["seed"])
        if question is None or question.prompt != draft["asks"]["prompt"]:
            return  # a new build of the site asks it differently
        question = replace(question, topic=draft["asks"]["topic"])
        result = question.check(**draft["checked"]) if draft["checked"] else None
        turn = Turn(QuizItem(question=question, **item), result=result, **draft["turn"])
        quiz.practice_on(draft["topic"]).turn = turn
    turn = quiz.practice_on(draft["topic"]).turn
    if draft.get("form") and (turn.item.type, turn.item.seed) == (item["type"], item["seed"]):
        turn.keep(typed_in(turn.item.question, draft["form"]))
