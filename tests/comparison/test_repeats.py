"""Repeated cases are allowed for; rare events and ties are not mistaken for them."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import grader


def cases(n=300, rate=0.3, seed=0):
    """Made-up cases, with an event and a cost."""
    random = np.random.default_rng(seed)
    risk = random.normal(size=n)
    luck = risk + random.normal(size=n)
    event = (luck > np.quantile(luck, 1 - rate)).astype(int)
    return pd.DataFrame({"risk": risk, "event": event, "cost": np.exp(luck / 2)})


def scored(table, seed=0):
    random = np.random.default_rng(100 + seed)
    a, b = (table.risk + random.normal(scale=s, size=len(table)) for s in (0.3, 0.6))
    return table.assign(a=1 / (1 + np.exp(-a)), b=1 / (1 + np.exp(-b)))


def stacked(name="policy_id", **options):
    """Ten repeats of a cross-validation, each with predictions of its own."""
    table = cases(**options)
    table.insert(0, name, [f"P{i}" for i in range(len(table))])
    return pd.concat(scored(table, seed).assign(repeat=seed) for seed in range(10))


def compare(table, actual="event", **options):
    metric = "auc" if actual == "event" else "mae"
    return grader.compare(table, actual=actual, models=["a", "b"], metric=metric, **options)


def warning(table, *actual, **options):
    findings = compare(table, *actual, **options).to_dict()["findings"]
    return "".join(f["message"] for f in findings if "repeated" in f["message"])


@pytest.mark.parametrize(("actual", "name"), [("event", "policy_id"), ("cost", "zper")])
@pytest.mark.parametrize("saved", [False, True])
def test_stacked_repeats_are_grouped_by_default(tmp_path, actual, name, saved):
    table = stacked(name).sample(frac=1, random_state=0)
    if saved:
        table.to_csv(tmp_path / "t.csv", index=False)
        table = tmp_path / "t.csv"
    assert f"only 300 values of {name}" in warning(table, actual)
    assert compare(table, actual).interval == pytest.approx(
        compare(table, actual, group=name).interval
    )
    assert not warning(table, actual, group=name) and not warning(table, actual, group=False)


def members(name, count):
    """Ten years of each member, with different costs. Each model misjudges a member every year."""
    random = np.random.default_rng(1)
    cost = random.gamma(4, 50, size=10 * count)
    a, b = (cost + np.repeat(random.normal(0, 40, count), 10) for _ in "ab")
    return pd.DataFrame({name: np.repeat(range(count), 10), "cost": cost, "a": a, "b": b})


@pytest.mark.parametrize(("name", "count"), [("member_id", 60), ("member_id", 20), ("Kunde", 60)])
def test_one_persons_rows_are_one_piece_of_evidence_whatever_their_outcomes(name, count):
    table = members(name, count)
    errors = [(table[model] - table.cost).abs().groupby(table[name]).mean() for model in "ab"]
    result = compare(table, "cost")
    assert result.p_value == pytest.approx(stats.ttest_rel(*errors).pvalue)
    assert result.to_dict()["group"] == name
    assert compare(table, "cost", group=False).standard_error < result.standard_error / 3


def test_rows_with_no_id_are_not_one_member():
    table = members("member_id", 60).astype({"member_id": str})
    table.loc[500:, "member_id"] = "NA"
    assert "only 150 values" in warning(table, "cost")


def test_the_wrong_group_gets_a_warning_and_no_claim_of_significance():
    result = compare(stacked(), group="repeat")
    assert "values of policy_id" in result.conclusion and "Leave out --group" in result.conclusion
    assert "is statistically significant" not in result.conclusion


@pytest.mark.parametrize("name", ["IDpol", "rowIndex", "Member", "policyid", "Claim No."])
def test_uneven_repeats_of_a_column_named_like_an_id(name):
    assert f"values of {name}" in warning(stacked(name).sample(frac=0.3, random_state=0))


def test_repeats_of_a_rare_event_with_rows_left_out():
    table = stacked("Policy ID", rate=0.01).reset_index(drop=True)
    table.loc[::50, "a"] = None
    assert "values of Policy ID" in warning(table)


def test_an_index_saved_by_pandas_has_no_name(tmp_path):
    stacked().drop(columns="policy_id").to_csv(tmp_path / "t.csv")
    assert "300 values of the unnamed column" in warning(tmp_path / "t.csv")


def test_repeats_with_no_id_column():
    grouped = compare(stacked(), group="policy_id").interval
    assert compare(stacked().drop(columns="policy_id")).interval == pytest.approx(grouped)
    copies = pd.concat([scored(cases())] * 3).sample(frac=1, random_state=0)
    assert compare(copies, "cost").p_value == pytest.approx(
        compare(scored(cases()), "cost").p_value
    )


def test_shuffled_repeats_of_an_amount_with_no_id_column():
    table = stacked().drop(columns="policy_id").sample(frac=1, random_state=0)
    assert "only 300 cases" in warning(table, "cost")


def test_a_balanced_design_raises_no_alarm():
    table = scored(cases(1000))
    table["percentile"] = (table.cost.rank() - 1) // 10 / 100
    assert not warning(table, "percentile")


@pytest.mark.parametrize("rate", [0.002, 0.02, 0.5])
@pytest.mark.parametrize("seed", range(4))
def test_rare_events_and_ties_raise_no_alarm(rate, seed):
    table = scored(cases(1000, rate, seed), seed).round({"a": 1, "b": 1})
    table["cost"] = (table.cost * 20).round() * table.event
    table["amount_paid"] = table.cost * 100
    table["row"] = range(1000)
    table["agent"], table["region_id"] = table.row % 100, table.row % 12
    assert not warning(table) and not warning(table, "cost")


def test_the_column_that_defines_the_outcome_raises_no_alarm():
    table = scored(cases(2000))
    table["days"] = (table.cost * 30).round()
    assert not warning(table.assign(event=table.days > 40))


def test_folds_sorted_by_outcome_raise_no_alarm():
    folds = (scored(cases(seed=seed), seed).sort_values("event") for seed in range(5))
    assert not warning(pd.concat(folds))


def test_other_columns_may_hold_anything():
    table = dict(scored(cases()))
    table["member_id"] = pd.Series([None, *range(299)], dtype="Int64")
    table |= {"id": np.ones((300, 2), dtype=int), "key": np.array(3), "row": [[1], [2, 3]] * 150}
    assert compare(table | {"title": "Test", "seed": 7, "folds": [1, 2]}).n == 300
