"""From the edited file and the key that is out to a corrected key. Nothing is drawn again."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.classroom.amend.patches import patched, without_accepted_slips
from grader.classroom.assign.drawing import drawn_from, heading_of, with_points
from grader.classroom.assign.media import read_pictures
from grader.classroom.assign.own import composed, parts_of
from grader.classroom.assign.own_pools import from_table
from grader.classroom.assign.placeholders import without_formatting
from grader.classroom.assign.shown import refuse_unshown
from grader.classroom.assign.spec import Asked, Drawn, Own, OwnParts, Spec, type_named
from grader.classroom.assign.variant_table import corrected_rows
from grader.classroom.key import VERSION, Key, Pool
from grader.classroom.record.decisions import accepted_answers
from grader.classroom.toml_file import place
from grader.course import drawing
from grader.files.errors import UserError
from grader.marking import Choice, Number, Part, Question, Selection, Written


def amended_key(key: Key, spec: Spec) -> Key:
    """Each amendment starts from what was handed out, so deleting a line takes it back."""
    with place(spec.path.name):
        _same("title", key.title, spec.head.title)
        _same("instructions", key.instructions, spec.head.instructions)
        if len(spec.questions) != len(key.pools):
            raise UserError(
                f"the handout has {len(key.pools)} questions, and this file has "
                f"{len(spec.questions)}. To drop one, leave it in place and add drop = true."
            )
        pools = []
        for number, (pool, asked) in enumerate(zip(key.pools, spec.questions, strict=True), 1):
            with place(f"question {number}"):
                _same("title", pool.heading, heading_of(asked, number))
                pools.append(_amended(pool, asked, spec.head.variants))
        amended = replace(key, version=VERSION, pools=tuple(pools))
        if not amended.points:
            raise UserError("every question is dropped, so there is nothing left to grade.")
    return replace(amended, pictures=read_pictures(amended, spec.path, amending=True))


def _same(what: str, handed_out: object, now: object, advice: str = "") -> None:
    """Spacing does not count: an editor may change it unseen."""
    old, new = (
        without_formatting(each).split() if isinstance(each, str) else each
        for each in (handed_out, now)
    )
    if old != new:
        was = f" It was {_excerpt(handed_out, now)}." if isinstance(handed_out, str) else ""
        raise UserError(
            f"{what} has changed, but --amend cannot change what students were given.{was} "
            + (advice or "Change it back. If a question is unfair, use drop or full_credit.")
        )


def _excerpt(text: str, other: object) -> str:
    """The words around the first difference."""
    same = next((n for n, (a, b) in enumerate(zip(text, str(other), strict=False)) if a != b), None)
    start = max(0, (min(len(text), len(str(other))) if same is None else same) - 30)
    words = "..." * bool(start) + text[start : start + 70] + "..." * (len(text) > start + 70)
    return f'"{" ".join(words.split())}"' if text else "empty"


def _amended(pool: Pool, asked: Asked, size: int) -> Pool:
    first = replace(pool, variants=pool.handed_out, original=())
    if isinstance(asked, Own):
        _same("type", pool.type, None)
        new, flagged = _own(first, asked), dict(parts_of(asked))
        dropped = {name for name, each in flagged.items() if each.drop}
        credited = {name for name, each in flagged.items() if each.full_credit}
    else:
        assert isinstance(asked, Drawn)
        new = _from_bank(first, asked, size)
        dropped = {patch.id for patch in asked.part if patch.drop}
        credited = {patch.id for patch in asked.part if patch.full_credit}
    now = drawn_from(asked, size)
    for name in (pool.drawn_from | now) if pool.drawn_from else ():
        _same(name, [pool.drawn_from.get(name)], [now.get(name)])
    for old, question in zip(first.variants, new.variants, strict=True):
        _refuse_stricter(old, question)
    if (asked.drop and asked.full_credit) or dropped & credited:
        raise UserError("choose either drop or full_credit, but not both.")
    ids = [part.id for part in new.variants[0].parts]
    dropped = set(ids) - credited if asked.drop else dropped
    credited = set(ids) - dropped if asked.full_credit else credited
    return replace(
        new,
        original=() if new.variants == first.variants else first.variants,
        dropped=tuple(name for name in ids if name in dropped),
        credited=tuple(name for name in ids if name in credited),
    )


def _refuse_stricter(old: Question, new: Question) -> None:
    for was, part in zip(old.parts, new.parts, strict=True):
        if not (isinstance(was, Number) and isinstance(part, Number)):
            continue
        if was.tolerance or part.tolerance:
            # Against the same answer, since a corrected one may be of another size.
            if part.reach < replace(was, value=part.value).reach:
                raise UserError(
                    f'part {part.id}: students were told "{was.instruction}". That can only be '
                    "loosened."
                )
        elif part.places > was.places:
            raise UserError(
                f"part {part.id}: decimals is {part.places}, but students were asked for "
                f"{was.places}. It can only be lowered."
            )


def _own(pool: Pool, asked: Own) -> Pool:
    variants = []
    if isinstance(asked.variables, Path) and asked.variables.exists():
        from_table(asked, asked.variables, partial(composed, handed_out=True))  # twins must agree
        pool = replace(pool, givens=corrected_rows(asked, asked.variables, pool.givens))
    for number, old in enumerate(pool.variants):
        with place(f"variant {number + 1}") if pool.givens else nullcontext():
            new = composed(asked, pool.givens[number] if pool.givens else {}, handed_out=True)
            _same("prompt", old.story, new.story)
            ids = [", ".join(part.id for part in each.parts) for each in (old, new)]
            _same("the list of parts", *ids)
            _same("a part's prompt", old.task, new.task)
            # A key that students could never reach can still be dropped, but no new one is made.
            if pool.givens and _answers(old) != _answers(new):
                refuse_unshown(asked, pool.givens[number])
            parts = []
            for was, part in zip(old.parts, new.parts, strict=True):
                with place(f"part {part.id}") if isinstance(asked, OwnParts) else nullcontext():
                    if isinstance(asked, OwnParts):
                        _same("prompt", was.prompt, part.prompt)
                    _refuse_other_form(was, part)
                if isinstance(was, Choice | Selection) and isinstance(part, Choice | Selection):
                    part = replace(part, options=was.options)
                parts.append(without_accepted_slips(replace(part, prompt=was.prompt)))
        question = replace(old, topic=new.topic, solution=new.solution, parts=tuple(parts))
        variants.append(with_points(question, asked.points or question.points))
    return replace(pool, variants=tuple(variants), topic=asked.topic or "")


def _answers(question: Question) -> list[str]:
    return [accepted_answers(p)[0] for p in question.parts if not isinstance(p, Written)]


def _refuse_other_form(old: Part, new: Part) -> None:
    if isinstance(old, Choice | Selection) and isinstance(new, Choice | Selection):
        _same("the number of options", len(old.options), len(new.options))
        for was, option in zip(old.options, new.options, strict=True):
            _same(f"option {was.id}", was.text, option.text)
        advice = 'A list as answer means "choose all that apply." To accept more, use accept.'
        _same("the kind of choice", type(old), type(new), advice)
    _same("type", old.kind, new.kind)
    if isinstance(old, Number) and isinstance(new, Number):
        _same("form", old.form, new.form)
        _same("unit", old.unit_name, new.unit_name)


def _from_bank(pool: Pool, asked: Drawn, size: int) -> Pool:
    """The stored wording is never compared with the bank's, which may have changed since."""
    _same("type", pool.type or "a question of your own", type_named(asked.type))
    stored = dict(pool.givens[0]) if pool.givens else {}
    givens = dict(asked.givens or {})
    story = givens.pop("story", "")
    _same("story", stored.pop("story", ""), asked.story or story)
    if asked.givens is not None:
        _same("givens", len(pool.variants), 1)
        for name in stored | givens:
            _same(f"givens: {name}", [stored.get(name)], [givens.get(name)])
    elif not pool.drawn_from:  # a version 1 key shows only how many variants came of it
        _same("givens or variants", len(pool.variants) == 1, size == 1)
        _same("variants", len(pool.variants), min(size, len(pool.variants)))
    first = pool.variants[0]
    written = sum(isinstance(part, Written) for part in first.parts)
    own_written, weighed = 0, first
    with suppress(ValueError):  # this release may no longer take those givens
        today = drawing.build(type_named(asked.type), pool.givens[0] if pool.givens else {})
        own_written = sum(isinstance(part, Written) for part in today.parts)
        today = today.with_discussion() if asked.discussion else today
        weighed = today if today.key.keys() == first.key.keys() else first
    _same("discussion", written > own_written, asked.discussion)

    for patch in asked.part:
        with place(f"part {patch.id}"):
            pool = patched(pool, patch)
    points = asked.points or weighed.points
    if abs(points - first.points) < 1e-6:
        weighed = first
    shares = {part.id: part.points for part in with_points(weighed, points).parts}
    variants = (
        replace(
            question,
            solution=asked.solution or question.solution,
            parts=tuple(replace(part, points=shares[part.id]) for part in question.parts),
        )
        for question in pool.variants
    )
    return replace(pool, variants=tuple(variants))
