"""The drawn types on graphs that compare models."""

from grader.course.topics.charts import effects, rankings, tracking

TYPES = (
    rankings.two_roc_curves,
    rankings.two_gain_curves,
    rankings.two_lift_curves,
    tracking.reading_a_calibration_plot,
    tracking.two_quantile_plots,
    tracking.reading_a_double_lift_chart,
    effects.reading_importance_plots,
    effects.reading_partial_dependence,
)
