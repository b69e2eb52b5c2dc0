"""The drawn types on choosing among models."""

from grader.course.topics.choosing import penalties, selection, tradeoffs

TYPES = (
    selection.forward_and_backward,
    selection.reading_step,
    selection.likelihood_ratio_test,
    selection.adjusted_r_squared,
    penalties.lasso_or_ridge,
    penalties.comparing_alphas,
    tradeoffs.bias_and_variance,
    tradeoffs.undo_resampling,
    tradeoffs.which_model,
)
