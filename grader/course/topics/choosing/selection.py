"""Types about choosing predictors: `step`, its two directions, `anova`, and adjusted R²."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, in_order, question_type, written_task
from grader.course.drawing.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.course.parts import r_output
from grader.course.topics.choosing import mistakes as m
from grader.marking import Choice, Number, Option, Question

MOVES = ("- age", "- income", "- region", "+ tenure", "+ channel")
TENTHS = "from 1,000 to 9,000, with at most one decimal"


def in_tenths(deviance: float) -> bool:
    """R shows five significant digits, so it would round anything finer or larger."""
    return 1000 <= deviance <= 9000 and deviance == round(deviance, 1)


def _deviance(dice: Dice, cases: int) -> float:
    return (cases * dice.integer(80, 115) // 10 + dice.integer(0, 9)) / 10


@dataclass(frozen=True, kw_only=True)
class StepTable(EventGivens):
    """`deviances` are for the current model, and then after each of MOVES."""

    cases: int
    region_df: int
    deviances: tuple[float, float, float, float, float, float]
    criterion: Literal["AIC", "BIC"]
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.cases >= 100, "cases must be at least 100"
        yield 2 <= self.region_df <= 9, "region_df must be from 2 to 9"
        yield self.each(in_tenths, TENTHS, "deviances")
        now, *after = self.deviances
        yield (
            max(after[3:]) <= now <= min(after[:3]),
            "deviances must rise at a drop, and fall at an addition",
        )
        yield (
            _are_apart([row[3] for row in self.rows]),
            "deviances must not give two rows one value",
        )

    @property
    def parameters(self) -> int:
        return 3 + self.region_df

    def charge(self, criterion: str) -> float:
        return 2 if criterion == "AIC" else math.log(self.cases)

    @property
    def rows(self) -> list[tuple[str, int, float, float]]:
        """Each move, the parameters that it adds, its deviance and its criterion, best first."""
        added, charge = (0, *_added(self.region_df)), self.charge(self.criterion)
        rows = zip(("<none>", *MOVES), added, self.deviances, strict=True)
        scored = [(move, df, fit, fit + charge * (self.parameters + df)) for move, df, fit in rows]
        return sorted(scored, key=lambda row: row[3])

    @property
    def printed(self) -> str:
        moves, added, deviances, values = zip(*self.rows, strict=True)
        places = round(5 - math.log10(max(values)))  # R rounds twice, first in `zapsmall`
        columns = {
            "Df": [str(abs(df)) if df else "" for df in added],
            "Deviance": r_output.column(deviances),
            "AIC": r_output.column([round(value, places) for value in values]),
        }
        start = f"Start:  AIC={round(values[moves.index('<none>')], 2):.7g}"
        table = r_output.matrix(moves, columns)
        return r_output.fenced(f"{start}\nevent ~ age + income + region\n\n{table}")


def _added(region_df: int) -> tuple[int, ...]:
    return -1, -1, -region_df, 1, 2


def _are_apart(values: Sequence[float]) -> bool:
    return all(abs(a - b) > 0.25 for a, b in combinations(values, 2))


def sample_step_table(dice: Dice) -> StepTable:
    """A move pays when it changes the deviance by less, or by more, than its parameters cost."""
    criterion: Literal["AIC", "BIC"] = dice.pick(("AIC", "BIC"))
    winner = dice.pick((*MOVES, "", ""))
    while True:
        cases, df = dice.integer(1500, 6000, 100), dice.integer(2, 5)
        now, charge = _deviance(dice, cases), 2 if criterion == "AIC" else math.log(cases)
        changes = [0.0]
        for move, added in zip(MOVES, _added(df), strict=True):
            strong = (move == winner) == (added > 0)
            share = dice.integer(130, 600) if strong else dice.integer(5, 80)
            changes.append(round(-added * charge * share / 100, 1))
        if _are_apart([c + charge * n for c, n in zip(changes, (0, *_added(df)), strict=True)]):
            a, b, c, d, e, f = (round(now + change, 1) for change in changes)
            return StepTable(
                setting=event_setting(dice),
                cases=cases,
                region_df=df,
                deviances=(a, b, c, d, e, f),
                criterion=criterion,
                order=dice.integer(0, 999),
            )


def _in_words(move: str, *, reverse: bool = False) -> str:
    return f"It {'adds' if (move[0] == '+') != reverse else 'drops'} {move[2:]}."


@question_type("reading-step", "The next step", sample_step_table)
def reading_step(g: StepTable) -> Question:
    """The next move of stepwise selection, and whether R's `step` is using AIC or BIC."""
    best, *_, worst = (row[0] for row in g.rows if row[0] != "<none>")
    stops, other = g.rows[0][0] == "<none>", "BIC" if g.criterion == "AIC" else "AIC"
    right, wrong = ("It stops here.", _in_words(best))[:: 1 if stops else -1]
    options = [
        p.right(right),
        p.wrong(wrong, m.MISPLACES_THE_PRESENT_MODEL),
        p.wrong(_in_words(best, reverse=True), m.REVERSES_THE_STEP),
        p.wrong(_in_words(worst), m.TAKES_THE_WORST_STEP),
    ]
    move = p.lettered("move", "What does the search do next?", in_order(options, g.order))
    now, count, charge = g.deviances[0], g.parameters, g.charge(other)
    k = {"AIC": "2", "BIC": f"log({g.cases})"}
    return draft(
        story=f"{g.scene.team} chooses the predictors of a logistic regression that predicts "
        f"{g.scene.aim}.",
        task=p.paragraphs(
            f"The data have {g.cases:,} rows. R's `step` is run in both directions with "
            f"`k = {k[g.criterion]}`, and its output begins with these lines.",
            g.printed,
        ),
        parts=(
            move,
            Choice(
                "criterion",
                "Which criterion does the last column hold?",
                (Option("AIC"), Option("BIC")),
                (g.criterion,),
                p.slips((m.MISREADS_THE_STEP_PENALTY, other)),
            ),
            Number(
                "other",
                "The current model's value by the other of those two criteria",
                now + count * charge,
                decimals=1,
                slips=p.slips(
                    (m.KEEPS_THE_PRINTED_CRITERION, now + count * g.charge(g.criterion)),
                    (m.COUNTS_VARIABLES_AS_PARAMETERS, now + 4 * charge),
                    (m.FORGETS_THE_INTERCEPT, now + (count - 1) * charge),
                ),
            ),
        ),
        hints=(
            "The table is sorted with the best model first, and `<none>` is the current model. "
            "`k` is the penalty for each parameter.",
            f"The current model's deviance is {p.num(now)}. To count its parameters, add the `Df` "
            "of the variables that it contains, and 1 for the intercept.",
        ),
        solution=p.bullets(
            [
                f"The first row is `{g.rows[0][0]}`, so "
                + ("no move improves on the current model" if stops else "that is the best move")
                + f". {right[:-1]} (**{move.key}**).",
                f"The penalty for each parameter is `{k[g.criterion]}`, so the column holds "
                f"**{g.criterion}**. R heads it AIC either way.",
                f"The current model has 1 + 1 + 1 + {g.region_df} = {count} parameters, counting "
                f"the intercept. Its {other} is {p.num(now)} + {count} × "
                f"{k[other].replace('log', 'ln')} = **{p.rounded(now + count * charge)}**.",
            ]
        ),
    )


