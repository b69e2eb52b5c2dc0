"""Every release must open the key in version3/. Never edit it, nor make it again."""

from pathlib import Path

from grader.classroom.key import load_key


def test_a_tables_rows_a_tolerance_and_a_topic_are_kept():
    """The first row's answer is 1200 * exp(0.25) = 1540.83, and 1% of that is 15.41."""
    (pool,) = load_key(Path(__file__).with_name("version3") / "table.key.json").pools
    scores = [pool.variants[0].check(answer=typed).score for typed in (1525, 1526, 1556, 1557)]
    assert scores == [0, 1, 1, 0]
    assert (pool.givens[1]["line"], pool.topic) == ("home, coastal", "GLM predictions")


def test_a_graph_and_the_tolerance_for_reading_it_are_kept():
    """Model A's curve passes through 0.861 at a specificity of 0.6, and 0.03 is allowed."""
    (pool,) = load_key(Path(__file__).with_name("version3") / "graph.key.json").pools
    question = pool.variants[0]
    scores = [question.check(sensitivity_a=typed).score for typed in (0.83, 0.84, 0.89, 0.9)]
    assert scores == [0, 1, 1, 0]
    assert "(0.6, 0.86)" in question.prompt and "data:image/svg+xml" in question.prompt
