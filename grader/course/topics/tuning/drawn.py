"""The drawn types on tuning curves."""

from grader.course.topics.tuning import ensembles, lambdas, trees

TYPES = (
    trees.reading_plotcp,
    trees.pruning_penalty,
    lambdas.reading_cv_glmnet,
    ensembles.reading_a_boosting_curve,
    ensembles.reading_a_tuning_grid,
    ensembles.reading_a_forest,
    lambdas.averaged_or_pooled,
)
