"""From the instructor's file to a key: each question's pool of variants, with its points."""

import hashlib
import secrets
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom

from grader.apps.page.points import rounded, rounded_shares
from grader.classroom.assign.media import read_pictures
from grader.classroom.assign.own import parts_of
from grader.classroom.assign.own_pools import own_pool
from grader.classroom.assign.pools import pool_of_type
from grader.classroom.assign.spec import Asked, Derived, Drawn, Own, Spec
from grader.classroom.corrections import release_fingerprint
from grader.classroom.key import Key, Pool
from grader.classroom.toml_file import place
from grader.course.serialize import to_json
from grader.files.errors import UserError
from grader.marking import Question


def draw_key(spec: Spec) -> Key:
    """The draws are secret, unless the instructor gives a seed with which to repeat them."""
    pools, seed = [], spec.head.seed
    for number, asked in enumerate(spec.questions, start=1):
        with place(f"{spec.path.name}: question {number}"):
            _refuse_amendments(asked)
            dice = SystemRandom() if seed is None else Random(f"{seed} {spec.name} {number}")
            pool = _numbered(_pool(asked, spec.head.variants, dice), asked, number)
            pools.append(replace(pool, drawn_from=drawn_from(asked, spec.head.variants)))
    key = Key(
        name=spec.name,
        issue=secrets.token_hex(4) if seed is None else _fingerprint(spec, pools),
        title=spec.head.title,
        instructions=spec.head.instructions,
        bank=release_fingerprint(),
        pools=tuple(pools),
    )
    return replace(key, pictures=read_pictures(key, spec.path))


def _fingerprint(spec: Spec, pools: list[Pool]) -> str:
    """With a seed, the same file gives the same handout, and an edited one gives another."""
    drawn = to_json([spec.head.seed, spec.head.title, spec.head.instructions, pools])
    return hashlib.sha256(drawn.encode()).hexdigest()[:8]


def _refuse_amendments(asked: Asked) -> None:
    """Last semester's corrections must not quietly shape a new handout."""
    if isinstance(asked, Drawn) and (asked.part or asked.solution):
        setting = "[[question.part]]" if asked.part else "solution"
    elif any(each.drop or each.full_credit for each in _with_parts(asked)):
        setting = "drop" if any(each.drop for each in _with_parts(asked)) else "full_credit"
    else:
        return
    raise UserError(
        f"{setting} corrects an assignment that is already out, so it needs --amend. To create a "
        "new assignment, remove it."
    )


def _with_parts(asked: Asked) -> list[Asked]:
    return [asked, *parts_of(asked).values()] if isinstance(asked, Own) else [asked]


def drawn_from(asked: Asked, size: int) -> dict[str, str]:
    """The settings that shape a draw but cannot be read back from it, for `--amend` to compare."""
    if isinstance(asked, Drawn):
        return {"givens": "fixed"} if asked.givens is not None else {"variants": str(size)}
    assert isinstance(asked, Own)
    if isinstance(asked.variables, Path):
        return {"variables": "a table", "require": str(asked.require)}
    ranges = {
        f"variables: {name}": str(
            each if isinstance(each, list) else [each.start, each.to, each.step]
        )
        for name, each in asked.variables.items()
        if not isinstance(each, Derived)
    }
    return {**ranges, "variants": str(size), "require": str(asked.require)} if ranges else {}


def heading_of(asked: Asked, number: int) -> str:
    return f"Question {number}" + (f": {asked.title}" if asked.title else "")


def _pool(asked: Asked, size: int, dice: Random) -> Pool:
    if isinstance(asked, Own):
        return own_pool(asked, size, dice)
    assert isinstance(asked, Drawn)
    return pool_of_type(asked, size, dice)


def _numbered(pool: Pool, asked: Asked, number: int) -> Pool:
    """Its id is only its place, so that the handout does not name its type."""
    heading = heading_of(asked, number)
    variants = []
    for question in pool.variants:
        title = asked.title or question.title or heading
        question = replace(question, id=f"q{number}", title=title, hints=(), discussion=None)
        variants.append(with_points(question, asked.points or question.points))
    return replace(pool, heading=heading, variants=tuple(variants))


def with_points(question: Question, points: float) -> Question:
    """Share the points over the parts as the type weighs them, in hundredths that add up."""
    if abs(rounded(points) - points) > 1e-8:
        raise UserError(f"points is {points}. Give it to 2 decimals at most.")
    shares = rounded_shares([points * part.points / question.points for part in question.parts])
    if not all(shares):
        raise UserError(f"{points:g} points are too few to share over {len(shares)} parts.")
    parts = (replace(p, points=share) for p, share in zip(question.parts, shares, strict=True))
    return replace(question, parts=tuple(parts))
