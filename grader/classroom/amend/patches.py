"""One part's key, corrected in each stored variant as the instructor's file says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.classroom.assign.formulas import value_of
from grader.classroom.assign.spec import PartPatch, RubricLine
from grader.classroom.corrections import RECALCULATED
from grader.classroom.key import Pool
from grader.course import drawing
from grader.files.errors import UserError
from grader.marking import Choice, Number, Part, Question, Selection, Slip, Written
from grader.marking.names import normalize_name, unknown
from grader.marking.numbers import agrees, exact


def patched(pool: Pool, patch: PartPatch) -> Pool:
    ids = [part.id for part in pool.variants[0].parts]
    if patch.id not in ids:
        raise UserError(f"{unknown('part', patch.id, ids)} The parts are {', '.join(ids)}.")
    if patch.variant and patch.variant > len(pool.variants):
        raise UserError(f"variant is {patch.variant}, but the last one is {len(pool.variants)}.")
    if patch.variant and (patch.drop or patch.full_credit):
        raise UserError("drop and full_credit are for the whole class, so remove variant.")
    place, variants = ids.index(patch.id), list(pool.variants)
    chosen = [patch.variant - 1] if patch.variant else range(len(variants))
    alike = [variants[number].parts[place] for number in chosen]
    for number in chosen:
        question = variants[number]
        givens = pool.givens[number] if pool.givens else {}
        old = new = question.parts[place]
        if patch.answer == RECALCULATED and pool.type:
            new = _recalculated(old, drawing.parts_from(pool.type, givens))
            todo = patch.model_copy(update={"answer": None})
        else:
            todo = patch
        new = _patched_part(new, todo, alike, _names(question, givens))
        # The bank's worked solution would lead to the old answer.
        solution = "" if new.key != old.key and _is_answered(patch, new) else question.solution
        parts = (*question.parts[:place], new, *question.parts[place + 1 :])
        variants[number] = replace(question, parts=parts, solution=solution)
    return replace(pool, variants=tuple(variants))


def _is_answered(patch: PartPatch, part: Part) -> bool:
    return patch.answer is not None and not isinstance(part, Written)


def _names(question: Question, givens: Mapping[str, object]) -> dict[str, Fraction]:
    """What a formula may use: each given that is one number, and each part's correct value."""
    parts = {part.id: part.value for part in question.parts if isinstance(part, Number)}
    numbers = {**givens, **parts}.items()
    return {name: Fraction(str(v)) for name, v in numbers if type(v) in (int, float)}


def _recalculated(old: Part, parts: Sequence[Part]) -> Part:
    new = next((part for part in parts if part.id == old.id), None)
    if isinstance(old, Number) and isinstance(new, Number) and old.unit == new.unit:
        return replace(new, prompt=old.prompt, decimals=old.decimals, points=old.points)
    if isinstance(old, Choice | Selection) and type(new) is type(old):
        assert isinstance(new, Choice | Selection)
        if [(o.id, o.text) for o in new.options] == [(o.id, o.text) for o in old.options]:
            return replace(new, prompt=old.prompt, options=old.options, points=old.points)
    raise UserError("this release cannot recalculate this part. Give the answer yourself.")


def _patched_part(
    part: Part, patch: PartPatch, alike: list[Part], names: Mapping[str, Fraction]
) -> Part:
    """`alike` is this part in every variant that the patch reaches."""
    unfit = {"accept", "decimals"} if isinstance(part, Written) else {"rubric"}
    if not isinstance(part, Number) or part.form == "count":
        unfit.add("decimals")
    if keys := [key for key in sorted(unfit) if getattr(patch, key) not in (None, [])]:
        raise UserError(f"{keys[0]} does not apply to this kind of part.")
    if isinstance(part, Written):
        if not isinstance(patch.answer, str | None):
            raise UserError("answer is the model answer, so it should be text in quotes.")
        part = replace(part, model_answer=patch.answer or part.model_answer)
        return with_rubric(part, patch.rubric) if patch.rubric else part
    if isinstance(part, Number):
        return without_accepted_slips(_number(part, patch, alike, names))
    return without_accepted_slips(_options(part, patch, alike))


def with_rubric(part: Written, lines: Sequence[RubricLine]) -> Written:
    rubric, weights = zip(*((each.line, each.weight) for each in lines), strict=True)
    return replace(part, rubric=rubric, weights=weights if len(set(weights)) > 1 else ())


def without_accepted_slips(part: Part) -> Part:
    """An answer that now earns the points is no longer a mistake."""
    if isinstance(part, Written):
        return part
    if isinstance(part, Number):
        right = [exact(value) for value in (part.value, *part.also)]
        slips = [s for s in part.slips if not any(agrees(part, exact(s.value), v) for v in right)]
    else:
        accepted = part.right if isinstance(part, Choice) else part.tolerated
        slips = [slip for slip in part.slips if slip.value not in accepted]
    return replace(part, slips=tuple(slips))


