"""The labs on a user's own cases, against scikit-learn."""

import base64
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

import grader
from grader.apps.lab.app import opened
from grader.apps.lab.own import Roles, take
from grader.apps.lab.svg import by_panel, to_svg
from grader.apps.lab.table import table_in
from grader.course import labs
from grader.course.labs.lab import Selector, Slider
from tests.apps.lab.own_cases import FOR_AMOUNTS, LABS, frame_for
from tests.apps.lab.reading import figures, texts

MODELS = ["glm", "forest"]
SHOW = {"action": "show"}


def taken(lab, data, **named):
    app = opened(lab, data=data, **named)
    return take(app.table, app.lab.own, app.roles)


def pasted(lab, text, **roles):
    return take(table_in(text.encode(), "the text"), labs.load(lab).own, Roles(**roles))


def said(result):
    return " ".join(finding.message for finding in result.findings)


@pytest.mark.parametrize("models", [MODELS, ["forest"]])
def test_the_threshold_lab_agrees_with_scikit_learn(models):
    frame = frame_for("threshold", 2000)
    picture = taken("threshold", frame, models=models).preset.look(threshold=0.3)
    lapsed = frame.lapsed == "Yes"
    for label, score in (
        ("Accuracy", reference.accuracy_score),
        ("Sensitivity", reference.recall_score),
        ("Precision", reference.precision_score),
        ("False positive", lambda *pair: reference.confusion_matrix(*pair)[0, 1]),
    ):
        expected = [score(lapsed, frame[model] >= 0.3) for model in models]
        assert figures(picture, label) == pytest.approx(expected, abs=6e-4)
    aucs = [reference.roc_auc_score(lapsed, frame[model]) for model in models]
    assert figures(picture, "AUC") == pytest.approx(aucs, abs=6e-4)


def test_the_ranking_and_profit_labs_count_the_top_cases():
    frame = frame_for("ranking")
    hits = [(frame.sort_values(m, ascending=False).lapsed == "Yes").cumsum() for m in MODELS]
    top = np.array([each.iloc[39] for each in hits])
    picture = taken("ranking", frame).preset.look(depth=0.2)
    assert figures(picture, "Gain (sensitivity)", 2) == pytest.approx(
        100 * top / hits[0].max(), abs=0.06
    )
    assert figures(picture, "Threshold", 2) == pytest.approx(
        [frame[model].nlargest(40).min() for model in MODELS], abs=6e-4
    )
    picture = taken("profit", frame).preset.look(sent=40, cost=7, value=30, fixed=100)
    assert figures(picture, "Peak profit", 2) == [
        (30 * each - 7 * np.arange(1, 201)).max() - 100 for each in hits
    ]
    assert f"a profit of ${30 * top[0] - 380} with A and ${30 * top[1] - 380}" in picture.sentence


def test_a_depth_inside_a_tie_takes_an_even_share():
    # The top 30% is the first case, and half of the four tied ones, which hold one event.
    data = {"y": [1, 1, 0, 0, 0, 1, 0, 0, 0, 0], "p": [0.9, *[0.5] * 4, *[0.1] * 5]}
    picture = taken("ranking", data).preset.look(depth=0.3)
    assert "A finds 1.5 of the 3 events" in picture.sentence


def test_many_cases_are_summarized_and_the_figures_use_them_all():
    frame = frame_for("error", 10_000)
    estimates = taken("estimates", frame).preset.look(model="B")
    errors = taken("error", frame).preset.look()
    assert max(len(to_svg(picture)) for picture in (estimates, errors)) < 25_000
    for label, score in (
        ("MAE", reference.mean_absolute_error),
        ("RMSE", reference.root_mean_squared_error),
    ):
        a, b = (score(frame.cost, frame[model]) for model in MODELS)
        assert figures(estimates, label) == pytest.approx([b], abs=0.051)
        shown = re.search(rf"{label} picks A \(A (\S+), B (\S+)\)", errors.sentence).groups()
        assert [float(x.replace(",", "")) for x in shown] == pytest.approx([a, b], abs=0.06)
    r2 = reference.r2_score(frame.cost, frame.forest)
    assert figures(estimates, "R²") == pytest.approx([r2], abs=6e-4)


