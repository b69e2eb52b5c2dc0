"""What one cell holds, judged without its neighbours. A class repeats itself, so it is cached."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from grader import course
from grader.apps.handout.identity import STUDENT, read_id, stamps_in
from grader.classroom.assignment import Assignment
from grader.marking import Written
from grader.marking.blocks import (
    ASSIGNMENT,
    Block,
    find_block,
    likeness,
    prompt_lines,
    split_blocks,
)
from grader.marking.names import resolve_name

MAX_CELL = 50_000  # characters; the longest essay is far shorter
STAMP_WITHIN = 2_000

_LOOSE_HEADER = re.compile(
    r"(?P<signs>\W{0,12})(?:(?P<magic>[a-z]{4,9})[\s:]+)?(?P<name>[\w-]+)(?P<part>\.\w+)?\W{0,6}",
    re.IGNORECASE,
)
_ANY_HEADER = re.compile(r"%[ \t]{0,9}answer", re.IGNORECASE)
_ID_LINE = re.compile(r"^[ \t]*(?:student[ _]?)?id[ \t]*[=:＝]", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r"## .* \([\d.]+ points?\)$", re.MULTILINE)  # of a handout's question
_SHOWS_QUESTION = re.compile(r"#.*\n%question \w+")
# A handout's own pictures, formulas and packed questions, which hold no answer.
_ENCODED = re.compile(r'(?:;base64,|handout=")[A-Za-z0-9+/=]*')
_CHECK = re.compile(r"""\bcheck\(\s*(?:question\s*=\s*)?["'](?P<question>[\w -]+)["']""")


@dataclass(frozen=True)
class Scan:
    """`blocks` name a question of this assignment, by its true id. `loose` is any other text.

    `values` are the `name = value` lines of the loose text, for each question that has such parts.
    `fits` are the questions whose block it could be, and `prompted` those whose prompts it quotes.
    `checks` are the parts given to `grader.check`. `strangers` are other chapters' questions.
    """

    blocks: tuple[Block, ...] = ()
    loose: str = ""
    unnamed: bool = False  # the loose text stood under a header that names no known question
    values: dict[str, dict[str, str]] = field(default_factory=dict)
    fits: tuple[str, ...] = ()
    prompted: tuple[str, ...] = ()
    checks: tuple[tuple[str, str], ...] = ()
    strangers: tuple[str, ...] = ()
    stamps: frozenset[str] = frozenset()
    typed_id: str = ""
    unread: Literal["", "text", "block"] = ""  # what a cell that is too long seems to hold


NOTHING = Scan()


def scan(text: str, assignment: Assignment) -> Scan:
    if len(text) > MAX_CELL:
        text = _ENCODED.sub("", text)
    if len(text) <= MAX_CELL:
        return _scan(text, assignment)
    stamps = frozenset(stamps_in(text[:STAMP_WITHIN]))
    return Scan(stamps=stamps, unread="block" if _ANY_HEADER.search(text) else "text")


@lru_cache(maxsize=4096)
def _scan(text: str, assignment: Assignment) -> Scan:
    # Half an emoji is valid JSON, but cannot be written out again.
    text = text.encode("utf-8", "replace").decode().replace("\r\n", "\n")
    stamps = frozenset(stamps_in(text))
    above, blocks = _with_header(text, assignment)
    ours, strangers, loose, typed_id = [], [], [above], ""
    if assignment.drawn and stamps_in(above):  # the title, the set-up, or the id without its header
        typed_id, loose = _named_id(above), []
    elif assignment.drawn and (_HEADING.match(above) or _SHOWS_QUESTION.fullmatch(above)):
        # A story may well say "RMSE = 2.5".
        loose = []
    for block in blocks:
        if name := resolve_name(block.question, assignment.layout):
            ours.append(replace(block, question=name))
        elif assignment.drawn and resolve_name(block.question, [STUDENT]):
            typed_id = read_id(block.body) or typed_id
        elif assignment.drawn and _ID_LINE.search(block.body):
            typed_id = _named_id(block.body) or typed_id
        elif block.question in course.questions():
            strangers.append(block.question)
            if ours and ours[-1].part:  # a written answer may quote another chapter's block
                quote = f"{ours[-1].body}\n%%answer {block.question}\n{block.body}"
                ours[-1] = replace(ours[-1], body=quote.strip())
        else:
            loose.append(block.body)
    rest = "\n".join(loose).strip()
    found = Scan(tuple(ours), rest, strangers=tuple(strangers), stamps=stamps, typed_id=typed_id)
    if rest:
        return _with_loose(found, assignment, unnamed=rest != above.strip())
    return NOTHING if found == NOTHING else found


def _named_id(text: str) -> str:
    return read_id("\n".join(line for line in text.splitlines() if _ID_LINE.match(line)))


def _with_header(text: str, assignment: Assignment) -> tuple[str, list[Block]]:
    """The text above the first header, and the blocks from there on, however it was mangled."""
    if text.startswith("%%answer") and (blocks := split_blocks(text)):
        return "", blocks
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if header := _as_header(line, assignment):
            fenced = any(above.lstrip().startswith("```") for above in lines[:index])
            body = [each for each in lines[index + 1 :] if not fenced or each.strip() != "```"]
            return "\n".join(lines[:index]), split_blocks("\n".join([header, *body]))
    return text, []


def _as_header(line: str, assignment: Assignment) -> str | None:
    """`# %%answer q1`, `answer q1` and `%%q1` can only mean `%%answer q1`."""
    if "%" in line and find_block(line):
        return line
    match = _LOOSE_HEADER.fullmatch(line.strip())
    if match is None or not resolve_name(match["name"], [*assignment.layout, STUDENT]):
        return None
    meant = likeness(match["magic"]) >= 0.7 if match["magic"] else "%" in match["signs"]
    return f"%%answer {match['name']}{match['part'] or ''}" if meant else None


def _with_loose(found: Scan, assignment: Assignment, *, unnamed: bool) -> Scan:
    lines = [line for line in map(str.strip, found.loose.splitlines()) if line]
    spoken = [line for line in lines if not line.startswith(("#", "```", "%"))]
    pairs = [(m["name"], m["value"].strip()) for line in spoken if (m := ASSIGNMENT.match(line))]
    values, prompted = {}, []
    for question in assignment.layout.values():
        parts = {part.id: part for part in question.parts if not isinstance(part, Written)}
        named = {part: value for name, value in pairs if (part := resolve_name(name, parts))}
        if named:
            values[question.id] = named
        if any(part in parts for line, part in prompt_lines(question).items() if line in lines):
            prompted.append(question.id)
    most = max(map(len, values.values()), default=0)
    fits = tuple(q for q, named in values.items() if len(named) == most and 2 * most >= len(spoken))
    return replace(
        found,
        unnamed=unnamed,
        values=values,
        fits=fits,
        prompted=tuple(prompted),
        checks=_checked_parts(found.loose, assignment),
    )


def _checked_parts(text: str, assignment: Assignment) -> tuple[tuple[str, str], ...]:
    calls = list(_CHECK.finditer(text))
    ends = [call.start() for call in calls[1:]] + [len(text)]
    checked = []
    for call, end in zip(calls, ends, strict=False):
        if question := resolve_name(call["question"], assignment.layout):
            parts = [part.id for part in assignment.layout[question].parts]
            arguments = re.findall(r"\b(\w+)\s*=(?!=)", text[call.end() : end])
            named = [part for name in arguments if (part := resolve_name(name, parts))]
            if "**" in text[call.end() : end] and not named:
                named = parts
            checked += [(question, part) for part in named]
    return tuple(checked)
