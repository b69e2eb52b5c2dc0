"""Every slip, with its one id and its one wording.

Ids are permanent: keys, progress and class reports store them. A message points to the fix, and
never gives the answer. Names in braces are filled in from the part.
"""

FORM = {
    "too-coarse": "This is rounded too far. Give {instruction}.",
    "wrong-unit": "This is in plain dollars. The question asks for {unit}.",
    "percent-twice": "This is a proportion with a percent sign after it. Use one form or the "
    "other.",
    "percent-sign-missing": "This looks like a percentage without its sign. Add the %, or divide "
    "by 100.",
}
COUNTING = {
    "table-transposed": "This reads the table the other way round. Check whether the rows hold "
    "the actual or the predicted classes.",
    "fp-and-fn-swapped": "False positives and false negatives have changed places. A false "
    "positive is flagged but has no event; a false negative is an event that was missed.",
    "other-class-positive": "This takes the other class as positive. Check which is the event.",
    "cells-read-by-position": "This reads the cells as TP, FP, FN, TN by their position. Layouts "
    "differ: go by the labels.",
    "total-for-a-cell": "This is the total of a row or column. A true positive is both an actual "
    "event and a predicted one.",
    "strict-threshold": "This leaves out a score that equals the threshold. The rule is >=.",
    "flags-low-scores": "This flags the scores below the threshold. High scores predict the event.",
}
RATES = {
    "gives-precision": "This is precision, which divides by the predicted positives. Check which "
    "group the rate is a share of.",
    "gives-sensitivity": "This is sensitivity, which divides by the actual positives. Check which "
    "group the rate is a share of.",
    "gives-specificity": "This is specificity, the share of actual negatives left alone. Check "
    "which cases the rate counts, and among which.",
    "gives-npv": "This divides by the predicted negatives, which gives the negative predictive "
    "value. Check which group the rate is a share of.",
    "gives-accuracy": "This is accuracy, the share of all cases classed correctly. The question "
    "asks for another measure.",
    "gives-error-rate": "This is the error rate. Accuracy counts the cases classed correctly.",
    "gives-miss-rate": "This is the share of events missed. Sensitivity counts those found.",
    "gives-false-positive-rate": "This is the false positive rate, the x-axis of a ROC curve. "
    "Specificity counts the negatives that are left alone.",
    "gives-false-alarm-share": "This is the share of flagged cases that are false alarms. Check "
    "which cases the rate counts, and among which.",
    "gives-flagged-share": "This is the share of all cases that are flagged, rightly or not. "
    "Check which cases the rate counts, and among which.",
    "gives-prevalence": "This is the share of cases with the event. Which cases does the rule get "
    "right?",
    "gives-odds": "This divides events found by events missed, which gives odds. A rate divides "
    "by the whole group.",
    "gives-a-count": "This is a count. Divide it by the size of the group to get a rate.",
    "divides-by-all-cases": "This divides by all the cases. The measure is a share of one group.",
    "one-minus-sensitivity": "This is 1 minus sensitivity. Specificity comes from the actual "
    "negatives, and sensitivity says nothing about them.",
    "averages-the-two-rates": "This is the plain average of sensitivity and specificity. Accuracy "
    "counts every case once, so the larger class weighs more.",
    "assumes-a-coin-flip": "This is what a coin would score. A rule that never flags is right on "
    "one whole class.",
    "f1-arithmetic-mean": "This is the plain average of precision and sensitivity. F1 is their "
    "harmonic mean.",
    "f1-without-the-two": "The harmonic mean of two rates has a factor that is missing here.",
    "overlooks-the-denominator": "Write the rate as a fraction, and look at what you divide by.",
    "stricter-means-more-sensitive": "A higher threshold flags fewer cases, and a lower one more. "
    "What does that do to the number of events found?",
    "auc-depends-on-threshold": "Think about what AUC is worked out from: the predicted classes, "
    "or the order of the scores?",
    "relative-change": "This is the gap as a percentage of one figure. Percentage points are a "
    "plain difference.",
}
ERRORS = {
    "signed-errors-cancel": "This averages the errors with their signs. Take each one's size "
    "first.",
    "sum-not-mean": "This is a total. Divide by the number of cases.",
    "median-not-mean": "This is the median. The question asks for the mean.",
    "mean-not-median": "This is the mean. For a median, sort the values and take the middle.",
    "middle-of-unsorted": "This is the middle of the list as it stands. Sort the values first.",
    "divides-by-n-minus-1": "This divides by n − 1, as a sample variance does. Divide by the "
    "number of cases.",
    "divides-by-n-minus-2": "This divides by n − 2, as a regression's residual standard error "
    "does. Divide by the number of cases.",
    "gives-mse": "This is the mean squared error. MAE averages the sizes of the errors, unsquared.",
    "gives-mae": "This is the mean absolute error. Check what is done to each error before the "
    "average is taken.",
    "gives-rmse": "This is the root mean squared error. Check the measure that is asked for.",
    "gives-mape": "This divides each error by the actual value. MAE stays in the target's units.",
    "gives-sse": "This is the sum of the squared errors. RMSE needs two more steps.",
    "no-square-root": "This is the mean squared error. RMSE needs one more step.",
    "root-of-the-sum": "This is the root of the total. Divide by the number of cases first.",
    "root-of-mae": "This is the root of the mean absolute error. Square the errors first.",
    "squares-the-mean": "This averages first and squares afterwards. Square each error first.",
    "stays-on-log-scale": "This measures the errors in logs. Turn each prediction back into an "
    "amount, and then take the errors.",
    "unit-not-converted": "This is still in the units of the data. Convert it to the unit asked "
    "for.",
    "converts-before-the-root": "This scales the MSE and then takes the root. MSE is in squared "
    "units: take the root first.",
    "opposite-sign": "The size is right but the sign is not. Check which is subtracted from which.",
    "bias-read-backwards": "Check the sign convention. Under it, is a positive error a prediction "
    "that is too high or too low?",
    "squared-correlation": "This is the squared correlation, which forgives bias. Use 1 − SSE/SST.",
    "gives-unexplained-share": "This is SSE/SST, the share left unexplained. R² needs one more "
    "step.",
    "averages-rmses": "This averages the RMSEs. Go back to squared errors, pool those, and take "
    "the root last.",
    "ignores-group-sizes": "This gives each group the same weight. Weight each by its cases.",
    "other-metric-decides": "This is the choice of the other metric. The two need not agree: "
    "compare the values of the one that is asked for.",
}
RANKING = {
    "auc-reversed": "This counts the pairs in which the non-event scores higher. Check which "
    "class should be on top.",
    "auc-from-classes": "This uses predicted classes at one threshold. AUC uses the order of the "
    "scores themselves.",
    "tie-as-loss": "This gives a tied pair nothing. A tie counts half.",
    "tie-as-win": "This counts a tied pair as a win. A tie counts half.",
    "divides-by-all-pairs": "This divides by every pair of cases. Count only the pairs of one "
    "event and one non-event.",
    "gives-gini": "This is the Gini coefficient, 2 × AUC − 1.",
    "gives-gain": "This is the gain. Lift compares it with what picking at random would capture.",
    "gives-lift": "This is the lift. Gain is the share of the total that the selection captures.",
    "gives-response-rate": "This is the rate among the selected cases. Check what it should be "
    "compared with, or divided by.",
    "not-cumulative": "This uses the last band alone. Count everything from the top down to the "
    "depth.",
    "lift-minus-one": "This is the excess over picking at random. Lift is the ratio itself.",
    "sorted-ascending": "This starts from the lowest scores. Select from the highest down.",
    "adds-band-lifts": "This adds the lifts of the bands. Pool the bands, then take one ratio.",
    "ratio-inverted": "This ratio is upside down. Check what is divided by what.",
}
MONEY = {
    "charges-only-false-alarms": "This charges for the false alarms only. Every flagged case "
    "costs money to handle, whether or not it has the event.",
    "forgets-the-cost": "This is what comes in. Take away what is spent.",
    "forgets-the-fixed-cost": "This leaves out the fixed cost.",
    "charges-only-successes": "This charges only for the cases that pay off. Every selected case "
    "has a cost.",
    "gross-return": "This divides what comes in by what is spent. ROI uses the net revenue.",
    "divides-by-revenue": "This divides by what comes in. ROI divides by what is spent.",
    "whole-list-for-its-top": "This goes by the whole list. How much of it will anyone act on?",
    "weighs-errors-alike": "This counts both kinds of error alike. Do they cost the same?",
    "ignores-false-alarms": "This goes by the events found. What do the false alarms cost?",
    "break-even-costs-swapped": "The two amounts have changed places. The dearer a false alarm "
    "is, the surer you must be before you flag.",
}
AUDITS = {
    "ranks-unlike-scores": "This takes the two scores at face value. Go through the five "
    "dimensions: do they answer the same question?",
    "converts-a-real-mismatch": "A conversion changes a figure by arithmetic alone. Would that "
    "remove every difference here?",
    "overlooks-a-stated-fault": "Before asking for more, look again at what is already stated.",
    "assumes-a-match": "This assumes that all five dimensions match. Can you point to the words "
    "that say so, for each one?",
    "assumes-a-mismatch": "This assumes a fault. Can you point to the words that show one?",
    "skips-the-conversion": "Look at how each figure is expressed. Can one be set beside the "
    "other just as it is?",
    "misses-the-conversion": "The two figures do differ in form. Does that call for scoring the "
    "models again?",
    "sees-a-false-mismatch": "Not every difference matters. Does this one change the question "
    "that the scores answer?",
    "misses-the-sample": "Look again at which cases each score was measured on.",
    "misses-the-target": "Look again at what each model predicts, over what time, in what units.",
    "misses-the-preprocessing": "Look again at what each model, and each step before it, was "
    "allowed to see.",
    "misses-the-metric": "Look again at which measure each figure is.",
    "misses-the-decision-rule": "Look again at how each model's scores become classes.",
    "threshold-does-not-apply": "Does this metric use a threshold at all?",
}
SIGNIFICANCE = {
    "noise-read-as-real": "A lead is not enough. Could the true gap still be 0?",
    "real-read-as-noise": "Go by the paired difference: does its interval reach 0, or is its "
    "p-value above 0.05?",
    "not-shown-read-as-equal": "Failing to show a gap is not showing that there is none. What "
    "other gaps do the data allow?",
    "p-read-as-a-chance": "A p-value supposes that there is no gap, and asks how often chance "
    "would give one this large. It is not the chance that either model is better.",
    "judges-by-overlap": "Each model's own interval ignores that both met the same cases. Which "
    "figure takes that into account?",
    "assumes-the-lead-lasts": "A lead on one sample is no promise about the next. How firm is it?",
    "one-standard-error": "This goes one standard error from the gap. A 95% interval goes further.",
}
REASONING = {
    "unranked-as-equal": "A tie is a ranking too, and needs the same evidence as a win.",
    "claims-too-much": "This goes beyond the evidence. Which cases, which target and which metric "
    "were tested?",
    "learns-from-test-data": "This uses the test records. What would you know before you had seen "
    "them?",
    "sees-a-false-leak": "For each one that you named, ask what it takes from the test records, "
    "or from the future.",
    "subtracts-before-squaring": "This squares the difference between the two errors. Square each "
    "error first, and then subtract.",
    "gives-standard-deviation": "This is the standard deviation of the differences. A mean varies "
    "less than single cases do: there is one more step.",
    "forgets-the-root-of-n": "This scales with the number of cases. A standard error scales with "
    "its square root.",
    "sorts-by-the-outcome": "This selects by the actual costs, which nobody knows in advance.",
    "adds-up-the-predictions": "This is a share of the predicted cost. The predictions only set "
    "the order.",
    "best-roi-for-best-profit": "This has the best ROI. Does more pay?",
    "past-the-peak": "Does the last band pay for itself?",
    "part-of-list-for-all": "This looks at one part of the list. Who is treated here?",
    "ignores-the-cap": "Which of these shows the false-alarm rate at each threshold?",
    "order-for-amounts": "This judges an order or a class. Is that what is used here?",
    "metric-misfits-the-cost": "Ask whether one large miss costs more than several small ones of "
    "the same total size. Which metric weighs them that way?",
    "ranked-worst-first": "This ranks one metric the wrong way up. The best AUC is the highest; "
    "the best RMSE?",
    "rank-gaps-not-squared": "Square each d, then add.",
    "correlates-the-values": "This is the correlation of the scores themselves. Turn them into "
    "ranks first.",
    "auc-depends-on-prevalence": "That is how accuracy or precision might behave. AUC asks how "
    "often an event outscores a non-event. Has that changed?",
    "models-must-match": "One of these describes the candidates, which may differ. What must the "
    "test share?",
    "leak-needs-the-outcome": "A step can learn from records without using their outcomes. Which "
    "records did these steps learn from?",
    "late-predictor": "Would you have every predictor on the day of the prediction?",
    "population-deviation": "This divides the squared deviations by n. A sample standard "
    "deviation divides them by n − 1.",
    "ignores-the-pairing": "This treats the two rows as separate samples. Subtract case by case "
    "first.",
    "break-even-as-odds": "This is the ratio of the two costs, which gives odds. Turn it into a "
    "chance.",
    "stops-short-of-the-cap": "This is within the cap, with room to spare.",
    "breaks-the-cap": "What share of the actual negatives does this flag?",
    "refits-on-test-data": "This still learns from the test records, and prepares the two sets by "
    "different rules. What could you do with one new case?",
    "shared-leak-seems-fair": "Would either score then be one that you could expect on new cases?",
    "no-threshold-for-a-decision": "The plan has to flag people, so it has to have a threshold. "
    "What does the director want from it?",
    "no-bias-read-as-no-error": "Errors in opposite directions cancel in a mean. Look at each "
    "group.",
    "median-hides-the-tail": "That suits a report on the typical claim. Does the insurer pay only "
    "for typical claims?",
    "misses-as-false-alarms": "A false alarm is a case that is flagged. How many does it flag?",
    "split-read-as-tie": "One win each does not make the models alike.",
    "expects-one-correlation": "The studies differ in their data and their models. Must they "
    "agree?",
    "agreement-read-as-same-winner": "A correlation describes the whole list. What happened at "
    "the top of ours?",
    "no-relation-read-as-opposite": "That would be a correlation near −1. What does one near 0 "
    "mean?",
    "metric-picked-afterwards": "The figures are like for like. But how was this metric chosen?",
    "metrics-put-to-a-vote": "Some of the ten may say the same thing, and some may not matter. "
    "Which one matches the use?",
    "splits-by-row": "Each person has several rows. Where would one person's rows end up?",
    "ignores-transparency": "The higher score is one business criterion. Does either team have "
    "another?",
    "transparency-at-any-price": "What would each team give up for a model that it can explain, "
    "and what would it get?",
    "counts-rows-not-people": "This treats every row as fresh evidence. Is it, when a person "
    "recurs?",
    "hides-a-mismatched-result": "A result can be true and useful in its own setting. What is it "
    "that you may not do with it?",
    "assumes-metrics-agree": "One of these pairs can disagree. Can you get one figure from the "
    "other by a formula?",
    "one-metric-for-all": "One metric does say so. Does the other, and has anyone said which one "
    "matters?",
}
# A card says what the number is, from `derived`. These sum the slip up in reports and progress.
DERIVED = {
    "wrong-numerator": "The numerator holds the wrong quantity.",
    "wrong-denominator": "The denominator holds the wrong quantity.",
    "wrong-quantity": "The right steps were applied to the wrong quantity.",
    "wrong-operation": "One step of the calculation uses the wrong operation.",
    "step-left-out": "One step of the calculation was left out.",
    "extra-step": "The calculation has a step that does not belong.",
    "steps-out-of-order": "The steps of the calculation were done in the wrong order.",
    "wrong-sign": "A sign was dropped, reversed, or kept where it should not be.",
    "wrong-weights": "The groups were combined with the wrong weights.",
    "wrong-baseline": "The model was compared with the wrong baseline.",
    "wrong-multiplier": "The calculation uses the wrong multiplier.",
    "wrong-depth": "The calculation goes too far down the list, or not far enough.",
    "ties-miscounted": "Tied pairs were not counted as half a win.",
}
MESSAGES = (
    FORM | COUNTING | RATES | ERRORS | RANKING | MONEY | AUDITS | SIGNIFICANCE | REASONING | DERIVED
)
