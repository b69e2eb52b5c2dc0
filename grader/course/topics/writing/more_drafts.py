"""More subtasks of `be-the-grader`, on choosing and tuning a model. See `drafts.py`."""

from grader.course.parts import Mistake
from grader.course.topics.writing.drafts import INCORRECT, JARGON, VAGUE, Sentence, Subtask

Miss = tuple[str, Mistake, str]


def _line(met: str, also_met: str, missed: Miss, also_missed: Miss) -> dict[str, Sentence]:
    return {
        "met": Sentence(met),
        "also-met": Sentence(also_met),
        "missed": Sentence(*missed),
        "also-missed": Sentence(*also_missed),
    }


# fmt: off
LEAKAGE = Subtask(
    "The model will score each {case} at the start of the year. With a predictor that counts the "
    "staff's contacts during that year, its test AUC is {high}. Without it, the test AUC is {low}. "
    "The contacts from earlier years are also on file. Your assistant wants to keep the predictor.",
    "Critique your assistant's plan, and say what to do and what to report.",
    {
        "Says that the count of contacts is not known when the model is used.": _line(
            "We will not know the year's contacts on the day that we score a {case}.",
            "The count of contacts is complete only at year end, long after we need the score.",
            ("The count of contacts is on hand on the day that we score a {case}.",
             INCORRECT, "The contacts happen after the scoring."),
            ("The count of contacts is a variable that deserves some careful thought.",
             VAGUE, "It never says when the count becomes known.")),
        "Names the problem correctly.": _line(
            "This is a case of target leakage.",
            "The usual term for this problem is leakage.",
            ("This is a case of multicollinearity.",
             INCORRECT, "Correlation between predictors is not the problem here."),
            ("This is a well-known problem in modeling.", VAGUE, "It names no problem.")),
        "Advises leaving the predictor out.": _line(
            "I would remove this predictor from the model.",
            "Please go forward with the version that omits this predictor.",
            ("I would standardize this predictor before using it.",
             INCORRECT, "Rescaling keeps the predictor in the model."),
            ("Please weigh the pros and cons of having this predictor.",
             VAGUE, "It gives no advice either way.")),
        "Gives the AUC that should be reported.": _line(
            "The figure to give the manager is {low}.",
            "In use, we should expect an AUC near {low}.",
            ("The figure to give the manager is {high}.",
             INCORRECT, "That figure cannot be reached in use."),
            ("In use, we should expect a respectable AUC.", VAGUE, "It gives no figure.")),
        "Suggests a specific substitute that is known in advance.": _line(
            "We could try the previous year's contacts as a new variable.",
            "Contacts from earlier years might carry some of the same signal.",
            ("We could try the log of this year's contacts as a new variable.",
             INCORRECT, "It is made from the same late information."),
            ("Other variables might carry some of the same signal, if we look.",
             VAGUE, "It names no variable.")),
    },
    since=1,
)
CUTOFF = Subtask(
    "The chosen model has a test AUC of {high}, and the old one had {low}. At its present cutoff, "
    "the chosen model misses too many of the {cases} with the outcome. Staff review every flagged "
    "{case}. A validation set and the cost of each kind of error are available.",
    "Tell your assistant how to catch more of them, and what else will and will not change.",
    {
        "Says correctly which way to move the cutoff.": _line(
            "Lower the cutoff on the chosen model.",
            "We should flag {cases} at a smaller predicted probability than we do now.",
            ("Raise the cutoff on the chosen model.", INCORRECT, "That would catch fewer."),
            ("We should flag {cases} at a more suitable predicted probability than we do now.",
             VAGUE, "It gives no direction.")),
        "Says correctly what happens to specificity when more are caught.": _line(
            "As sensitivity goes up, specificity will tend to go down.",
            "The price of the higher sensitivity is a lower specificity.",
            ("As sensitivity goes up, specificity will tend to go up too.",
             INCORRECT, "Moving the cutoff trades one for the other."),
            ("The higher sensitivity will have some effect on specificity.",
             VAGUE, "It does not say what the effect is.")),
        "Says that the AUC does not change.": _line(
            "The AUC will stay at {high}.",
            "None of this affects the AUC, which covers every cutoff.",
            ("The AUC will rise above {high}.", INCORRECT, "AUC does not depend on the cutoff."),
            ("The AUC, which is the area under the ROC curve, is useful.",
             VAGUE, "It does not say whether the AUC changes.")),
        "Says correctly how the staff's workload changes.": _line(
            "Staff will have more {cases} to review.",
            "Check that the team has time for a longer list of reviews.",
            ("Staff will have fewer {cases} to review.", INCORRECT, "More will be flagged."),
            ("Check that the team has been told about the project.",
             VAGUE, "It says nothing about their workload.")),
        "Gives a sound way to pick the exact cutoff.": _line(
            "Pick the value that gives the lowest total cost on the validation set.",
            "To settle on a value, compare the cost of the errors on validation data.",
            ("Pick the value that gives the best results on the final test set.",
             INCORRECT, "The test set must not be used to make choices."),
            ("To settle on a value, use good judgment and standard practice.",
             VAGUE, "It gives no method.")),
    },
    since=1,
)
VENDOR = Subtask(
    "Our GLM has an AUC of {low} on our test set. A vendor reports an AUC of {high} on another "
    "organization's {cases}, and charges an annual fee. It will not say how its model works, "
    "and our regulator may ask. The manager has no training in statistics.",
    "Advise the manager on whether to buy the vendor's model now.",
    {
        "Gives clear advice on buying now.": _line(
            "I advise against signing a contract yet.",
            "We should hold off on the purchase for now.",
            ("There is a case both for and against signing.", VAGUE, "It gives no advice."),
            ("The purchase is an important decision for us.", VAGUE, "It gives no advice.")),
        "Says in everyday words why the two scores cannot be compared.": _line(
            "The vendor was scored on other {cases}, which may be easier to sort than ours.",
            "The two models took different exams, and the vendor's may have been the easier one.",
            ("The two estimates are not exchangeable under covariate shift between the domains.",
             JARGON, "The manager would not understand this."),
            ("Both scores are on the same scale, so they can be set side by side as they are.",
             INCORRECT, "They were measured on different data.")),
        "Asks for a fair test.": _line(
            "Let's ask the vendor to score the same held-out {cases} that our model scored.",
            "A trial of both models on our own test set would settle the question.",
            ("Let's ask the vendor to score the {cases} that its own model was built from.",
             INCORRECT, "That gives a training score, and on other data than ours."),
            ("Some further study of both models would help to settle the question.",
             VAGUE, "It does not say what study.")),
        "Weighs the fee against the benefit.": _line(
            "Any gain would have to save us more each year than the fee costs.",
            "The model is worth having only if its extra savings exceed its price.",
            ("Any gain in the score, however small, is bound to be worth the fee.",
             INCORRECT, "It assumes the answer, and weighs nothing."),
            ("The vendor has told us that there is a fee, which is charged each year.",
             VAGUE, "It repeats a fact, and weighs nothing.")),
        "Says that a secret model could not be justified to the regulator.": _line(
            "We also could not tell the regulator how a secret model reaches its results.",
            "If the regulator asks how it works, we would have no answer to give.",
            ("We also work in an industry in which there are many rules to follow.",
             VAGUE, "It never mentions explaining the model."),
            ("With a purchased model, nobody will ever ask us how it works.",
             INCORRECT, "The regulator may ask.")),
    },
    since=1,
)
LASSO = Subtask(
    "On the same test set, a ridge regression with all 60 predictors has an AUC of {high}, and a "
    "lasso that keeps 9 has an AUC of {low}. The difference is not statistically significant. "
    "Each predictor must be bought from a data supplier. Two of the 60 are highly correlated.",
    "Recommend one of the two models to another actuary, and justify your choice.",
    {
        "Chooses one of the two models.": _line(
            "I recommend the lasso.",
            "The lasso is the one that I would put into use.",
            ("Both have their merits.", VAGUE, "It chooses nothing."),
            ("A regularized model is what I would put into use.",
             VAGUE, "Both models are regularized.")),
        "Says correctly how the two penalties treat the coefficients.": _line(
            "The lasso can set coefficients to exactly zero, while ridge only shrinks them.",
            "Ridge pulls coefficients toward zero, but only the lasso makes some of them zero.",
            ("Ridge can set coefficients to exactly zero, while the lasso only shrinks them.",
             INCORRECT, "It has the two methods switched."),
            ("Ridge and the lasso both add a penalty term, but they do so in different ways.",
             VAGUE, "It does not say what the difference is.")),
        "Says that neither model is shown to predict better.": _line(
            "The difference between {high} and {low} could be due to chance.",
            "The test does not show that either one ranks the {cases} better.",
            ("The difference between {high} and {low} proves that ridge is better.",
             INCORRECT, "The difference is not statistically significant."),
            ("The test shows that ridge truly ranks the {cases} better.",
             INCORRECT, "The difference is not statistically significant.")),
        "Connects the number of predictors to the cost of data.": _line(
            "Buying 9 predictors will cost less than buying 60.",
            "With 51 fewer variables, the supplier's bill would be smaller.",
            ("A model with 9 predictors is smaller than one with 60.",
             VAGUE, "It never mentions the cost."),
            ("Parsimony is a quality that actuaries have long valued.",
             VAGUE, "This could be said of any problem.")),
        "Gives a correct caution about the correlated predictors.": _line(
            "Of two correlated predictors, the lasso may keep either one almost arbitrarily.",
            "A dropped variable may still matter, if a correlated one is standing in for it.",
            ("Of two correlated predictors, the lasso always keeps the one that is the cause.",
             INCORRECT, "The lasso knows nothing about causes."),
            ("Correlation is a measure of how strongly two of the variables move together.",
             VAGUE, "It defines a term, and gives no caution.")),
    },
    apart=(3, 9),
    since=1,
)
BOOSTING = Subtask(
    "A boosted tree's cross-validation AUC peaks at {high} with 300 trees, and falls to {low} with "
    "3,000 trees. Its training AUC rises all the way. Your assistant wants to use 3,000 trees, and "
    "also plans to try a smaller learning rate. The test set has not been used.",
    "Explain the two patterns to your assistant, and advise on the next steps.",
    {
        "Explains correctly why the training AUC keeps rising.": _line(
            "Each new tree is fitted to the errors that remain, so the training fit keeps gaining.",
            "Training AUC climbs because every round corrects more of the training errors.",
            ("Each new tree is grown independently of the rest, so the training fit keeps gaining.",
             INCORRECT, "That describes a random forest."),
            ("Training AUC climbs steadily from the first round all the way to the last.",
             VAGUE, "It describes the pattern, and gives no cause.")),
        "Explains correctly why the cross-validation AUC falls.": _line(
            "The later trees fit noise, which does not repeat in the held-out folds.",
            "Past the peak, the model overfits, so it does worse on held-out {cases}.",
            ("The later trees add bias, so the model becomes too simple for the folds.",
             INCORRECT, "More trees make the model more flexible."),
            ("Past the peak, the cross-validation AUC goes down from {high} to {low}.",
             VAGUE, "It describes the pattern, and gives no cause.")),
        "Recommends a suitable number of trees for the present learning rate.": _line(
            "At this learning rate, stop at about 300 trees.",
            "For now, 300 trees is the number to use.",
            ("At this learning rate, go on to 3,000 trees.",
             INCORRECT, "Cross-validation is worse there."),
            ("For now, use a sensible number of trees.", VAGUE, "It gives no number.")),
        "Says correctly what a smaller learning rate does to the best number of trees.": _line(
            "A smaller learning rate will need more trees to reach its peak.",
            "If you slow the learning, expect the best round to come later.",
            ("A smaller learning rate will need fewer trees to reach its peak.",
             INCORRECT, "Smaller steps take more rounds."),
            ("If you slow the learning, expect the results to be different.",
             VAGUE, "It does not say how.")),
        "Keeps the test set for one final check.": _line(
            "Score the test set only once, after the tuning is done.",
            "Leave the test data alone until we have a final model.",
            ("Score the test set after each change, and keep the best.",
             INCORRECT, "That turns it into a validation set."),
            ("Remember that the test data are a part of our data set.",
             VAGUE, "It does not say when to use them.")),
    },
    apart=(25, 60),
    since=1,
)
CROSSING = Subtask(
    "On the same test set, Model A has an AUC of {high} and Model B has {low}. Their ROC curves "
    "cross. B's is higher where the false positive rate is under 10%, and A's is higher elsewhere. "
    "The manager will not accept a false positive rate above 5%, but may relax that next year.",
    "Recommend a model, and explain your choice with the ROC curves.",
    {
        "Recommends the model that suits the present limit.": _line(
            "I recommend Model B.",
            "Model B is the one to use this year.",
            ("I recommend Model A.", INCORRECT, "A is the weaker model within the limit."),
            ("Either model might be used this year.", VAGUE, "It chooses nothing.")),
        "Says correctly what an ROC curve plots.": _line(
            "Each curve shows sensitivity against the false positive rate, at every cutoff.",
            "A point on a curve gives one cutoff's true positive and false positive rates.",
            ("Each curve shows precision against the number flagged, at every cutoff.",
             INCORRECT, "Those are not the axes of an ROC curve."),
            ("The curves are a popular and helpful way to picture a model's performance.",
             VAGUE, "It does not say what is plotted.")),
        "Compares the two models correctly at the manager's limit.": _line(
            "At a false positive rate of 5%, B catches more of the outcomes than A.",
            "Within the manager's limit, B has the higher sensitivity.",
            ("At a false positive rate of 5%, A catches more of the outcomes than B.",
             INCORRECT, "B's curve is higher there."),
            ("Within the manager's limit, the two sensitivities are not the same.",
             VAGUE, "It does not say which is higher.")),
        "Explains why the higher AUC does not decide the matter.": _line(
            "The AUC of {high} gives credit for cutoffs that we will not be using.",
            "AUC sums up the whole curve, and only a small part of it matters to us.",
            ("The AUC of {high} means that A is ahead at every possible cutoff.",
             INCORRECT, "The curves cross."),
            ("AUC is just one of many metrics, and each of them has its drawbacks.",
             VAGUE, "This could be said of any problem.")),
        "Says correctly what change would reverse the choice.": _line(
            "If the limit is raised above 10%, we should switch to A.",
            "A would win if the manager came to accept a rate of, say, 20%.",
            ("If the limit is cut to below 2%, we should switch to A.",
             INCORRECT, "B is still ahead there."),
            ("The choice could be different if circumstances were to change.",
             VAGUE, "It names no change.")),
    },
    apart=(15, 45),
    since=1,
)
OVERSAMPLING = Subtask(
    "Your assistant copied each {case} with the outcome five times, then split the rows at random, "
    "and reports a random forest's test AUC of {high}. On later {cases} that were not copied, its "
    "AUC is {low}. The manager will multiply the predicted probabilities by costs.",
    "Critique your assistant's work, and say how to correct it.",
    {
        "Says that copies of one record are in both sets.": _line(
            "Copies of the same {case} landed in both the training and the test sets.",
            "The forest was tested on duplicates of rows that it had been trained on.",
            ("The random split ensured that no {case} was in both of the two sets.",
             INCORRECT, "The copies were made before the split."),
            ("The way that the rows were prepared and divided is open to question.",
             VAGUE, "It does not say what went wrong.")),
        "Says correctly which AUC to believe.": _line(
            "The honest estimate is {low}.",
            "I would rely on the AUC from the later {cases}.",
            ("The honest estimate is {high}.", INCORRECT, "That figure is inflated."),
            ("I would note that the two AUCs are far apart.", VAGUE, "It picks neither.")),
        "Gives the correct order of the steps.": _line(
            "Split first, and then oversample only the training set.",
            "Set the test rows aside before you make any copies.",
            ("Split first, and then oversample only the test set.",
             INCORRECT, "The test set should keep the real event rate."),
            ("Take more care over the order of your steps next time.",
             VAGUE, "It does not give the order.")),
        "Says correctly what oversampling does to the predicted probabilities.": _line(
            "Oversampling makes the predicted probabilities too high.",
            "The model now overstates how likely the outcome is.",
            ("Oversampling makes the predicted probabilities too low.",
             INCORRECT, "It has the direction backward."),
            ("The model now gives somewhat different probabilities.",
             VAGUE, "It gives no direction.")),
        "Asks for a correction before the manager uses the probabilities.": _line(
            "Recalibrate them to the real event rate before they are multiplied by costs.",
            "The manager needs them adjusted to match how often the outcome really occurs.",
            ("They can be multiplied by costs just as they are, with no further work.",
             INCORRECT, "They no longer match the real event rate."),
            ("The manager needs them delivered in a clear and well-organized spreadsheet.",
             VAGUE, "It does not correct them.")),
    },
    since=1,
)
BEST_OF_MANY = Subtask(
    "Your assistant tried 80 models, and kept the one with the highest test AUC, {high}. On a "
    "fresh sample from the same period, that model's AUC is {low}. The manager, who has no "
    "training in statistics, asks whether the model has broken.",
    "Reply to the manager, and say what you will do differently.",
    {
        "Answers the manager's question directly and correctly.": _line(
            "No, there is no sign that the model has broken.",
            "The model is working just as it did before.",
            ("Yes, the model has clearly stopped working.",
             INCORRECT, "The model has not changed, and a drop was to be expected."),
            ("Whether a model has broken is a good question.", VAGUE, "It gives no answer.")),
        "Explains the drop correctly, in everyday words.": _line(
            "We picked the best of 80 tries, and part of its winning score was luck.",
            "Among so many tries, the winner is partly the luckiest, and luck does not repeat.",
            ("The maximum order statistic of 80 estimators has a positive selection bias.",
             JARGON, "The manager would not understand this."),
            ("The new {cases} come from a later period, in which conditions had changed.",
             INCORRECT, "They come from the same period.")),
        "Says correctly which score to plan on.": _line(
            "Please plan on a score of about {low}.",
            "The fresh sample's result is the one to plan on.",
            ("Please plan on a score of about {high}.", INCORRECT, "That score is optimistic."),
            ("Both results are worth knowing when you plan.", VAGUE, "It picks neither.")),
        "Says that future choices will be made without the test set.": _line(
            "Next time, we will choose among models on other data, and save the test for last.",
            "In the future, the final test will play no part in picking the winner.",
            ("Next time, we will try even more models on the test set, to find a stronger one.",
             INCORRECT, "That would make the problem worse."),
            ("In the future, we will follow best practices in all of our modeling work.",
             VAGUE, "It names no change.")),
        "Proposes a specific way to watch the model in use.": _line(
            "We will also rescore it on new {cases} every quarter.",
            "Each month, I will send you its score on the latest {cases}.",
            ("We will also keep an eye on things as time goes by.",
             VAGUE, "It says neither what will be checked nor when."),
            ("From here on, there is no need to check on it again.",
             INCORRECT, "It proposes no monitoring.")),
    },
    apart=(25, 60),
    since=1,
)
IMPORTANCE = Subtask(
    "In a random forest's impurity importance plot, ZIP code, which has 200 levels, is at the top. "
    "The test AUC is {high} with ZIP code and {low} without it, and the difference is not "
    "statistically significant. Your assistant writes: \"Some ZIP codes cause the outcome, and "
    "the plot shows which.\"",
    "Critique your assistant's statement, and recommend what to do with ZIP code.",
    {
        "Says that importance does not show the direction of an effect.": _line(
            "The plot does not say which ZIP codes have higher or lower risk.",
            "Importance tells us how much a predictor is used, not which way it points.",
            ("The long bar says that a higher ZIP code means a higher risk.",
             INCORRECT, "Importance has no direction."),
            ("Importance is shown as a set of bars, with one bar for each predictor.",
             VAGUE, "It describes the plot, and says nothing about direction.")),
        "Says that the forest does not establish a cause.": _line(
            "A forest finds associations, which need not be causes.",
            "Nothing here shows that location causes the outcome.",
            ("A forest is flexible enough to prove what the causes are.",
             INCORRECT, "A predictive model shows only association."),
            ("Location is something that many analysts like to study.",
             VAGUE, "It does not address the claim.")),
        "Explains correctly why this measure may overrate ZIP code.": _line(
            "Impurity importance favors predictors with many levels.",
            "With 200 levels, it offers many splits that help only by chance.",
            ("Impurity importance favors predictors with few levels.",
             INCORRECT, "It has the direction backward."),
            ("With 200 levels, it is quite a detailed and interesting variable.",
             VAGUE, "It does not connect the levels to the measure.")),
        "Uses the two AUCs correctly.": _line(
            "Without it, the AUC slips only from {high} to {low}, which could be chance.",
            "The test AUCs, {high} and {low}, do not show that it helps on new {cases}.",
            ("Without it, the AUC drops from {high} to {low}, which proves that it helps.",
             INCORRECT, "The difference is not statistically significant."),
            ("The test AUCs were calculated both with the variable and without it.",
             VAGUE, "It draws nothing from them.")),
        "Makes a specific recommendation about ZIP code.": _line(
            "I would drop it from the model.",
            "I suggest grouping it into a few regions and testing again.",
            ("I would give it more thought.", VAGUE, "It recommends no action."),
            ("I suggest handling it in a suitable way before going on.",
             VAGUE, "It does not say how.")),
    },
    apart=(3, 9),
    since=1,
)
# fmt: on
MORE_SUBTASKS = {
    "leakage": LEAKAGE,
    "cutoff": CUTOFF,
    "vendor": VENDOR,
    "lasso": LASSO,
    "boosting": BOOSTING,
    "crossing": CROSSING,
    "oversampling": OVERSAMPLING,
    "best-of-many": BEST_OF_MANY,
    "importance": IMPORTANCE,
}
