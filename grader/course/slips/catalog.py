"""Every slip, with its one id and its one wording.

Ids are permanent: keys, progress and class reports store them. A message points to the fix, and
never gives the answer. Names in braces are filled in from the part.
"""

FORM = {
    "too-coarse": "This is rounded too much. Use the precision that the question asks for "
    "({instruction}).",
    "wrong-unit": "This is in dollars, but the question asks for {unit}.",
    "percent-twice": "This is a proportion with a percent sign after it. Give either a proportion "
    "or a percentage.",
    "percent-sign-missing": "This looks like a percentage without the percent sign. Add the %, or "
    "divide by 100.",
}
COUNTING = {
    "table-transposed": "This reads the table with its rows and columns switched. Check whether "
    "the rows show the actual or the predicted classes.",
    "fp-and-fn-swapped": "The false positives and false negatives are switched. A false positive "
    "is flagged but has no event, and a false negative is an event that was missed.",
    "other-class-positive": "This treats the other class as positive. Check which class is the "
    "event.",
    "cells-read-by-position": "This assumes that the cells come in the order TP, FP, FN, TN. "
    "Layouts vary, so go by the labels.",
    "total-for-a-cell": "This is a row or column total. A true positive is a case that is both "
    "actually positive and predicted positive.",
    "strict-threshold": "This leaves out a score that equals the threshold (cutoff). A score at or "
    "above the threshold is flagged.",
    "flags-low-scores": "This flags the scores below the threshold (cutoff). It is the high scores "
    "that predict the event.",
}
RATES = {
    "gives-precision": "This is precision, which divides by the predicted positives. Check which "
    "group belongs in the denominator.",
    "gives-sensitivity": "This is sensitivity, which divides by the actual positives. Check which "
    "group belongs in the denominator.",
    "gives-specificity": "This is specificity, the proportion of actual negatives that are "
    "classified correctly. Check the numerator and the denominator.",
    "gives-npv": "This is the negative predictive value, which divides by the predicted negatives. "
    "Check which group belongs in the denominator.",
    "gives-accuracy": "This is accuracy, the proportion of all cases that are classified "
    "correctly. The question asks for a different measure.",
    "gives-error-rate": "This is the error rate, or misclassification rate. Accuracy counts the "
    "cases that are classified correctly.",
    "gives-miss-rate": "This is the proportion of events that were missed. Sensitivity counts the "
    "ones that were found.",
    "gives-false-positive-rate": "This is the false positive rate, which is the x-axis of an ROC "
    "curve. Specificity counts the negatives that are classified correctly.",
    "gives-false-alarm-share": "This is the proportion of flagged cases that are false alarms. "
    "Check the numerator and the denominator.",
    "gives-flagged-share": "This is the proportion of all cases that are flagged, correctly or "
    "not. Check the numerator and the denominator.",
    "gives-prevalence": "This is the proportion of cases that have the event. Which cases does the "
    "rule classify correctly?",
    "gives-odds": "This divides the events found by the events missed, which gives odds. A rate "
    "divides by the whole group.",
    "gives-a-count": "This is a count. Divide it by the size of the group to get a rate.",
    "divides-by-all-cases": "This divides by the total number of cases. The denominator should be "
    "just one group of them.",
    "one-minus-sensitivity": "This is 1 minus sensitivity. Specificity is based on the actual "
    "negatives, and sensitivity tells you nothing about them.",
    "averages-the-two-rates": "This is the simple average of sensitivity and specificity. Accuracy "
    "counts every case once, so the larger class gets more weight.",
    "assumes-a-coin-flip": "This is the accuracy of a coin flip. A rule that never flags anything "
    "is correct for every case in one class.",
    "f1-arithmetic-mean": "This is the simple average of precision and sensitivity. F1 is their "
    "harmonic mean.",
    "f1-without-the-two": "A factor is missing. Check the formula for the harmonic mean of two "
    "rates.",
    "overlooks-the-denominator": "Write the rate as a fraction, and look at what you are dividing "
    "by.",
    "stricter-means-more-sensitive": "A higher threshold (cutoff) flags fewer cases, and a lower "
    "one flags more. How does that affect the number of events found?",
    "auc-depends-on-threshold": "Is AUC calculated from the predicted classes or from the order of "
    "the scores?",
    "relative-change": "This is the difference as a percentage of one of the two values. For "
    "percentage points, just subtract.",
}
ERRORS = {
    "signed-errors-cancel": "This averages the signed errors, so they partly cancel. Take the "
    "absolute value of each error first.",
    "sum-not-mean": "This is the sum. Divide it by the number of cases.",
    "median-not-mean": "This is the median. The question asks for the mean.",
    "mean-not-median": "This is the mean. To find the median, sort the values and take the middle "
    "one.",
    "middle-of-unsorted": "This is the middle of the unsorted list. Sort the values first.",
    "divides-by-n-minus-1": "This divides by n − 1, as a sample variance does. Divide by the "
    "number of cases.",
    "divides-by-n-minus-2": "This divides by n − 2, as the residual standard error of a simple "
    "regression does. Divide by the number of cases.",
    "gives-mse": "This is the mean squared error. MAE averages the absolute errors without "
    "squaring them.",
    "gives-mae": "This is the mean absolute error. Check what you should do to each error before "
    "you take the average.",
    "gives-rmse": "This is the root mean squared error. Check which measure the question asks for.",
    "gives-mape": "This divides each error by the actual value. MAE is in the same units as the "
    "target.",
    "gives-sse": "This is the sum of the squared errors. RMSE needs two more steps.",
    "no-square-root": "This is the mean squared error. RMSE needs one more step.",
    "root-of-the-sum": "This is the square root of the sum. Divide by the number of cases first.",
    "root-of-mae": "This is the square root of the mean absolute error. Square the errors first.",
    "squares-the-mean": "This takes the average and then squares it. Square each error first.",
    "stays-on-log-scale": "This measures the errors on the log scale. Convert each prediction back "
    "to the original scale, and then find the errors.",
    "unit-not-converted": "This is still in the units of the data. Convert it to the units that "
    "the question asks for.",
    "converts-before-the-root": "This converts the MSE and then takes the square root. MSE is in "
    "squared units, so take the square root first.",
    "opposite-sign": "The size is correct, but the sign is not. Check the order of the "
    "subtraction.",
    "bias-read-backwards": "Check how the error is defined here. Does a positive error mean that "
    "the prediction is too high or too low?",
    "squared-correlation": "This is the squared correlation, which ignores bias. Use 1 − SSE/SST.",
    "gives-unexplained-share": "This is SSE/SST, the proportion of the variation that is not "
    "explained. R² needs one more step.",
    "averages-rmses": "This averages the RMSEs. Convert them back to squared errors, combine "
    "those, and take the square root last.",
    "ignores-group-sizes": "This gives every group the same weight. Weight each group by its "
    "number of cases.",
    "other-metric-decides": "This is the model that the other metric prefers. The two metrics can "
    "disagree, so compare the models on the one that applies here.",
}
RANKING = {
    "auc-reversed": "This counts the pairs in which the non-event has the higher score. Check "
    "which class should score higher.",
    "auc-from-classes": "This uses the predicted classes at one threshold (cutoff). AUC uses the "
    "order of the scores themselves.",
    "tie-as-loss": "This gives no credit for a tied pair. A tie counts as half.",
    "tie-as-win": "This counts a tied pair as a win. A tie counts as half.",
    "divides-by-all-pairs": "This uses every possible pair of cases. Count only the pairs with one "
    "event and one non-event.",
    "gives-gini": "This is the Gini coefficient, 2 × AUC − 1. The question asks for the AUC "
    "itself.",
    "gives-gain": "This is the gain. Lift compares the gain with what a random selection would "
    "capture.",
    "gives-lift": "This is the lift. Gain is the proportion of the total that the selected cases "
    "capture.",
    "gives-response-rate": "This is the rate among the selected cases. Check what belongs in the "
    "denominator.",
    "not-cumulative": "This uses only the last band selected. Include everything from the top of "
    "the list down to the given depth.",
    "lift-minus-one": "This is the improvement over a random selection. Lift is the ratio itself.",
    "sorted-ascending": "This starts with the lowest scores. Start with the highest scores and "
    "work down.",
    "adds-band-lifts": "This adds up the lifts of the separate bands. Combine the bands first, and "
    "then calculate one ratio.",
    "ratio-inverted": "This ratio is upside down. Check which quantity is divided by which.",
}
MONEY = {
    "charges-only-false-alarms": "This charges only for the false alarms. Every flagged case costs "
    "money to handle, whether or not it has the event.",
    "forgets-the-cost": "This is the amount gained before any costs. Subtract the costs.",
    "forgets-the-fixed-cost": "This leaves out the fixed cost.",
    "charges-only-successes": "This charges only for the cases that pay off. Every selected case "
    "has a cost.",
    "gross-return": "This divides the revenue by the amount spent. ROI uses the net revenue.",
    "divides-by-revenue": "This divides by the revenue. ROI divides by the amount spent.",
    "whole-list-for-its-top": "This judges the model on the whole list. How much of the list will "
    "anyone act on?",
    "weighs-errors-alike": "This treats both types of error as equally costly. Do they cost the "
    "same?",
    "ignores-false-alarms": "This considers only the events that are found. What do the false "
    "alarms cost?",
    "break-even-costs-swapped": "The two amounts are switched. The more a false alarm costs, the "
    "more certain you need to be before you flag a case.",
}
AUDITS = {
    "ranks-unlike-scores": "This takes the two scores at face value. Go through the five "
    "dimensions, and ask whether both scores answer the same question.",
    "converts-a-real-mismatch": "A conversion uses only arithmetic on the reported value. Would "
    "that remove every difference here?",
    "overlooks-a-stated-fault": "Before you ask for more information, take another look at what is "
    "already stated.",
    "assumes-a-match": "This assumes that all five dimensions match. For each one, can you find "
    "where the description says so?",
    "assumes-a-mismatch": "This assumes that something is wrong. Can you find where the "
    "description says so?",
    "skips-the-conversion": "Look at how each value is expressed. Can you compare the two "
    "directly, just as they are?",
    "misses-the-conversion": "The two values are expressed differently. Do the models really need "
    "to be scored again to fix that?",
    "sees-a-false-mismatch": "Not every difference matters. Does this one change the question that "
    "the scores answer?",
    "misses-the-sample": "Take another look at which cases each score was measured on.",
    "misses-the-target": "Take another look at what each model predicts, over what period, and in "
    "what units.",
    "misses-the-preprocessing": "Take another look at which data each model and each preprocessing "
    "step was allowed to use.",
    "misses-the-metric": "Take another look at which metric is reported for each model.",
    "misses-the-decision-rule": "Take another look at how each model's scores are turned into "
    "predicted classes.",
    "threshold-does-not-apply": "Does this metric use a threshold (cutoff) at all?",
}
SIGNIFICANCE = {
    "noise-read-as-real": "One model can come out ahead just by chance. Could the true difference "
    "still be 0?",
    "real-read-as-noise": "Look at the paired difference. Does its confidence interval include 0? "
    "Is its p-value above 0.05?",
    "not-shown-read-as-equal": "Failing to show a difference does not prove that there is none. "
    "What other differences are consistent with the data?",
    "p-read-as-a-chance": "A p-value assumes that there is no true difference, and gives the "
    "probability of seeing one at least this large. It is not the probability that either model is "
    "better.",
    "judges-by-overlap": "The separate confidence intervals ignore the fact that both models were "
    "scored on the same cases. Which result takes that into account?",
    "assumes-the-lead-lasts": "A model that is ahead on one sample may not be ahead on the next. "
    "How strong is the evidence?",
    "one-standard-error": "This is only one standard error away from the estimate. A 95% "
    "confidence interval is wider than that.",
}
REASONING = {
    "unranked-as-equal": "Calling it a tie is also a ranking, and it takes the same evidence as "
    "naming a winner.",
    "claims-too-much": "This goes beyond the evidence. Which cases, target, and metric were "
    "actually tested?",
    "learns-from-test-data": "This uses the test records. What would you know before you had seen "
    "them?",
    "sees-a-false-leak": "For each one that you chose, ask whether it uses information from the "
    "test records or from the future.",
    "subtracts-before-squaring": "This squares the difference between the two errors. Square each "
    "error first, and then subtract.",
    "gives-standard-deviation": "This is the standard deviation of the differences. A mean varies "
    "less than individual cases do, so there is one more step.",
    "forgets-the-root-of-n": "This uses the number of cases itself. A standard error depends on "
    "the square root of that number.",
    "sorts-by-the-outcome": "This selects cases by their actual costs, which nobody knows in "
    "advance.",
    "adds-up-the-predictions": "This is a proportion of the predicted cost. The predictions are "
    "used only to put the cases in order.",
    "best-roi-for-best-profit": "This depth has the highest ROI. Would going further down the list "
    "add to the net revenue?",
    "past-the-peak": "Does the last band that you included bring in more than it costs?",
    "part-of-list-for-all": "This looks at only one part of the list. How much of the list is used "
    "here?",
    "ignores-the-cap": "Which of these shows the false positive rate at each threshold (cutoff)?",
    "order-for-amounts": "This measure evaluates a ranking or a classification. Is that how the "
    "predictions are used here?",
    "metric-misfits-the-cost": "Ask whether one large error costs more than several small ones "
    "that add up to the same amount. Which metric weights errors that way?",
    "ranked-worst-first": "This ranks the models backward on one metric. The best AUC is the "
    "highest one. Is that also true of RMSE?",
    "rank-gaps-not-squared": "Square each d before you add them up.",
    "correlates-the-values": "This is the correlation of the scores themselves. Convert them to "
    "ranks first.",
    "auc-depends-on-prevalence": "Accuracy or precision might behave that way, but AUC measures "
    "how often an event scores higher than a non-event. Has that changed?",
    "models-must-match": "One of your choices describes the models themselves, which are allowed "
    "to differ. What must be the same about how they are tested?",
    "leak-needs-the-outcome": "A step can learn from records without using their outcomes. Which "
    "records did these steps learn from?",
    "late-predictor": "Would every one of these predictors be available on the day the prediction "
    "is made?",
    "population-deviation": "This divides the sum of the squared deviations by n. A sample "
    "standard deviation divides it by n − 1.",
    "ignores-the-pairing": "This treats the two rows as independent samples. Find the difference "
    "for each case first.",
    "break-even-as-odds": "This is the ratio of the two amounts, which gives the odds. Convert the "
    "odds to a probability.",
    "stops-short-of-the-cap": "This stays under the cap, but with room to spare. Could you find "
    "more events and still stay under it?",
    "breaks-the-cap": "What proportion of the actual negatives does this threshold flag? Compare "
    "that with the cap.",
    "refits-on-test-data": "This still learns from the test records, and it prepares the two sets "
    "with different rules. How would you prepare a single new case?",
    "shared-leak-seems-fair": "If both models have the same leak, could you expect either score to "
    "hold up on new cases?",
    "no-threshold-for-a-decision": "The plan has to decide whom to flag, so it needs a threshold "
    "(cutoff). What is the director's goal?",
    "no-bias-read-as-no-error": "Errors in opposite directions cancel out in a mean. Look at each "
    "group separately.",
    "median-hides-the-tail": "That would work for a report on the typical claim. Does the insurer "
    "pay only typical claims?",
    "misses-as-false-alarms": "A false alarm is a case that is flagged incorrectly. How many cases "
    "does this classifier flag?",
    "split-read-as-tie": "Each model wins on one metric, but that does not make them equally good.",
    "expects-one-correlation": "The two studies used different data and different models. Do their "
    "results have to agree?",
    "agreement-read-as-same-winner": "A correlation describes the whole list. What happened at the "
    "top of our list?",
    "no-relation-read-as-opposite": "That would give a correlation near −1. What does a "
    "correlation near 0 mean?",
    "metric-picked-afterwards": "Both models were tested in the same way. But how was this metric "
    "chosen?",
    "metrics-put-to-a-vote": "Some of the ten metrics may measure the same thing, and some may not "
    "matter. Which one matches how the model will be used?",
    "splits-by-row": "Each person has several rows. Where would one person's rows end up?",
    "ignores-transparency": "A higher score is only one business consideration. Does either team "
    "have another, such as interpretability?",
    "transparency-at-any-price": "What would each team give up by choosing the more interpretable "
    "model, and what would it gain?",
    "counts-rows-not-people": "This treats every row as independent evidence. Is that true when "
    "the same person appears in several rows?",
    "hides-a-mismatched-result": "A result can be correct and useful in its own setting. What is "
    "the one thing that you cannot use it for?",
    "assumes-metrics-agree": "At least one pair that you chose can disagree. Can you calculate one "
    "metric from the other with a formula?",
    "one-metric-for-all": "That model is better on one metric. What about the other metric, and "
    "has anyone said which one matters?",
}
VALIDATION = {
    "picks-by-training-error": "This is the model with the lowest training error, which is always "
    "the largest one. Go by the error on held-out data.",
    "picks-the-closest-errors": "This is the model whose two errors are closest together. A model "
    "can be equally poor on both sets. Which error matters for new data?",
    "swaps-overfitting-and-underfitting": "An overfit model is too flexible, and an underfit "
    "model is too simple. Is this one more or less flexible than the best model?",
    "trusts-training-error": "A score on the training data is optimistic, and more so for a more "
    "flexible model.",
    "reuses-the-test-set": "Once a test set has been used to choose a model, it no longer gives "
    "an unbiased score for that model.",
    "adds-up-the-folds": "This is the total of the folds' scores. Cross-validation error is their "
    "mean.",
    "divides-by-the-training-folds": "This divides by the number of folds in each fit. Every fold "
    "gives a score, so count them all.",
    "reports-the-best-fold": "This is the score on the best fold alone. Every fold counts.",
    "counts-the-folds-won": "This goes by the number of folds that each model wins, which ignores "
    "the size of each win. Compare the means.",
    "folds-seem-independent": "The held-out folds do not overlap. What about the records that the "
    "models were fitted to?",
    "wants-separate-folds": "With separate folds, one model could get an easier draw. Sharing the "
    "folds is what makes the scores a pair.",
    "fold-read-as-training": "Each score comes from the one fold that was left out of that fit, "
    "so it is not a training error.",
    "learns-outside-the-folds": "A step that learns from all the records has already seen every "
    "held-out fold.",
    "mixes-two-test-designs": "Check that both models were scored on the same held-out records, "
    "in the same way.",
    "rejects-a-fair-comparison": "You left out a comparison that is fair. The models may differ, "
    "as long as both scores answer the same question.",
    "gives-the-held-out-fold": "This is the size of the fold that is held out. The model is "
    "fitted to the other folds.",
    "fits-on-every-fold": "This is the whole training set. Each fit leaves one fold out.",
    "folds-include-the-test-set": "This makes the folds from all the records. Set the test set "
    "aside first.",
    "one-fit-per-candidate": "This counts one fit for each candidate. Cross-validation refits "
    "each candidate for every fold.",
    "skips-a-fold": "This is one fit short for each candidate. Every fold takes a turn at being "
    "held out.",
    "leaves-the-error-relative": "This is xerror itself, which is a multiple of the root node "
    "error. Convert it to a rate.",
    "reads-rel-error": "This uses rel error, which is measured on the training data. Use the "
    "cross-validation column.",
    "subtracts-the-standard-error": "This subtracts the standard error. The rule accepts an error "
    "that is a little above the minimum.",
    "gives-splits-for-leaves": "This is the number of splits. A tree with no splits already has "
    "one leaf.",
    "stops-at-the-minimum": "This is the tree with the lowest xerror. The rule takes the smallest "
    "tree whose xerror is within the limit.",
    "ignores-the-order-of-time": "This split would mix all the years together. Would the test "
    "then resemble the way that the model will be used?",
    "leaves-rare-events-to-chance": "With so few events, what would ensure that each set gets its "
    "share of them?",
    "forgets-the-added-rows": "This divides by the original number of rows. The copies add to the "
    "total too.",
    "ignores-the-oversampling": "This is the model's own prediction, which reflects the "
    "oversampled event rate.",
    "scales-the-probability": "This divides the probability itself. Oversampling multiplies the "
    "odds, so convert to odds first.",
    "corrects-the-wrong-way": "This multiplies the odds a second time. Oversampling has already "
    "made them too high.",
    "stops-at-the-odds": "This is the corrected odds. Convert them back to a probability.",
    "copies-cross-the-split": "Copies of one record could then land in both sets, so the model "
    "would be tested on rows that it was trained on.",
    "oversamples-the-test-set": "An oversampled test set no longer resembles the cases that the "
    "model will meet in use.",
}
LIKELIHOOD = {
    "prefers-the-higher-criterion": "This is the model with the higher value. For AIC and BIC, "
    "lower is better.",
    "loses-the-loglikelihoods-sign": "The log of a probability is negative, and the formula has a "
    "minus sign of its own. Check the sign.",
    "forgets-to-double": "This leaves out a factor of 2. Check the formula.",
    "subtracts-the-penalty": "This subtracts the penalty. Lower is better, so a penalty has to be "
    "added.",
    "leaves-out-the-penalty": "This measures the fit alone. Include the penalty for the "
    "parameters.",
    "swaps-the-penalties": "This uses the other criterion's penalty. AIC charges 2 for each "
    "parameter, and BIC charges ln(n).",
    "uses-base-ten-logs": "This uses base-10 logs. Use natural logs, which are LN in a "
    "spreadsheet.",
    "drops-the-highest-aic": "Each row shows the AIC after that variable is dropped. Dropping "
    "this one would hurt the most.",
    "goes-by-deviance": "This goes by training deviance, which always favors the larger model. "
    "Use a metric that charges for the parameters.",
    "overlooks-the-none-row": "Compare this variable's row with the first row. Would dropping it "
    "lower the AIC?",
    "counts-a-factor-once": "This counts the variable as one parameter. The Df column shows how "
    "many it has.",
    "reads-df-as-rows": "This is a number of degrees of freedom, which is the number of rows "
    "minus the number of parameters.",
    "overlooks-the-deleted-rows": "R leaves out the rows that have a missing value. Check which "
    "rows each model really used.",
    "compares-aic-across-targets": "Transforming the target changes the scale of the likelihood, "
    "and so of the AIC.",
    "mixes-two-formulas": "Two figures can have similar names and still come from different "
    "formulas. Check how each was calculated.",
    "scores-every-case-as-an-event": "This uses the probability of the event for every case. "
    "Where there was no event, use 1 minus that probability.",
    "scores-only-the-events": "This leaves out the cases with no event. They have a loss too.",
    "ignores-the-exposure": "This compares each count with a rate. Multiply the rate by the "
    "exposure first.",
    "mean-not-sum": "This is the mean over the groups. The question asks for the sum.",
    "divides-by-the-actual-count": "This divides by the actual count. The Pearson statistic "
    "divides by the expected count.",
    "leaves-the-squares-unscaled": "This is the sum of the squared errors. Divide each one by its "
    "expected count first.",
    "drops-the-second-term": "This leaves out the term (y − μ). On test data, those terms do not "
    "add up to 0.",
    "skips-the-zero-counts": "This skips the groups with no claims. Their log term is 0, but "
    "their other term is not.",
    "mean-for-mae": "This is the mean. Would moving the prediction toward most of the costs lower "
    "the MAE?",
    "median-for-rmse": "This is the median. Squaring the errors gives the largest cost more pull "
    "than that.",
    "expects-logs-to-give-the-mean": "This is the mean cost. Averaging the logs and then "
    "exponentiating gives a smaller number.",
    "forgets-to-exponentiate": "This is the mean of the logs. Exponentiate it to get back to "
    "dollars.",
}
WRITING = {
    "answers-another-verb": "This may be true, but it answers a different subtask. Read the verb "
    "again.",
    "recites-a-definition": "This is a definition, and it uses none of the facts in the problem. "
    "What does the subtask ask you to do with them?",
    "credits-a-vague-statement": "You gave credit to a sentence that touches on the topic without "
    "saying what the rubric asks for.",
    "credits-an-error": "You gave credit to a sentence that sounds right but is not. Check each "
    "one against the facts and the rubric.",
    "credits-jargon": "You gave credit to a sentence that stays in technical terms, where the "
    "rubric asks for what they mean in practice.",
    "overlooks-a-met-line": "The answer meets a line that you left out. It does not have to use "
    "the rubric's own words.",
    "stops-at-one-case": "This is the amount for a single case. The question asks about the total.",
    "scales-up-the-rmse": "This multiplies the RMSE by the number of cases. In a total, high and "
    "low errors cancel, so work with the means.",
}
# A card says what the number is, from `derived`. These sum the slip up in reports and progress.
DERIVED = {
    "wrong-numerator": "The wrong quantity was used in the numerator.",
    "wrong-denominator": "The wrong quantity was used in the denominator.",
    "wrong-quantity": "The right steps were applied to the wrong quantity.",
    "wrong-operation": "One step of the calculation uses the wrong operation.",
    "step-left-out": "One step of the calculation was left out.",
    "extra-step": "The calculation has a step that does not belong.",
    "steps-out-of-order": "The steps of the calculation were done in the wrong order.",
    "wrong-sign": "A sign was dropped, reversed, or kept when it should have been removed.",
    "wrong-weights": "The groups were combined with the wrong weights.",
    "wrong-baseline": "The model was compared with the wrong baseline.",
    "wrong-multiplier": "The calculation uses the wrong multiplier.",
    "wrong-depth": "The calculation goes too far down the list, or not far enough.",
    "ties-miscounted": "Tied pairs were not counted as half a win.",
}
MESSAGES = (
    FORM
    | COUNTING
    | RATES
    | ERRORS
    | RANKING
    | MONEY
    | AUDITS
    | SIGNIFICANCE
    | REASONING
    | VALIDATION
    | LIKELIHOOD
    | WRITING
    | DERIVED
)
