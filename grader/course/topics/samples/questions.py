"""Chapter 2: different test samples, and the counts of a confusion matrix."""

from dataclasses import replace

from grader.course.parts import case_table, lettered, paragraphs, pruned, right, slip, wrong
from grader.course.parts.audits import DIMENSIONS, audit_working, mismatches, stated, verdict
from grader.course.parts.classes import from_counts, from_labels
from grader.course.parts.mistakes import MODELS_MUST_MATCH
from grader.course.parts.reports import two_reports
from grader.course.topics.samples.mistakes import AUC_DEPENDS_ON_PREVALENCE
from grader.marking import Option, Question, Selection, Written

READ_THE_LABELS = "Read the labels first. Are the rows the actual classes or the predicted classes?"
WHICH_GROUP = (
    "Each rate has its own denominator: the actual positives for sensitivity, the actual "
    "negatives for specificity, the predicted positives for precision, and all cases for accuracy."
)
_PREVALENCE = AUC_DEPENDS_ON_PREVALENCE


def example1() -> Question:
    first = replace(stated("auc", 0.82), cases="400 claims")
    second = replace(stated("auc", 0.85), cases="120 other claims")
    rows = {
        "Observed": (1, 1, 1, 0, 0, 0, 1, 0),
        "Model A": (1, 1, 0, 0, 1, 0, 1, 0),
        "Model B": (1, 0, 1, 0, 0, 0, 1, 1),
    }
    a, b = (from_labels(rows["Observed"], rows[f"Model {name}"], model=name) for name in "AB")
    return Question(
        id="example1",
        topic="samples",
        title="Example 1: an insurer's two classifiers",
        story="An insurer has two models that predict the same event over the same time horizon, "
        "from raw data available when a claim is opened. Model A has an AUC of 0.82 on 400 "
        "held-out claims, 10% of which had the event. Model B has an AUC of 0.85 on 120 other "
        "held-out claims, 30% of which had the event.\n\nLater, both models classify the same "
        "eight benchmark claims at a threshold of 0.50. In the table, 1 means the event, which is "
        "the positive class.",
        tables=(case_table(dict(rows), "Claim"),),
        task="First decide whether the reported AUCs can be compared. Then count each model's "
        "results on the benchmark claims.",
        parts=(
            verdict(first, second, "Can the models be ranked on the AUCs of 0.82 and 0.85?"),
            mismatches(first, second, "What prevents a direct comparison of those AUCs?"),
            *a.counts(),
            a.rate("accuracy"),
            *b.counts(),
            b.rate("accuracy"),
        ),
        hints=(
            "Were the two sets of claims equally hard to predict? How would you know?",
            "Go through the claims one at a time. Observed 1 and predicted 1 is a TP. Observed 1 "
            "and predicted 0 is an FN. Observed 0 and predicted 1 is an FP. Observed 0 and "
            "predicted 0 is a TN.",
            "The four counts must add up to 8. Accuracy is the proportion of claims classified "
            "correctly.",
        ),
        solution=paragraphs(
            audit_working(first, second),
            a.working("accuracy"),
            b.working("accuracy"),
            "The models tie on these eight claims, although they misclassify different ones. That "
            "doesn't show that their AUCs are equal, or that they perform equally well in general.",
        ),
    )


def fraud_matrix() -> Question:
    screen = from_counts(tp=30, fn=10, fp=20, tn=140)
    rates = ("accuracy", "sensitivity", "specificity", "precision")
    return Question(
        id="fraud-matrix",
        topic="samples",
        title="A fraud model's confusion matrix",
        story="A fraud model was tested on 200 claims. Fraud is the positive class.",
        tables=(screen.table("predicted", "events first", ("fraud", "not fraud")),),
        parts=(*screen.counts("events first"), *map(screen.rate, rates)),
        hints=(READ_THE_LABELS, WHICH_GROUP),
        solution=screen.working(*rates),
    )


def hospital_grid() -> Question:
    model = from_counts(tp=36, fn=24, fp=44, tn=396)
    rates = ("sensitivity", "precision", "prevalence")
    return Question(
        id="hospital-grid",
        topic="samples",
        title="A hospital's confusion matrix",
        story="A model predicts which of 500 patients will be readmitted. Readmission is the "
        "positive class. This table was produced by different software than the last one.",
        tables=(model.table("actual", "events last", ("readmitted", "not readmitted")),),
        parts=(*model.counts("events last"), *map(model.rate, rates)),
        hints=(
            f"{READ_THE_LABELS} Which class comes first?",
            f"{WHICH_GROUP} Prevalence is the proportion of all cases that actually had the event.",
        ),
        solution=model.working(*rates),
    )


