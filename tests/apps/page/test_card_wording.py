"""A snapshot of what the cards say. Run with UPDATE_SNAPSHOTS=1 to accept a change of wording."""

import os
from pathlib import Path

import grader
from grader import course
from grader.apps.card.card import Card
from grader.marking import Written
from grader.marking.soundness import slip_answer

SNAPSHOT = Path(__file__).with_name("card_wording.txt")
CARDS = [
    ("example2", {}),
    ("example2", {"verdict": "no", "mismatches": "target, metric", "mse_a": "26", "rmse_a": "5.1"}),
    ("example2", {"verdict": "maybe", "mse_a": "6 or 7", "rmse_a": "2.5", "rmse_b": "$1,000"}),
    ("practice2", {"accuracy": "95", "sensitivity": "7", "hides": "z", "why": "It misses all."}),
]


def messages():
    drawn = [grader.draw(name, 0) for name in grader.question_types()]
    for question in [*course.questions().values(), *drawn]:
        for part in question.parts:
            for slip in () if isinstance(part, Written) else part.slips:
                outcome = question.check(**{part.id: slip_answer(part, slip)}).parts[part.id]
                if outcome.mistakes == (slip.id,):
                    yield f"{slip.id}: {outcome.message}"


def test_the_cards_keep_their_wording():
    cards = [Card(grader.check(name, **typed)).text() + "\n" for name, typed in CARDS]
    wording = "\n".join([*cards, *sorted(set(messages()))]) + "\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(wording, encoding="utf-8", newline="\n")
    said, kept = wording.splitlines(), SNAPSHOT.read_text(encoding="utf-8").splitlines()
    assert wording.startswith("\n".join(kept[: sum(card.count("\n") + 1 for card in cards)]))
    assert [line for line in kept if line not in said] == []  # a new topic only adds lines
