"""The practice exam on doctor visits. Its R output and figures are stored, never fitted here."""

import math
from dataclasses import replace

from grader.course import parts as p
from grader.course.parts import r_output
from grader.course.parts.classes import from_counts
from grader.course.parts.criteria import LEAVES_OUT_THE_PENALTY, SWAPS_THE_PENALTIES
from grader.course.parts.mistakes import GIVES_SPLITS_FOR_LEAVES, OPPOSITE_SIGN, USES_BASE_TEN_LOGS
from grader.course.parts.validation import PICKS_BY_TRAINING_ERROR
from grader.course.topics.writing.mistakes import SCALES_UP_THE_RMSE, STOPS_AT_ONE_CASE
from grader.data import visits
from grader.marking import Number, Question, Written
from grader.marking.rounding import fixed

PER_VISIT, MEMBERS = 150, 10_000
GROUP = f"a group of {MEMBERS:,} members like those in the test set, at ${PER_VISIT} per visit"
NAMES = {"glm": "GLM", "tree": "Tree with 3 leaves", "median": "1 visit for everyone"}
RESULTS = p.table(
    ["Model", "RMSE", "MAE", "Mean Poisson deviance", "Mean prediction"],
    [[NAMES[name], *(fixed(each, 3) for each in row)] for name, row in visits.SCORES.items()],
    f"Results on the test set, where the mean actual number of visits is {visits.ACTUAL}:",
)


def _subtask(id: str, prompt: str, *points: tuple[str, str]) -> Written:
    """A point for each line of the rubric, given with the model answer's words for that line."""
    rubric, sentences = zip(*points, strict=True)
    return Written(id, f"{prompt} ({len(points)} points)", rubric, " ".join(sentences), len(points))


def _call_and_fit(summary: str) -> str:
    """The two paragraphs of a GLM's summary that say what was fitted, and how well."""
    paragraphs = summary.strip("\n").split("\n\n")
    return r_output.fenced(paragraphs[0], paragraphs[-2])


def _budget_error(id: str, prompt: str, model: str, sign: int) -> Number:
    """The budget minus the expected cost, or the reverse if `sign` is −1."""
    rmse, *_, predicted = visits.SCORES[model]
    each = sign * round(predicted - visits.ACTUAL, 3) * PER_VISIT
    slips = p.slips(
        (OPPOSITE_SIGN, -each * MEMBERS),
        (STOPS_AT_ONE_CASE, each),
        (SCALES_UP_THE_RMSE, rmse * PER_VISIT * MEMBERS),
    )
    return Number(id, prompt, round(each * MEMBERS), decimals=0, unit=1, slips=slips)


MISFIT, PARAMETERS, ROWS = 34529 - 2 * 7, 7, 10185  # MISFIT is Model 2's −2 × loglikelihood
AIC = Question(
    id="visits-aic",
    topic="writing",
    title="Task 1. Critique a choice of model",
    story="A health plan sets its budget for doctor visits before the year begins. Your assistant "
    "fits two Poisson GLMs for a member's visits in a year. Model 2 adds `outpdol`, the member's "
    'outpatient cost in the same year. Your assistant writes: "Model 2 has a much lower AIC, so we '
    'should use it for the budget."',
    task=p.paragraphs(
        "Part of `summary` for Model 1, which has 6 parameters:",
        _call_and_fit(visits.GLM),
        f"Part of `summary` for Model 2, which has {PARAMETERS} parameters:",
        _call_and_fit(visits.LEAKY_GLM),
    ),
    parts=(
        Number(
            "bic",
            "BIC of Model 2",
            MISFIT + PARAMETERS * math.log(ROWS),
            decimals=0,
            slips=p.slips(
                (SWAPS_THE_PENALTIES, MISFIT + 2 * PARAMETERS),
                (LEAVES_OUT_THE_PENALTY, MISFIT),
                (USES_BASE_TEN_LOGS, MISFIT + PARAMETERS * math.log10(ROWS)),
            ),
        ),
        _subtask(
            "critique",
            "Critique your assistant's conclusion. Say what the two AICs do and do not show, "
            "and which model to use.",
            (
                "Notes that the AICs come from the same rows and target variable, so they do show "
                "which model fits better.",
                "Both models use the same 10,185 rows and the same target variable, so Model 2's "
                "lower AIC (34,529 versus 62,625) does show that it fits better.",
            ),
            (
                "Explains that outpdol is not known when the budget is set, so using it is "
                "leakage.",
                "However, outpatient cost is largely a result of the visits, and we will not know "
                "it until the year is over. That is target leakage, which AIC cannot detect.",
            ),
            (
                "Recommends Model 1, or replacing outpdol with something known in advance.",
                "We should use Model 1, and could try the prior year's cost where we have it.",
            ),
        ),
    ),
    hints=(
        "AIC = −2 × loglikelihood + 2p, and BIC has p × ln(n) in place of 2p. The null deviance "
        "has n − 1 degrees of freedom.",
        "Which of the predictors will you have on the day that the budget is set?",
    ),
    solution=p.paragraphs(
        "There are n = 10,184 + 1 = 10,185 rows. Taking out AIC's penalty leaves 34,529 − 2 × 7 = "
        "34,515. BIC = 34,515 + 7 × ln(10,185) = 34,515 + 64.6 = **34,580**.",
        "BIC favors Model 2 as well, but neither criterion knows when a predictor becomes "
        "available.",
    ),
)