def north_and_south() -> Question:
    north = from_counts(tp=60, fn=40, fp=95, tn=1805, model="north", label="in the North")
    south = from_counts(tp=360, fn=240, fp=70, tn=1330, model="south", label="in the South")
    return Question(
        id="north-and-south",
        topic="samples",
        title="North and South",
        story="One lapse model is tested on 2,000 policies in each of two regions. In both "
        "regions, it has a sensitivity of 0.60 and a specificity of 0.95. In the North, 5% of the "
        "policies lapse. In the South, 30% do.",
        parts=(
            north.rate("accuracy"),
            south.rate("accuracy"),
            lettered(
                "auc",
                "Policies that lapse have the same distribution of scores in both regions, and so "
                "do policies that don't. What would you expect the AUC to be?",
                [
                    wrong("Higher in the North, where lapses are rare.", _PREVALENCE),
                    wrong("Higher in the South, where there are more lapses.", _PREVALENCE),
                    wrong("The same as the accuracy in each region.", _PREVALENCE),
                    right("About the same in the North as in the South."),
                ],
            ),
            Written(
                "why",
                "A manager sees the two accuracies and wants the model rebuilt for the region "
                "with the lower one. Explain what causes the difference.",
                (
                    "States that the model performs equally well within each class in both "
                    "regions.",
                    "Attributes the difference to prevalence: the South has more of the class "
                    "that the model classifies correctly less often.",
                ),
                "The model performs the same way in both regions: it correctly classifies 60% of "
                "the policies that lapse and 95% of those that don't. Accuracy is lower in the "
                "South only because lapses, which the model gets right less often, make up 30% of "
                "the policies there and just 5% in the North.",
            ),
        ),
        hints=(
            "Start by finding how many policies in each region lapse and how many don't.",
            "The model is correct on 60% of the first group and 95% of the second.",
            "AUC compares a policy that lapsed with one that didn't. Does it matter how many of "
            "each there are?",
        ),
        solution=paragraphs(
            "The North has 100 lapses and 1,900 other policies. The South has 600 lapses and "
            "1,400 other policies. In each region, TP is 60% of the lapses and TN is 95% of the "
            "others.",
            north.working("accuracy"),
            south.working("accuracy"),
            "For the AUC, the answer is **d**. AUC compares the scores of the two classes "
            "regardless of their sizes, so prevalence alone doesn't change it, apart from "
            "sampling error.",
        ),
    )


def _alike(name: str, aliases: tuple[str, ...]) -> tuple[str, ...]:
    """Where the question asks what must match, `same sample` names the sample."""
    return (*aliases, *(f"same {word}" for word in (name, *aliases)))


def practice1() -> Question:
    a = replace(stated("accuracy", 0.94), cases="one month's claims", threshold=None, target=None)
    b = replace(a, value=0.91, cases="another month's claims")
    needs = {
        "sample": "Both were evaluated on the same cases, or on cases shown to be comparable.",
        "algorithm": "Both were built with the same algorithm.",
        "target": "Both were evaluated on the same definition of fraud.",
        "predictors": "Both use the same list of predictors.",
        "preprocessing": "Neither model's preprocessing used the test set.",
        "metric": "Both results use the same metric.",
        "fitting": "Both were fit by the same method, with the same settings.",
        "decision_rule": "The threshold is disclosed.",
    }
    aliases = {option.id: option.aliases for option in DIMENSIONS}
    evidence = Selection(
        "evidence",
        "Choose two things that you would need to know for a fair comparison.",
        tuple(
            Option(name, text, _alike(name, aliases.get(name, ()))) for name, text in needs.items()
        ),
        required=tuple((option.id,) for option in DIMENSIONS),
        need=2,
        slips=tuple(slip(MODELS_MUST_MATCH, name) for name in needs if name not in aliases),
    )
    return Question(
        id="practice1",
        topic="samples",
        title="Practice 1: two fraud models",
        story="Two models screen claims for fraud. Model A has 94% accuracy on one sample, and "
        "Model B has 91% accuracy on another. The samples come from different months and have "
        "different proportions of fraud.",
        parts=(
            verdict(
                a, b, "Can the two models be ranked on these results?", also=("not enough stated",)
            ),
            evidence,
        ),
        hints=(
            "How accurate would a model that never flags anything be in each month?",
            "Think about what has to be true of the test, not of the models.",
        ),
        solution=paragraphs(
            audit_working(a, b),
            "A is not shown to be better, because the difference of 3 percentage points could "
            "come entirely from the different months. `not enough stated` also earns the point, "
            "since so much else is missing.\n\nA fair comparison needs the same or comparable "
            "cases (`sample`), the same `target`, the same `metric`, a disclosed threshold "
            "(`decision_rule`), and `preprocessing` that didn't use the test set. Any two of "
            "these earn the point.",
        ),
    )


CLAIMS_EXTRACT = two_reports(
    id="claims-extract",
    topic="samples",
    title="Two test files",
    story="Two analysts each pull a file of held-out claims to test a model that predicts whether "
    "fraud will be found within a year. Both models use the fields recorded on the day of the "
    "claim, exactly as they were entered. Model A's file runs from claim 1 to claim 3,000, in "
    "order of ID. Model B's file is sorted by ZIP code, starts with claim 2,114, and has 3,000 "
    "distinct IDs between 1 and 3,000. The AUC is 0.83 for A and 0.79 for B.",
    a=replace(stated("auc", 0.83), cases=range(1, 3001)),
    b=replace(stated("auc", 0.79), cases=range(3000, 0, -1)),
    hint="Is any claim in one file but not in the other?",
    explanation="The two files contain the same 3,000 claims, and AUC doesn't depend on the order "
    "of the rows. **A** has the higher AUC on these claims.",
)

QUESTIONS = (
    *(pruned(make()) for make in (example1, fraud_matrix, hospital_grid, north_and_south)),
    CLAIMS_EXTRACT,
    practice1(),
)
