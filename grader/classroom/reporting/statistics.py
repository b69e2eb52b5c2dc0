"""What the class found hard: the spread of scores, each question's figures, and the slips."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader import course
from grader.classroom.grading.scores import Grade, PartScore, QuestionScore
from grader.marking import Question, Written
from grader.marking.soundness import slips_at

BINS = 10
SMALL_CLASS = 30


@dataclass(frozen=True)
class Item:
    """`earned` is the mean share of the question's points: the higher, the easier.

    `discrimination` is the correlation of its score with the score on the other questions. Either
    is None where it cannot be worked out.
    """

    question: Question
    earned: float | None
    discrimination: float | None
    blank: int


@dataclass(frozen=True)
class SlipCount:
    id: str
    message: str
    students: int
    places: list[str]
    chapter: course.Chapter | None


def histogram(grades: Sequence[Grade]) -> list[int]:
    """Students in each tenth of the total. A bin holds its lower edge, and the last one 100%."""
    counts = [0] * BINS
    for grade in grades:
        if grade.score is not None:
            counts[min(int(round(BINS * grade.score / grade.out_of, 6)), BINS - 1)] += 1
    return counts


def attempted(grades: Sequence[Grade]) -> list[Grade]:
    """Empty notebooks are left out, for they would make every question seem to discriminate."""
    return [g for g in grades if g.score is not None and not all(map(_is_blank, g.questions))]


def _is_blank(scored: QuestionScore) -> bool:
    return all(each.automatic.status == "blank" for each in scored.parts)


def _earned(scored: PartScore) -> float:
    """The points for being right, which are not those for completion."""
    return scored.score if scored.mark else scored.automatic.score


def items(grades: Sequence[Grade]) -> list[Item]:
    """A written part counts once every answer to it has been marked by hand."""
    columns = list(zip(*(grade.questions for grade in grades), strict=True))
    earned = [_column(column) for column in columns]
    totals = [sum(row) for row in zip(*(scores for scores, _ in earned), strict=True)]
    found = []
    for column, (scores, points) in zip(columns, earned, strict=True):
        rest = [round(total - score, 6) for total, score in zip(totals, scores, strict=True)]
        varies = len(scores) > 2 and len(set(scores)) > 1 and len(set(rest)) > 1
        found.append(
            Item(
                column[0].question,
                statistics.fmean(scores) / points if points else None,
                statistics.correlation(scores, rest) if varies else None,
                sum(map(_is_blank, column)),
            )
        )
    return [item for item, column in zip(found, columns, strict=True) if column[0].parts]


def _column(column: Sequence[QuestionScore]) -> tuple[list[float], float]:
    """Each student's points on one question, and the points that could be earned."""
    distinct = set(column)
    counted = [
        index
        for index, first in enumerate(column[0].parts)
        if not isinstance(first.part, Written)
        or all(q.parts[index].mark or not q.parts[index].automatic.typed for q in distinct)
    ]
    scores = {q: round(sum(_earned(q.parts[index]) for index in counted), 6) for q in distinct}
    return [scores[q] for q in column], sum(column[0].parts[i].part.points for i in counted)


def slips(grades: Sequence[Grade]) -> tuple[list[SlipCount], list[tuple[course.Chapter, int]]]:
    """The slips, commonest first; and the chapters, by how many students slipped on them.

    An answer that fits two slips counts for both, and one given full points by hand for neither.
    """
    who: defaultdict[QuestionScore, list[int]] = defaultdict(list)
    for number, grade in enumerate(grades):
        for question in grade.questions:
            who[question].append(number)
    students, places = defaultdict(set), defaultdict[str, Counter[str]](Counter)
    topics, examples = defaultdict[str, Counter[str]](Counter), {}
    for question, numbers in who.items():
        for scored in question.parts:
            for slip in () if scored.accepted else scored.automatic.mistakes:
                students[slip].update(numbers)
                places[slip][f"{question.question.id}.{scored.part.id}"] += len(numbers)
                topics[slip][question.question.topic] += len(numbers)
                if slip not in examples or len(scored.automatic.mistakes) == 1:
                    examples[slip] = scored
    counts = [
        SlipCount(
            slip,
            _message(examples[slip], slip),
            len(students[slip]),
            [place for place, _ in places[slip].most_common()],
            _chapter(slip, topics[slip].most_common(1)[0][0]),
        )
        for slip in sorted(students, key=lambda slip: (-len(students[slip]), slip))
    ]
    by_chapter = defaultdict[course.Chapter, set[int]](set)
    for count in counts:
        if count.chapter:
            by_chapter[count.chapter] |= students[count.id]
    chapters = [(chapter, len(numbers)) for chapter, numbers in by_chapter.items()]
    return counts, sorted(chapters, key=lambda pair: -pair[1])


def _message(scored: PartScore, slip: str) -> str:
    known = slips_at(scored.part).get(slip)
    return known.message if known else scored.automatic.message


def _chapter(slip: str, topic: str) -> course.Chapter | None:
    """Where the question's subject is taught. The case study only uses what came before it."""
    if topic == "case":
        for question in course.questions().values():
            parts = (part for part in question.parts if not isinstance(part, Written))
            if question.topic != "start" and any(s.id == slip for p in parts for s in p.slips):
                return course.chapter(question.topic)
    return next((chapter for chapter in course.CHAPTERS if chapter.topic == topic), None)
