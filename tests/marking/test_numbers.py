from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.marking import Follow, Number, Question, Slip, read

RATE = Number(
    "x", "Share of frauds found, below the cap", 0.1, "rate", 3, slips=(Slip("odds", 3, "Odds."),)
)
SMALL_RATE = Number("x", "", 0.005, "rate", 3)
PLAIN = Number("x", "", 38)
COUNT = Number("x", "", 1200, "count")
LIFT = Number("x", "", 3.125, "lift", 3)
POINTS = Number("x", "", 3, "points", 1)
BIAS = Number("x", "", -2.5, unit=1000)
DOLLARS = Number("x", "", 5176.8716, decimals=0, unit=1, slips=(Slip("in-k", 5.1769, "k."),))
MSE = Number("x", "", 6.5, unit=1000, squared=True)
NO_PRECISION = Number("x", "", None, "rate", 3, slips=(Slip("zero", 0, "0/0."),))


def marked(*parts, **answers):
    return Question(id="q", topic="", title="", story="", parts=parts).check(**answers).parts


def cases(table):
    return [(part, typed) for part, texts in table for typed in texts]


@pytest.mark.parametrize(
    ("part", "typed"),
    cases(
        [
            (RATE, ["10", "10 percent", "1 - 90%", "10/100*100", "1 ÷ 10", "≈ 0.1", "about .1"]),
            (RATE, ["０．１", "0.1009", "0.0991", "2 x 0.05", "'0.1'", np.float32(0.1), "1/10 ="]),
            (COUNT, ["1,200", "1 200", "1'200", "1.2k", "1200 claims", "1200.", np.int64(1200)]),
            (LIFT, ["3.125x", "3.125 ×", "x3.125", "3,125", "3.125 times", "312.5%"]),
            (POINTS, ["3", "3%", "94% - 91%", "3 points", "3 percentage points", "3pp"]),
            (BIAS, ["−2.5", "–2,5", "-$2,500", "$-2500", "-2.5K", "-2.500,00 €", "-|5|/2"]),
            (DOLLARS, ["$5,177", "5177", "5176", "5.177 thousand", "USD 5,176.87"]),
            (BIAS, ["($2,500)", "$(2,500)", "minus 2.5", "(-2.5)"]),
            (RATE, ["(0.1)", "1 out of 10", "10% of the frauds"]),
            (COUNT, ["1,200 false positives", "(1200)"]),
            (MSE, ["(4+4+9+9)/4", "(2²+(-2)^2+3**2+9)/4", "$6,500,000", "6.5 million"]),
            (MSE, ["6.5 thousands of dollars, squared"]),
            (NO_PRECISION, ["undefined", "0/0", "#DIV/0!", float("nan"), "0/(0+0) = undefined"]),
        ]
    ),
)
def test_right_in_any_form(part, typed):
    assert marked(part, x=typed)["x"].status == "correct"


@pytest.mark.parametrize(
    ("part", "typed"),
    cases(
        [
            (RATE, ["0.101", "0.099", "100/10", "1", "1/10 = 0.2", "-0.1", "undefined"]),
            (COUNT, ["1199.9", "1.200", "1201"]),
            (BIAS, ["2.5", "-2.5 million", "-2.5 hundred"]),
            (NO_PRECISION, ["0", "1", "zero"]),
            (DOLLARS, ["($5,177)"]),
            (MSE, ["$6,500"]),
        ]
    ),
)
def test_wrong(part, typed):
    assert marked(part, x=typed)["x"].status == "wrong"


@pytest.mark.parametrize(
    "typed",
    ["0.1 0.2", "0.1, 0.2", "0.1; 0.2", "0.2 or 1/10 = 0.1", "0.1 ± 0.05", ">= 0.1", "0.1.2"]
    + ["1,2,3", "-2^2", "sqrt(-1)", "2(3)", "(0.1", "n1", "10^10^10", "1e400", "exp(999)", "½"]
    + ["10% below", "10% of nothing", "x =/= 0.1", "not = 0.1", "0.5^2000/0.5^2000", "1 @ 0.1"]
    + ["__import__('os')", "(" * 400 + "1" + ")" * 400, "1+" * 5000 + "1", "=", "$", "True"],
)
def test_unreadable_says_why(typed):
    result = marked(RATE, x=typed)["x"]
    assert (result.status, result.score) == ("unreadable", 0)
    assert result.message


