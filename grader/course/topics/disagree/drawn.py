"""Types on metrics that disagree."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.matrices import TwoClassifiers, positive_class, sample_two_classifiers
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.mistakes import PART_OF_LIST_FOR_ALL, WHOLE_LIST_FOR_ITS_TOP
from grader.course.parts.rank_correlation import Ranks
from grader.course.parts.ranking import Top
from grader.marking import Question


@question_type(
    "accuracy-against-sensitivity", "Accuracy versus sensitivity", sample_two_classifiers
)
def accuracy_against_sensitivity(g: TwoClassifiers) -> Question:
    """Two classifiers' accuracy and sensitivity, and which model each metric favors."""
    rates = ("accuracy", "sensitivity")
    accuracies, found = ([model.rate(rate) for model in g.models] for rate in rates)
    by_accuracy, by_found = (p.winner(a.value, b.value, "higher") for a, b in (accuracies, found))
    return draft(
        story=g.scene.tested("two models"),
        tables=g.tables,
        task=f"{positive_class(g)} Both models use the same threshold.",
        parts=(
            *accuracies,
            *found,
            p.higher(
                "by_accuracy", "Which model has the higher accuracy?", *accuracies, rival=by_found
            ),
            p.higher(
                "by_sensitivity",
                "Which model has the higher sensitivity?",
                *found,
                rival=by_accuracy,
            ),
        ),
        hints=(
            "Accuracy is based on all the cases. Sensitivity is based only on the actual "
            "positives.",
            f"Both models were tested on {g.cases:,} cases, of which {g.events:,} are positive. "
            "Compare the models on one metric at a time.",
        ),
        solution=p.paragraphs(
            *(model.working(*rates) for model in g.models),
            f"On accuracy, the answer is **{by_accuracy}**. On sensitivity, it is **{by_found}**. "
            "Accuracy penalizes false positives and false negatives equally, while sensitivity "
            "ignores false positives. So the "
            + (
                "two metrics can disagree, although here they agree."
                if by_accuracy == by_found
                else "two metrics can disagree."
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class TopOfList(EventGivens):
    """`found` holds the events among A's and B's `selected` best cases."""

    cases: int
    events: int
    selected: int
    aucs: tuple[float, float]
    found: tuple[int, int]
    use: Literal["top", "all"] = "top"

    def rules(self) -> Iterator[tuple[bool, str]]:
        most = min(self.events, self.selected)
        yield 0 < self.events < self.cases, "events must be above 0 and below cases"
        yield 0 < self.selected < self.cases, "selected must be above 0 and below cases"
        yield self.shares("aucs")
        yield self.each(lambda n: 0 <= n <= most, "at most events and selected", "found")

    @property
    def event_rate(self) -> float:
        return self.events / self.cases


def sample_top_of_list(dice: Dice) -> TopOfList:
    cases, events = dice.pick(((4000, 200), (5000, 200), (5000, 250), (10000, 400), (10000, 500)))
    selected = dice.pick((100, 200))
    # Lifts of 3 to 9, which such AUCs can give.
    auc, found = dice.integer(72, 80), dice.integer(selected * 15 // 100, selected * 24 // 100)
    aucs, founds = (
        (auc + dice.integer(3, 7), auc),
        (found, found + dice.integer(6, 12) * selected // 100),
    )
    # The higher AUC usually comes with the poorer top of the list, but not always.
    models = zip(aucs, founds if dice.chance(0.75) else founds[::-1], strict=True)
    a, b = dice.shuffled(models)
    return TopOfList(
        setting=event_setting(dice),
        cases=cases,
        events=events,
        selected=selected,
        aucs=(a[0] / 100, b[0] / 100),
        found=(a[1], b[1]),
        use="top" if dice.chance(0.65) else "all",
    )


@question_type("whole-list-or-top", "The whole list or just the top?", sample_top_of_list)
def whole_list_or_top(g: TopOfList) -> Question:
    """Two models' lift at the top of the list, along with their AUCs, and which fits a use."""
    s = g.scene
    tops = [
        Top(g.cases, g.events, g.selected, n, model=m) for m, n in zip("AB", g.found, strict=True)
    ]
    lifts = [replace(t.lift(), prompt=t.titled("Lift at the top of the list")) for t in tops]
    by_auc, by_top = p.winner(*g.aucs, "higher"), p.winner(*g.found, "higher")
    prompt = "Which model is better for this use?"
    if g.use == "top":
        use = (
            f"The team can {s.act} only the top {g.selected:,} {s.cases} and will ignore the rest."
        )
        reason = (
            f"Only the top {g.selected:,} are acted on, so the right measure is lift at that depth"
        )
        pick = p.which_model("pick", prompt, by_top, p.slip(WHOLE_LIST_FOR_ITS_TOP, by_auc))
        pick = replace(pick, follow=p.higher("pick", prompt, *lifts).follow)
    else:
        use = (
            f"All the {s.cases} will be handled in order of score, and the order matters just as "
            "much at the bottom of the list as at the top."
        )
        reason = "The order of the whole list matters, so the right measure is AUC"
        pick = p.which_model("pick", prompt, by_auc, p.slip(PART_OF_LIST_FOR_ALL, by_top))
    a, b = p.aligned(g.aucs) if g.use == "all" else (p.rounded(lift.value) for lift in lifts)
    advice = "either model is acceptable" if pick.key == "tie" else f"I recommend Model {pick.key}"
    choice = f"It is {a} for Model A and {b} for Model B, so {advice}."
    rows = zip("AB", p.aligned(g.aucs), g.found, strict=True)
    return draft(
        story=s.tested("two models"),
        tables=(p.table(["Model", "AUC", f"Positives in its top {g.selected:,}"], rows),),
        task=f"{positive_class(g)} Of {g.cases:,} {s.cases}, {g.events:,} are positive. {use}",
        parts=(*lifts, pick),
        hints=(
            f"To find the lift, take the proportion of the {g.events:,} positives that are at the "
            f"top of the list, and divide it by the depth, {g.selected:,} / {g.cases:,}.",
            "Ask how much of the list will be acted on. Which measure looks at exactly that part?",
        ),
        solution=p.paragraphs(
            *(top.working() for top in tops), f"{reason}. The answer is **{pick.key}**."
        ),
        discussion=written_task(
            "Recommend a model for this use, and explain how AUC and lift can disagree.",
            ("Bases the choice on the measure that matches the use", f"{reason}. {choice}"),
            (
                "Says that AUC measures the whole list, while lift measures only the top",
                "AUC and lift can disagree because AUC measures the ranking of the whole list, "
                "while lift looks only at the top. A model can rank most of the cases well and "
                "still do worse among the very highest scores.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Finalists(EventGivens):
    aucs: tuple[float, ...]
    rmses: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("aucs", "rmses", least=3)
        yield self.shares("aucs", "rmses")
        untied = len(set(self.aucs)) == len(set(self.rmses)) == len(self.aucs)
        yield untied, "aucs and rmses must have no ties"

    @property
    def event_rate(self) -> float:
        """The rate at which a model with no skill would have the worst of these RMSEs."""
        return (1 - math.sqrt(max(0, 1 - 4 * max(self.rmses) ** 2))) / 2


def sample_finalists(dice: Dice) -> Finalists:
    """A better AUC goes with a better RMSE more often than not, as it does in practice."""
    while True:
        aucs = dice.some(range(70, 82), dice.integer(5, 6))
        rmses = [365 - auc + dice.integer(-9, 9) for auc in aucs]
        if len(set(rmses)) == len(rmses) and statistics.correlation(aucs, rmses) < 0.2:
            return Finalists(
                setting=event_setting(dice),
                aucs=tuple(auc / 100 for auc in aucs),
                rmses=tuple(rmse / 1000 for rmse in rmses),
            )


@question_type("rank-correlation", "How closely do two metrics agree?", sample_finalists)
def rank_correlation(g: Finalists) -> Question:
    """Spearman's correlation between the ranks that two metrics give to a few models."""
    ranks = Ranks(g.aucs, g.rmses)
    rows = {"AUC": p.aligned(g.aucs), "RMSE": p.aligned(g.rmses)}
    return draft(
        story=g.scene.tested("several models"),
        tables=(
            p.case_table(rows, "Model", "The RMSE is calculated from the predicted probabilities."),
        ),
        task="Rank the models by each metric, with 1 for the best, and let d be the difference "
        "between a model's two ranks. For n models, Spearman's rank correlation is "
        "1 − 6 × (sum of d²) / (n × (n² − 1)).",
        parts=ranks.parts(),
        hints=(
            f"The best AUC is the highest, {p.num(max(g.aucs))}. The best RMSE is the lowest, "
            f"{p.num(min(g.rmses))}.",
            f"Square each d before you add them up. Here n is {len(g.aucs)}.",
        ),
        solution=ranks.working(
            "A correlation of 1 means that the metrics rank the models identically, 0 means that "
            "the rankings are unrelated, and −1 means that they are opposite."
        ),
    )


TYPES = (accuracy_against_sensitivity, whole_list_or_top, rank_correlation)
