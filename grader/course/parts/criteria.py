"""Parts about AIC and BIC: from a loglikelihood, and from R's `drop1`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.course.parts import r_output
from grader.course.parts.choices import lower, winner
from grader.course.parts.mistakes import (
    FORGETS_TO_DOUBLE,
    LOSES_THE_LOGLIKELIHOODS_SIGN,
    OPPOSITE_SIGN,
    USES_BASE_TEN_LOGS,
    Mistake,
    slips,
)
from grader.course.parts.text import bullets, num, rounded, table
from grader.course.slips import calculation
from grader.marking import Choice, Number, Option, Table

PREFERS_THE_HIGHER_CRITERION = Mistake(
    "prefers-the-higher-criterion",
    "This is the model with the higher value. For AIC and BIC, lower is better.",
)
SUBTRACTS_THE_PENALTY = Mistake(
    "subtracts-the-penalty",
    "This subtracts the penalty. Lower is better, so a penalty has to be added.",
)
LEAVES_OUT_THE_PENALTY = Mistake(
    "leaves-out-the-penalty", "This measures the fit alone. Include the penalty for the parameters."
)
SWAPS_THE_PENALTIES = Mistake(
    "swaps-the-penalties",
    "This uses the other criterion's penalty. AIC charges 2 for each parameter, and BIC charges "
    "ln(n).",
)
DROPS_THE_HIGHEST_AIC = Mistake(
    "drops-the-highest-aic",
    "Each row shows the AIC after that variable is dropped. Dropping this one would hurt the most.",
)
GOES_BY_DEVIANCE = Mistake(
    "goes-by-deviance",
    "This goes by training deviance, which always favors the larger model. Use a metric that "
    "charges for the parameters.",
)
OVERLOOKS_THE_NONE_ROW = Mistake(
    "overlooks-the-none-row",
    "Compare this variable's row with the first row. Would dropping it lower the AIC?",
)
COUNTS_A_FACTOR_ONCE = Mistake(
    "counts-a-factor-once",
    "This counts the variable as one parameter. The Df column shows how many it has.",
)


CRITERIA = ("AIC", "BIC")


@dataclass(frozen=True)
class Fits:
    """Two models fitted to the same `cases`."""

    loglikelihoods: tuple[float, float]
    parameters: tuple[int, int]
    cases: int

    @property
    def _models(self) -> list[tuple[str, float, int]]:
        return list(zip("AB", self.loglikelihoods, self.parameters, strict=True))

    @property
    def table(self) -> Table:
        return table(["Model", "Loglikelihood", "Parameters, counting the intercept"], self._models)

    def charge(self, criterion: str) -> float:
        """The penalty for each parameter."""
        return 2 if criterion == "AIC" else math.log(self.cases)

    def values(self, criterion: str) -> list[float]:
        return [-2 * fit + count * self.charge(criterion) for _, fit, count in self._models]

    def pick(self, criterion: str) -> str:
        a, b = self.values(criterion)
        return winner(a, b, "lower")

    def parts(self) -> tuple[Number | Choice, ...]:
        """Parts `aic_a`, `aic_b` and `by_aic`, and the same for BIC."""
        parts: list[Number | Choice] = []
        for criterion in CRITERIA:
            a, b = (self._number(criterion, *model) for model in self._models)
            pick = lower(f"by_{criterion.lower()}", f"Which model does {criterion} prefer?", a, b)
            other = {"A": "B", "B": "A"}.get(pick.key)
            parts += [a, b, replace(pick, slips=slips((PREFERS_THE_HIGHER_CRITERION, other)))]
        return tuple(parts)

    def _number(self, criterion: str, model: str, fit: float, count: int) -> Number:
        charge, other = self.charge(criterion), self.charge("BIC" if criterion == "AIC" else "AIC")
        base_ten = -2 * fit + count * math.log10(self.cases) if criterion == "BIC" else None
        declared = slips(
            (LOSES_THE_LOGLIKELIHOODS_SIGN, 2 * fit + count * charge),
            (FORGETS_TO_DOUBLE, -fit + count * charge),
            (SUBTRACTS_THE_PENALTY, -2 * fit - count * charge),
            (LEAVES_OUT_THE_PENALTY, -2 * fit),
            (SWAPS_THE_PENALTIES, -2 * fit + count * other),
            (USES_BASE_TEN_LOGS, base_ten),
        )
        return Number(
            f"{criterion}_{model}".lower(),
            f"{criterion} for Model {model}",
            -2 * fit + count * charge,
            decimals=1,
            slips=declared,
            calculation=calculation(criterion.lower(), fit, count, self.cases),
        )

    def working(self) -> str:
        lines = []
        for criterion, charge in zip(CRITERIA, ("2", f"ln({self.cases:,})"), strict=True):
            for (model, fit, count), value in zip(
                self._models, self.values(criterion), strict=True
            ):
                formula = f"−2 × ({num(fit)}) + {count} × {charge}"
                lines.append(f"{criterion} for {model} = {formula} = **{rounded(value)}**")
            lines.append(
                f"Lower is better, so by {criterion} the answer is **{self.pick(criterion)}**."
            )
        return bullets(lines)


@dataclass(frozen=True)
class Deletions:
    """`drop1` of a logistic regression on single cases, whose deviance is −2 × its loglikelihood.

    `terms` gives each one's degrees of freedom. `deviances` starts with the whole model's.
    """

    target: str
    terms: Mapping[str, int]
    deviances: Sequence[float]
    cases: int

    @property
    def aics(self) -> dict[str, float]:
        parameters, lost = 1 + sum(self.terms.values()), {"none": 0, **self.terms}
        pairs = zip(lost.items(), self.deviances, strict=True)
        return {name: round(deviance + 2 * (parameters - df), 6) for (name, df), deviance in pairs}

    @property
    def printed(self) -> str:
        aics = list(self.aics.values())
        return r_output.fenced(r_output.drop1(self.target, self.terms, self.deviances, aics))

    @property
    def first(self) -> str:
        return min(self.aics, key=self.aics.__getitem__)

    def rise(self, term: str) -> float:
        """In deviance, when the term is dropped."""
        return round(self.deviances[1 + list(self.terms).index(term)] - self.deviances[0], 6)

    def bic_change(self, term: str) -> float:
        return self.rise(term) - self.terms[term] * math.log(self.cases)

    def parts(self, term: str) -> tuple[Choice, Number]:
        """Parts `drop`, and `bic_change` for dropping `term`."""
        nothing = Option(
            "none", aliases=("<none>", "nothing", "no variable", "keep all", "none of them")
        )
        wrong_picks = {
            DROPS_THE_HIGHEST_AIC: max(self.terms, key=self.aics.__getitem__),
            GOES_BY_DEVIANCE: "none",
            OVERLOOKS_THE_NONE_ROW: min(self.terms, key=self.aics.__getitem__),
        }
        df, rise, change = self.terms[term], self.rise(term), self.bic_change(term)
        declared = slips(
            (OPPOSITE_SIGN, -change),
            (SWAPS_THE_PENALTIES, rise - 2 * df),
            (LEAVES_OUT_THE_PENALTY, rise),
            (COUNTS_A_FACTOR_ONCE, rise - math.log(self.cases) if df > 1 else None),
            (USES_BASE_TEN_LOGS, rise - df * math.log10(self.cases)),
        )
        return (
            Choice(
                "drop",
                "Which variable would backward selection by AIC drop next?",
                (*map(Option, self.terms), nothing),
                (self.first,),
                slips(*(pair for pair in wrong_picks.items() if pair[1] != self.first)),
            ),
            Number(
                "bic_change",
                f"Change in BIC if only {term} is dropped, new minus old",
                change,
                decimals=1,
                slips=declared,
            ),
        )

    def working(self, term: str) -> str:
        df, rise, change = self.terms[term], self.rise(term), self.bic_change(term)
        advice = "dropping" if change < 0 else "keeping"
        row = "`<none>`" if self.first == "none" else f"`{self.first}`"
        return bullets(
            [
                f"Each row shows the model without that variable, and `<none>` shows it as it is. "
                f"The lowest AIC, {num(self.aics[self.first])}, is in the row for {row}, so the "
                f"answer is **{self.first}**.",
                f"Dropping `{term}` raises the deviance by {num(self.deviances[0] + rise)} − "
                f"{num(self.deviances[0])} = {num(rise)}, and its `Df` is {df}.",
                f"The change in BIC is {num(rise)} − {df} × ln({self.cases:,}) = "
                f"**{rounded(change)}**, so BIC favors {advice} it.",
            ]
        )