COINS = -0.0039186
COINSURANCE = Question(
    id="visits-coinsurance",
    topic="writing",
    title="Task 2. Explain a result to a client",
    story="A health plan predicts doctor visits with the GLM below. "
    "An employer's members now have no coinsurance, and make 3,000 doctor visits a year, at a "
    f"total cost of ${PER_VISIT} each. Its benefits manager, who has no training in statistics, "
    "asks what would happen with 25% coinsurance.",
    task=p.paragraphs(
        r_output.fenced(visits.GLM),
        "The variable `coins` is the coinsurance rate, from 0 to 100. The GLM has a log link, so "
        "raising a predictor by d multiplies the predicted visits by exp(d × its coefficient).",
    ),
    parts=(
        Number(
            "factor",
            "Factor that multiplies the predicted visits when coinsurance goes from 0% to 25%",
            math.exp(25 * COINS),
            decimals=3,
        ),
        _subtask(
            "reply",
            "Write a short reply to the benefits manager. Include the effect on cost, and one "
            "caution.",
            (
                "Says that visits would fall by about 9%, or about 280 a year, in words that need "
                "no training in statistics.",
                "With 25% coinsurance, we expect your members to make about 9% fewer doctor "
                "visits, or about 280 fewer a year.",
            ),
            (
                "Puts the change in dollars: about $42,000 a year in total cost, or about $144,000 "
                "for the employer, since members now pay 25%. Either earns the point.",
                f"At ${PER_VISIT} a visit, that lowers the total cost by about $42,000 a year.",
            ),
            (
                "Gives a specific caution, such as the age of the data or the chance that members "
                "skip needed care.",
                "The estimate comes from a study that is more than 40 years old, and it does not "
                "tell us whether the visits that members skip are ones that they need.",
            ),
        ),
    ),
    hints=(
        "Find the `Estimate` for `coins`. The change in `coins` is 25, not 0.25.",
        "The manager needs visits and dollars, not a coefficient.",
    ),
    solution="The factor is exp(25 × −0.0039186) = exp(−0.097965) = **0.9067**. Visits fall by "
    f"3,000 × (1 − 0.9067) = 280, and the total cost falls by 280 × ${PER_VISIT} = $42,000. "
    "Members would also pay 25% of the remaining $408,000, or $102,000, so the employer would save "
    "$144,000 in all.",
)

