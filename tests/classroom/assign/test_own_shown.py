"""An own question's key follows from what students are shown, and they are shown what was meant."""

import math
import os
import re
import stat

import pytest

from grader.classroom.assign.drawing import draw_key
from grader.classroom.assign.spec_file import read_spec
from grader.classroom.key import load_key
from grader.classroom.nbgrader.course import make_course
from tests.classroom.assign.amending import amend, edited
from tests.classroom.assign.setting import OWN, set_assignment
from tests.classroom.assign.test_own_variables import HEAD, number

WIDE = "a = {from = 100, to = 9000}\nb = {from = 100, to = 9000}\n"
MEAN = WIDE + "mean = {formula = '(a + b) / 7', decimals = 2}"
COARSE = "d = {formula = 'c', decimals = 0}"
LOGS = "h = {from = 2, to = 60}\nm = '2 * h'"


def choice(prompt, key, variables, options='["First", "Second", "A tie"]'):
    question = f"type = 'choice'\nprompt = '{prompt}'\noptions = {options}\n{key}"
    return f"{HEAD}[[question]]\n{question}\n[question.variables]\n{variables}\n"


def compared(left, right, signs="<>="):
    return f"correct_if = {[f'{left} {sign} {right}' for sign in signs]}"


@pytest.fixture
def variants(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.classroom.assign.variables.MAX_DRAWS", 200)

    def drawn(text):
        (tmp_path / "hw1.toml").write_text(text, encoding="utf-8")
        return draw_key(read_spec(tmp_path / "hw1.toml")).pools[0].variants

    return drawn


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (number("a", WIDE + "c = 'a + b'", "{{c}}"), "depends on a, which students never see"),
        (number("a * b", WIDE, "{{a + b}}"), "never see"),
        (number("1000 * (a + b) / 7", MEAN, "{{mean}}"), "see mean only after rounding"),
        (number("1000 * (a + b) / 7", MEAN, "{{100 * mean}}"), "only after rounding"),
        (number("1000 * mean", MEAN + "\nc = [1]", "{{a}}"), "depends on b"),
        (number("e", "e = {from = -40, to = 40}", "{{e^2}}"), "look the same to students"),
        (
            number("900 * c", "a = [1, 2]\nc = {formula = 'a / 3', decimals = 2}", "{{a}}"),
            "depends on rounding c",
        ),
        (
            number(
                "900 * c",
                "a = [1, 2]\nc = {formula = 'a / 3', decimals = 2}\n" + COARSE,
                "{{a}} {{d}}",
            ),
            "depends on rounding c",
        ),
        (choice("{{mean}}", compared("(a + b) / 7", 1300), MEAN), "only after rounding"),
        (choice("{{a}}", "answer = '{{w}}'", WIDE + "w = ['First', 'Second']"), "depends on w"),
        (number("mean(a, b)", WIDE), r'^[^\n]*1: "mean\(a, b\)" uses mean\(\), but the only'),
        (number("log(a)", WIDE), "Write ln for the natural logarithm"),
        (number("a + bb", WIDE), '^[^\n]*1: There is no variable or earlier part called "bb"'),
        (
            number("a + b", WIDE, "-").replace("'-'", '"|x|\\n|-|\\n|{{a}}|{{b}}|"'),
            "{{b}} would not be shown",
        ),
        (
            f"{HEAD}[[question]]\ntype = 'written'\nprompt = 'Interpret {{{{a}}}}.'\n"
            f"rubric = ['Cites {{{{b}}}}']\n[question.variables]\n{WIDE}",
            "depends on b, which students never see",
        ),
    ],
    ids=range(15),
)
def test_a_key_that_no_student_could_reach_is_refused(variants, spec, message):
    with pytest.raises(ValueError, match=message):
        variants(spec)


