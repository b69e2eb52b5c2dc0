"""Types about the lasso and ridge regression: their coefficients, and comparing alphas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts import r_output
from grader.course.topics.choosing import mistakes as m
from grader.marking import Choice, Number, Option, Question

NUMERIC = ("age", "income", "tenure", "balance", "distance")
REGIONS = ("regionB", "regionC", "regionD", "regionE", "regionF")
ROWS = ("(Intercept)", *NUMERIC, *REGIONS)


def _models(letters: str) -> tuple[Option, ...]:
    return tuple(Option(letter, aliases=(f"Model {letter}",)) for letter in letters)


@dataclass(frozen=True, kw_only=True)
class Coefficients(EventGivens):
    """Each model's coefficient for each of ROWS. The lasso's are printed in `column`."""

    lasso: tuple[float, ...]
    ridge: tuple[float, ...]
    column: Literal["A", "B"]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield (
            len(self.lasso) == len(self.ridge) == len(ROWS),
            f"lasso and ridge must each hold {len(ROWS)} values",
        )
        yield self.each(
            lambda value: abs(value) < 10 and value == round(value, 3),
            "between -10 and 10, with at most 3 decimals",
            "lasso",
            "ridge",
        )
        yield all(self.ridge) and self.lasso[0] != 0, "ridge and the intercepts must not be 0"
        yield 0 < len(self.kept(REGIONS)) < len(REGIONS), "lasso must keep only some regions"

    def kept(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if self.lasso[ROWS.index(name)]]

    @property
    def printed(self) -> str:
        pair = (self.lasso, self.ridge) if self.column == "A" else (self.ridge, self.lasso)
        columns = {name: _sparse(values) for name, values in zip("AB", pair, strict=True)}
        lines = [line.rstrip() for line in r_output.matrix(ROWS, columns).splitlines()]
        heading = f'{len(ROWS)} x 2 sparse Matrix of class "dgCMatrix"'
        return r_output.fenced("\n".join([heading, *lines]))


def _sparse(values: Sequence[float]) -> list[str]:
    """R prints a zero as a dot, in the place of the units digit."""
    texts = r_output.column(values)
    decimals = len(texts[0].partition(".")[2])
    dot = "." + " " * (decimals + bool(decimals))
    return [text if value else dot for value, text in zip(values, texts, strict=True)]


def sample_coefficients(dice: Dice) -> Coefficients:
    """The lasso drops the effects that ridge regression finds to be small."""
    kept = {*dice.some(NUMERIC, dice.integer(1, 5)), *dice.some(REGIONS, dice.integer(1, 4))}
    intercept = -dice.integer(900, 2400)
    lasso, ridge = [intercept], [intercept + dice.integer(-60, 60)]
    for name in ROWS[1:]:
        sign = dice.pick((-1, 1))
        size = dice.integer(150, 700) if name in kept else dice.integer(4, 70)
        ridge.append(sign * size)
        lasso.append(sign * (size + dice.integer(-80, 40)) * (name in kept))
    return Coefficients(
        setting=event_setting(dice),
        lasso=tuple(each / 1000 for each in lasso),
        ridge=tuple(each / 1000 for each in ridge),
        column=dice.pick(("A", "B")),
    )


@question_type("lasso-or-ridge", "Lasso or ridge?", sample_coefficients)
def lasso_or_ridge(g: Coefficients) -> Question:
    """Which of two `glmnet` fits is the lasso, and what it has done to a factor."""
    numeric, regions = g.kept(NUMERIC), g.kept(REGIONS)
    variables, groups = len(numeric) + 1, len(regions) + 1
    merged = ", ".join(name[-1] for name in REGIONS if name not in regions)
    return draft(
        story=f"{g.scene.team} fits two penalized logistic regressions to predict {g.scene.aim}.",
        task=p.paragraphs(
            "One model is a lasso and the other is a ridge regression. The data have five numeric "
            "variables, and the factor `region`, with levels A to F. R prints these coefficients.",
            g.printed,
        ),
        parts=(
            Choice(
                "lasso",
                "Which model is the lasso?",
                _models("AB"),
                (g.column,),
                p.slips((m.SWAPS_LASSO_AND_RIDGE, "B" if g.column == "A" else "A")),
            ),
            Number(
                "variables",
                "Number of the six variables that must still be collected to use the lasso",
                variables,
                "count",
                slips=p.slips(
                    (m.COUNTS_EACH_DUMMY, len(numeric + regions) if len(regions) > 1 else None),
                    (m.DROPS_THE_WHOLE_FACTOR, len(numeric)),
                ),
            ),
            Number(
                "groups",
                "Number of groups of regions that the lasso tells apart",
                groups,
                "count",
                slips=p.slips(
                    (m.FORGETS_THE_BASE_LEVEL, len(regions)),
                    (m.KEEPS_EVERY_LEVEL, len(REGIONS) + 1),
                ),
            ),
        ),
        hints=(
            "R prints a coefficient of exactly 0 as a dot. Only one of the two methods gives any.",
            f"Region A is the base level, so its coefficient is 0. What does that mean for region "
            f"{merged[0]}?",
        ),
        solution=p.bullets(
            [
                f"Model **{g.column}** has coefficients of exactly 0, so it is the lasso. Ridge "
                "regression shrinks coefficients, but keeps them all.",
                f"The lasso uses {', '.join(numeric)} and some levels of region. That makes "
                f"**{variables}** variables.",
                f"The levels with a dot ({merged}) are merged with the base level, A. Each other "
                f"level stands alone, so there are 1 + {len(regions)} = **{groups}** groups. "
                "Stepwise selection would have kept or dropped region as a whole.",
            ]
        ),
        discussion=written_task(
            "Explain how the lasso has treated region, and how stepwise selection would differ.",
            (
                "Says that the lasso treats each dummy variable separately, which merges some "
                "levels with the base level",
                "The lasso penalizes each dummy variable separately. The levels whose coefficients "
                f"it set to zero ({merged}) now get the same prediction as the base level, A.",
            ),
            (
                "Says that stepwise selection keeps or drops the whole factor",
                "Stepwise selection would keep or drop all of region together, unless we first "
                "made each level a variable of its own.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Alphas(EventGivens):
    """Models A, B and C, each at its own best lambda. A colleague favors the alpha `favored`."""

    alphas: tuple[float, float, float]
    lambdas: tuple[float, float, float]
    errors: tuple[float, float, float]
    folds: Literal["same", "different"]
    favored: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.shares("alphas")
        yield self.positive("lambdas", "errors")
        columns = (self.alphas, self.lambdas, self.errors)
        yield (
            all(len(set(each)) == 3 for each in columns),
            "alphas, lambdas and errors must not repeat",
        )
        yield self.favored in self.alphas, "favored must be one of the alphas"
        close = max(self.errors) < 1.01 * min(self.errors)
        yield close or self.folds == "same", "on different folds, errors must be within 1%"


def sample_alphas(dice: Dice) -> Alphas:
    mixed, lasso = dice.pick((0.25, 0.5, 0.75)), dice.integer(20, 90)
    lambdas = {1.0: lasso, mixed: round(lasso / mixed), 0.0: lasso * dice.integer(6, 14)}
    a, b, c = dice.shuffled(lambdas)
    floor = dice.integer(9000, 12500)
    x, y, z = ((floor + extra) / 10_000 for extra in dice.some(range(0, 80, 7), 3))
    return Alphas(
        setting=event_setting(dice),
        alphas=(a, b, c),
        lambdas=(lambdas[a] / 10_000, lambdas[b] / 10_000, lambdas[c] / 10_000),
        errors=(x, y, z),
        folds="same" if dice.chance(0.72) else "different",
        favored=0.0 if dice.chance() else dice.pick((mixed, 1.0)),
    )


@question_type("comparing-alphas", "Three values of alpha", sample_alphas)
def comparing_alphas(g: Alphas) -> Question:
    """Which of three `cv.glmnet` fits did best, if their folds allow a comparison."""
    lowest, smallest = ("ABC"[each.index(min(each))] for each in (g.errors, g.lambdas))
    same, drops = g.folds == "same", g.favored > 0
    best = lowest if same else "cannot say"
    wrong = [
        (m.COMPARES_LAMBDAS, smallest if smallest != best else None),
        (m.WANTS_EQUAL_LAMBDAS, "cannot say") if same else (m.OVERLOOKS_THE_FOLDID, lowest),
    ]
    method = {0.0: "ridge regression", 1.0: "the lasso"}.get(g.favored, "an elastic net")
    rows = zip("ABC", g.alphas, p.aligned(g.lambdas), p.aligned(g.errors), strict=True)
    yes, no = ("yes", "no")[:: 1 if drops else -1]
    return draft(
        story=f"{g.scene.team} tunes a penalized logistic regression to predict {g.scene.aim}.",
        tables=(p.table(["Model", "alpha", "lambda.min", "Cross-validation deviance"], rows),),
        task="The table comes from three calls to `cv.glmnet` on the same rows. "
        + ("Each call was given the same `foldid`." if same else "No call was given a `foldid`.")
        + f" A colleague wants to use an alpha of {p.num(g.favored)}.",
        parts=(
            Choice(
                "best",
                "Which model has the lowest error in a like-for-like comparison?",
                (*_models("ABC"), Option("cannot say", aliases=("cannot tell", "cannot rank"))),
                (best,),
                p.slips(*wrong),
            ),
            Choice(
                "drops",
                "Can your colleague's penalty remove predictors from the model?",
                (Option("yes"), Option("no")),
                (yes,),
                p.slips((m.SWAPS_LASSO_AND_RIDGE, no)),
            ),
        ),
        hints=(
            "`foldid` assigns the rows to folds. Without it, each call draws its own at random.",
            f"Alpha is the lasso's share of the penalty. How much of the lasso is in an alpha of "
            f"{p.num(g.favored)}?",
        ),
        solution=p.bullets(
            [
                f"The folds are the same, so the errors can be compared. Model **{best}** has the "
                f"lowest, {min(g.errors):.4f}."
                if same
                else "Each call drew its own folds, which could easily cause differences this "
                "small. So we **cannot say**. Run all three again with one `foldid`.",
                "The lambdas cannot be compared, because each alpha gives a different penalty.",
                f"An alpha of {p.num(g.favored)} is {method}, which "
                f"{'can set coefficients' if drops else 'never sets a coefficient'} to exactly 0. "
                f"The answer is **{yes}**.",
            ]
        ),
    )
