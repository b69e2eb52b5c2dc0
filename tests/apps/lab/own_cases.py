"""Made-up cases, as a user would bring them to a lab."""

import numpy as np
import pandas as pd

FOR_AMOUNTS = ("error", "estimates")
LABS = ("threshold", "ranking", "profit", *FOR_AMOUNTS)


def frame_for(lab, cases=200):
    random = np.random.default_rng(20)
    signal, first, second = random.normal(size=(3, cases))
    others = {"policy_id": np.arange(1001, 1001 + cases), "age": random.integers(18, 80, cases)}
    if lab in FOR_AMOUNTS:
        outcome = {"cost": random.gamma(4, 500 * np.exp(signal / 2)).round(2)}
        glm, forest = (2000 * np.exp(signal / 2 + x).round(5) for x in (first / 9, second / 4))
    else:
        outcome = {"lapsed": np.where(signal + random.logistic(size=cases) > 1, "Yes", "No")}
        glm, forest = ((1 / (1 + np.exp(1 - signal - x))).round(6) for x in (first / 3, second))
    return pd.DataFrame(others | outcome | {"glm": glm, "forest": forest})