def test_leaving_out_the_outlier_reverses_the_ranking():
    data = {"actual": [10, 20, 30, 40], "a": [10, 20, 31, 49], "b": [12, 22, 32, 42]}
    preset = taken("error", data).preset
    assert "MAE picks B (A 2.5, B 2)" in preset.look().sentence
    assert (
        "1 of the 4 cases left out, MAE picks A (A 0.33333, B 2)" in preset.look(aside=1).sentence
    )


def test_unusable_rows_are_named_as_grader_compare_names_them(tmp_path):
    frame = frame_for("threshold")
    frame.loc[3, "lapsed"], frame.loc[10:16, "forest"] = None, np.nan
    frame.to_csv(path := tmp_path / "cases.csv")  # with an index, which has no heading
    report = grader.compare(path, actual="lapsed", models=MODELS, metric="auc")
    result = taken("threshold", path)
    assert (result.used, result.left_out) == (192, (5, 12, 13, 14, 15, 16, 17, 18))
    assert set(result.findings) == set(report.findings)
    assert figures(result.preset.look(), "AUC") == pytest.approx([report.a, report.b], abs=6e-4)
    assert "5, 12, 13, 14, 15, 16, 17, 18" in opened("threshold", data=path).reply(SHOW)["html"]
    assert "7 cases with no prediction" in said(taken("threshold", path, models="forest"))


@pytest.mark.parametrize(
    ("lab", "text", "roles"),
    [
        ("threshold", "p\ty\n0.9\t1\n0.2\t0\n0.4\t0", ("y", "p", "", "1")),
        ("ranking", "male,died,gbm\n1,T,.9\n0,F,.2\n1,F,.3", ("died", "gbm", "", "T")),
        ("profit", "kept;score\nLeft;0,1\nStayed;0,8\nStayed;0,7", ("kept", "score", "", "Stayed")),
        ("threshold", "obs,pred\nOK,OK\nOK,Fraud\nFraud,Fraud", ("obs", "pred", "", "Fraud")),
        (
            "error",
            'Title\n\n"","paid","x","y2"\n1,5,6,4\n2,7,8,9\n3,9,9,8',
            ("paid", "x", "y2", ""),
        ),
        ("estimates", "age,Pred,Actual\n30,5,6\n40,7,9\n50,8,7", ("Actual", "Pred", "", "")),
    ],
)
def test_the_columns_and_the_positive_class_are_guessed(lab, text, roles):
    result = pasted(lab, text)
    assert result.preset
    assert result.roles == Roles(*roles)


@pytest.mark.parametrize(
    ("lab", "text", "roles", "message"),
    [
        ("error", "y,p\n1,2\n2,3\n4,oops\n5,5", {}, "column 'p', row 4: 'oops' is not a usable"),
        ("ranking", "y,p\n1,.2\n2,.3\n4,.1", {}, "For amounts, use the error or estimates lab"),
        ("profit", "y,p\n1,\n0,.3\n0,.1", {}, "only one class of 'y' is left"),
        ("error", "y,p\n1,2\n2,3\n4,4", {"actual": "y", "a": "y"}, "choose a different column"),
    ],
)
def test_cases_that_cannot_be_shown_get_the_reason(lab, text, roles, message):
    result = pasted(lab, text, **roles)
    assert result.preset is None
    assert message in said(result)


def test_no_winner_is_named_where_grader_compare_names_none():
    frame = frame_for("error").assign(forest=lambda cases: cases.forest / 1000)
    result = taken("error", frame, models=MODELS)
    assert "The scales clearly differ" in said(result)
    assert "picks" not in " ".join([result.preset.look().sentence, *texts(result.preset.look())])
    backward = taken("threshold", frame_for("threshold"), positive="no")
    assert "glm seems to point the wrong way" in said(backward)
    assert "more accurate" not in backward.preset.look().sentence


