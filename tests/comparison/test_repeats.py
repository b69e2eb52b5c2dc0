"""Repeated cases are pointed out; rare events and ties are not mistaken for them."""

import numpy as np
import pandas as pd
import pytest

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


@pytest.mark.parametrize("actual", ["event", "cost"])
@pytest.mark.parametrize("name", ["policy_id", "zper"])
@pytest.mark.parametrize("saved", [False, True])
def test_stacked_repeats_name_the_group_that_fixes_them(tmp_path, actual, name, saved):
    table = stacked(name).sample(frac=1, random_state=0)
    if saved:
        table.to_csv(tmp_path / "t.csv", index=False)
        table = tmp_path / "t.csv"
    assert f"only 300 values of {name}" in warning(table, actual)
    assert f"--group {name} " in warning(table, actual)
    assert not warning(table, actual, group=name)


def test_the_conclusion_does_not_call_the_difference_significant():
    result = compare(stacked())
    assert result.p_value < 0.0001 and result.evidence == "provisional"
    assert "is statistically significant" not in result.conclusion
    assert "--group policy_id" in result.conclusion and "no problems" not in str(result)


def test_the_wrong_group_does_not_silence_the_warning():
    assert "--group policy_id" in warning(stacked(), group="repeat")


@pytest.mark.parametrize("name", ["IDpol", "rowIndex", "Member", "policyid", "Claim No."])
def test_uneven_repeats_of_a_column_named_like_an_id(name):
    assert f"values of {name}" in warning(stacked(name).sample(frac=0.3, random_state=0))


def test_repeats_of_a_rare_event_with_rows_left_out():
    table = stacked("Policy ID", rate=0.01).reset_index(drop=True)
    table.loc[::50, "a"] = None
    assert '--group "Policy ID"' in warning(table)


def test_an_index_saved_by_pandas_needs_a_name(tmp_path):
    stacked().drop(columns="policy_id").to_csv(tmp_path / "t.csv")
    assert "Give that column a name" in warning(tmp_path / "t.csv")


def test_repeats_with_no_id_column():
    assert "appear 10 times" in warning(stacked().drop(columns="policy_id"))
    copies = pd.concat([scored(cases())] * 3).sample(frac=1, random_state=0)
    assert "appear 3 times" in warning(copies)


def test_shuffled_repeats_of_an_amount_with_no_id_column():
    table = stacked().drop(columns="policy_id").sample(frac=1, random_state=0)
    assert "appear 10 times" in warning(table, "cost")


def test_a_balanced_design_raises_no_alarm():
    table = scored(cases(1000))
    table["percentile"] = (table.cost.rank() - 1) // 10 / 100
    assert not warning(table, "percentile")


@pytest.mark.parametrize("rate", [0.002, 0.02, 0.5])
@pytest.mark.parametrize("seed", range(10))
def test_rare_events_and_ties_raise_no_alarm(rate, seed):
    table = scored(cases(1000, rate, seed), seed).round({"a": 1, "b": 1})
    table["cost"] = (table.cost * 20).round() * table.event
    table["amount_paid"] = table.cost * 100
    table["row"] = range(1000)
    table["agent_id"], table["household_id"] = table.row % 100, table.row // 2
    assert not warning(table) and not warning(table, "cost")


def test_the_column_that_defines_the_outcome_raises_no_alarm():
    table = scored(cases(2000))
    table["days"] = (table.cost * 30).round()
    assert not warning(table.assign(event=table.days > 40))


def test_folds_sorted_by_outcome_raise_no_alarm():
    folds = (scored(cases(seed=seed), seed).sort_values("event") for seed in range(5))
    assert not warning(pd.concat(folds))


def test_the_years_of_one_person_are_not_repeats_of_one_case():
    table = grader.data.predictions()
    table |= {"a": table["glm_admission"], "b": table["forest_admission"]}
    assert not warning(table | {"event": table["admitted"]}) and not warning(table, "cost")


def test_other_columns_may_hold_anything():
    table = dict(scored(cases()))
    table["member_id"] = pd.Series([None, *range(299)], dtype="Int64")
    table |= {"id": np.ones((300, 2), dtype=int), "key": np.array(3), "row": [[1], [2, 3]] * 150}
    assert compare(table | {"title": "Test", "seed": 7, "folds": [1, 2]}).n == 300
