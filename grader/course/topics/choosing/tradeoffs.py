"""Types about what a choice costs: bias and variance, resampling, and the client's needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, pvariance
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.course.graphs import Axis, Curve, Graph, reading
from grader.course.topics.choosing import mistakes as m
from grader.marking import Choice, Follow, Number, Option, Question


@dataclass(frozen=True, kw_only=True)
class Refitted(AmountGivens):
    """One case's `predictions` from several training sets, in thousands of dollars.

    Actual costs for such a case have the mean `truth` and the variance `noise`.
    """

    predictions: tuple[float, ...]
    truth: float
    noise: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("predictions", least=3)
        yield self.positive("predictions", "truth", "noise")
        yield self.is_lopsided, "predictions must make bias squared or variance 3 times the other"

    @property
    def typical_amount(self) -> float:
        return 1000 * self.truth

    @property
    def is_lopsided(self) -> bool:
        return _is_lopsided(self.predictions, self.truth)


def _is_lopsided(predictions: tuple[float, ...], truth: float) -> bool:
    small, large = sorted(((fmean(predictions) - truth) ** 2, pvariance(predictions)))
    return large >= 3 * small > 0


def sample_refitted(dice: Dice) -> Refitted:
    biased = dice.chance()
    while True:
        truth = dice.integer(12, 40)
        shift = dice.pick((-1, 1)) * (dice.integer(3, 6) if biased else dice.integer(1, 2))
        spread = dice.integers(4, -2, 2) if biased else dice.integers(4, -7, 7)
        predictions = tuple(truth + shift + each for each in spread)
        if sum(spread) in (-2, 0, 2) and _is_lopsided(predictions, truth):
            return Refitted(
                setting=amount_setting(dice),
                predictions=predictions,
                truth=truth,
                noise=dice.integer(10, 60),
            )


FLEXIBILITY = (
    Option("more flexible", aliases=("more", "more complex", "more flexibility")),
    Option("less flexible", aliases=("less", "less complex", "less flexibility", "simpler")),
)


@question_type("bias-and-variance", "Where the error comes from", sample_refitted)
def bias_and_variance(g: Refitted) -> Question:
    """Expected squared error as bias squared, plus variance, plus irreducible error."""
    mean, variance, n = fmean(g.predictions), float(pvariance(g.predictions)), len(g.predictions)
    bias = mean - g.truth
    both = bias**2 + variance
    right, wrong = (option.id for option in FLEXIBILITY[:: 1 if bias**2 > variance else -1])
    squares = p.added((each - mean) ** 2 for each in g.predictions)
    return draft(
        story=f"{g.scene.team} uses a simulation to study a model that estimates "
        f"{g.scene.quantity}.",
        tables=(p.case_table({"Prediction": g.predictions}, "Training set"),),
        task="The model is refitted to each training set, and predicts the same case each time. "
        "Treat these predictions as the only possible ones, all equally likely. Actual costs for "
        f"such a case have a mean of {p.num(g.truth)} and a variance of {p.num(g.noise)}. Costs "
        "are measured in thousands of dollars.",
        parts=(
            Number(
                "squared_bias",
                "Bias squared",
                bias**2,
                slips=p.slips(
                    (m.LEAVES_THE_BIAS_UNSQUARED, abs(bias)), (m.MIXES_BIAS_WITH_VARIANCE, both)
                ),
            ),
            Number(
                "variance",
                "Variance of the predictions",
                variance,
                slips=p.slips(
                    (m.USES_THE_SAMPLE_VARIANCE, variance * n / (n - 1)),
                    (m.MIXES_BIAS_WITH_VARIANCE, both),
                ),
            ),
            Number(
                "expected",
                "Expected squared error on a new case of this kind",
                both + g.noise,
                slips=p.slips(
                    (m.FORGETS_THE_IRREDUCIBLE_ERROR, both),
                    (m.LEAVES_THE_BIAS_UNSQUARED, abs(bias) + variance + g.noise),
                ),
                follow=Follow(
                    f"squared_bias + variance + {float(g.noise)}",
                    ("squared_bias > 0", "variance > 0"),
                ),
            ),
            Choice(
                "remedy",
                "What kind of model would reduce the larger of bias squared and variance?",
                FLEXIBILITY,
                (right,),
                p.slips((m.TREATS_THE_WRONG_ERROR, wrong)),
                Follow(
                    "squared_bias - variance",
                    ("squared_bias > 0", "variance > 0", "squared_bias != variance"),
                    ("less flexible", "less flexible", "more flexible"),
                ),
            ),
        ),
        hints=(
            f"Bias is the average prediction minus the true mean, {p.num(g.truth)}. Variance is "
            "the mean squared distance of the predictions from their own average.",
            f"The variance of actual costs, {p.num(g.noise)}, is the irreducible error.",
        ),
        solution=p.bullets(
            [
                f"The average prediction is {p.num(mean)}, so bias squared is ({p.num(mean)} − "
                f"{p.num(g.truth)})² = **{p.num(bias**2)}**.",
                f"The squared distances from {p.num(mean)} give a variance of ({squares}) / {n} = "
                f"**{p.num(variance)}**.",
                f"Expected squared error is {p.num(bias**2)} + {p.num(variance)} + "
                f"{p.num(g.noise)} = **{p.num(both + g.noise)}**. The last term is irreducible.",
                f"{'Bias squared' if bias**2 > variance else 'Variance'} is the larger part of "
                f"what the model adds, so try a **{right}** model.",
            ]
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Resampled(EventGivens):
    """The event rate `before` and `after` resampling, and one case's `predicted` probability."""

    method: Literal["undersampling", "oversampling"]
    before: float
    after: float
    predicted: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 0 < self.before < self.after < 1, "before must be above 0, and after between it and 1"
        yield 0 < self.predicted < 1, "predicted must be above 0 and below 1"

    @property
    def event_rate(self) -> float:
        return self.before