TREE = Question(
    id="visits-tree",
    topic="writing",
    title="Task 3. Describe and explain a tree's errors",
    story="Your assistant also grows a regression tree for the number of doctor visits, using the "
    "training set. Cross-validation uses ten folds that keep each person's rows together.",
    task=r_output.fenced(visits.TREE),
    parts=(
        Number(
            "leaves",
            "Number of leaves in the tree with the lowest cross-validation error",
            3,
            "count",
            slips=p.slips((GIVES_SPLITS_FOR_LEAVES, 2), (PICKS_BY_TRAINING_ERROR, 12)),
        ),
        _subtask(
            "describe",
            "Describe how rel error and xerror change as the tree grows.",
            (
                "Says that rel error falls with every added split.",
                "The rel error falls at every step, from 1.000 with no splits to 0.872 with 11.",
            ),
            (
                "Says that xerror is lowest at 2 splits, and is higher for the larger trees.",
                "The xerror falls to a minimum of 0.966 at 2 splits, and then stays higher, "
                "between 0.974 and 0.984.",
            ),
        ),
        _subtask(
            "explain",
            "Explain why the two columns behave differently.",
            (
                "Says that rel error is measured on the rows used to fit the tree, and xerror on "
                "held-out rows.",
                "The rel error is measured on the rows that the tree was fit to, so each split can "
                "only lower it, while the xerror is measured on held-out folds.",
            ),
            (
                "Says that the later splits fit noise, which does not carry over to other rows.",
                "The splits after the second mostly fit noise in the training rows. That noise "
                "does not repeat in the held-out rows, so the larger trees overfit.",
            ),
        ),
    ),
    hints=(
        "A tree has one more leaf than it has splits.",
        '"Describe" asks what the columns do. "Explain" asks what makes them do it.',
    ),
    solution=p.paragraphs(
        "The lowest `xerror` is 0.96615, in row 3, where `nsplit` is 2. That tree has 2 + 1 = "
        "**3** leaves.",
        "The gain is small compared with `xstd`. The one-standard-error rule allows an `xerror` of "
        "up to 0.96615 + 0.06741 = 1.03356, so it would choose the tree with no splits at all.",
    ),
)

METRIC = Question(
    id="visits-metric",
    topic="writing",
    title="Task 4. Recommend a metric",
    story="The finance director will set each group's budget by adding up its members' predicted "
    "doctor visits. Most members make few visits, and a few make dozens. Your assistant notices "
    "that predicting the training median, 1 visit, for everyone gives the lowest MAE, and suggests "
    "doing that instead of using a model.",
    tables=(RESULTS,),
    task=f"For the calculation, take {GROUP}.",
    parts=(
        _budget_error(
            "shortfall", "Expected cost minus a budget of 1 visit for everyone", "median", -1
        ),
        _subtask(
            "recommend",
            "Recommend a metric for comparing these models, and justify it to your assistant. Say "
            "what that metric shows about them.",
            (
                "Recommends RMSE or Poisson deviance. Either earns the point.",
                "I recommend Poisson deviance, which suits counts and rewards predicting the mean.",
            ),
            (
                "Explains that MAE rewards the median, which is far below the mean for these "
                "skewed counts.",
                "MAE rewards predicting the median. Because a few members make dozens of visits, "
                "the median of 1 is far below the mean of 2.8.",
            ),
            (
                "Connects the choice to the budget, which is a total and so depends on the mean.",
                "A budget is a total, so it needs the mean. Budgeting 1 visit each would leave us "
                f"about $2.7 million short for {MEMBERS:,} members.",
            ),
            (
                "Says what the recommended metric shows about these models, with figures.",
                "By deviance, the GLM is lowest at 3.930, the tree is next at 4.048, and 1 visit "
                "for everyone is far worse at 6.433.",
            ),
        ),
    ),
    hints=(
        "Compare the mean prediction with the mean actual number of visits.",
        "Which single prediction gives the lowest MAE? Which one gives the right total?",
    ),
    solution=f"The budget is short by 2.797 − 1 = 1.797 visits per member, and 1.797 × {MEMBERS:,} "
    f"× ${PER_VISIT} = **$2,695,500**. The row with the best MAE covers only 36% of the cost.",
)

