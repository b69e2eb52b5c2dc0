"""The subject's usual terms for an option, by its id.

A question stores its aliases, so a key written earlier has only the aliases of its day. These
terms apply to every question that has the option, however old its key.
"""

import re
from collections.abc import Iterable

_COMPARED = "(?:directly )?(?:comparable|rankable)(?: directly)?"
_CONVERTING = "(?:a |unit )?conver(?:t|ting|ted|sion)(?: (?:the )?units| to (?:the )?same units?)?"
_SIGNIFICANT = "(?:statistically )?significant(?: difference| at (?:the )?5(?: level)?)?"
_NULL = "(?:the )?(?:null(?: hypothesis)?|h0)"
_ESTIMATE = " ?(?:predict|estimat)(?:e|es|s|ed|ing|ion)?"
_UNKNOWN = "(?:cannot|can not|cant) (?:tell|say|determine|be determined)"
# Each is matched against the whole answer, in lowercase words without punctuation.
TERMS = {
    "can rank": f"yes (?:they are )?{_COMPARED}|directly comparable",
    "cannot rank": f"(?:no )?(?:they are )?(?:not |non ?|in){_COMPARED}|apples (?:to|and) oranges",
    "convert first": f"(?:(?:yes|can rank|can compare|comparable) (?:but )?)?"
    f"(?:only )?(?:after|once) {_CONVERTING}|(?:yes but )?{_CONVERTING} first",
    "not enough stated": f"{_UNKNOWN}|(?:not enough|insufficient) (?:details?|given|info)",
    "cannot say": f"{_UNKNOWN}|not {_COMPARED}|(?:cannot|cant) compare",
    "sample": "(?:evaluation|test|validation|hold ?out) (?:samples?|sets?|data|cases|periods?)"
    "|data ?sets?|(?:target )?populations?|time periods?",
    "target": "(?:target|response|outcome|dependent) (?:variables?|definitions?)|response",
    "preprocessing": "(?:target|information|train test|test|test data) leak(?:age)?"
    "|data (?:prep|preparation|pre ?processing)",
    "metric": "(?:evaluation|performance|error) (?:metrics?|measures?)|measures",
    "decision_rule": "(?:decision|classification|probability) (?:thresholds?|cut ?offs?)"
    "|thresholds|cut ?offs",
    "more than noise": f"(?:yes )?{_SIGNIFICANT}|reject {_NULL}",
    "could be noise": f"(?:no )?(?:not? |non ?|(?:statistically )?in){_SIGNIFICANT}"
    f"|(?:fail to|do not|dont|cannot) reject {_NULL}",
    "too high": f"over{_ESTIMATE}|biased (?:high|upward)",
    "too low": f"under{_ESTIMATE}|biased (?:low|downward)",
    "unchanged": "(?:stay|remain)s? (?:the same|unchanged|constant)|doesnt change|no effect",
    "lift": r"(?:cumulative )?(?:lift|gains?)(?: chart| curve)?"
    r"(?: (?:at|in) (?:a depth of |the top )?\d\d?(?: depth)?)?",
    "AUC": "auroc|auc roc|area under (?:the )?(?:roc )?curve|c statistic",
    "ROC curve": "receiver operating characteristic(?: curve)?",
    "RMSE": "root mean squared? error",
    "MAE": "(?:mean|average) absolute error",
}
BRITISH = re.compile(r"(?<=\w{3})(?:our|is(?=e|ing|ation)|mme|ys(?=e|ing)|ll(?=ed|ing))|enrol(?=m)")
AMERICAN = {"our": "or", "is": "iz", "mme": "m", "ys": "yz", "ll": "l", "enrol": "enroll"}


def option_called(typed: str, ids: Iterable[str]) -> str | None:
    """The one option, if any, for which `typed` is a usual term."""
    if re.match(r"\W*no ?[^\w ]", typed, re.IGNORECASE):
        return None  # `no, significant` is not `no significant`
    words = " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", typed.casefold())))
    found = [name for name in ids if name in TERMS and re.fullmatch(TERMS[name], words)]
    return found[0] if len(found) == 1 else None


def american(text: str) -> str:
    """Lowercase text with British spellings made American, for comparing and not for showing."""
    return BRITISH.sub(lambda match: AMERICAN[match[0]], text)