@pytest.mark.parametrize(
    ("answer", "variables", "prompt", "by_hand"),
    [
        ("b", WIDE + "c = 'a + b'", "{{a}} of {{c}}", lambda a, c: c - a),
        ("(a + b) / 2", WIDE + "c = 'a + b'", "{{c}}", lambda c: c / 2),
        ("a / b", WIDE, "{{a / 100}} and {{2 * b}}", lambda a, b: 200 * a / b),
        ("1000 * mean", MEAN, "{{mean}}", lambda mean: 1000 * mean),
        ("mean", MEAN, "{{a}} and {{b}}", lambda a, b: (a + b) / 7),
        ("ln(a * b)", WIDE, "{{a * b}}", math.log),
    ],
    ids=range(6),
)
def test_what_can_be_found_from_the_prompt_need_not_be_shown(
    variants, answer, variables, prompt, by_hand
):
    drawn = variants(number(answer, variables, prompt))
    assert len(drawn) == 12
    for question in drawn:
        shown = map(float, re.findall(r"[\d.]+", question.story.replace(",", "")))
        assert question.check(answer=f"{by_hand(*shown):.2f}").score == 1


@pytest.mark.parametrize(
    ("prompt", "story"),
    [
        (r"\( {{e}}^2 \)", r"\( {({-3})}^2 \)"),
        (r"\( 5 - {{e}} + 2{{e}} \cdot {{e}} \)", r"\( 5 - {({-3})} + 2{({-3})} \cdot {({-3})} \)"),
        (r"\( x = {{e}}, \frac{{e}}{{e}}, x^{{e}} \)", r"\( x = {-3}, \frac{-3}{-3}, x^{-3} \)"),
        ("{{e}}² and 4 - {{e}}, but **{{e}}**", "(-3)² and 4 - (-3), but **-3**"),
        ("`{{e}}^2` and `c({{n}}, {{e}})`, {{n}}", "`(-3)^2` and `c(2428, -3)`, 2,428"),
        (
            "```\nAIC: {{n:1}}\n```\n\n    {{n}}\n\n{{n}}",
            "```\nAIC: 2428.0\n```\n\n    2428\n\n2,428",
        ),
        (
            "({{n}},{{n}}) [x](https://example.org/{{n}})",
            "(2428,2428) [x](https://example.org/2428)",
        ),
    ],
    ids=range(7),
)
def test_a_number_is_written_as_its_place_calls_for(variants, prompt, story):
    (question,) = variants(number("e^2", "e = [-3]\nn = [2428]", f"''{prompt}''"))
    assert question.story == story


@pytest.mark.parametrize(
    ("left", "right"),
    [("ln(m)", "ln(2) + ln(h)"), ("sqrt(m)^2", "m"), ("1e5 * (ln(m) - ln(2) - ln(h))", "0")],
)
def test_a_tie_is_a_tie(variants, left, right):
    drawn = variants(choice("{{m}} and {{h}}", compared(left, right), LOGS))
    assert [question.key["answer"] for question in drawn] == ["c"] * 12


def test_tiny_numbers_that_differ_are_no_tie(variants):
    drawn = variants(choice("{{h}}", compared("exp(-h - 40)", "exp(-h - 41)"), LOGS))
    assert {question.key["answer"] for question in drawn} == {"b"}


@pytest.mark.parametrize(
    ("prompt", "named"),
    [
        ("Open [the data](claims.csv).", "claims.csv will not work"),
        ("See [this](www.example.org).", "starts with https://"),
        ('<img src="plot.png">', "cannot be read as a picture"),
        (r"Find $\sqrt{2}$.", r"$\sqrt{2}$ would be shown as typed"),
        ("Is $R^2$ high?", "$R^2$ would be"),
        ("With $n$ cases", "$n$ would be"),
        ("$$\na + b\n$$", "would be shown as typed"),
        (r"Find \frac{1}{2}.", "would be shown as typed"),
    ],
)
def test_what_would_fail_for_students_is_named(variants, prompt, named):
    with pytest.raises(ValueError, match=re.escape(named)):
        variants(number("1", "", f"''{prompt}''"))


def test_money_and_r_names_are_not_taken_for_math(variants):
    prompt = (
        "Cost ($) is $5-$6, or x_1 = $7 (in US$); d$x_1 = d$y. `$x^2$` [a](https://example.org)"
    )
    assert variants(number("1", "", prompt))[0].story == prompt


