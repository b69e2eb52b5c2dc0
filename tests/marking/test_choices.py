import pytest

import grader
from grader.marking import Choice, Option, Question, Selection, read
from grader.marking.names import resolve_name

LETTERS = Choice(
    "x", "", (Option("a", "It hides the misses"), Option("b", "It is too low")), right=("a",)
)
FIVE = tuple(map(Option, ["sample", "target", "preprocessing", "metric", "decision_rule"]))
TWO = Selection("x", "", FIVE, (("sample", "preprocessing"), ("target",)), tolerated=("metric",))
ANY_TWO = Selection("x", "", FIVE, (("sample",), ("target",), ("metric",)), need=2)
RUN = Selection("x", "", tuple(map(Option, "abcd")), (("a",), ("c",)))
VERDICTS = ("can rank", "convert first", "cannot rank", "not enough stated")
NOISE = ("more than noise", "could be noise")
NOTHING = Selection("x", "", FIVE, ())


def marked(part, typed):
    return Question(id="q", topic="", title="", story="", parts=(part,)).check(x=typed).parts["x"]


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        *[(t, "correct") for t in ["A", "(a)", "a.", "option a", "it hides the misses"]],
        *[(t, "correct") for t in ["a) It hides the misses", "a, because none is found"]],
        *[(t, "correct") for t in ["ａ", "-> a", "a ✓", "a!", "a) it hides", "a) no false alarms"]],
        *[(t, "unreadable") for t in ["≠a", "!a", "!= a", "=/= a", "<>a", "~a", "¬a", "~~a~~"]],
        *[(t, "unreadable") for t in ["a ❌", "a (✗)", "≠ option a", "a, no", "a - it's wrong"]],
        *[(t, "unreadable") for t in ["a) it is too", "a) b", "a) or b"]],
        ("b", "wrong"),
        *[(t, "unreadable") for t in ["a or b", "a, b", "a/b", "c", "not a", "a?b"]],
        *[(t, "unreadable") for t in ["a) It is too low", "a because of this, or b"]],
    ],
)
def test_a_lettered_choice(typed, status):
    assert marked(LETTERS, typed).status == status


def test_signs_and_points_tell_options_apart():
    texts = dict(zip("abcdef", ["−15", "1.5", "15", "< 15", "≤ 15", "≥ 15"], strict=True))
    part = Choice("x", "", tuple(Option(*each) for each in texts.items()), right=("a",))
    assert {
        letter: text for text in texts.values() for letter in marked(part, text).read_as
    } == texts


