"""This topic's answers, worked out apart from its code. Only the tests read them.

The keys are measured from the graphs. These answers come from how the data were made.
"""

import math

from scipy.special import expit

from tests.course.drawn.judged import Says
from tests.course.worked import Worked

STEPS = {
    (False, False): "Keep the model",
    (True, False): "term, and keep",
    (False, True): "Change the distribution",
    (True, True): "term, and also",
}
SHAPES = {
    "normal": ("close to a normal", "about as large"),
    "right": ("to the right", "are larger"),
    "left": ("to the left", "are smaller"),
    "heavy": ("two heavy tails", "are larger"),
}
FLAWS = {"normal": "too little", "gamma": "too much", "term": "missing a term"}
FINDINGS = {"none": "shows nothing", "term": "miss a pattern", "variance": "varies far more"}
FAMILIES = {
    ("gamma", "log"): "hail surgery",
    ("gamma", "identity"): "towing repair-time",
    ("Poisson", "log"): "collisions visits calls",
    ("binomial", "logit"): "renewal lawsuit quote",
    ("normal", "identity"): "reserve-change profit",
}


def prediction(at, logistic):
    right, other = (expit(at), math.exp(at)) if logistic else (math.exp(at), expit(at))
    return Worked(right, stays_on_the_link_scale=at, undoes_the_wrong_link=other)


def families(a, b):
    answers = {}
    for name, target in (("a", a), ("b", b)):
        [pair] = [pair for pair, targets in FAMILIES.items() if target in targets.split()]
        answers |= {f"distribution_{name}": pair[0], f"link_{name}": pair[1]}
    return answers


QUESTIONS = {
    "repair-residuals": {"trend": "curved", "spread": "even", "step": "c"},
    "hospital-qq": {"shape": "d", "overruns": "b"},
    "two-severity-models": {"better": "B", "flaw": "a"},
    "half-normal-qq": {"shows": "c"},
    "lapse-residuals": {"finding": "c", "prediction": prediction(-1.2, logistic=True)},
    "two-clients": families("collisions", "towing"),
}
TYPES = {
    "reading-a-residual-plot": lambda g: {
        "trend": "curved" if g.curved else "level",
        "spread": "widens" if g.grows else "even",
        "step": Says(STEPS[g.curved, g.grows]),
    },
    "reading-a-qq-plot": lambda g: dict(
        zip(("shape", "overruns"), map(Says, SHAPES[g.errors]), strict=True)
    ),
    "two-residual-plots": lambda g: {"better": g.sound, "flaw": Says(FLAWS[g.flaw])},
    "residuals-in-bands": lambda g: {
        "finding": Says(FINDINGS[g.flaw]),
        "prediction": prediction(g.at, g.target == "lapse"),
    },
    "distribution-and-link": lambda g: families(g.a, g.b),
}
NOT_SHOWN = dict.fromkeys(TYPES, ("typical", "sample", "curved", "grows"))
WORDS_ONLY = (
    "reading-a-residual-plot",
    "reading-a-qq-plot",
    "two-residual-plots",
    "distribution-and-link",
)
OF_ONE_STORY = {"half-normal-read-as-signed"}
