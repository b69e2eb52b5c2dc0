"""Diagnostic graphs."""

from functools import partial

from grader.course import parts as p
from grader.course.drawing.patterns import in_chapter
from grader.course.topics.diagnostics import mistakes as m
from grader.course.topics.diagnostics import readings as r
from grader.course.topics.diagnostics.families import Targets, distribution_and_link
from grader.course.topics.diagnostics.glm import QuantilePairs
from grader.course.topics.diagnostics.plots import qq_plot
from grader.marking import Question, Written

asked = partial(in_chapter, topic="diagnostics")

REPAIRS = asked(
    r.reading_a_residual_plot,
    r.LinearFit(setting="repairs", typical=4000, sample=12, curved=True, grows=False),
    id="repair-residuals",
    title="Residuals of repair costs",
    story="An equipment insurer predicts the cost of repairing a machine from its age and size.",
)

STAYS = asked(
    r.reading_a_qq_plot,
    r.ErrorShape(setting="medical", sample=7, errors="right"),
    id="hospital-qq",
    title="A Q-Q plot of hospital costs",
    story="A health plan predicts the cost of a hospital stay. It wants to know how far above the "
    "prediction a stay can go.",
)

FIRES = r.TwoGlms(setting="property", typical=6000, sample=7, sound="B", flaw="normal")
SEVERITY = asked(
    r.two_residual_plots,
    FIRES,
    Written(
        "why",
        "Model A uses a normal distribution and Model B uses a gamma. Describe both graphs, "
        "explain what they say about the variance, and recommend a model.",
        (
            "Says that Model A's residuals fan out as the predictions grow, while Model B's do "
            "not.",
            "Explains that the normal assumes a constant variance, while the gamma lets the "
            "variance grow with the mean.",
            "Recommends Model B.",
        ),
        "Model A's Pearson residuals fan out as the predictions grow, while Model B's form a level "
        "band of even height. The normal distribution assumes a constant variance, but costly "
        "fires vary more than small ones. The gamma lets the variance grow with the mean, which "
        "matches these claims. I recommend Model B.",
        points=3,
    ),
    id="two-severity-models",
    title="Two models of fire claims",
    story="A homeowners insurer has two candidate models for the cost of a kitchen fire.",
)

HALF_NORMAL = Question(
    id="half-normal-qq",
    topic="diagnostics",
    title="A Q-Q plot with no negative values",
    story="Your assistant calls `plot` on a gamma GLM for the cost of kitchen fires, in a recent "
    "version of R. This is the second graph.",
    task=qq_plot(
        QuantilePairs.of(FIRES.plots["B"].fit.standardized, half=True),
        "|Std. Deviance resid.|",
        "glm(cost ~ .)",
    ).markdown,
    parts=(
        p.lettered(
            "shows",
            "What does the graph show?",
            [
                p.wrong(
                    "Every fire cost more than the model predicted.", m.HALF_NORMAL_READ_AS_SIGNED
                ),
                p.wrong(
                    "The residuals are skewed to the right, since none is below 0.",
                    m.HALF_NORMAL_READ_AS_SIGNED,
                ),
                p.right("The residuals are about as large as the model expects."),
                p.wrong(
                    "The model is wrong, since some of the points are off the line.",
                    m.READS_NOISE_AS_A_PATTERN,
                ),
            ],
        ),
    ),
    hints=(
        "What do the vertical bars in the axis label mean?",
        "A few points at the end always stray a little. Do the rest follow the line?",
    ),
    solution="The graph shows the absolute values of the standardized deviance residuals, so it "
    "says nothing about their signs. The points stay near the line, so the sizes of the residuals "
    "are about what a correct gamma model would give (**c**).",
)

LAPSES = asked(
    r.residuals_in_bands,
    r.FewValues(target="lapse", flaw="none", sample=6, at=-1.2),
    Written(
        "why",
        "Your assistant wants to discard the model, because its residuals do not look normal. "
        "Explain why the graph has this shape, whether you agree, and what you would check.",
        (
            "Explains that the target has two values, and that each makes one band.",
            "Says that a correct logistic regression also looks like this, so it is no reason to "
            "discard the model.",
            "Names a check that suits this model, such as the red line, or predicted against "
            "actual lapse rates in groups.",
        ),
        "The target is 0 or 1, so the policies that lapsed form the upper band and those that "
        "renewed form the lower one. Even a correct logistic regression does not have normal "
        "residuals, so this is no reason to discard the model. I would check that the red line "
        "stays near 0, which it does, and compare predicted with actual lapse rates in groups of "
        "test policies.",
        points=3,
    ),
    id="lapse-residuals",
    title="Two bands of residuals",
    story="A life insurer checks its lapse model before using it.",
)

TWO_TARGETS = asked(
    distribution_and_link,
    Targets(a="collisions", b="towing"),
    id="two-clients",
    title="Two clients, two GLMs",
    story="You are planning one GLM for a trucking insurer, and another for a roadside service.",
)

QUESTIONS = (REPAIRS, STAYS, SEVERITY, HALF_NORMAL, LAPSES, TWO_TARGETS)