@pytest.mark.parametrize(
    ("part", "typed", "slip"),
    [
        (RATE, "3", "odds"),
        (RATE, "0.1%", "percent-twice"),
        (SMALL_RATE, "0.5", "percent-sign-missing"),
        (LIFT, "3.1", "too-coarse"),
        (BIAS, "-2500", "wrong-unit"),
        (NO_PRECISION, "0", "zero"),
    ],
)
def test_slip(part, typed, slip):
    assert marked(part, x=typed)["x"].mistakes == (slip,)


def test_a_decimal_comma_is_unreadable_where_the_thousands_reading_is_a_mistake():
    result = marked(BIAS, x="-2,500")["x"]
    assert result.status == "unreadable"
    assert "-2500 " in result.message and "-2.5 " in result.message


def test_a_right_thousands_reading_counts_even_if_the_decimal_reading_is_a_mistake():
    assert marked(DOLLARS, x="5,177")["x"].status == "correct"
    to_the_cent = Number("x", "", 3500, unit=1, slips=(Slip("in-k", 3.5, "k."),))
    assert marked(to_the_cent, x="3,500")["x"].status == "correct"


@pytest.mark.parametrize(
    ("value", "form", "typed", "status"),
    [
        (18, "count", "18,000", "wrong"),
        (18_000, "count", "18,000", "correct"),
        (18, "count", "18,0", "correct"),
        (1200, "count", "1,200k", "correct"),
        (350, "plain", "350,000", "wrong"),
        (-350, "plain", "-350,000", "wrong"),
        (350.667, "plain", "350,667", "wrong"),
        (3500, "plain", "3,500", "correct"),
        (3500, "plain", "3,5 thousand", "correct"),
    ],
)
def test_a_whole_number_is_not_padded_with_three_decimals(value, form, typed, status):
    assert marked(Number("x", "", value, form, decimals=0), x=typed)["x"].status == status


def test_a_handout_reads_a_count_with_a_thousands_separator():
    assert read(COUNT, "1,200").read_as == "1200"


def test_reading_alone_tells_nothing_of_the_key():
    assert read(LIFT, "3.125").status == read(LIFT, "9").status == "pending"
    assert read(LIFT, "3,125").read_as == "3125 or 3.125"
    assert read(LIFT, "9,125").read_as == "9125 or 9.125"
    assert read(DOLLARS, "3,500").read_as == "3500 dollars"
    assert read(DOLLARS, "1").read_as == "1 dollar"


@pytest.mark.parametrize(
    ("part", "typed", "value"),
    [
        (RATE, ".3(.6)+.7(.95)", "0.845"),
        (RATE, "2(30)/(2(30)+20+10)", "0.6666667"),
        (RATE, "(6/8)100", "0.75"),
        (RATE, "(6/8)(100)", "0.75"),
        (RATE, "(0.5)(0.5)", "0.25"),
        (RATE, "2·30/(2·30+20)", "0.75"),
        (RATE, "0.5·0.25", "0.125"),
        (PLAIN, "(1/4)(4+4+9+9)", "6.5"),
        (PLAIN, "3+1.96(0.5)", "3.98"),
        (PLAIN, "2√9", "6"),
        (PLAIN, "2 x (3+4)", "14"),
        (PLAIN, "2 · 3", "6"),
        (PLAIN, "mse = (26/4)", "6.5"),
        (PLAIN, "100 * 1.005^360", "602.257521"),
        (PLAIN, "1 200/2 000", "0.6"),
        (RATE, "0.75 (6/8)", "0.75"),
        (RATE, "0.75(6/8)", "0.75"),
        (RATE, "6/8 (75%)", "0.75"),
        (RATE, "75 (%)", "0.75"),
        (RATE, "0.667 (2/3).", "0.667"),
        (RATE, "0.75 (= 6/8)", "0.75"),
        (RATE, "0.75 (6 out of 8)", "0.75"),
        (RATE, "undefined (nothing was flagged)", "undefined"),
        (LIFT, "3.125x (0.625/0.2)", "3.125"),
        (PLAIN, "38 (training mean)", "38"),
        (PLAIN, "2.55 (rounded to 2 decimals)", "2.55"),
        (BIAS, "2.55 ($2,549.51)", "2.55 (in thousands of dollars)"),
        (BIAS, "2550 (dollars)", "2.55 (in thousands of dollars)"),
        (POINTS, "3 (percentage points)", "3 percentage points"),
        *[(RATE, typed, None) for typed in ["0.70 (6/8)", "0.70(6/8)", "0.5 (3/6) + 0.25"]],
        *[(PLAIN, typed, None) for typed in ["2(2)", "1+2(3)", "1/2(3)+1", "√2(3)+1", "(2) (3)"]],
        *[(PLAIN, f"38 ({note})", None) for note in ["or 40", "n = 5", "loss", "?", "not"]],
        *[(PLAIN, f"38 ({note})", None) for note in ["000s", "squared", "in billions", "cents"]],
        *[(PLAIN, typed, None) for typed in ["1·25", "-1⋅25", "1 100/400", "1 1/4"]],
    ],
)
def test_products_and_notes_are_read_only_where_they_have_one_meaning(part, typed, value):
    got = read(part, typed)
    assert (got.status, got.read_as) == (("pending", value) if value else ("unreadable", ""))