def _number(
    part: Number, patch: PartPatch, alike: list[Part], names: Mapping[str, Fraction]
) -> Number:
    def values(given: object) -> list[float]:
        if (slips := _mistakes(given, part, alike)) is not None:
            return [float(slip.value) for slip in slips if slip.value is not None]
        return [_value(given, part, alike, names)]

    if patch.decimals is not None:
        part = replace(part, decimals=patch.decimals)
    if patch.answer is not None and (right := values(patch.answer)):
        # Following the old calculation through would still earn the points.
        part = replace(part, value=right[0], also=tuple(right[1:]), follow=None, calculation=None)
    return replace(part, also=(*part.also, *(v for each in patch.accept for v in values(each))))


def _value(given: object, part: Number, alike: list[Part], names: Mapping[str, Fraction]) -> float:
    if isinstance(given, str):
        try:
            value = value_of(given, names)
        except ValueError as error:
            mistakes = sorted({slip.id for each in alike for slip in _slips(each)})
            raise UserError(
                f"{error} A formula here can use {', '.join(names)}, and the mistakes that you "
                f"can name are: {', '.join(mistakes) or 'none'}."
            ) from None
    elif not isinstance(given, int | float):
        raise UserError("answer should be one number. List the others under accept.")
    elif len({each.key for each in alike}) > 1:
        raise UserError(
            f"the answer differs from variant to variant, so {given:g} cannot fit them all. "
            "Give a formula or a mistake's id in quotes, or add variant."
        )
    else:
        value = Fraction(given)
    if part.form == "rate" and not 0 <= value <= 1:
        raise UserError(f"{float(value):g} is not a rate, which is from 0 to 1: 75% is 0.75.")
    if part.form == "count" and (value < 0 or value % 1):
        raise UserError(f"{float(value):g} is not a count, which is a whole number, 0 or more.")
    return float(value)


def _options(part: Choice | Selection, patch: PartPatch, alike: list[Part]) -> Part:
    if patch.answer is not None:
        if len({_meaning(each, each.key.split(", ")) for each in alike}) > 1:
            raise UserError("the answer differs from variant to variant, so add variant.")
        if isinstance(patch.answer, list) and isinstance(part, Choice):
            raise UserError("answer should be one option. List the others under accept.")
        given = patch.answer if isinstance(patch.answer, list) else [patch.answer]
        right = sorted({option for each in given for option in _option_ids(each, part, alike)})
        if isinstance(part, Selection):
            if len(right) < (part.need or 0):
                raise UserError(f"students were asked for {part.need} options, so list enough.")
            required = tuple((each,) for each in right)
            part = replace(part, required=required, tolerated=(), slips=(), allowance=None)
        elif right:
            part = replace(part, right=tuple(right), follow=None, allowance=None)
    accepted = [option for each in patch.accept for option in _option_ids(each, part, alike)]
    if isinstance(part, Choice):
        return replace(part, right=tuple(dict.fromkeys([*part.right, *accepted])))
    accepted = [each for each in accepted if not any(each in reason for reason in part.required)]
    return replace(part, tolerated=tuple(dict.fromkeys([*part.tolerated, *accepted])))


def _option_ids(given: object, part: Choice | Selection, alike: list[Part]) -> list[str]:
    """By its text, its id or the mistake that it stands for, in whichever variants have it."""
    typed = (f"{given:g}" if isinstance(given, float) else str(given)).casefold()
    if any(o.text.casefold() == typed for each in alike for o in getattr(each, "options", ())):
        return [option.id for option in part.options if option.text.casefold() == typed]
    for option in part.options:
        if typed in (option.id.casefold(), option.label.casefold()):
            if len({_meaning(each, [option.id]) for each in alike}) > 1:
                raise UserError(
                    f"option {option.id} differs from variant to variant. Give the option's whole "
                    "text or its mistake's id, or add variant."
                )
            return [option.id]
    if (slips := _mistakes(given, part, alike)) is not None:
        return [str(slip.value) for slip in slips]
    ids = ", ".join(option.label for option in part.options)
    raise UserError(f'"{str(given)[:60]}" is not an option. Give one of {ids}, or its whole text.')


def _meaning(part: Part, ids: list[str]) -> frozenset[str]:
    options = part.options if isinstance(part, Choice | Selection) else ()
    return frozenset(o.text or o.id for o in options if o.id in ids or o.label in ids)


def _mistakes(given: object, part: Part, alike: list[Part]) -> list[Slip] | None:
    """None if `given` names no mistake. A variant in which it is harmless does not list it."""
    if not isinstance(given, str):
        return None

    def named(each: Part) -> list[Slip]:
        return [s for s in _slips(each) if normalize_name(s.id) == normalize_name(given)]

    return named(part) if any(map(named, alike)) else None


def _slips(part: Part) -> tuple[Slip, ...]:
    return () if isinstance(part, Written) else part.slips
