"""Whatever is done to a notebook's cells, each expected cell is there once, in a workable order."""

from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from grader.classroom.nbgrader.cell_order import Expected, put_in_place

RELEASED = {
    "f": "def f():\n    return None",
    "f-tests": "assert f() == 1",
    "q": "%%answer q\nx = ",
    "g": "def g():\n    return None",
    "g-tests": "assert g() == 1",
    "q--points": 'grader.points("q")',
}
ANSWERS = ("f", "q", "g")
EXPECTED = [
    Expected(name, "code", source, {"grade_id": name, "solution": name in ANSWERS})
    for name, source in RELEASED.items()
]
CELLS = st.tuples(st.sampled_from([*RELEASED, "own"]), st.booleans(), st.booleans(), st.booleans())


def cell(name, worked, labelled, is_code):
    source = RELEASED.get(name, "my working") + (" 1" if worked else "")
    made = (new_code_cell if is_code else new_markdown_cell)(source)
    if labelled:
        made.metadata.nbgrader = {"grade_id": name}
    return made


@settings(max_examples=100)
@given(st.lists(CELLS, max_size=10))
def test_any_mixture_of_copied_retyped_deleted_and_stripped_cells(recipe):
    cells = [cell(*each) for each in recipe]
    mended = put_in_place(cells, EXPECTED, {})
    placed = [c.metadata.nbgrader["grade_id"] for c in mended if "nbgrader" in c.metadata]
    assert sorted(placed) == sorted(RELEASED)
    assert placed.index("f") < placed.index("f-tests") < placed.index("g-tests")
    assert placed.index("g") < placed.index("g-tests")
    final = dict(zip(placed, (c for c in mended if "nbgrader" in c.metadata), strict=True))
    for name, source in RELEASED.items():
        worked = name in ANSWERS and any(each[:2] == (name, True) for each in recipe)
        assert (final[name].cell_type, final[name].source) == ("code", source + " 1" * worked)
    own = [each.source for each in cells if each.source.startswith("my working")]
    assert [each.source for each in mended if each.source.startswith("my working")] == own
