"""Every release must open the key in version3/. Never edit it, nor make it again."""

from pathlib import Path

from grader.classroom.key import load_key


def test_a_tables_rows_a_tolerance_and_a_topic_are_kept():
    """The first row's answer is 1200 * exp(0.25) = 1540.83, and 1% of that is 15.41."""
    (pool,) = load_key(Path(__file__).with_name("version3") / "table.key.json").pools
    scores = [pool.variants[0].check(answer=typed).score for typed in (1525, 1526, 1556, 1557)]
    assert scores == [0, 1, 1, 0]
    assert (pool.givens[1]["line"], pool.topic) == ("home, coastal", "GLM predictions")
