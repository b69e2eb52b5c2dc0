"""Answer blocks as text: writing one, and reading one, live or from a saved file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from grader.marking.names import listed, normalize_name, resolve_name, unknown
from grader.marking.parts import Choice, Part, Written
from grader.marking.question import Question

HEADER = re.compile(r"[ \t]*%{1,3}[ \t]*(?P<magic>[a-z]+)[ \t:]*(?P<rest>.*)", re.IGNORECASE)
NAME = re.compile(
    r"[\"'`]?(?P<question>[\w-]*(?: \d+\b)?)(?:\.(?P<part>\w+))?[\"'`:.]*(?P<rest>.*)"
)
ASSIGNMENT = re.compile(r"[-*>`\s]*+(?P<name>[^\W\d][\w .'-]{0,60}?)[*`\s]*+[=:＝](?P<value>.*)")
NEXT_HEADER = re.compile(r"\n(?=[ \t]*%%answer\b)", re.IGNORECASE)
SECOND_ANSWER = re.compile(r"(?:[,;] ?|\d )(\w{1,60}) ?=")
MAX_DOUBTS = 20  # more would tell nobody anything new, and each takes a search for a near name


@dataclass(frozen=True)
class Block:
    """A cell that starts with `%%answer`. `question` and `part` are as typed."""

    question: str
    part: str | None
    body: str


@dataclass(frozen=True)
class Typed:
    """What a block says, for each part that it names, blank or not.

    `notes` tell of irregular text whose meaning was certain. `doubts` tell of text that may be an
    answer and was not read: in a class run they call for review.
    """

    answers: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def prompt_line(part: Part) -> str:
    return f"# {' '.join(part.prompt.split())} ({part.instruction})"


def prompt_lines(question: Question) -> dict[str, str]:
    """Each `#` line that a block was ever given out with, and the part that it asks for."""
    lines: dict[str, str] = {}
    for part in question.parts:
        released = [] if isinstance(part, Written) else [*question.earlier(part).prompts]
        if isinstance(part, Choice):  # older handouts list the options by id
            ids = listed([option.id for option in part.options])
            released.append(prompt_line(part).removesuffix(f"({part.instruction})") + f"({ids})")
        for line in (prompt_line(part), *released):
            lines.setdefault(line, part.id)
    return lines


def write_block(question: Question, answers: Mapping[str, str] | None = None) -> str:
    """The block for the automatic parts: blank, or holding `answers`."""
    lines = [f"%%answer {question.id}"]
    for part in question.parts:
        if not isinstance(part, Written):
            lines += [prompt_line(part), f"{part.id} = {(answers or {}).get(part.id, '')}"]
    return "\n".join(lines)


def write_written(question: Question, part: Part, answer: str = "") -> str:
    return f"%%answer {question.id}.{part.id}\n{answer}"


def find_block(source: str) -> Block | None:
    """The block in a cell's text, if there is one. Comments and a code fence may stand above it."""
    lines = source.lstrip("\ufeff").splitlines()
    for index, line in enumerate(lines):
        if not line.strip() or line.lstrip().startswith(("#", "```")):
            continue
        header = HEADER.match(line)
        if header is None or likeness(header["magic"]) < 0.8:
            return None
        name = NAME.match(header["rest"])
        assert name is not None  # every piece of NAME is optional
        body = [name["rest"], *lines[index + 1 :]]
        if any(above.lstrip().startswith("```") for above in lines[:index]):
            body = [line for line in body if line.strip() != "```"]
        return Block(name["question"], name["part"], "\n".join(body).strip())
    return None


@lru_cache(maxsize=256)
def likeness(magic: str) -> float:
    """How near a word is to `answer`, from 0 to 1."""
    return SequenceMatcher(None, magic.lower(), "answer").ratio()


def split_blocks(source: str) -> list[Block]:
    """Every block in a cell: merging two cells puts a second `%%answer` line inside the first."""
    whole, pieces = find_block(source), NEXT_HEADER.split(source)
    if whole is None or len(pieces) == 1:
        return [whole] if whole else []
    found: list[tuple[Block, list[str]]] = []
    for piece in pieces:
        block = find_block(piece)
        if block and found and (text := _more_prose(found[-1][0], block, piece)) is not None:
            found[-1][1].append(text)
        elif block:
            found.append((block, [block.body]))
    return [replace(block, body="\n".join(texts).strip()) for block, texts in found]


