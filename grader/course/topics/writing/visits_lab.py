"""Actual and predicted doctor visits for groups of the practice exam's test people."""

from grader.course.labs.charts import Plot, number, table
from grader.course.labs.lab import Lab, Preset, Selector
from grader.course.labs.scene import Box, Label, Scene, Shape
from grader.data import visits

MODELS = ("GLM", "Tree", "1 visit for everyone")  # in the order of the stored means
GROUPINGS = {
    "Coinsurance": visits.BY_COINS,
    "Chronic disease score": visits.BY_DISEA,
    "Age": visits.BY_XAGE,
}
BAR = 16


def view(model: str, grouping: str) -> Scene:
    groups = GROUPINGS[grouping]
    means = {name: (row[1], row[2 + MODELS.index(model)]) for name, row in groups.items()}
    errors = {name: predicted / actual - 1 for name, (actual, predicted) in means.items()}
    plot = Plot(100, 50, 284, 280, (0, 6))
    pitch = plot.height / len(groups)
    shapes: list[Shape] = [
        Label(plot.left, 30, "Actual (upper bar)", "muted", bold=True),
        Label(plot.right, 30, "Predicted (lower bar)", "a", "end", bold=True),
        *plot.x_axis(range(7), label="Mean doctor visits in a year"),
    ]
    for place, (name, (actual, predicted)) in enumerate(means.items()):
        y = plot.top + (place + 0.5) * pitch
        shapes += [
            Label(plot.left - 8, y, name, anchor="end"),
            Box(plot.left, y - BAR - 1, plot.x(actual) - plot.left, BAR, "muted"),
            Box(plot.left, y + 1, plot.x(predicted) - plot.left, BAR, "a"),
        ]
    headings = {545: "Rows", 610: "Actual", 690: "Predicted", 785: "Budget error"}
    shapes += [Label(x, 30, text, "muted", "end") for x, text in headings.items()]
    rows = [
        (
            name,
            f"{groups[name][0]:,}",
            *(number(mean, "{:.2f}") for mean in means[name]),
            number(errors[name], "{:+.0%}"),
        )
        for name in groups
    ]
    shapes += table(415, plot.top, [(x, "ink") for x in headings], rows, pitch)
    worst = max(errors, key=lambda name: abs(errors[name]))
    sentence = (
        f"With the test set grouped by {grouping.lower()}, the largest budget error is for the "
        f'group "{worst}," where these predictions are {abs(errors[worst]):.0%} too '
        f"{'high' if errors[worst] > 0 else 'low'}. Errors in smaller groups are more likely to "
        "be due to chance."
    )
    return Scene(shapes, sentence)


CONTROLS = (
    Selector("model", "Model", MODELS[0], MODELS),
    Selector("grouping", "Group by", "Coinsurance", tuple(GROUPINGS)),
)

LAB = Lab("visits", "Doctor visits lab", (Preset("test", "Test set", CONTROLS, view),))