def test_a_raised_dot_in_a_calculation_may_be_the_decimal_point():
    assert marked(RATE, x="0·5/5")["x"].status == "correct"


def test_a_plain_answer_keyed_in_percent_is_not_called_wrong_for_its_percent_sign():
    in_percent = Number("x", "", 85)
    assert marked(in_percent, x="85%")["x"].status == "unreadable"
    assert marked(in_percent, x="84%")["x"].status == "wrong"


def test_a_rounded_earlier_value_carries_through():
    rate = Number("rate", "", 1 / 12, "rate", 3)
    lift = Number("lift", "", 50 / 12, "lift", follow=Follow("rate / 0.02", ("0 < rate < 1",)))
    assert marked(rate, lift, rate="0.083", lift="4.15")["lift"].status == "follow-through"
    assert marked(rate, lift, lift="4.15")["lift"].status == "wrong"


@given(st.decimals(-1000, 1000, places=6), st.integers(0, 4))
def test_rounding_and_truncation_pass_and_one_unit_off_fails(true, decimals):
    part, unit = Number("x", "", float(true), decimals=decimals), Decimal(1).scaleb(-decimals)
    for typed in (true, true.quantize(unit, ROUND_HALF_UP), true.quantize(unit, ROUND_DOWN)):
        assert marked(part, x=f"{typed:f}")["x"].status == "correct"
    for typed in (true + unit, true - unit):
        assert marked(part, x=f"{typed:f}")["x"].status == "wrong"


@given(st.text("0123456789.,+-*/^()=%$ kmex|sqrt'", min_size=1) | st.text(min_size=1))
def test_any_text_gets_an_outcome(typed):
    for part in (RATE, COUNT, LIFT, POINTS, MSE):
        assert marked(part, x=typed)["x"].status in ("correct", "wrong", "blank", "unreadable")


@pytest.mark.parametrize(
    ("answers", "named"),
    [
        ({"fn": 1}, ("swapped", "other-class")),
        ({"tp": 3, "fn": 1}, ("swapped", "other-class")),
        ({"fn": 1, "fp": 2}, ("swapped", "other-class")),
        ({"tp": 5, "fn": 1, "fp": 2}, ("swapped", "other-class")),
        ({"tp": 3, "fn": 1, "fp": 2}, ("swapped",)),
    ],
)
def test_two_slips_are_both_named_unless_the_other_answers_settle_it(answers, named):
    def count(name, value, **slips):
        declared = tuple(Slip(slip.replace("_", "-"), v, slip) for slip, v in slips.items())
        return Number(name, "", value, "count", slips=declared)

    parts = (
        count("tp", 3, other_class=5),
        count("fn", 2, swapped=1, other_class=1),
        count("fp", 1, swapped=2, other_class=2),
    )
    got = marked(*parts, **answers)["fn"]
    assert (got.status, got.mistakes) == ("wrong", named)
    assert ("other_class" in got.message) == ("other-class" in named)


def test_bare_brackets_are_not_guessed_at_where_the_answer_could_be_negative():
    assert marked(BIAS, x="(2.5)")["x"].status == "unreadable"


def test_after_a_dollar_sign_a_comma_marks_thousands():
    got = marked(DOLLARS, x="$5,180")["x"]
    assert (got.read_as, got.mistakes) == ("5180 dollars", ())