def sample_resampled(dice: Dice) -> Resampled:
    return Resampled(
        setting=event_setting(dice),
        method=dice.pick(("undersampling", "undersampling", "oversampling")),
        before=dice.pick((0.02, 0.04, 0.05, 0.08, 0.1)),
        after=dice.pick((0.2, 0.25, 0.4, 0.5)),
        predicted=dice.integer(30, 90, 5) / 100,
    )


def _odds(probability: float) -> float:
    return probability / (1 - probability)


@question_type("undo-resampling", "Back to the real event rate", sample_resampled)
def undo_resampling(g: Resampled) -> Question:
    """A predicted probability, corrected for undersampling or oversampling by a ratio of odds."""
    factor, odds = _odds(g.after) / _odds(g.before), _odds(g.predicted)
    how = "drops non-events at random" if g.method == "undersampling" else "repeats the events"
    corrected = odds / (odds + factor)
    return draft(
        story=f"{g.scene.team} fits a logistic regression to predict {g.scene.aim}.",
        task=f"The real event rate is {p.percent(g.before)}. An analyst uses {g.method}, which "
        f"{how}, until the event rate in the training data is {p.percent(g.after)}. The model then "
        f"predicts a probability of {g.predicted:.2f} for a new case.",
        parts=(
            Number(
                "factor",
                "Factor by which the resampling multiplied the odds of an event",
                factor,
                slips=p.slips((m.DIVIDES_THE_RATES, g.after / g.before)),
            ),
            Number(
                "probability",
                "That case's probability, corrected for the resampling",
                corrected,
                "rate",
                3,
                slips=p.slips(
                    (m.TRUSTS_THE_RESAMPLED_PROBABILITY, g.predicted),
                    (m.DIVIDES_THE_RATES, g.predicted * g.before / g.after),
                    (m.RAISES_THE_ODDS_AGAIN, odds * factor / (1 + odds * factor)),
                    (m.GIVES_THE_CORRECTED_ODDS, odds / factor),
                ),
                follow=Follow(f"{odds} / ({odds} + factor)", ("factor > 1",)),
            ),
        ),
        hints=(
            f"Odds are p / (1 − p). Divide the odds at {p.percent(g.after)} by the odds at "
            f"{p.percent(g.before)}.",
            f"Convert {g.predicted:.2f} to odds, divide by the factor, and convert back with "
            "odds / (1 + odds).",
        ),
        solution=p.bullets(
            [
                f"The odds went from {p.num(g.before)} / {p.num(1 - g.before)} to "
                f"{p.num(g.after)} / {p.num(1 - g.after)}, a factor of **{p.num(factor)}**.",
                f"The model's odds are {p.rounded(odds)}, so the corrected odds are "
                f"{p.rounded(odds)} / {p.num(factor)} = {p.rounded(odds / factor)}. As a "
                f"probability, that is **{p.rounded(corrected)}**.",
                "The correction keeps the cases in the same order, so it does not change the AUC.",
            ]
        ),
    )