PREDICTORS = ("age", "income", "tenure")
SUBSETS = tuple(frozenset(each) for size in range(4) for each in combinations(PREDICTORS, size))
LETTERS = "ABCDEFGH"


@dataclass(frozen=True, kw_only=True)
class EverySubset(EventGivens):
    """`aics` are for no predictors, each of PREDICTORS, each pair, and all three."""

    aics: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield len(self.aics) == len(set(self.aics)) == 8, "aics must hold 8 different values"

    def path(self, start: int) -> list[int]:
        """The models that a search visits. From the first it adds, and from the last it drops."""
        path = [start]
        while True:
            now = SUBSETS[path[-1]]
            near = [
                at
                for at, each in enumerate(SUBSETS)
                if len(each ^ now) == 1 and (each > now) == (start == 0)
            ]
            best = min([path[-1], *near], key=self.aics.__getitem__)
            if best == path[-1]:
                return path
            path.append(best)


def sample_every_subset(dice: Dice) -> EverySubset:
    """A predictor never raises the deviance, and may help only beside another."""
    end = dice.integer(1, 7)  # of the backward search
    differ = len(SUBSETS[end]) > 1 and dice.chance(0.85)
    while True:
        fits = {SUBSETS[0]: dice.integer(9000, 40000)}
        for subset in SUBSETS[1:]:
            gain = dice.integer(1, 15) if dice.chance(0.6) else dice.integer(30, 150)
            fits[subset] = min(fits[subset - {name}] for name in subset) - gain
        aics = tuple((fit + 20 * len(subset)) / 10 for subset, fit in fits.items())
        if len(set(aics)) == 8:
            g = EverySubset(setting=event_setting(dice), aics=aics)
            forward, backward = g.path(0), g.path(7)
            if backward[-1] == end and (forward[-1] != end) == differ and len(forward) > 1:
                return g