@pytest.mark.parametrize("chapter", ["5", '"5"', '"05"', '"05-mae-against-rmse"'])
def test_a_chapter_can_be_named_by_its_number(variants, chapter):
    assert variants(number("1", "", "?", f"chapter = {chapter}"))[0].topic == "errors"


def test_an_assignment_from_before_these_rules_can_still_be_amended(tmp_path):
    """Its key shows -3^2 and a separator in code, and calls a tie a win."""
    prompt = r"\( {{e}}^2 \) `{{m}}` {{h}},{{h}}"
    key = compared("ln(m)", "ln(2) + ln(h)", "<>")
    text = choice(prompt, key, "e = [-3]\nh = [1500]\nm = '2 * h'", '["Less", "`{{m}}` is more"]')
    files = set_assignment(tmp_path, edited(text, key, "answer = 'a'"))
    old = files.key_file.read_text().replace("({-3})", "-3").replace("`3000", "`3,000")
    old = old.replace("1500,1500", "1,500,1,500")
    files.key_file.write_text(old)
    (question,) = amend(tmp_path, text).key.pools[0].variants
    assert question.story == r"\( {-3}^2 \) `3,000` 1,500,1,500"
    assert question.parts[0].options[1].text == "`3,000` is more"
    assert [question.check(answer=letter).score for letter in "ab"] == [1, 1]


def test_a_seed_repeats_the_handout_until_the_file_changes(tmp_path):
    text = (
        "seed = 7\n"
        + number("a * b", WIDE).replace("= 12", "= 2")
        + '[[question]]\ntype = "mae-and-rmse"'
    )
    first = set_assignment(tmp_path, text).key
    assert set_assignment(tmp_path, text, force=True).key == first
    other = set_assignment(tmp_path, text.replace("= 7", "= 8"), force=True).key
    assert other.stamp != first.stamp and other.pools[0] != first.pools[0]
    assert (
        set_assignment(tmp_path, text.replace("} and", "} by"), force=True).key.stamp != first.stamp
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_their_owner_can_read_keys_and_anyone_can_read_handouts(tmp_path):
    umask = os.umask(0o022)
    try:
        set_assignment(tmp_path)
        files = set_assignment(tmp_path, force=True)
        make_course(tmp_path / "course", [files.key_file])
        files.key_file.parent.chmod(0o755)  # as an earlier release left it
        amend(tmp_path, edited(OWN, "answer = 2.5", "answer = 2.6"))
        make_course(tmp_path / "course", [files.key_file])
    finally:
        os.umask(umask)

    def modes(*folders):
        return {stat.S_IMODE(p.stat().st_mode) for f in folders for p in (f, *f.iterdir())}

    assert len(list((tmp_path / "course/keys").iterdir())) == 2
    assert modes(tmp_path / "set/private", tmp_path / "course/keys") == {0o700, 0o600}
    assert modes(tmp_path / "set/handout") == {0o755, 0o644}
    assert stat.S_IMODE((tmp_path / "set").stat().st_mode) == 0o755
    assert (
        load_key(tmp_path / "course/keys/hw1.key.json").pools[0].variants[0].key["answer"] == "2.60"
    )


def test_the_preview_offers_what_the_handout_offers(tmp_path):
    preview = set_assignment(tmp_path).preview.read_text(encoding="utf-8")
    assert preview.count("Choose all that apply") == preview.count("none of these") == 1


def test_an_amended_answer_must_also_follow_from_what_was_shown(tmp_path):
    spec = number("2 * a", "a = [2, 3]\nb = [5, 7]\nc = [4, 6]", "{{a}} and {{b}}")
    set_assignment(tmp_path, spec)
    assert amend(tmp_path, edited(spec, "2 * a", "a * b")).changes
    with pytest.raises(ValueError, match="depends on c, which students never see"):
        amend(tmp_path, edited(spec, "2 * a", "a * c"))