@dataclass(frozen=True)
class Candidate:
    """`name` finishes "I recommend …", and `cost` is a limitation to admit."""

    option: Option
    name: str
    cost: str


_LINEAR = "it captures only the curves and interactions that we add by hand"
CANDIDATES = (
    Candidate(Option("GLM", aliases=("logistic regression",)), "the GLM", _LINEAR),
    Candidate(Option("lasso", aliases=("lasso regression",)), "the lasso", _LINEAR),
    Candidate(
        Option("tree", aliases=("decision tree", "single tree")),
        "the single tree",
        "its splits can change a lot when it is refitted to new data",
    ),
    Candidate(
        Option("forest", aliases=("random forest", "rf")),
        "the random forest",
        "it is hard to explain why one case gets its score",
    ),
    Candidate(
        Option("boosting", aliases=("boosted trees", "boosted tree", "boosted model", "gbm")),
        "the boosted model",
        "it is hard to explain, and it must be tuned carefully at each refit",
    ),
)


@dataclass(frozen=True)
class Need:
    """`met_by` holds the places in CANDIDATES of the models that meet it, and `why` says why."""

    text: str
    met_by: tuple[int, ...]
    why: str


NeedName = Literal["formula", "flowchart", "by-hand", "accuracy", "little-tuning"]
NEEDS: dict[NeedName, Need] = {
    "formula": Need(
        "A regulator must be given the whole model as one equation.",
        (0, 1),
        "Only the GLM and the lasso can be written as one equation.",
    ),
    "flowchart": Need(
        "Staff must apply the model from a printed page, by answering a few yes-or-no questions "
        "and doing no arithmetic.",
        (2,),
        "Only a single tree is a short series of yes-or-no questions.",
    ),
    "by-hand": Need(
        "An auditor must be able to reproduce any score by hand, from a one-page description of "
        "the model.",
        (0, 1, 2),
        "The GLM, the lasso and a single tree each fit on a page, but hundreds of trees do not.",
    ),
    "accuracy": Need(
        "The scores go straight into an automated system, and no one needs them explained. A data "
        "science team will maintain the model.",
        (0, 1, 2, 3, 4),
        "Nothing rules out a complex model, so predictive power decides.",
    ),
    "little-tuning": Need(
        "No one needs the scores explained. The model will be refitted each month with no one to "
        "tune it, so any method that overfits when it is given too many trees is ruled out.",
        (0, 1, 2, 3),
        "Boosting overfits when it has too many trees, but a random forest does not.",
    ),
}
PLAIN = 0.0199  # two hundredths of AUC, which the eye can see in the graph


@dataclass(frozen=True, kw_only=True)
class Contest(EventGivens):
    """The AUCs of a GLM, a lasso, a tree, a random forest and a boosted model."""

    training: tuple[float, ...]
    validation: tuple[float, ...]
    need: NeedName

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield len(self.training) == len(self.validation) == 5, "training and validation need 5 AUCs"
        yield self.each(lambda auc: 0.6 <= auc <= 1, "from 0.6 to 1", "training", "validation")
        yield (
            _leads(self.validation, self.need),
            "validation must put one suitable model 0.02 ahead",
        )
        yield max(self.training) > max(self.validation) + 0.035, "training must peak 0.04 higher"

    @property
    def chosen(self) -> int:
        return max(NEEDS[self.need].met_by, key=self.validation.__getitem__)

    @property
    def graph(self) -> Graph:
        at, names = range(1, 6), [each.option.id for each in CANDIDATES]
        return Graph(
            Axis.of_names("Model", names),
            Axis("AUC", 0.6, 1, [n / 100 for n in range(60, 101, 5)]),
            [
                Curve(at, self.training, "Training", dash="none", marker="circle"),
                Curve(at, self.validation, "Validation", color="red", dash="none", marker="square"),
            ],
            grid=1,
        )


