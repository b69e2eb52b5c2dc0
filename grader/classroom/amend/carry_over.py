"""A manual grade follows the key when it is amended, or says why a person must look again."""

from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

from grader.apps.page.points import rounded
from grader.classroom.record.decisions import Mark, given_under
from grader.marking import Part, PartResult, Written

REWORDED = "the rubric has been reworded"


def carried_over(mark: Mark, part: Part, got: PartResult) -> tuple[Mark, str]:
    """The grade in the terms of `part`, and what leaves it in doubt, if anything does.

    The doubt is a clause that "since it was graded manually" can follow.
    """
    share = mark.score / (mark.out_of or part.points or 1)
    now = replace(given_under(mark, part), score=min(share, 1) * part.points)
    if share > 1 + 1e-6:
        return now, "the points have fallen below its grade"
    if isinstance(part, Written):
        if not got.typed:
            return replace(now, ticks=()), ""
        new_words = _reworded(mark.rubric, now.rubric)
        rubric = tuple(new_words.get(line, line) for line in mark.rubric)
        now, doubt = _on_new_rubric(replace(mark, rubric=rubric), now)
        lines = "; ".join(f'"{was}" is now "{line}"' for was, line in new_words.items())
        return now, doubt or (lines and f"{REWORDED} ({lines})")
    agrees = got.status != "unreadable" and rounded(now.score) == rounded(got.score)
    if mark.accepted == now.accepted or agrees:
        return now, ""
    if mark.accepted[:1] != now.accepted[:1]:
        return now, "the correct answer has changed"
    return now, "" if share > 1 - 1e-6 else "the accepted answers have changed"


@lru_cache(maxsize=256)
def _reworded(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """Each line that is gone, with the new one that is much like it.

    One word can reverse a line's meaning, so a person still has to say that the grades stand.
    """
    added = [line for line in new if _words(line) not in map(_words, old)]
    gone = [line for line in old if _words(line) not in map(_words, new)]
    likeness = {(a, b): SequenceMatcher(None, a, b, False).ratio() for a in gone for b in added}
    pairs: dict[str, str] = {}
    for was, line in sorted(likeness, key=lambda pair: -likeness[pair]):
        if likeness[was, line] >= 0.7 and was not in pairs and line not in pairs.values():
            pairs[was] = line
    return pairs


def _on_new_rubric(old: Mark, new: Mark) -> tuple[Mark, str]:
    """A line is known by its words, since it may have moved."""
    before, after = [list(map(_words, each.rubric)) for each in (old, new)]
    met = [n for n in old.ticks if 0 <= n < len(before)]
    if not met and rounded(old.score) == rounded(old.out_of):
        met = list(range(len(before)))
    by_rubric = rounded(sum(old.line_points[n] for n in met)) == rounded(old.score)
    if before != after:
        lines = {before[n] for n in met}
        met = [n for n, line in enumerate(after) if line in lines]
        new = replace(new, ticks=tuple(met) if old.ticks else ())
    from_ticks = replace(new, score=sum(new.line_points[n] for n in met), ticks=tuple(met))
    if added := [text for text, line in zip(new.rubric, after, strict=True) if line not in before]:
        doubt = f'the rubric line "{added[0]}" has been added'
        return from_ticks if by_rubric else new, doubt
    if _weights(old) == _weights(new) and (old.out_of == new.out_of or not by_rubric):
        return new, ""
    if by_rubric:
        return from_ticks, ""
    return new, "its points were typed in rather than checked off, and the rubric has changed"


def _words(line: str) -> str:
    return " ".join(line.casefold().split()).rstrip(".")


def _weights(mark: Mark) -> list[tuple[str, float]]:
    shares = [round(points / (mark.out_of or 1), 6) for points in mark.line_points]
    return sorted(zip(map(_words, mark.rubric), shares, strict=True))
