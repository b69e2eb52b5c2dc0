"""The drawn types on diagnostic graphs."""

from grader.course.topics.diagnostics import readings
from grader.course.topics.diagnostics.families import distribution_and_link

TYPES = (
    readings.reading_a_residual_plot,
    readings.reading_a_qq_plot,
    readings.two_residual_plots,
    readings.residuals_in_bands,
    distribution_and_link,
)
