"""The type on two different test sets, which can rank models only if shown to be comparable."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.audits import RANKS_UNLIKE_SCORES, SEES_A_FALSE_MISMATCH
from grader.marking import Question

# For each way of choosing the two test sets: its description, and the reason for the answer.
COMPARABLE = {
    "random-halves": (
        "One large test set is split at random into two halves, one for each model. The halves "
        "have the same event rate.",
        "Random halves of one test set differ only by chance",
    ),
    "random-samples": (
        "Each model gets its own large random sample of last year's {cases}. The samples match on "
        "every known risk factor.",
        "Both are random samples from one population, and their mix was checked",
    ),
    "random-ids": (
        "In one large test set, A gets the odd ID numbers and B gets the even ones. ID numbers "
        "are assigned at random.",
        "Random ID numbers make this a random split of one test set",
    ),
    "stratified": (
        "Two large samples are drawn at random from one pool of {cases}, with the same number "
        "from each region.",
        "Both are stratified random samples from one population",
    ),
    "other-sizes": (
        "Both models get large random samples from the same pool of {cases}, but A's sample is "
        "twice the size of B's.",
        "The size affects how precise a result is, but both samples represent one population",
    ),
}
NOT_COMPARABLE = {
    "other-years": (
        "A gets a large random sample of last year's {cases}, and B gets one of the same size "
        "from the year before.",
        "Equal sizes don't make two years equally hard to predict",
    ),
    "other-regions": (
        "A gets all the {cases} in one large region and B gets all those in another. The regions "
        "have the same event rate.",
        "Two regions can have the same event rate and still differ in difficulty",
    ),
    "halves-by-date": (
        "One large test set is sorted by date and split into two halves of equal size, one half "
        "for each model.",
        "Splitting by date gives the models different time periods",
    ),
    "hand-picked": (
        "From the same large pool, each model's author picks the {cases} that seem most typical "
        "of the whole business.",
        "Cases picked by judgment may be easier or harder than the rest",
    ),
    "complete-records": (
        "Both models get large random samples from one pool, but B's is drawn only from {cases} "
        "with no missing data.",
        "Complete records are a different population, and may be easier to predict",
    ),
}
DESIGNS = COMPARABLE | NOT_COMPARABLE


@dataclass(frozen=True, kw_only=True)
class SampleDesigns(EventGivens):
    designs: tuple[str, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield len(set(self.designs)) == len(self.designs) == 5, "give five designs"
        yield set(self.designs) <= set(DESIGNS), f"designs are among: {', '.join(DESIGNS)}"


def sample_designs(dice: Dice) -> SampleDesigns:
    fair = dice.integer(2, 3)
    chosen = dice.some(COMPARABLE, fair) + dice.some(NOT_COMPARABLE, 5 - fair)
    return SampleDesigns(setting=event_setting(dice), designs=dice.shuffled(chosen))


@question_type("comparable-samples", "Comparable test sets", sample_designs)
def comparable_samples(g: SampleDesigns) -> Question:
    """Which of five ways to choose two different test sets make them comparable."""
    s, statements, reasons = g.scene, [], []
    for letter, name in zip("abcde", g.designs, strict=True):
        (text, reason), fair = DESIGNS[name], name in COMPARABLE
        slip = SEES_A_FALSE_MISMATCH if fair else RANKS_UNLIKE_SCORES
        statements.append(p.Statement(text.format(cases=s.cases), fair, slip))
        reasons.append(f"`{letter}` {'**is comparable**' if fair else 'is not'}. {reason}.")
    return draft(
        story=f"{s.team} wants to compare two models, A and B, that predict {s.aim}. It can't "
        f"test both on the same {s.cases}.",
        task="The models will be ranked by AUC. All the test cases are held out from training, "
        "and everything else matches. Ignore sampling error.",
        parts=(
            p.lettered_set("comparable", "Which of these give comparable test sets?", statements),
        ),
        hints=(
            f"Could one model's {s.cases} be easier to predict for any reason other than chance?",
            "Look for random selection from a single population. Having the same size or the same "
            "event rate is not enough.",
        ),
        solution=p.paragraphs(
            p.bullets(reasons),
            "When you can, test both models on the same cases anyway. The comparison is more "
            "precise.",
        ),
    )
