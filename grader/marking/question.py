"""A question: what is shown, its parts, the help that goes with it, and its result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from grader.marking.mark import mark_parts
from grader.marking.names import unknown
from grader.marking.parts import Choice, Part, Selection, Wording, Written
from grader.marking.result import PartResult


@dataclass(frozen=True)
class Table:
    """Givens as text, so that they can be both shown and pasted into a spreadsheet."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""

    @property
    def markdown(self) -> str:
        lines = [self.header, ("---",) * len(self.header), *self.rows]
        escaped = [[cell.replace("|", r"\|") for cell in line] for line in lines]
        table = "\n".join(f"| {' | '.join(line)} |" for line in escaped)
        return f"{self.caption}\n\n{table}" if self.caption else table

    @property
    def is_long(self) -> bool:
        """Whether it is worth pasting: a dozen cells are quicker to retype."""
        return len(self.header) * len(self.rows) > 12

    @property
    def tsv(self) -> str:
        return "\n".join("\t".join(line) for line in (self.header, *self.rows))


@dataclass(frozen=True, kw_only=True)
class Question:
    """Text is Markdown, in which `$` is always a dollar. A part's prompt is one plain line.

    `topic` names the chapter that teaches it. `discussion` is a written task on the same facts,
    which is no part of the question until `with_discussion` makes it one. `history`, by part, is
    supplied by the course and is not stored.
    """

    id: str
    topic: str
    title: str
    story: str
    tables: tuple[Table, ...] = ()
    task: str = ""
    parts: tuple[Part, ...]
    hints: tuple[str, ...] = ()
    solution: str = ""
    discussion: Written | None = None
    history: Mapping[str, Wording] = field(default_factory=dict, compare=False, repr=False)

    def earlier(self, part: Part) -> Wording:
        return self.history.get(part.id, Wording())

    @property
    def givens(self) -> str:
        """The story, the tables and the task: the prompt without its parts."""
        pieces = [self.story, *(table.markdown for table in self.tables), self.task]
        return "\n\n".join(piece for piece in pieces if piece)

    @property
    def prompt(self) -> str:
        """All that is needed to answer, as Markdown."""
        return self._with_parts(self.parts)

    def prompt_above_block(self, *, written: bool = False) -> str:
        """The prompt without the parts that an answer block, or a written part's cell, states."""
        return self._with_parts(
            p for p in self.parts if has_long_options(p) or (written and isinstance(p, Written))
        )

    def _with_parts(self, parts: Iterable[Part]) -> str:
        return "\n\n".join([self.givens, *map(describe, parts)])

    @property
    def spreadsheet_text(self) -> str:
        """The longer tables as tab-separated text, which a spreadsheet pastes into columns."""
        return "\n\n".join(table.tsv for table in self.tables if table.is_long)

    @property
    def key(self) -> dict[str, str]:
        """A model answer, as text, for each part."""
        return {part.id: part.key for part in self.parts}

    @property
    def points(self) -> float:
        return float(sum(part.points for part in self.parts))

    def check(self, /, **answers: object) -> "Result":
        """Grade answers given as text or as numbers."""
        return mark(self, answers)

    def with_discussion(self) -> "Question":
        if self.discussion is None:
            return self
        return replace(self, parts=(*self.parts, self.discussion), discussion=None)


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of a question. `out_of` includes written parts; `score` never does."""

    question: Question
    parts: Mapping[str, PartResult]

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts.values()), 6)

    @property
    def out_of(self) -> float:
        return round(sum(part.out_of for part in self.parts.values()), 6)

    @property
    def pending(self) -> float:
        """Points that still need to be graded manually."""
        return float(sum(p.out_of for p in self.parts.values() if p.status == "pending"))

    def __repr__(self) -> str:
        statuses = ", ".join(f"{name}: {part.status}" for name, part in self.parts.items())
        return f"<Result {self.question.id} {self.score:g}/{self.out_of:g} ({statuses})>"


def mark(question: Question, answers: Mapping[str, object]) -> Result:
    known = [part.id for part in question.parts]
    for name in answers:
        if name not in known:
            raise ValueError(unknown(f"part of {question.id}", name, known))
    return Result(question, mark_parts(question.parts, answers, question.history))


def has_long_options(part: Part) -> bool:
    return isinstance(part, Choice | Selection) and any(option.text for option in part.options)


def describe(part: Part) -> str:
    """One part as Markdown, with its options spelled out where they have a text."""
    line = f"**`{part.id}`** {part.prompt}"
    if isinstance(part, Choice | Selection) and has_long_options(part):
        return line + "\n\n" + "\n".join(f"- `{o.id}` {o.text}".rstrip() for o in part.options)
    return f"{line} ({part.instruction})"
