"""Chapter 2: different test samples, and the counts of a confusion matrix."""

from dataclasses import replace

from grader.bank.parts import (
    audit_working,
    case_table,
    from_counts,
    from_labels,
    lettered,
    mismatches,
    paragraphs,
    pruned,
    right,
    slip,
    stated,
    verdict,
    wrong,
)
from grader.bank.parts.audits import DIMENSIONS
from grader.bank.reports import CLEAN, two_reports
from grader.marking import Option, Question, Selection, Written

READ_THE_LABELS = "Read the labels first. Do the rows hold what happened, or what was predicted?"
WHICH_GROUP = (
    "Each rate is a share of one group: sensitivity of the actual positives, specificity of the "
    "actual negatives, precision of the predicted positives, and accuracy of all the cases."
)
_PREVALENCE = "auc-depends-on-prevalence"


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
        story="An insurer has two models for the same event, over the same horizon. It reports an "
        "AUC of 0.82 for Model A on 400 held-out claims, 10% of which had the event, and 0.85 for "
        f"Model B on 120 other held-out claims, 30% of which had it. {CLEAN}\n\nLater, both models "
        "class a benchmark of eight claims at a threshold of 0.50. The event, 1, is positive.",
        tables=(case_table(dict(rows), "Claim"),),
        task="Judge the reported AUCs first. Then count each model's results on the benchmark.",
        parts=(
            verdict(first, second, "Can the models be ranked on the AUCs of 0.82 and 0.85?"),
            mismatches(first, second, "Which dimensions stand in the way of ranking those AUCs?"),
            *a.counts(),
            a.rate("accuracy"),
            *b.counts(),
            b.rate("accuracy"),
        ),
        hints=(
            "Were the two AUCs earned on equally hard claims? How would you know?",
            "Go claim by claim. Observed 1 and predicted 1 is a TP; observed 1 and predicted 0 is "
            "an FN; observed 0 and predicted 1 is an FP; observed 0 and predicted 0 is a TN.",
            "The four counts must add up to 8. Accuracy is the share of claims classed correctly.",
        ),
        solution=paragraphs(
            audit_working(first, second),
            a.working("accuracy"),
            b.working("accuracy"),
            "The models tie on these eight claims, though they err on different ones. That shows "
            "neither equal AUC nor equal performance at large.",
        ),
    )