FREQUENT = Question(
    id="visits-outreach",
    topic="writing",
    title="Task 5. Review a list for the nurses",
    story="The plan's nurses want to call members who will make six or more doctor visits in the "
    "year. These frequent visitors are coded 1. Your assistant flags a member when the GLM "
    'predicts six or more visits, and writes: "On the test set, the list is 84% accurate and finds '
    '97% of the frequent visitors, so it is ready to use."',
    task=r_output.fenced(visits.FREQUENT),
    parts=(
        replace(
            from_counts(tp=71, fn=808, fp=133, tn=4892).rate("sensitivity"),
            prompt="Proportion of the frequent visitors who are flagged",
        ),
        _subtask(
            "critique",
            "Critique your assistant's use of each of the two figures.",
            (
                "Says that the 97% is for the members coded 0, and that only 8% of the frequent "
                "visitors are found.",
                "R took 0 as the positive class, so the 97% applies to members who are not "
                "frequent visitors. The list finds only 71 of the 879 frequent visitors, or 8%.",
            ),
            (
                "Says that 84% accuracy is no better than the 85% from flagging no one.",
                "The 84% accuracy is not impressive either, since flagging no one would be 85% "
                "accurate.",
            ),
        ),
        _subtask(
            "recommend",
            "Recommend a way to find more of the frequent visitors with the same GLM, and state "
            "its drawback for the nurses.",
            (
                "Recommends lowering the cutoff below six predicted visits.",
                "I recommend lowering the cutoff, for example to four predicted visits, and "
                "choosing its value on validation data.",
            ),
            (
                "Says that the nurses will call more members who turn out not to be frequent "
                "visitors.",
                "The nurses will then spend more calls on members who turn out not to be frequent "
                "visitors, so the cutoff should depend on how many calls they can make.",
            ),
        ),
    ),
    hints=(
        "Read the last line of the output first. The column headed 1 holds the frequent visitors.",
        "`No Information Rate` is the accuracy of putting everyone in the larger class.",
    ),
    solution="There are 808 + 71 = 879 frequent visitors, and 71 are flagged: 71 / 879 = "
    "**0.0808**. R prints this as `Specificity`, because it took 0 as the positive class.",
)

LOW, HIGH = (fixed(end, 3).replace("-", "−") for end in visits.RMSE_INTERVAL)
SUMMARY = Question(
    id="visits-summary",
    topic="writing",
    title="Task 6. Write the executive summary",
    story="The finance director, who has no training in statistics, wants one model for setting "
    "each group's budget for doctor visits. Employers often ask how their coinsurance rate affects "
    "the budget. The GLM uses that rate, while the pruned tree uses only chronic diseases and "
    "physical limitations. The data are from a study that ran from 1974 to 1982.",
    tables=(RESULTS,),
    task=f"The 95% confidence interval for the difference in RMSE, GLM − tree, runs from {LOW} to "
    f"{HIGH}. For the calculation, take {GROUP}.",
    parts=(
        _budget_error("excess", "The GLM's budget minus the expected cost", "glm", 1),
        _subtask(
            "summary",
            "Write a summary for the finance director, in about 150 words. Recommend a model at "
            "the start, keeping the employers in mind, and cover the evidence, how sure you are, "
            "the limitations, and a next step.",
            (
                "Recommends the GLM or the tree in the first two sentences.",
                "I recommend using our formula-based model, the GLM, to budget for doctor visits.",
            ),
            (
                "Gives test results in the director's terms, such as the budget's error in dollars "
                "or percent.",
                "We tested it on members who were not used to build it. For a group of "
                f"{MEMBERS:,}, its budget would have been $76,500 above the actual cost of $4.2 "
                "million, an error of under 2%.",
            ),
            (
                "Says that the difference in accuracy between the two models could be due to "
                "chance.",
                "The alternative, which sorts members into three categories, was slightly less "
                "accurate, but that difference is small enough to be due to chance.",
            ),
            (
                "Weighs the employers' questions about coinsurance in the choice.",
                "I chose the GLM because only it can show employers how their coinsurance rate "
                "changes their budget.",
            ),
            (
                "States a specific limitation, and a next step that addresses it.",
                "The data are more than 40 years old, and the way that people use doctors has "
                "changed. Before we set budgets with this model, we should rebuild and test it "
                "with our own recent claims.",
            ),
            (
                "Makes its case without unexplained measures such as RMSE or deviance.",
                "Even then, it will be much closer for a large group than for any one member.",
            ),
        ),
    ),
    hints=(
        "Multiply the difference between the two means by the members and the cost per visit.",
        "Does the confidence interval include 0? If accuracy does not decide, what does?",
    ),
    solution=f"The GLM predicts 2.848 − 2.797 = 0.051 too many visits per member, and 0.051 × "
    f"{MEMBERS:,} × ${PER_VISIT} = **$76,500**. That is 1.8% of the expected cost of $4,195,500. "
    "The confidence interval includes 0, so the difference in RMSE is not statistically "
    "significant, and the employers' needs can decide.",
)

TASKS = tuple(
    p.pruned(replace(task, title=f"{task.title} ({task.points:g} points)"))
    for task in (AIC, COINSURANCE, TREE, METRIC, FREQUENT, SUMMARY)
)
