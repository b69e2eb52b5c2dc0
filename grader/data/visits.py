"""Models of doctor visits, written by scripts/fit_visit_models.R with R 4.2.2."""

# The GLM, on the training people.
GLM = """
Call:
glm(formula = mdvis ~ coins + disea + physlm + xage + female,
    family = poisson, data = train)

Deviance Residuals:
    Min       1Q   Median       3Q      Max
-6.0931  -1.9806  -0.7998   0.5072  17.7924

Coefficients:
              Estimate Std. Error z value Pr(>|z|)
(Intercept)  0.5345660  0.0143890   37.15  < 2e-16
coins       -0.0039186  0.0001769  -22.15  < 2e-16
disea        0.0348122  0.0007917   43.97  < 2e-16
physlm       0.3493484  0.0167209   20.89  < 2e-16
xage         0.0013368  0.0003724    3.59 0.000331
female       0.1456757  0.0123874   11.76  < 2e-16

(Dispersion parameter for poisson family taken to be 1)

    Null deviance: 46884  on 10184  degrees of freedom
Residual deviance: 42100  on 10179  degrees of freedom
AIC: 62625

Number of Fisher Scoring iterations: 6
"""

# The same, with the year's outpatient cost added.
LEAKY_GLM = """
Call:
glm(formula = mdvis ~ coins + disea + physlm + xage + female +
    log(outpdol + 1), family = poisson, data = train)

Deviance Residuals:
    Min       1Q   Median       3Q      Max
-8.6608  -0.6465  -0.4648   0.3288   9.2773

Coefficients:
                   Estimate Std. Error z value Pr(>|z|)
(Intercept)      -1.6465934  0.0235874 -69.808  < 2e-16
coins            -0.0003102  0.0001765  -1.757   0.0789
disea             0.0134479  0.0008119  16.565  < 2e-16
physlm            0.0943201  0.0166072   5.679 1.35e-08
xage             -0.0081134  0.0003779 -21.468  < 2e-16
female            0.0062525  0.0124048   0.504   0.6142
log(outpdol + 1)  0.7365168  0.0050001 147.300  < 2e-16

(Dispersion parameter for poisson family taken to be 1)

    Null deviance: 46884  on 10184  degrees of freedom
Residual deviance: 14002  on 10178  degrees of freedom
AIC: 34529

Number of Fisher Scoring iterations: 5
"""

# The regression tree, before it is pruned.
TREE = """
Regression tree:
rpart(formula = mdvis ~ coins + disea + physlm + xage + female,
    data = train, cp = 0.004, xval = folds)

Variables actually used in tree construction:
[1] coins  disea  physlm xage

Root node error: 212373/10185 = 20.852

n= 10185

         CP nsplit rel error  xerror     xstd
1 0.0350097      0   1.00000 1.00049 0.070063
2 0.0239357      1   0.96499 0.98691 0.069200
3 0.0132665      2   0.94105 0.96615 0.067413
4 0.0065969      4   0.91452 0.97439 0.067628
5 0.0059579      5   0.90792 0.98428 0.067520
6 0.0059470     10   0.87814 0.98188 0.067505
7 0.0040000     11   0.87219 0.98060 0.067502
"""

# On the test people: six or more visits, against a GLM prediction of six or more.
FREQUENT = """
Confusion Matrix and Statistics

          Reference
Prediction    0    1
         0 4892  808
         1  133   71

               Accuracy : 0.8406
                 95% CI : (0.831, 0.8499)
    No Information Rate : 0.8511
    P-Value [Acc > NIR] : 0.9883

                  Kappa : 0.0795

 Mcnemar's Test P-Value : <2e-16

            Sensitivity : 0.97353
            Specificity : 0.08077
         Pos Pred Value : 0.85825
         Neg Pred Value : 0.34804
             Prevalence : 0.85112
         Detection Rate : 0.82859
   Detection Prevalence : 0.96545
      Balanced Accuracy : 0.52715

       'Positive' Class : 0
"""

# The test people's mean number of visits.
ACTUAL = 2.797

# On the test people: RMSE, MAE, mean Poisson deviance, and the mean prediction.
SCORES = {
    "glm": (3.971, 2.532, 3.93, 2.848),
    "tree": (4.021, 2.593, 4.048, 2.9),
    "median": (4.482, 2.414, 6.433, 1),
}

# The 95% confidence interval of GLM - tree in RMSE.
RMSE_INTERVAL = (-0.118, 0.02)

# Test rows by coins: their number, and the mean actual, GLM, tree and median visits.
BY_COINS = {
    "0%": (3313, 3.044974, 3.125412, 2.864853, 1),
    "25%": (1073, 2.73439, 2.851831, 2.993617, 1),
    "50%": (387, 2.093023, 2.489393, 2.95739, 1),
    "95% or more": (1131, 2.372237, 2.154184, 2.895993, 1),
}

# Test rows by disea: their number, and the mean actual, GLM, tree and median visits.
BY_DISEA = {
    "Under 5": (1040, 2.041346, 1.922527, 2.135788, 1),
    "5 to 10": (1281, 2.340359, 2.407054, 2.135788, 1),
    "10 to 15": (2675, 2.720748, 2.745221, 3.027982, 1),
    "15 to 20": (312, 3.25, 3.618471, 4.254328, 1),
    "20 or more": (596, 5.204698, 5.4681, 4.595505, 1),
}

# Test rows by xage: their number, and the mean actual, GLM, tree and median visits.
BY_XAGE = {
    "Under 6": (742, 3.671159, 2.530634, 2.740823, 1),
    "6 to 17": (1648, 1.898665, 2.521793, 2.65319, 1),
    "18 to 34": (1856, 2.474138, 2.675266, 2.758296, 1),
    "35 to 49": (982, 3.133401, 3.11215, 3.091247, 1),
    "50 or more": (676, 4.427515, 4.081674, 3.790145, 1),
}