@question_type("forward-and-backward", "Two directions", sample_every_subset)
def forward_and_backward(g: EverySubset) -> Question:
    """Where forward and backward selection each end, from the AIC of every model."""
    paths = {"forward": g.path(0), "backward": g.path(7)}
    names = [", ".join(sorted(subset)) or "Intercept only" for subset in SUBSETS]
    models = tuple(Option(letter, aliases=(f"Model {letter}",)) for letter in LETTERS)
    parts, lines = [], []
    for (way, path), other in zip(paths.items(), reversed(paths.values()), strict=True):
        wrong = [
            (m.ASSUMES_THE_SEARCH_FINDS_THE_BEST, g.aics.index(min(g.aics))),
            (m.SEARCHES_THE_OTHER_WAY, other[-1]),
            (m.STOPS_AFTER_ONE_STEP, path[:2][-1]),
        ]
        slips = p.slips(*((mistake, LETTERS[at]) for mistake, at in wrong if at != path[-1]))
        end = LETTERS[path[-1]]
        parts.append(Choice(way, f"Where does {way} selection end?", models, (end,), slips))
        visited = ", then ".join(f"{LETTERS[at]} ({p.num(g.aics[at])})" for at in path)
        lines.append(
            f"{way.capitalize()} selection visits {visited}. No "
            f"{'addition' if way == 'forward' else 'removal'} lowers the AIC from there, so it "
            f"ends at **{end}**."
        )
    agree = paths["forward"][-1] == paths["backward"][-1]
    lines.append(
        "The two searches agree here, but they do not have to."
        if agree
        else "The searches disagree, because each looks only one step ahead. A predictor can be "
        "useful beside another and of little use alone."
    )
    rows = zip(LETTERS, names, p.aligned(g.aics), strict=True)
    return draft(
        story=f"{g.scene.team} chooses the predictors of a logistic regression that predicts "
        f"{g.scene.aim}.",
        tables=(p.table(["Model", "Predictors", "AIC"], rows),),
        task="All eight models were fitted to the same rows. Both searches use AIC.",
        parts=tuple(parts),
        hints=(
            f"Forward selection starts at A, with an AIC of {p.num(g.aics[0])}. It adds the one "
            "predictor that lowers the AIC most, and repeats until none does.",
            f"Backward selection starts at H, with an AIC of {p.num(g.aics[-1])}, and drops one "
            "predictor at a time in the same way.",
        ),
        solution=p.bullets(lines),
    )


PredictorName = Literal["age", "income", "tenure", "balance", "distance", "visits"]
VARIABLES: tuple[PredictorName, ...] = ("age", "income", "tenure", "balance", "distance", "visits")


def chi_square_tail(statistic: float, df: int) -> float:
    """The p-value, built up two degrees of freedom at a time."""
    half = statistic / 2
    terms = (half ** (k / 2) / math.gamma(k / 2 + 1) for k in range(df % 2, df, 2))
    return (math.erfc(math.sqrt(half)) if df % 2 else 0) + math.exp(-half) * sum(terms)


