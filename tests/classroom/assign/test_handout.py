"""The handout, run cell by cell in IPython."""

import base64
import json
import re
import zlib

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from grader.apps.handout.identity import read_id
from grader.hosts.jupyter import extension
from tests.classroom.assign.setting import MIXED, block, filled, read, save, set_assignment

SPEC = f'variants = 12{MIXED}\n[[question]]\ntype = "counts-from-labels"\ndiscussion = true\n'


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return set_assignment(tmp_path_factory.mktemp("handout"), SPEC)


@pytest.fixture
def run(monkeypatch):
    """Run a cell on a kernel as `grader lab` starts it; give all that it displays, as text."""
    shell = InteractiveShell.instance()
    monkeypatch.setattr(extension, "responder", extension.session)
    shell.extension_manager.load_extension("grader")

    def run(source, form="text/plain"):
        with capture_output() as shown:
            shell.run_cell(source).raise_error()
        return "\n".join(output.data[form] for output in shown.outputs)

    yield run
    InteractiveShell.clear_instance()


@pytest.fixture
def started(run, written):
    run(read(written.handout).cells[1].source)
    return run


def carried(notebook):
    line = re.search(r'handout="(.*)"', notebook.cells[1].source)[1]
    return zlib.decompress(base64.b64decode(line)).decode()


def test_it_holds_prompts_and_nothing_that_helps_to_answer_them(written):
    notebook = read(written.handout)
    nbformat.validate(notebook)
    text = carried(notebook) + "".join(cell.source + cell.id for cell in notebook.cells)
    for pool in written.key.pools:
        assert not pool.type or pool.type not in text
    for question in (q for pool in json.loads(carried(notebook))["pools"] for q in pool):
        assert question["title"] == f"Question {question['id'][1:]}"
        assert not any(question[name] for name in ("topic", "hints", "solution", "discussion"))
        secret = (
            "value",
            "right",
            "required",
            "tolerated",
            "slips",
            "follow",
            "rubric",
            "calculation",
        )
        for part in question["parts"]:
            assert not any(part.get(name) for name in (*secret, "model_answer"))
    for phrase in ("ruinous", "squaring weighs", "One more step", "The root of 25"):
        assert phrase not in text
        assert phrase in written.key_file.read_text(encoding="utf-8")


def test_the_instructors_text_stays_text(tmp_path):
    spec = f"variants = 2{MIXED}".replace(
        "What is its RMSE?", "Is a<b and c>d, as in `a<b`? <script>x</script>"
    )
    own = set_assignment(tmp_path, spec)
    prompt = next(cell.source for cell in read(own.handout).cells if cell.id == "q1--prompt")
    assert "Is a&lt;b and c&gt;d, as in <code>a&lt;b</code>? &lt;script&gt;" in prompt
    assert "<script" not in own.preview.read_text(encoding="utf-8")


def test_the_preview_has_the_solution_of_every_variant(written):
    preview = written.preview.read_text(encoding="utf-8")
    assert "ruinous misses" in preview
    for question in written.key.pools[4].variants:
        assert f"<strong>{question.key['accuracy']}</strong>" in preview


def test_an_untouched_handout_runs_from_top_to_bottom(run, written):
    shown = [run(cell.source) for cell in read(written.handout).cells if cell.cell_type == "code"]
    assert all(
        "Type your student ID" in text or "not entered an answer" in text for text in shown[1:]
    )
    assert "Type your student ID" in run("%%answer q5\naccuracy = 0.5")


@pytest.mark.parametrize("source", ["%%answer q1\nanswer = 2", "%%answer student", "%question q5"])
def test_a_fresh_kernel_says_what_to_run_first(run, source):
    assert "Run All Cells" in run(source)


@pytest.mark.parametrize("typed_id", ["s1", "S2 ", "004217", "Åse Ødegård", "CAMPUS\\sam", "a#1"])
def test_a_student_is_shown_the_numbers_that_the_key_marks(started, written, typed_id):
    started(f"%%answer student\nid = {typed_id}")
    for question in written.key.questions_for(typed_id)[4:]:
        assert question.givens in started(f"%question {question.id}")
    assert question.parts[-1].prompt in started("%question q7")
    assert question.tables[0].tsv in started("%question q7", "text/html")


def test_right_and_wrong_answers_get_the_same_receipt(started):
    started("%%answer student\nid = s1")
    right, slip = (started(f"%%answer q1\nanswer = {n}", "text/html") for n in ("2.51", "6.25"))
    assert right.replace("2.51", "6.25") == slip
    assert started("%%answer q1\nanswer = 5/2", "text/html").replace("2.5 d", "6.25 d") == slip
    assert "unreadable. This looks like more than one" in started("%%answer q2\nanswer = a or b")
    assert "The nearest is q1" in started("%%answer q1x\nanswer = 1")
    assert "<b>" not in started("%%answer q1\nanswer = <b>", "text/html")


def with_other_numbers(key, typed_id):
    mine = key.variants_for(typed_id)[4]
    return next(f"s{n}" for n in range(99) if key.variants_for(f"s{n}")[4] != mine)


def test_a_change_of_id_is_noticed_on_another_day_too(run, written, tmp_path, monkeypatch):
    other = with_other_numbers(written.key, "s1")
    notebook = filled(read(written.handout), {"student": {"id": "s1"}, "q5": {"accuracy": "0.5"}})
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code:
        cell.outputs = [nbformat.v4.new_output("display_data", {"text/plain": run(cell.source)})]
    monkeypatch.setenv("JPY_SESSION_NAME", str(save(notebook, tmp_path / "hw1.ipynb")))

    for typed_id, warned in [("s1", False), (other, True)]:
        extension.responder = extension.session  # a new kernel
        shown = [run(cell.source.replace("id = s1", f"id = {typed_id}")) for cell in code]
        assert sum("under the ID s1" in text for text in shown) == 2 * warned


def test_changing_the_id_after_answering_is_pointed_out(started, written):
    other = with_other_numbers(written.key, "s1")
    notebook = filled(read(written.handout), {"q5": {"accuracy": "0.5"}, "q1": {"answer": "1"}})
    started("%%answer student\nid = s1")
    for name in ("q1", "q5"):
        started(block(notebook, name).source)
    assert "different numbers now" not in started("%%answer student\nid = S1")

    started(notebook.cells[1].source)  # as Run All would
    warning = "Question 5 has different numbers now: you answered 1 part of it under the ID s1"
    changed = started(f"%%answer student\nid = {other}")
    assert warning in changed
    assert "Question 1" not in changed  # it is the same for everyone
    assert warning in started(block(notebook, "q5").source)
    assert warning not in started("%%answer q5\naccuracy = 0.6")


def test_a_damaged_or_newer_set_up_cell_is_explained(run):
    assert "Download the assignment again" in run('import grader; grader.start(handout="eJy")')
    newer = base64.b64encode(zlib.compress(b'{"version": 2}')).decode()
    assert "needs a newer release" in run(f'grader.start(handout="{newer}")')


@pytest.mark.parametrize(
    "body",
    ["id = ab12", "ID: ab12 ", 'id = "ab12"', "id =\nab12", "ab12", "id = x\nid = ab12  # me"],
)
def test_an_id_is_read_however_it_is_typed(body):
    assert read_id(f"# Your student id: type it\n{body}") == "ab12"
