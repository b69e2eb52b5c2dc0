"""Graphs that compare models."""

from functools import partial

from grader.course.drawing.patterns import in_chapter
from grader.course.topics.charts import effects, rankings, tracking
from grader.course.topics.charts.rankings import TWENTIETHS, roc_height
from grader.marking import Written

asked = partial(in_chapter, topic="charts")

FRAUD = asked(
    rankings.two_roc_curves,
    rankings.TwoRocCurves(
        setting="fraud",
        a=tuple(round(roc_height(rate, 3.5, early=0), 3) for rate in TWENTIETHS),
        b=tuple(round(roc_height(rate, 3.3, early=1), 3) for rate in TWENTIETHS),
        limit=0.1,
    ),
    Written(
        "why",
        "Recommend a model to the head of the fraud unit, who has no training in statistics. Use "
        "figures from the graph, and say when you would change your recommendation.",
        (
            "Recommends Model B, and cites about 50% of fraud caught against about 30%.",
            "Ties the choice to the limit on honest claims flagged, in plain words.",
            "Says that Model A would be better if many more false alarms were acceptable.",
        ),
        "I recommend Model B. You can flag at most 10% of honest claims, and at that limit Model B "
        "catches about 50% of the fraud, while Model A catches about 31%. Model A has a slightly "
        "higher overall score, but the better model depends on the cutoff that you will use. I "
        "would switch to Model A if you could flag 30% or more of honest claims.",
        points=3,
    ),
    id="fraud-roc-curves",
    title="Two fraud models",
    story="An auto insurer has two models that flag claims for a fraud review. On the same test "
    "claims, Model A has an AUC of 0.78 and Model B has 0.76. A review delays an honest "
    "customer's payment.",
)

CALLS = asked(
    rankings.two_gain_curves,
    rankings.TwoGainCurves(
        setting="marketing",
        a=(0, 0.28, 0.5, 0.68, 0.8, 0.89, 0.94, 0.97, 0.99, 1, 1),
        b=(0, 0.4, 0.53, 0.62, 0.7, 0.76, 0.82, 0.87, 0.92, 0.96, 1),
        depth=0.4,
    ),
    id="flood-gain-chart",
    title="Whom to call",
    story="A marketing team has two models of which households will buy flood insurance.",
)

READMISSIONS = asked(
    tracking.reading_a_calibration_plot,
    tracking.Calibration(
        setting="readmission",
        predicted=(0.08, 0.12, 0.16, 0.21, 0.27, 0.34, 0.43, 0.55),
        observed=(0.03, 0.05, 0.09, 0.12, 0.18, 0.22, 0.31, 0.4),
        order=3,
    ),
    id="readmission-calibration",
    title="Can the probabilities be trusted?",
    story="A health plan wants to budget from its model's probabilities of readmission. The model "
    "has a good AUC on the test data.",
)

RATING = asked(
    tracking.reading_a_double_lift_chart,
    tracking.DoubleLift(
        setting="reserving",
        actual=(0.98, 0.97, 1.01, 1.0, 1.04),
        a=(1.02, 1.01, 1.0, 0.99, 0.98),
        b=(0.76, 0.88, 0.98, 1.1, 1.28),
        order=5,
    ),
    id="reserving-double-lift",
    title="Where two models disagree",
    story="A reserving team tests its current model of claim cost, Model A, against a proposed "
    "one, Model B, on the same held-out claims.",
)

IMPORTANCE = asked(
    effects.reading_importance_plots,
    effects.Importances(
        predictors=("age", "agency", "autopay", "premium", "tenure"),
        accuracy=(21, 2, 11, 34, 52),
        gini=(118, 205, 31, 150, 182),
        order=4,
    ),
    Written(
        "why",
        "The sales manager sees agency at the top of the Gini graph, and concludes that some "
        "agencies drive customers away. Critique this conclusion.",
        (
            "Explains that Gini importance favors a predictor with many levels, such as agency.",
            "Cites agency's near-zero decrease in accuracy.",
            "Says that importance does not show cause.",
        ),
        "The graphs do not support this. Impurity importance favors predictors with many levels, "
        "and agency has 45, so some of its splits fit the training data by chance. Shuffling "
        "agency barely lowers the model's accuracy, so it adds little to the predictions. Even "
        "for a useful predictor, importance shows neither the direction of an effect nor its "
        "cause.",
        points=3,
    ),
    id="lapse-importance",
    title="What drives lapses?",
    story="A homeowners insurer wants to know which predictors its lapse model relies on.",
)

DEPENDENCE = asked(
    effects.reading_partial_dependence,
    effects.Dependence(
        outcome="upgrade",
        predictor="age",
        heights=(1.1, 1.07, 1.01, 0.88, 0.74, 0.61, 0.55, 0.53, 0.56, 0.62, 0.71, 0.76, 0.78),
        start=2,
        end=6,
        order=2,
    ),
    id="coverage-by-age",
    title="Who buys more coverage?",
    story="An insurer wants to describe to its agents how its model uses a customer's age.",
)

QUESTIONS = (FRAUD, CALLS, READMISSIONS, RATING, IMPORTANCE, DEPENDENCE)