@dataclass(frozen=True, kw_only=True)
class TwoFormulas(EventGivens):
    """The numeric predictors of two logistic regressions on the same rows."""

    cases: int
    smaller: tuple[PredictorName, ...]
    larger: tuple[PredictorName, ...]
    deviances: tuple[float, float]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 100 <= self.cases < 100_000, "cases must be from 100 to 99,999"
        distinct = all(len(set(each)) == len(each) for each in (self.smaller, self.larger))
        yield distinct, "smaller and larger must name each predictor once"
        yield (
            0 < len(self.smaller) < len(self.larger),
            "larger must have more predictors than smaller",
        )
        yield self.each(in_tenths, TENTHS, "deviances")
        yield (
            self.fall > 0 and self.p_value > 0.001,
            "deviances must fall, with a p-value above 0.001",
        )

    @property
    def df(self) -> int:
        return len(self.larger) - len(self.smaller)

    @property
    def fall(self) -> float:
        return round(self.deviances[0] - self.deviances[1], 1)

    @property
    def p_value(self) -> float:
        return chi_square_tail(self.fall, self.df)

    @property
    def printed(self) -> str:
        formulas = (self.smaller, self.larger)
        columns = {
            "Resid. Df": [str(self.cases - len(each) - 1) for each in formulas],
            "Resid. Dev": r_output.column(self.deviances),
            "Df": ["", str(self.df)],
            "Deviance": ["", p.num(self.fall)],
            "Pr(>Chi)": ["", f"{self.p_value:.4g}"],
        }
        marks = ((0.01, " **"), (0.05, " *"), (0.1, " ."), (1, ""))
        stars = next(mark for level, mark in marks if self.p_value <= level)
        models = [f"Model {n}: event ~ {' + '.join(each)}" for n, each in enumerate(formulas, 1)]
        table = r_output.matrix(["1", "2"], columns) + stars
        lines = ["Analysis of Deviance Table", "", *models, *table.splitlines()]
        return r_output.fenced("\n".join(line.rstrip() for line in lines))


def sample_two_formulas(dice: Dice) -> TwoFormulas:
    nested, significant = dice.chance(2 / 3), dice.chance()
    names, few, df = dice.shuffled(VARIABLES), dice.integer(2, 3), dice.integer(1, 2)
    larger = names[: few + df] if nested else names[1 : few + df + 1]
    low, high = (0.002, 0.04) if significant else (0.07, 0.7)
    fall = dice.pick([n / 10 for n in range(1, 150) if low < chi_square_tail(n / 10, df) < high])
    cases = dice.integer(1500, 6000, 100)
    deviance = _deviance(dice, cases)
    return TwoFormulas(
        setting=event_setting(dice),
        cases=cases,
        smaller=names[:few],
        larger=dice.shuffled(larger),
        deviances=(deviance, round(deviance - fall, 1)),
    )


CONCLUSIONS = (
    Option("Model 1", aliases=("1", "smaller", "the smaller model", "do not reject")),
    Option("Model 2", aliases=("2", "larger", "the larger model", "reject")),
    Option("test not valid", aliases=("not valid", "invalid", "not nested", "does not apply")),
)