@pytest.mark.parametrize(
    ("part", "typed", "status", "score"),
    [
        (TWO, "Target & sample", "correct", 1),
        (TWO, "target preprocessing", "correct", 1),
        (TWO, ["sample", "target", "metric"], "correct", 1),
        (TWO, "sample, preprocessing", "partial", 0.5),
        (TWO, "sample target decision rule", "partial", 0.5),
        (TWO, "sample; decision-rule", "wrong", 0),
        (TWO, "sample, target, preprocessing, metric, decision_rule", "wrong", 0),
        (TWO, "all", "wrong", 0),
        (TWO, "none", "wrong", 0),
        (TWO, "sample or target", "unreadable", 0),
        (TWO, "not sample", "unreadable", 0),
        (TWO, "none, sample", "unreadable", 0),
        (TWO, "sample (March, June), different target", "correct", 1),
        (TWO, "sample (target)", "correct", 1),
        (TWO, "sample (but not target)", "unreadable", 0),
        (TWO, "same sample, different target", "unreadable", 0),
        (TWO, "sample (same), target (different)", "unreadable", 0),
        (TWO, "≠all", "unreadable", 0),
        (TWO, "evaluation sample and response variable", "correct", 1),
        (TWO, "target leakage", "partial", 0.5),
        (TWO, "target population", "partial", 0.5),
        (TWO, "target dataset", "unreadable", 0),
        (TWO, "preprocessing (test data), target", "correct", 1),
        (RUN, "ac", "correct", 1),
        (RUN, "A/C", "correct", 1),
        (RUN, "bad", "unreadable", 0),
        (ANY_TWO, "metric, sample", "correct", 1),
        (ANY_TWO, "metric, sample, target", "correct", 1),
        (ANY_TWO, "metric, metric", "partial", 0.5),
        (NOTHING, "None.", "correct", 1),
        (NOTHING, "sample", "wrong", 0),
    ],
)
def test_a_set(part, typed, status, score):
    result = marked(part, typed)
    assert (result.status, result.score) == (status, score)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("RMSE A", "rmse_a"),
        ("rsme_a", "rmse_a"),
        ("acuracy", "accuracy"),
        ("Example 3", "example3"),
        ("mae_a", None),
        ("rmse", None),
        ("accuracy_b", None),
        ("example4", None),
        ("example33", None),
    ],
)
def test_a_name_is_mended_only_where_certain(typed, meant):
    assert resolve_name(typed, ["rmse_a", "mse_a", "accuracy", "example3"]) == meant


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("no, different samples", "cannot rank"),
        ("Cannot rank - MAE vs RMSE", "cannot rank"),
        ("can rank (same test set)", "can rank"),
        ("The answer is no", "cannot rank"),
        ("yes, but in dollars", ""),
        ("yes, with converted figures", ""),
        ("no, need more information", ""),
        ("no, not comparable", "cannot rank"),
        ("No, they are not directly comparable", "cannot rank"),
        ("yes, not comparable", ""),
        ("no, yes", ""),
        ("can rank - or not", ""),
    ],
)
def test_a_remark_after_a_verdict_is_passed_over_unless_it_could_change_it(typed, read_as):
    assert grader.check("example2", verdict=typed).parts["verdict"].read_as == read_as


@pytest.mark.parametrize(
    ("options", "typed", "read_as"),
    [
        (VERDICTS, "Not directly comparable.", "cannot rank"),
        (VERDICTS, "incomparable", "cannot rank"),
        (VERDICTS, "only after converting the units", "convert first"),
        (VERDICTS, "yes, but convert first", "convert first"),
        (VERDICTS, "can't tell", "not enough stated"),
        (VERDICTS, "comparable", ""),  # people also use it for "about equal"
        (VERDICTS, "can rank (not comparable)", ""),
        (VERDICTS, "not after converting", ""),
        (NOISE, "Significant at the 5% level", "statistically significant"),
        (NOISE, "statistically insignificant", "not statistically significant"),
        (NOISE, "no significant difference", "not statistically significant"),
        (NOISE, "reject the null", "statistically significant"),
        (NOISE, "fail to reject the null hypothesis", "not statistically significant"),
        (NOISE, "not insignificant", ""),
        (NOISE, "no, significant difference", ""),
        (("too high", "too low"), "underestimating", "too low"),
        (("lift", "AUC"), "gains at 20%", "lift"),
        (("lift", "gain"), "gain", "gain"),
        (("enrolment", "standardised", "favour"), "enrollment", "enrolment"),
        (("enrolment", "standardised", "favour"), "standardized", "standardised"),
        (("enrollment", "standardized", "favor"), "favour", "favor"),
    ],
)
def test_the_usual_terms_are_read_even_if_a_stored_key_has_no_alias(options, typed, read_as):
    part = Choice("x", "", tuple(map(Option, options)), right=options[:1])
    assert marked(part, typed).read_as == read_as


@pytest.mark.parametrize("part", [LETTERS, TWO])
def test_a_long_answer_is_refused_before_it_is_read(part):
    typed = "A" + " " * 49_000 + "B"
    assert "1,000 characters" in marked(part, typed).message
    assert "1,000 characters" in read(part, typed).message


def test_a_cap_is_a_matter_of_the_target_and_not_of_the_metric():
    assert grader.check("board-paper", mismatches="sample, target").score == 1
    assert grader.check("board-paper", mismatches="sample, metric").score < 1


def test_any_two_of_the_five_dimensions_are_evidence_for_a_fair_comparison():
    assert grader.check("practice1", evidence="preprocessing, metric").score == 1
