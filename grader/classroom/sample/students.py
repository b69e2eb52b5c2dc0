"""Made-up students: they slip as the questions say that people do, and damage their notebooks."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from grader.marking import Choice, Number, Part, Question, Selection, Written
from grader.marking.blocks import find_block, write_block, write_written
from grader.marking.rounding import fixed

Notebook = dict[str, Any]

WEAK_PROSE = (
    "The model with the lower number is the better one.",
    "It depends on the metric, so we cannot say which is better.",
    "They were not compared in the same way.",
)


def answer(question: Question, skill: float, random: Random) -> dict[str, str]:
    """What a student types who gets about the share `skill` of the parts right."""
    if random.random() > skill + 0.45:
        return {}
    # One misunderstanding runs through a whole question, as it does in real work.
    known = [s.id for part in question.parts if not isinstance(part, Written) for s in part.slips]
    habit = random.choice(known[:3] + known) if known and random.random() > skill else ""
    return {part.id: _typed(part, skill, habit, random) for part in question.parts}


def _typed(part: Part, skill: float, habit: str, random: Random) -> str:
    if isinstance(part, Written):
        sentences = part.model_answer.replace("*", "").split(". ")
        kept = ". ".join(sentences[: random.randint(1, len(sentences))]).rstrip(".") + "."
        return kept if random.random() < skill else random.choice(WEAK_PROSE)
    slip = next((each for each in part.slips if each.id == habit), None)
    careless = random.random() > 0.6 + 0.4 * skill
    match part:
        case Number():
            value = part.value if slip is None or isinstance(slip.value, str) else slip.value
            if careless and value is not None:
                value = (value + 1) * random.uniform(1.1, 1.6)
            places = part.places + (random.choice((0, 0, 0, 1, 2)) if part.places else 0)
            return fixed(value, places, commas=False)
        case Choice():
            guess = random.choice(part.options).id if careless else part.key
            return str(slip.value) if slip else guess
        case Selection():
            return random.choice(part.options).id if slip or careless else part.key


def fill_in(handout: Notebook, questions: dict[str, Question], random: Random) -> Notebook:
    """A copy of the notebook with one student's answers in its blocks."""
    skill = random.betavariate(4, 1.8)
    typed = {name: answer(question, skill, random) for name, question in questions.items()}
    cells = []
    for cell in handout["cells"]:
        block = find_block("".join(cell["source"])) if cell["cell_type"] == "code" else None
        cells.append(dict(cell))
        if block and (question := questions.get(block.question)):
            answers = typed[question.id]
            text = write_block(question, answers)
            for part in (part for part in question.parts if part.id == block.part):
                text = write_written(question, part, answers.get(part.id, ""))
            cells[-1]["source"] = text.splitlines(keepends=True)
    return {**handout, "cells": cells}


def _first_block(notebook: Notebook) -> dict[str, Any]:
    cells: list[dict[str, Any]] = notebook["cells"]
    return next(cell for cell in cells if "".join(cell["source"]).startswith("%%answer"))


def copy_a_cell(notebook: Notebook) -> None:
    notebook["cells"].append({**_first_block(notebook), "id": "copied"})


def turn_into_markdown(notebook: Notebook) -> None:
    cell = _first_block(notebook)
    cell["cell_type"] = "markdown"
    del cell["outputs"], cell["execution_count"]


def strip_metadata(notebook: Notebook) -> None:
    for cell in notebook["cells"]:
        cell["metadata"] = {}


def lose_a_header(notebook: Notebook) -> None:
    cell = _first_block(notebook)
    cell["source"] = cell["source"][1:]


def type_into_a_prompt(notebook: Notebook) -> None:
    cell = _first_block(notebook)
    header, prompt, line, *rest = cell["source"]
    name, _, value = line.partition("=")
    cell["source"] = [header, f"{prompt.rstrip()} {value.strip() or 1}\n", f"{name}=\n", *rest]


def hedge(notebook: Notebook) -> None:
    cell = _first_block(notebook)
    header, prompt, line, *rest = cell["source"]
    cell["source"] = [header, prompt, f"{line.rstrip()} or 2\n", *rest]


# Damage that costs no marks, and damage that calls for review.
MENDABLE: tuple[Callable[[Notebook], None], ...] = (
    copy_a_cell,
    turn_into_markdown,
    strip_metadata,
    lose_a_header,
)
DOUBTFUL: tuple[Callable[[Notebook], None], ...] = (type_into_a_prompt, hedge)


def saved(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode("utf-8")
