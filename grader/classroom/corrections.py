"""Noticing that a later release works out a stored answer differently."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from grader.classroom.key import Key, Pool
from grader.marking import Choice, Number, Part, Selection
from grader.marking.numbers import exact
from grader.marking.rounding import fixed

PACKAGE = Path(__file__).parents[1]
RECALCULATED = "recalculated"  # as an amended answer: whatever this release works out


@cache
def release_fingerprint() -> str:
    """It covers all of our code, wherever a file moves. Until it changes, no answer has."""
    code = b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return hashlib.sha256(code).hexdigest()[:16]


def corrections(key: Key) -> list[str]:
    if key.bank == release_fingerprint():
        return []
    sentences = []
    for pool in key.pools:
        changes = defaultdict(list)
        for variant, old, new in _differences(pool):
            changes[old.id].append(f"{_answer(old)} to {_answer(new)} in variant {variant}")
        sentences += [
            f"{pool.id}: this release corrects {part} in {len(found)} of {len(pool.variants)} "
            f"variants (from {found[0]}). Grades still follow the key. To use the new values, "
            f'amend that part with answer = "{RECALCULATED}".'
            for part, found in changes.items()
        ]
    return sentences


def _differences(pool: Pool) -> Iterator[tuple[int, Part, Part]]:
    if pool.type is None:
        return
    from grader.course import drawing

    variants = zip(pool.handed_out, pool.variants, pool.givens, strict=False)
    for number, (stored, amended, givens) in enumerate(variants, 1):
        try:
            fresh = {part.id: part for part in drawing.parts_from(pool.type, givens, stored.topic)}
        except ValueError:
            continue  # a type of the instructor's own, or givens that this release would not set
        for old, now in zip(stored.parts, amended.parts, strict=True):
            decided = _corrected(old, now) or old.id in (*pool.dropped, *pool.credited)
            if not decided and old.id in fresh and _corrected(old, fresh[old.id]):
                yield number, old, fresh[old.id]


def _corrected(old: Part, new: Part) -> bool:
    """Another unit, or options put in other words, is another question and no correction."""
    if isinstance(old, Number) and isinstance(new, Number):
        return old.unit == new.unit and exact(old.value) != exact(new.value)
    if isinstance(old, Choice) and isinstance(new, Choice):
        return _options(old) == _options(new) and set(old.right) != set(new.right)
    if isinstance(old, Selection) and isinstance(new, Selection):
        return _options(old) == _options(new) and _reasons(old) != _reasons(new)
    return False


def _options(part: Choice | Selection) -> list[tuple[str, str]]:
    return [(option.id, option.text) for option in part.options]


def _reasons(part: Selection) -> object:
    return {frozenset(reason) for reason in part.required}, set(part.tolerated)


def _answer(part: Part) -> str:
    return fixed(part.value, part.places + 2) if isinstance(part, Number) else f'"{part.key}"'
