"""Figures from the stored results, written by scripts/summarise_case_study.py."""

# Person-years, people, and person-years with an admission.
SIZES = {
    "training": (10185, 2994, 950),
    "validation": (4101, 1187, 343),
    "test": (5904, 1731, 526),
}

# Further scores, for the colleague's table.
COLLEAGUE = {
    "forest_training_auc": 0.8796,
    "forest_outpatient_rmse": 81.9644,
    "leaky_auc": 0.7701,
    "forest_sensitivity": 0.6198,
    "glm_sensitivity": 0.1293,
    "glm_gain": 0.3236,
    "forest_gain": 0.3239,
}

# On the test people: GLM, forest, and the 95% interval of GLM - forest, by person.
LIKE_FOR_LIKE = {
    "auc": (0.681, 0.6793, -0.0152, 0.0186),
    "rmse": (720.6358, 722.9614, -7.1032, 2.4522),
    "mae": (205.1369, 209.6216, -6.9563, -2.0131),
}

# The GLM's TP, FN, FP and TN on the validation people, by threshold.
VALIDATION_COUNTS = {
    0.05: (309, 34, 2836, 922),
    0.1: (205, 138, 1270, 2488),
    0.2: (40, 303, 133, 3625),
    0.5: (0, 343, 0, 3758),
}

# TP, FN, FP and TN on the test people, at a threshold of 0.10.
TEST_COUNTS = {
    "glm": (305, 221, 1746, 3632),
    "forest": (326, 200, 1962, 3416),
}

# At that threshold, the 95% interval of GLM - forest in total cost, to $100.
COST_INTERVAL = (-22200, 16800)

# Of the 200 models' ranks by AUC to 70% depth and by RMSE, with 1 the best in both.
RANK_CORRELATION = 0.8772
