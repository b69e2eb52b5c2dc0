"""What `grader types` prints."""

import json
from collections.abc import Iterator
from pathlib import Path

from grader import course
from grader.apps.page.graphs import graphs_in_words
from grader.classroom.assign.spec import OWN, type_named
from grader.classroom.assign.spec_file import read_spec, ready_assignments
from grader.course import drawing

SAMPLE_SEED = 1
EXAMPLES = Path(__file__).parent / "examples"


def listing() -> Iterator[str]:
    width = max(map(len, drawing.TYPES)) + 2
    for chapter in course.CHAPTERS:
        if names := drawing.types_for(chapter.topic):
            yield chapter.title
            for name in names:
                written = "*" if drawing.draw(name, SAMPLE_SEED).discussion else " "
                yield f"  {name + written:<{width}} {drawing.TYPES[name].summary}"
            yield ""
    yield "* takes discussion = true, which adds a written part."
    yield "For questions of your own, the types are number, choice, written and parts."
    yield "For one type's example and givens: grader types TYPE"
    yield ""
    yield "Ready assignments, for: grader assign NAME --out DIR"
    for name, path in ready_assignments().items():
        yield f"  {name:<{width}} {read_spec(path).head.title}"


def example(name: str) -> Iterator[str]:
    """A draw, as comments, above the TOML that sets it: all of it can be pasted into a file."""
    name = type_named(name)
    if name in OWN:
        yield (EXAMPLES / f"{name}.toml").read_text(encoding="utf-8").rstrip()
        return
    question = drawing.draw(name, SAMPLE_SEED)
    prompt = graphs_in_words(question.with_discussion().prompt)
    yield from (f"# {line}".rstrip() for line in prompt.splitlines())
    yield from ["", "[[question]]", f'type = "{name}"', f"points = {question.points:g}"]
    if question.discussion:
        yield f"# discussion = true  # adds {question.discussion.id}, which shares the points"
    yield '# story = "Your own story."'
    yield from ["", "# Leave out what follows, and each student gets their own numbers."]
    yield "[question.givens]"
    for given, value in drawing.draw_givens(name, SAMPLE_SEED).items():
        if value is not None:
            yield f"{given} = {json.dumps(value, ensure_ascii=False)}"