@question_type("likelihood-ratio-test", "Does the test apply?", sample_two_formulas)
def likelihood_ratio_test(g: TwoFormulas) -> Question:
    """What R's `anova` shows about two GLMs, which may not be nested, and what AIC shows."""
    lost, change = [name for name in g.smaller if name not in g.larger], 2 * g.df - g.fall
    by_test, against = ("Model 2", "Model 1")[:: 1 if g.p_value < 0.05 else -1]
    by_aic = 2 if change < 0 else 1
    if lost:
        answer = "test not valid"
        wrong = [(m.TESTS_MODELS_THAT_ARE_NOT_NESTED, each) for each in (by_test, against)]
        reason = (
            f"Model 2 lacks `{lost[0]}`, so the models are not nested. R prints a p-value anyway, "
            f"but the answer is **{answer}**."
        )
    else:
        answer = by_test
        wrong = [(m.REVERSES_THE_TEST, against), (m.OVERLOOKS_THE_NESTING, "test not valid")]
        reason = (
            "Model 2 has every predictor of Model 1, so the models are nested. The p-value of "
            f"{g.p_value:.4g} is {'below' if answer == 'Model 2' else 'above'} 0.05, so the test "
            f"favors **{answer}**."
        )
    return draft(
        story=f"{g.scene.team} compares two logistic regressions that predict {g.scene.aim}.",
        task=p.paragraphs(
            f"Both were fitted to the same {g.cases:,} rows. Here is the output from `anova` in R.",
            g.printed,
        ),
        parts=(
            Choice(
                "favors",
                "Which model does a likelihood ratio test favor, at the 5% level?",
                CONCLUSIONS,
                (answer,),
                p.slips(*wrong),
            ),
            Number(
                "aic_change",
                "Model 2's AIC minus Model 1's",
                change,
                decimals=1,
                slips=p.slips(
                    (m.COMPARES_DEVIANCE_ALONE, -g.fall), (m.SUBTRACTS_THE_AICS_BACKWARD, -change)
                ),
            ),
        ),
        hints=(
            "The test needs nested models. Is every predictor of Model 1 also in Model 2?",
            f"Model 2 lowers the deviance by {p.num(g.fall)}. AIC charges 2 for each extra "
            "parameter, and `Df` shows how many there are.",
        ),
        solution=p.bullets(
            [
                reason,
                f"AIC does not need nested models. The difference is −{p.num(g.fall)} + 2 × {g.df} "
                f"= **{p.num(change)}**, so AIC favors Model {by_aic}.",
            ]
        ),
        discussion=written_task(
            "Say whether the test applies. Then recommend a model, and justify your choice.",
            (
                "Checks whether the models are nested before using the p-value",
                f"Model 2 lacks {lost[0]}, so the models are not nested and the test is not valid."
                if lost
                else "The models are nested and use the same rows, so the likelihood ratio test "
                f"applies. Its p-value is {g.p_value:.3f}.",
            ),
            (
                "Recommends a model, and supports the choice with a valid test or with AIC",
                f"I recommend Model {by_aic}, whose AIC is lower by {abs(change):.1f}."
                if lost
                else f"I recommend {answer}, because the improvement in fit is "
                f"{'' if answer == 'Model 2' else 'not '}statistically significant.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class OneMoreTerm(AmountGivens):
    """A linear model, and the F statistic of one more numeric predictor."""

    cases: int
    predictors: int
    r_squared: float
    f: float
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("predictors", "r_squared", "f")
        yield self.shares("r_squared")
        yield (
            self.cases >= 10 * (self.predictors + 2),
            "cases must be at least 10 × (predictors + 2)",
        )
        yield not 0.9 < self.f < 1.1 and not 1.7 < self.f < 2.3, "f must not be close to 1 or to 2"


def sample_one_more_term(dice: Dice) -> OneMoreTerm:
    predictors, (low, high) = dice.integer(3, 8), dice.pick(((20, 85), (115, 160), (260, 700)))
    return OneMoreTerm(
        setting=amount_setting(dice),
        cases=10 * (predictors + dice.integer(2, 8)),
        predictors=predictors,
        r_squared=dice.integer(25, 75) / 100,
        f=dice.integer(low, high) / 100,
        order=dice.integer(0, 999),
    )


@question_type("adjusted-r-squared", "One more predictor", sample_one_more_term)
def adjusted_r_squared(g: OneMoreTerm) -> Question:
    """Adjusted R², and whether it or AIC would accept a predictor with a given F statistic."""
    left = g.cases - g.predictors - 1
    adjusted = 1 - (1 - g.r_squared) * (g.cases - 1) / left
    verdicts = ("Neither one does.", "Only adjusted R² does.", "Both of them do.", "Only AIC does.")
    right = verdicts[(g.f > 1) + (g.f > 2)]
    options = [
        p.right(text) if text == right else p.wrong(text, m.CONFUSES_THE_F_THRESHOLDS)
        for text in verdicts
    ]
    favors = p.lettered(
        "favors", "Does adjusted R² or AIC favor adding the predictor?", in_order(options, g.order)
    )
    return draft(
        story=f"{g.scene.team} fits a linear regression to estimate {g.scene.quantity}.",
        task=f"The model has {g.predictors} numeric predictors and an intercept. On {g.cases:,} "
        f"rows, its R² is {p.num(g.r_squared)}. One more numeric predictor is proposed, and its F "
        f"statistic is {p.num(g.f)}.",
        parts=(
            Number(
                "adjusted",
                "Adjusted R² before the predictor is added",
                adjusted,
                "rate",
                3,
                slips=p.slips(
                    (m.LEAVES_R_SQUARED_UNADJUSTED, g.r_squared),
                    (m.ADJUSTS_THE_EXPLAINED_SHARE, g.r_squared * left / (g.cases - 1)),
                ),
            ),
            favors,
        ),
        hints=(
            "Adjusted R² = 1 − (1 − R²) × (n − 1) / (n − p − 1), where p counts the predictors.",
            f"Adjusted R² rises when F is above 1, and AIC falls when F is above about 2. Where is "
            f"{p.num(g.f)}?",
        ),
        solution=p.bullets(
            [
                f"Adjusted R² = 1 − {p.num(1 - g.r_squared)} × {g.cases - 1} / {left} = "
                f"**{p.rounded(adjusted)}**.",
                "Adjusted R² favors a predictor whose F is above 1, and AIC needs about 2. Here F "
                f"is {p.num(g.f)} (**{favors.key}**). R² itself never falls when a predictor is "
                "added.",
            ]
        ),
    )