def fraud_matrix() -> Question:
    screen = from_counts(tp=30, fn=10, fp=20, tn=140)
    rates = ("accuracy", "sensitivity", "specificity", "precision")
    return Question(
        id="fraud-matrix",
        topic="samples",
        title="A fraud screen's table",
        story="A fraud screen was tested on 200 claims. Fraud is the positive class.",
        tables=(screen.table("predicted", "events first", ("fraud", "honest")),),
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
        title="A hospital's table",
        story="A model predicts which of 500 patients will be readmitted. Readmission is the "
        "positive class. The table comes from different software.",
        tables=(model.table("actual", "events last", ("readmitted", "not readmitted")),),
        parts=(*model.counts("events last"), *map(model.rate, rates)),
        hints=(
            f"{READ_THE_LABELS} Which class comes first?",
            f"{WHICH_GROUP} Prevalence is the share of all the cases that had the event.",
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
        story="One lapse model is tested on 2,000 policies in each of two regions. In both it has "
        "a sensitivity of 0.60 and a specificity of 0.95. In the North 5% of the policies lapse, "
        "and in the South 30%.",
        parts=(
            north.rate("accuracy"),
            south.rate("accuracy"),
            lettered(
                "auc",
                "Lapsing policies get the same spread of scores in both regions, and so do the "
                "others. What do you expect of the two AUCs?",
                [
                    wrong("Higher in the North, where lapses are rare.", _PREVALENCE),
                    wrong("Higher in the South, where there are more lapses.", _PREVALENCE),
                    wrong("Equal in each region to that region's accuracy.", _PREVALENCE),
                    right("About the same in the North as in the South."),
                ],
            ),
            Written(
                "why",
                "A manager reads the two accuracies, and wants the model rebuilt for the region "
                "with the lower one. Explain what causes the gap.",
                (
                    "Says that the model does equally well within each class in both regions.",
                    "Puts the gap down to prevalence: the South has more of the class that the "
                    "model gets right less often.",
                ),
                "The model finds 60% of lapses and clears 95% of the other policies in both "
                "regions. Accuracy is lower in the South only because lapses, which the model gets "
                "right less often, make up more of its sample.",
            ),
        ),
        hints=(
            "Start with how many policies lapse in the region, and how many do not.",
            "The model is right on 60% of the first group, and on 95% of the second.",
            "AUC sets one lapsing policy against one other. Does the number of each come into it?",
        ),
        solution=paragraphs(
            "The North has 100 lapses and 1,900 other policies; the South has 600 and 1,400. In "
            "each, TP is 60% of the lapses and TN is 95% of the others.",
            north.working("accuracy"),
            south.working("accuracy"),
            "**d**: AUC compares the scores of the two classes, whatever their sizes, so "
            "prevalence alone leaves it unchanged apart from noise.",
        ),
    )


def _alike(name: str, aliases: tuple[str, ...]) -> tuple[str, ...]:
    """Where the question asks what must match, `same sample` names the sample."""
    return (*aliases, *(f"same {word}" for word in (name, *aliases)))


def practice1() -> Question:
    a = replace(stated("accuracy", 0.94), cases="one month's claims", threshold=None, target=None)
    b = replace(a, value=0.91, cases="another month's claims")
    needs = {
        "sample": "Both were scored on the same, or demonstrably comparable, cases.",
        "algorithm": "Both were built with the same algorithm.",
        "target": "Both were scored on the same definition of fraud.",
        "predictors": "Both draw on the same list of predictors.",
        "preprocessing": "Both were prepared without the test cases' help.",
        "metric": "Both figures are the same measure.",
        "fitting": "Both were fitted by the same method, with the same settings.",
        "decision_rule": "The threshold is disclosed.",
    }
    aliases = {option.id: option.aliases for option in DIMENSIONS}
    evidence = Selection(
        "evidence",
        "Name two pieces of evidence that a fair comparison needs.",
        tuple(
            Option(name, text, _alike(name, aliases.get(name, ()))) for name, text in needs.items()
        ),
        required=tuple((option.id,) for option in DIMENSIONS),
        need=2,
        slips=tuple(slip("models-must-match", name) for name in needs if name not in aliases),
    )
    return Question(
        id="practice1",
        topic="samples",
        title="Practice 1: two fraud screens",
        story="Model A screens claims for fraud with 94% accuracy on one sample, and Model B with "
        "91% on another. The samples come from different months, with different prevalence.",
        parts=(
            verdict(
                a, b, "Can the two models be ranked on these results?", also=("not enough stated",)
            ),
            evidence,
        ),
        hints=(
            "What would a screen that never flags anything score in each month?",
            "Ask what has to be true of the test, and not of the models.",
        ),
        solution=paragraphs(
            audit_working(a, b),
            "A is not shown to be better: the gap of 3 points could come from the months alone. A "
            "fair comparison needs the same or demonstrably comparable cases (`sample`), the same "
            "`target`, the same `metric`, the threshold disclosed (`decision_rule`), and "
            "`preprocessing` that did not see the test cases. Any two will do.",
        ),
    )


CLAIMS_EXTRACT = two_reports(
    id="claims-extract",
    topic="samples",
    title="Two extracts",
    story="Two analysts each pull held-out claims to test a model of fraud found within a year. "
    "Model A's extract runs from claim 1 to claim 3,000 in order of id. Model B's is sorted by "
    "postcode, starts with claim 2,114, and has 3,000 distinct ids, from 1 to 3,000. The AUC is "
    f"0.83 for A and 0.79 for B. {CLEAN}",
    a=replace(stated("auc", 0.83), cases=range(1, 3001)),
    b=replace(stated("auc", 0.79), cases=range(3000, 0, -1)),
    hint="Is there any claim in one extract that is not in the other?",
    explanation="The extracts hold the same 3,000 claims, and AUC does not depend on the order of "
    "the rows. (To compare claim by claim, join on the id.) **A** has the higher AUC on them.",
)

QUESTIONS = (
    *(pruned(make()) for make in (example1, fraud_matrix, hospital_grid, north_and_south)),
    CLAIMS_EXTRACT,
    practice1(),
)