def test_predicted_classes_ignore_the_threshold_of_the_other_model():
    data = {"y": [1, 1, 0, 0], "called": [1, 0, 0, 0], "score": [800, 600, 400, 300]}
    picture = taken("threshold", data, models=["called", "score"]).preset.look(threshold=500)
    assert figures(picture, "Sensitivity") == [0.5, 1]


@pytest.mark.parametrize(
    ("lab", "given", "message"),
    [
        ("gap", {"data": {"y": [1], "p": [1]}}, "these do: .*threshold"),
        ("error", {"actual": "y"}, "give data="),
        ("error", {"data": [1, 2]}, "a file's path, a DataFrame or a dict"),
        ("error", {"data": "nowhere.csv"}, "there is no file"),
        ("error", {"data": {"y": [1], "p": [1]}, "models": "q"}, "has no column 'q'"),
        ("profit", {"data": {"y": [1, 0], "p": [1, 0]}, "positive": 2}, "is '0' or '1', not 2"),
        ("error", {"data": dict.fromkeys("yp", range(100_001))}, "limit of 100,000 rows"),
    ],
)
def test_a_mistaken_call_says_what_to_change(lab, given, message):
    with pytest.raises(ValueError, match=message):
        grader.lab(lab, **given)


def sent(text, name="cases.csv"):
    file = {"name": name, "content": base64.b64encode(text.encode()).decode()}
    message = {"action": "take", "preset": "own", "table": "t", "roles": {}, "file": file}
    return opened("threshold").reply(message)["html"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("1\t0.9\n0\t0.2", "needs a row of headings"),
        ("y\n1\n0", "at least two columns"),
        ("y,p\n" + "1,1\n" * 100_001, "limit of 100,000 rows"),
        ("x" * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(5),
)
def test_a_table_that_cannot_be_used_is_refused(text, message):
    assert message in sent(text)


def test_names_stay_text():
    html = sent("<i>y,<img src=x>\n<b>,0.9\n</select>,0.1\n<b>,\n", name="<u>.csv")
    assert not re.search("<(i|img src=x|b|u)>", html)
    assert html.count("</select>") == 4
    assert "<img src=x>" in unescape(html)


def test_a_later_change_to_the_frame_does_not_reach_the_lab():
    frame = frame_for("error")
    app = opened("error", data=frame)
    frame["forest"] = frame["cost"]
    assert "equals the outcome" not in said(take(app.table, app.lab.own, Roles("cost", "forest")))


ODD = {
    "two cases": {"y": [1, 0], "a": [0.5, 0.5]},
    "perfect": {"y": [1, 0, 1], "a": [1, 0, 1], "b": [1, 0, 1]},
    "rare": {"y": [1, *[0] * 999], "a": np.linspace(0.002, 0.0001, 1000)},
    "log odds": {"y": [1, 0, 0, 1, 0], "a": [2.5, -3, 0.1, -1, -7], "b": [9, 1, 2, 8, 3]},
    "huge": {"y": [4e12, 1e9, 7e11], "a": [3e12, 5e10, 9e11]},
    "tiny": {"y": [4e-9, 1e-9, 7e-9], "a": [3e-9, 5e-9, -9e-9]},
}


@pytest.mark.parametrize("lab", LABS)
@pytest.mark.parametrize("kind", ODD)
def test_odd_cases_give_a_sound_picture_at_every_extreme(lab, kind):
    preset = taken(lab, pd.DataFrame(ODD[kind]), actual="y").preset
    if kind in ("huge", "tiny") and lab not in FOR_AMOUNTS:
        assert preset is None
        return
    for end in (0, -1):
        settings = {
            c.name: (
                c.stops
                if isinstance(c, Slider)
                else c.options
                if isinstance(c, Selector)
                else (c.low, c.high)
            )[end]
            for c in preset.controls
        }
        picture = preset.look(**settings)
        assert not re.search(r"\b(nan|inf|None)\b", to_svg(picture) + picture.sentence)
        assert picture.panels == labs.load(lab).preset().look().panels
        for panel, shapes in by_panel(picture).items():
            assert all(panel.holds(np.max(each.x), np.max(each.y)) for each in shapes)