def _leads(validation: tuple[float, ...], need: NeedName) -> bool:
    best, second, *_ = sorted([0, *(validation[at] for at in NEEDS[need].met_by)], reverse=True)
    return best - second > PLAIN


def sample_contest(dice: Dice) -> Contest:
    need: NeedName = dice.pick((*NEEDS, "accuracy"))
    while True:
        base = dice.integer(67, 78)
        edges = ((0, 0), (-2, 3), (-5, 2), (0, 6), (1, 8))
        flattery = ((4, 5), (2, 2), (2, 5), (12, 16), (5, 11))
        scores = [base + dice.integer(*edge) for edge in edges]
        own = [score + dice.integer(*gap) for score, gap in zip(scores, flattery, strict=True)]
        own[0] = max(own[:2])  # without a penalty, the GLM fits its training data at least as well
        validation = tuple(score / 100 for score in scores)
        if _leads(validation, need):
            return Contest(
                setting=event_setting(dice),
                training=tuple(score / 100 for score in own),
                validation=validation,
                need=need,
            )


@question_type("which-model", "Which model would you use?", sample_contest)
def which_model(g: Contest) -> Question:
    """A GLM, a lasso, a tree, a forest or boosting, from a graph of AUCs and a client's need."""
    need, chosen, top = NEEDS[g.need], CANDIDATES[g.chosen], max(g.validation)
    auc = g.validation[g.chosen]
    wrong = [
        (m.GIVES_UP_ACCURACY_FOR_NOTHING if at in need.met_by else m.OVERLOOKS_THE_CLIENTS_NEED, at)
        for at in range(5)
    ] + [(m.CHOOSES_BY_TRAINING_SCORE, max(need.met_by, key=g.training.__getitem__))]
    best = Number(
        "best_auc",
        "The highest AUC that any of the five can be expected to reach on new cases",
        top,
        "rate",
        slips=p.slips((m.CHOOSES_BY_TRAINING_SCORE, max(g.training))),
    )
    price = (
        f"The best of the five scores {top - auc:.2f} higher, but it is not suitable."
        if auc < top
        else "No other model scores higher."
    )
    return draft(
        story=f"{g.scene.team} has built five models to predict {g.scene.aim}.",
        task=p.paragraphs(
            "They are a GLM, a lasso, a single tree, a random forest and a boosted tree model. All "
            "five use the same training data and the same validation data.",
            g.graph.markdown,
            f"{need.text} The client wants the most accurate model that is suitable.",
        ),
        parts=(
            reading(best, within=0.01),
            Choice(
                "model",
                "Which model would you recommend?",
                tuple(each.option for each in CANDIDATES),
                (chosen.option.id,),
                p.slips(*((why, CANDIDATES[at].option.id) for why, at in wrong if at != g.chosen)),
            ),
        ),
        hints=(
            f"The highest point, about {max(g.training):.2f}, comes from cases that the model had "
            "already seen. Which points tell you about new cases?",
            "First rule out the models that cannot meet the client's requirement. Then compare "
            "the rest.",
        ),
        solution=p.bullets(
            [
                f"Training AUC is optimistic. The highest validation AUC is **{top:.2f}**.",
                f"{need.why} Of the models that qualify, the choice is **{chosen.option.id}**, "
                f"with a validation AUC of {auc:.2f}. {price}",
            ]
        ),
        discussion=written_task(
            "Recommend a model to the client. Justify your choice, and state one limitation.",
            (
                "Recommends one model, and cites its validation AUC",
                f"I recommend {chosen.name}. On cases that were not used to build it, its AUC, "
                f"which measures how well it ranks them, is {auc:.2f}. {price}",
            ),
            ("Ties the choice to what the client requires", need.why),
            ("States a limitation of the chosen model", f"One limitation is that {chosen.cost}."),
        ),
    )