def _more_prose(above: Block, below: Block, piece: str) -> str | None:
    """In a written answer, its header may be pasted again, or a sentence start with `%%answer`."""
    if above.part is None:
        return None
    if below.part is not None:
        names = {normalize_name(f"{each.question}.{each.part}") for each in (above, below)}
        return below.body if len(names) == 1 else None
    line = piece.partition("\n")[0]
    return piece if not below.question or (len(line.split()) > 2 and "=" not in line) else None


def read_block(block: Block, question: Question) -> Typed:
    """The answers in a block. For a part named twice, the last value that is not blank counts."""
    typed = Typed()
    parts = {part.id: part for part in question.parts}
    if block.part is None:
        _read_lines(block.body, question, typed)
    elif name := resolve_name(block.part, parts):
        if isinstance(parts[name], Written):
            typed.answers[name] = block.body
        else:
            _read_lines(f"{name} =\n{block.body}", question, typed)
    else:
        typed.doubts.append(unknown(f"part of {question.id}", block.part, parts))
    return typed


def _read_lines(body: str, question: Question, typed: Typed) -> None:
    parts = {part.id: part for part in question.parts}
    comments = []
    current = None  # the part on the line before, which a stray line may belong to
    for line in map(str.strip, body.splitlines()):
        if line.startswith("#"):
            comments.append(line)
            current = None
        elif not line:
            continue
        elif (match := ASSIGNMENT.match(line)) and (name := resolve_name(match["name"], parts)):
            if normalize_name(name) != normalize_name(match["name"]):
                typed.notes.append(f'"{match["name"]}" was read as "{name}".')
            _set(typed, parts[name], match["value"])
            current = name
        elif current and line.startswith("="):
            typed.answers[current] = f"{typed.answers[current]} {line}".strip()
        elif match:
            if len(typed.doubts) < MAX_DOUBTS:
                typed.doubts.append(unknown("part", match["name"].strip(), parts))
            current = None
        elif current and not typed.answers[current]:
            _set(typed, parts[current], line)
        else:
            typed.doubts.append(f'"{line[:80]}" was not read. Write each answer as name = value.')
    if all(map(typed.answers.get, parts)):
        return
    for text in typed.answers.values():
        if any(n in parts and not typed.answers.get(n) for n in SECOND_ANSWER.findall(text)):
            typed.doubts.append(f'"{text[:80]}" seems to answer two parts. Give each its own line.')
    prompts = prompt_lines(question)
    for comment in dict.fromkeys(comments):
        if len(typed.doubts) < MAX_DOUBTS:
            _check_comment(comment, prompts, parts, typed)


def _set(typed: Typed, part: Part, text: str) -> None:
    value, before = text.strip(), typed.answers.get(part.id, "")
    if not isinstance(part, Written) and not value.upper().startswith("#DIV/0"):
        value, _, remark = (piece.strip() for piece in value.partition("#"))
        if remark and not value:
            typed.doubts.append(f"The text after {part.id} = starts with #, so it was not read.")
    if value and before and value != before:
        typed.notes.append(f'"{part.id} =" appears twice. The last value, "{value[:80]}", counts.')
    typed.answers[part.id] = value or before


def _check_comment(
    comment: str, prompts: Mapping[str, str], parts: Mapping[str, Part], typed: Typed
) -> None:
    """A value typed into a prompt, or commented out, is not read; but it is never passed over."""
    if comment in prompts:
        return
    match = ASSIGNMENT.match(comment.lstrip("#"))
    name = resolve_name(match["name"], parts) if match and match["value"].strip() else None
    if name is None:
        alike = get_close_matches(comment[:400], prompts, n=1, cutoff=0.6)
        if not alike:
            return
        name = prompts[alike[0]]
    if not typed.answers.get(name):
        typed.doubts.append(
            f'Something was typed in a # line, where it is not read. Put it after "{name} =".'
        )
