"""Work that the page has stored, and the progress file has not yet heard of."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from grader import course
from grader.apps.page.app import Message
from grader.apps.progress.attempts import Clock, PartAttempt, attempts_in
from grader.apps.progress.records import PracticeQuestion, SelfScore, unscored
from grader.apps.progress.store import Store
from grader.apps.quiz.quiz import Quiz
from grader.apps.web.transfer import work_in
from grader.marking import Written


def record_answers(cells: list[Message], store: Store, clock: Clock) -> None:
    """An answer that earns a chapter's points counts toward progress too, checked or not.

    Each cell has its `source`, the `help` that was opened, and the `newest` edit of each part.
    """
    attempts, now = store.attempts(), clock()
    # An answer of unknown age must not seem to correct a mistake.
    unknown = attempts[0].at - timedelta(seconds=1) if attempts else now
    known = {each.identity for each in attempts}
    for cell in cells:
        records = _records(cell, now, unknown)
        store.add(
            each for each in records if isinstance(each, SelfScore) or each.identity not in known
        )


def _records(cell: Message, now: datetime, unknown: datetime) -> Iterator[PartAttempt | SelfScore]:
    def time_of(part: str, key: str) -> datetime:
        at = cell["newest"].get(part, {}).get(key, 0) / 1000
        return datetime.fromtimestamp(min(at, now.timestamp()), now.tzinfo) if at > 1 else unknown

    for name, answers in work_in([cell]).answers.items():
        question = course.question(name)
        for attempt in attempts_in(question.check(**answers), now, "chapter", help=cell["help"]):
            yield replace(attempt, at=time_of(attempt.part, "at"))
        for part in question.parts:
            lines = cell["newest"].get(part.id, {}).get("score", "")
            if isinstance(part, Written) and part.id in answers and len(lines) == len(part.rubric):
                at = time_of(part.id, "scoredAt")
                yield replace(
                    unscored(question, part, answers[part.id], at, "chapter"), lines=lines
                )


def recover_typing(edits: list[Message], store: Store, clock: Clock) -> None:
    """From a quiz that was closed in the middle of an answer."""
    for each in edits:
        Quiz(store, clock=clock).recover(**each)


def adopt_question(draft: Message, store: Store, clock: Clock) -> None:
    """Version 2 of the progress file held no practice question, so the tab kept it in this form."""
    item, steps, now = draft["item"], draft["turn"], clock()
    form = {part: [text] for part, text in steps.pop("typed").items()} | draft.get("form", {})
    turn = {
        "item": {"reason": item["reason"], "slip": item["slip"]},
        "topic": draft["asks"]["topic"],
        "checked": draft["checked"],
        "steps": steps,
    }
    route = f"topic {draft['topic']}" if draft["topic"] else "review"
    store.add([PracticeQuestion(now, route, item["type"], str(item["seed"]), json.dumps(turn))])
    sheet, at = f"{item['type']} {item['seed']}", round(now.timestamp() * 1000)
    Quiz(store, clock=clock).recover(sheet, form, at)
