"""Chapters and handouts in one real JupyterLab. Most were saved by a release, with no times.

In practice3, A's errors are 0, 0, 0, 5: an MAE of 1.25, an MSE of 6.25 and an RMSE of 2.5.
"""

import copy
import json
import re
import time
import zipfile
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grader import course
from grader.apps.handout.saved import ids_given
from grader.apps.progress.records import SelfScore
from grader.apps.progress.store import Store
from grader.course.workbook import copy_workbook
from grader.marking.blocks import split_blocks
from tests.browser import JUPYTER, PATIENCE, Lab, chromium_page, reload_but_stay, served
from tests.classroom.assign.setting import MIXED, block, filled, read, save, set_assignment

pytestmark = pytest.mark.browser

TESTS = Path(__file__).parents[2]
ERRORS = "05-mae-against-rmse"
TRAP = "open('it ran', 'w')"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def jupyter(folder):
    """`lab.server.close()` stops the server, and `lab.restart()` starts it, with another token."""
    env = {"GRADER_PROGRESS": str(folder / "progress.sqlite"), "JUPYTER_RUNTIME_DIR": str(folder)}
    with chromium_page() as first, ExitStack() as server:
        page = first.context.browser.new_context(viewport=first.viewport_size).new_page()
        page.context.set_default_timeout(PATIENCE * 1000)
        address = server.enter_context(served("lab", folder, *JUPYTER, env=env))
        page.goto(f"{address}/?token=test")
        lab = Lab(page)
        lab.wait_until_idle()
        options = [each for each in JUPYTER if "token" not in each]
        again = partial(served, "lab", folder, *options, env=env, port=urlsplit(address).port)
        lab.server, lab.restart = server, lambda: server.enter_context(again())
        lab.errors = []
        page.on("pageerror", lambda error: lab.errors.append(error.stack))
        # Jupyter catches what a signal's listener throws, and only logs it.
        page.on("console", lambda log: "TypeError" in log.text and lab.errors.append(log.text))
        yield lab


@pytest.fixture
def lab(jupyter, folder):
    (folder / "progress.sqlite").unlink(missing_ok=True)
    jupyter.errors.clear()
    yield jupyter
    assert not [stack for stack in jupyter.errors if "like-for-like" in stack]


@pytest.fixture
def opened(lab, folder, request):
    """Save a notebook in a folder of this test's own, open it, and give its path."""

    def opened(notebook, *modules):
        path = save(notebook, folder / request.node.name / "work.ipynb")
        for name in modules:
            path.with_name(f"{name}.py").write_text(TRAP)
        lab.open(path.relative_to(folder).as_posix())
        return path

    return opened


def released(state, chapter=ERRORS, *, apps=False):
    """Without `apps`, it has no lab and no quiz, which take most of the time to open."""
    with zipfile.ZipFile(TESTS / "released/chapters.zip") as saved:
        notebook = nbformat.reads(saved.read(f"{chapter}/{state}.ipynb").decode(), as_version=4)
    if not apps:
        notebook.cells = [c for c in notebook.cells if not re.search(r"r\.(lab|quiz)\(", c.source)]
    return notebook


def outcome(form, part):
    return form.locator(f'[data-outcome="{part}"]')


def attempts(lab, folder):
    lab.wait_until_idle()
    return [(a.part, a.typed, a.help) for a in Store(folder / "progress.sqlite").attempts()]


def is_dirty(lab):
    return lab.page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(ValueError):  # the file is being written
            if condition():
                return
        assert time.monotonic() < deadline
        time.sleep(0.05)


def on_disk(path, name):
    return block(read(path), name).source


def another_tab(lab, path):
    tab = Lab(lab.page.context.new_page())
    address = urlsplit(lab.page.url)._replace(path="/lab/workspaces/other/tree/", query="reset")
    tab.page.goto(address._replace(path=f"{address.path}{path.parent.name}/{path.name}").geturl())
    tab.wait_until_idle()
    return tab


def text_of(lab, name):
    return next(text for text in lab.sources() if text.startswith(f"%%answer {name}\n"))


def test_replacing_a_whole_line_loses_its_point_and_the_text_is_shown(lab, opened):
    opened(released("finished"))
    expect(lab.score()).to_contain_text("24 of 24")
    expect(lab.score()).to_contain_text("It adds 1 point, for a total of 25.")
    form, cell, keys = lab.form("practice3"), lab.cell("%%answer practice3"), lab.page.keyboard
    form.get_by_role("button", name="Edit as text").click()
    cell.locator(".cm-line", has_text="mae_a =").click()
    keys.press("End")
    keys.press("Shift+Home")
    keys.type("4")
    keys.press("Shift+Enter")
    expect(form.locator(".lfl-card")).to_contain_text("5 of 6")
    expect(form).to_contain_text("The form cannot show all of this text")
    expect(form.get_by_role("button", name="Show the form")).to_be_hidden()
    keys.press("Home")
    keys.type("mae_a = 5/")
    form.get_by_role("button", name="Show the form").click()
    expect(form.get_by_label("MAE for Model A")).to_have_value("5/4")
    expect(lab.score()).to_contain_text("24 of 24")
    lab.answer("practice3", {"mae_a": ""})
    expect(lab.score()).to_contain_text("23 of 24")


def test_a_reopened_chapter_counts_its_answers_and_records_only_what_is_checked(
    lab, opened, folder
):
    notebook = released("finished", apps=True)
    cell = block(notebook, "hail-damage")
    cell.source = re.sub(r"(?m)^(mae|mse) = .*", r"\1 = 999", cell.source)
    path = opened(notebook)
    expect(lab.score()).to_contain_text("22 of 24")
    form = lab.form("hail-damage")
    expect(outcome(form, "mse")).to_contain_text("Wrong")
    # Not inner_text, which is empty while the browser skips a cell that is out of view.
    said = outcome(form, "mae").locator(".message").text_content().strip()
    form.scroll_into_view_if_needed()
    expect(form.get_by_text(said).filter(visible=True)).to_have_count(1)
    expect(lab.cell("grader.quiz(").locator(".lfl-quiz h2")).to_be_visible()
    assert not is_dirty(lab)
    lab.save()
    assert [(c.source, c.get("outputs")) for c in read(path).cells] == [
        (c.source, c.get("outputs")) for c in notebook.cells
    ]
    assert attempts(lab, folder) == []

    key = course.question("hail-damage").key
    lab.answer("hail-damage", {"mae": key["mae"]})
    expect(lab.score()).to_contain_text("23 of 24")
    assert {part for part, _, _ in attempts(lab, folder)} == set(key)
    lab.save()
    assert "3 of 4" in block(read(path), "hail-damage").outputs[0].data["text/plain"]


def test_opened_help_is_saved_as_it_always_was_and_counts_another_day(lab, opened, folder):
    frozen = json.loads(Path(__file__).with_name("version-1-help.json").read_bytes())
    notebook = released("blank")
    block(notebook, "practice3").metadata.update(frozen)
    path = opened(notebook)
    form = lab.answer("practice3", {"mae_a": "5/4"})
    expect(form.locator(".lfl-hint, .lfl-solution")).to_have_count(2)
    assert attempts(lab, folder) == [("mae_a", "5/4", "solution")]
    form = lab.form("hail-damage")
    for name in ("hint", "solution"):
        form.locator(f"[data-action={name}]").click()
        expect(form.locator(f".lfl-{name}")).to_be_focused()
    lab.save()
    assert frozen.items() <= block(read(path), "hail-damage").metadata.items()


def test_selecting_all_of_a_written_answer_breaks_nothing(lab, opened):
    opened(released("finished"))
    lab.form("fleet-budget.why").get_by_role("textbox").click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type("It's A.\n%%answer practice3\nmae_a = 9")
    lab.run_all()
    expect(lab.score()).to_contain_text("24 of 24")
    expect(lab.page.locator("[data-mime-type$=stderr], [data-mime-type$=error]")).to_have_count(0)
    expect(lab.form("fleet-budget.why").locator(".outcome.pending")).to_be_visible()
    assert len(split_blocks(text_of(lab, "fleet-budget.why"))) == 1


def test_focus_stays_in_the_answer_and_stray_keys_do_no_harm(lab, opened, folder):
    opened(released("blank"))
    page, keys, form = lab.page, lab.page.keyboard, lab.form("practice3")
    form.get_by_label("MAE for Model A").click()
    keys.type("5/4")
    keys.press("Tab")
    keys.type("6.25\n")
    expect(outcome(form, "rmse_a")).to_contain_text("Mistake: no square root")
    keys.press("Shift+Enter")
    keys.press("Control+a")
    keys.type("sqrt(6.25)")
    expect(outcome(form, "rmse_a")).to_be_hidden()
    expect(outcome(form, "mae_a")).to_contain_text("Correct")
    assert "\nrmse_a = sqrt(6.25)\n" in text_of(lab, "practice3")
    for key in ["Tab", "Tab", "Tab", "Space", "Tab", "ArrowRight", "Tab", "Tab", "Enter"]:
        keys.press(key)
    expect(form.locator(".lfl-hint")).to_be_focused()
    form.get_by_role("button", name="Check").press("Enter")
    expect(form.locator(".summary")).to_have_text("4 of 6 points")
    assert attempts(lab, folder) == [
        ("mae_a", "5/4", ""),
        ("rmse_a", "6.25", ""),
        ("rmse_a", "sqrt(6.25)", "hint"),
        ("lower_mae", "A", "hint"),
        ("lower_rmse", "B", "hint"),
    ]

    before = lab.sources()
    heading = page.locator(".jp-MarkdownCell h3", has_text="Practice 3")
    for place in (form.locator(".summary"), heading):
        place.dblclick()
        keys.type("cvddxmMabz1y")
        for key in ("Control+Shift+ArrowDown", "Control+Shift+M", "Control+Backspace"):
            keys.press(key)
        for command in ("delete-cell", "cut-cell", "move-cell-down"):
            page.evaluate("name => jupyterapp.commands.execute(name)", f"notebook:{command}")
    keys.press("Enter")
    keys.type("oops")
    expect(heading).to_be_visible()
    assert lab.sources() == before

    page.locator(".jp-NotebookPanel-toolbar [data-command='notebook:insert-cell-below']").click()
    page.locator(".jp-Cell.jp-mod-active .cm-content").click()
    keys.type("6 * 7")
    keys.press("Control+Enter")
    expect(lab.cell("6 * 7").locator(".jp-OutputArea")).to_contain_text("42")
    place = lab.sources().index("6 * 7")
    keys.press("Control+Shift+ArrowUp")
    assert lab.sources().index("6 * 7") == place - 1
    keys.press("Shift+M")
    keys.type("dd")
    assert lab.sources() == before


def test_shift_enter_leaves_a_lab_in_view_and_a_restart_leaves_it_live(lab, opened):
    opened(released("blank", apps=True))
    root = lab.cell("grader.lab(").locator(".lfl-lab")
    for place in (root.locator("[name=b1]"), root.locator(".lfl-lab-sentence")):
        place.click()
        box = root.bounding_box()
        lab.page.keyboard.press("Shift+Enter")
        lab.wait_until_idle()
        assert root.bounding_box() == box
    root.evaluate("node => node.classList.add('old')")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(root).not_to_contain_class("old")
    root.locator("[name=b1]").fill("5")
    expect(root).to_contain_text("A 2.5, B 2.5")


def test_run_all_while_a_chapter_opens_leaves_its_lab_live(lab, folder):
    save(released("finished", apps=True), folder / "hasty/work.ipynb")
    lab.close_all()
    lab.page.evaluate(
        """async () => {
            const panel = await jupyterapp.commands.execute(
                "docmanager:open", {path: "hasty/work.ipynb"});
            await panel.sessionContext.ready;
            await jupyterapp.commands.execute("notebook:run-all-cells");
        }"""
    )
    lab.wait_until_idle()
    root = lab.cell("grader.lab(").locator(".lfl-face .lfl-lab")
    root.locator("[name=b1]").fill("5")
    expect(root).to_contain_text("A 2.5, B 2.5")
    expect(lab.score()).to_contain_text("24 of 24")


def test_in_a_narrow_window_the_list_of_files_makes_room_for_the_form(lab, opened):
    wide = lab.page.viewport_size
    lab.page.evaluate("jupyterapp.shell.activateById('filebrowser')")
    lab.page.set_viewport_size({"width": 360, "height": 800})
    try:
        opened(released("blank"))
        expect(lab.page.locator("#filebrowser")).to_be_hidden()
        box = lab.form("practice3").bounding_box()
        assert 200 < box["width"] <= 360 - box["x"]
    finally:
        lab.page.set_viewport_size(wide)


def test_links_do_not_pile_up_tabs_or_kernels(lab, folder):
    lab.open("00-start-here.ipynb")
    lab.form("warm-up").get_by_role("textbox").fill("17/20")
    for chapter in course.CHAPTERS[1:3]:
        if chapter != course.CHAPTERS[1]:  # the quiz comes last, and moves the link down
            expect(lab.cell("grader.quiz(").locator(".lfl-quiz h2")).to_be_visible()
        lab.page.evaluate(
            "n => (n = jupyterapp.shell.currentWidget.content).scrollToItem(n.widgets.length - 1)"
        )
        lab.page.locator(f'.jp-Notebook a[href*="{chapter.name}"]:visible').last.click()
        expect(lab.page.locator(".lm-DockPanel .lm-TabBar-tab", has_text=".ipynb")).to_have_text(
            [f"{chapter.name}.ipynb"]
        )
        lab.wait_until_idle()
    sessions = lab.page.evaluate("fetch('/api/sessions').then(reply => reply.json())")
    assert [each["path"] for each in sessions] == [f"{course.CHAPTERS[2].name}.ipynb"]
    assert "accuracy = 17/20" in (folder / "00-start-here.ipynb").read_text(encoding="utf-8")


def test_opening_runs_nothing_that_is_in_the_file_or_beside_it(lab, opened):
    notebook = released("finished", apps=True)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code[0].source += f"\n{TRAP}"
    next(cell for cell in code if "grader.quiz" in cell.source).source = f'grader.quiz("" + {TRAP})'
    code[-1].source = f"# a comment ends at a carriage return\r{TRAP}\n{code[-1].source}"
    block(notebook, "practice3").source += f'\nmae_a = """); {TRAP} # \\ \u2028 😀 <img src=x>'
    path = opened(notebook, "grader", "numpy", "ipykernel_launcher", "jinja2")
    expect(lab.score()).to_contain_text("23 of 24")
    expect(lab.cell("grader.start()").locator(".cm-content")).to_be_visible()
    expect(lab.cell("%%answer practice3").locator(".cm-content")).to_contain_text("<img src=x>")
    root = lab.cell("grader.lab(").locator(".lfl-lab")
    root.locator("[name=b1]").fill("5")
    expect(root).to_contain_text("A 2.5, B 2.5")
    assert not path.with_name("it ran").exists()


def test_a_released_handout_opens_and_warns_of_a_changed_id(lab, opened):
    notebook = read(TESTS / "classroom/assign/version1/student-014.ipynb")
    next(cell for cell in notebook.cells if "handout=" in cell.source).source += f"\n{TRAP}"
    path = opened(notebook, "grader", "pydantic")
    typed_id = lab.form("student").get_by_role("textbox").input_value()
    expect(lab.cell("%question").locator(".lfl-view")).to_contain_text(typed_id)
    expect(lab.page.locator(".outcome.pending").first).to_be_attached()
    expect(lab.page.locator(".outcome.correct, .outcome.wrong, [data-action=hint]")).to_have_count(
        0
    )
    expect(lab.answer("student", {"id": "someone else"})).to_contain_text("different numbers now")
    expect(lab.cell("%question").locator(".lfl-view")).to_contain_text("someone else")
    assert not path.with_name("it ran").exists()


def test_a_handout_shows_its_questions_once_the_id_is_in(lab, opened, tmp_path):
    set_assignment(tmp_path, MIXED)
    path = opened(read(tmp_path / "set/handout/hw1.ipynb"))
    expect(lab.cell("grader.start(")).to_be_hidden()
    expect(lab.cell("%question q5")).to_contain_text("Enter your student ID")
    lab.form("student").get_by_role("textbox").press_sequentially("s001")
    expect(lab.form("q1").get_by_role("textbox")).to_be_visible()
    expect(lab.cell("%question q5").locator(".lfl-view table")).to_be_visible()
    form = lab.answer("q1", {"answer": "2 or 3"})
    expect(outcome(form, "answer")).to_contain_text("Unreadable")
    lab.answer("q3", {"answer": "a, c"})
    assert lab.text().count("Prevalence") == 1
    lab.save()
    saved = read(path)
    assert block(saved, "q3").source.endswith("answer = a, c")
    shown = next(cell for cell in saved.cells if "%question q5" in cell.source).outputs
    assert shown[0].data["text/plain"].endswith("s001")
    assert ids_given(saved.cells) == {"q1.answer": "s001", "q3.answer": "s001"}

    lab.answer("student", {"id": "s002"})
    lab.form("q2").get_by_role("radio").first.check()
    lab.answer("student", {"id": "s003"})
    lab.answer("q1", {"answer": "2.5"})
    lab.save()
    given = {"q1.answer": "s003", "q2.answer": "s002", "q3.answer": "s001"}
    assert ids_given(read(path).cells) == given
    lab.form("q2").get_by_role("radio").first.click()
    wait_for(lambda: ids_given(read(path).cells)["q2.answer"] == "s003")


def test_what_was_typed_by_hand_is_shown_and_kept(lab, opened):
    answers = {"dental-plans": {"verdict": "no", "mismatches": "target and metric", "better": "a"}}
    notebook = filled(released("blank"), answers)
    block(notebook, "dental-plans").source += "\n# ask about this one"
    block(notebook, "fleet-budget.why").source = "It is A."
    opened(notebook)
    form = lab.form("dental-plans")
    expect(form.get_by_label("As you typed it: no")).to_be_checked()
    expect(form.get_by_label("As you typed it: target and metric")).to_be_checked()
    expect(form.get_by_text("# ask about this one")).to_be_visible()
    expect(outcome(form, "verdict")).to_contain_text("Read as cannot rank")
    before = text_of(lab, "dental-plans")
    lab.answer("dental-plans", {"better": "B"})
    assert text_of(lab, "dental-plans") == before.replace("better = a", "better = B")
    lab.answer("dental-plans", {"mismatches": "target, metric, none, sample"})
    assert "\nmismatches = sample\n" in text_of(lab, "dental-plans")

    lab.cell("It is A.").get_by_role("button", name="Put the line back").click()
    expect(lab.form("fleet-budget.why").get_by_role("textbox")).to_have_value("It is A.")

    expect(lab.form("fleet-budget").get_by_role("radio").first).to_be_visible()
    text = lab.text()
    assert text.count("must be a mistake") == text.count("In your own words") == 1
    assert not re.search(r"mae_a|%%answer|grader\.(start|lab|score|points)|gradebook", text)

    lab.page.get_by_role("button", name="Plain notebook").click()
    expect(lab.cell("grader.score(").locator(".cm-content")).to_be_visible()
    expect(lab.page.locator(".lfl-form")).to_have_count(0)
    expect(lab.cell("%%answer dental-plans\n").locator(".lfl-card")).to_contain_text("sample")
    lab.page.get_by_role("button", name="Plain notebook").click()
    expect(outcome(lab.form("dental-plans"), "better")).to_be_visible()


def test_a_kernel_without_the_package_leaves_the_text_and_says_why(lab, opened):
    opened(released("finished"))
    expect(lab.score()).to_be_visible()
    lab.page.evaluate(
        """code => jupyterapp.shell.currentWidget.sessionContext.session.kernel
            .requestExecute({code}).done.then(() => {})""",
        "import sys; sys.modules['grader.hosts.jupyter.kernel'] = None",
    )
    for _ in range(2):
        lab.page.get_by_role("button", name="Plain notebook").click()
    expect(lab.cell("%%answer practice3").locator(".cm-content")).to_be_visible()
    expect(lab.cell("grader.start()").locator(".cm-content")).to_be_visible()
    expect(lab.page.locator(".lfl-trouble")).to_contain_text("ModuleNotFoundError")
    assert "Getting this question ready" not in lab.text()


def test_forms_have_no_fault_in_either_theme(lab, opened):
    opened(released("blank", "02-different-samples"))
    form = lab.answer("example1", {"verdict": "can rank", "tp_a": "x", "fn_a": "77", "fp_a": "1"})
    expect(form.locator("table").first.get_by_role("textbox")).to_have_count(4)
    for name in ("Hint", "Solution"):
        form.get_by_role("button", name=name).click()
    expect(form.locator(".lfl-solution")).to_be_visible()
    for theme, paper in (("Dark", "rgb(21, 24, 28)"), ("Light", "rgb(255, 255, 255)")):
        lab.page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})",
            f"JupyterLab {theme}",
        )
        expect(form).to_have_css("background-color", paper)
        lab.wait_until_idle()
        faults = Axe().run(lab.page, context=".lfl-form, .lfl-view").response["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []


def test_the_start_page_shows_progress_with_nothing_run_and_leads_on(lab, folder):
    home = copy_workbook(folder / "returning").parent
    save(released("half-finished"), home / f"{ERRORS}.ipynb")
    lab.open("returning/00-start-here.ipynb")
    progress = lab.score()
    expect(progress).to_contain_text(re.compile(r"Continue with 5\..*Not started.*answered", re.S))
    assert Axe().run(lab.page, context=".lfl-contents").response["violations"] == []
    lab.page.evaluate("void jupyterapp.commands.execute('launcher:create')")
    expect(lab.page.locator(".jp-Launcher:visible")).to_be_visible()
    save(released("finished"), home / f"{ERRORS}.ipynb")
    lab.page.locator(".lm-DockPanel .lm-TabBar-tab", has_text="00-start").click()
    expect(progress).to_contain_text("Finished")
    progress.get_by_role("link", name="5. MAE").last.click()
    expect(lab.page.locator(".lm-DockPanel .lm-mod-current")).to_have_text(f"{ERRORS}.ipynb")
    lab.wait_until_idle()


def test_writing_comes_first_and_is_then_scored_and_copied(lab, opened, folder):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    opened(released("blank"))
    expect(lab.form("fleet-budget")).to_contain_text("Write your answer in the box below first")
    expect(lab.form("fleet-budget").get_by_role("radio")).to_have_count(0)
    assert "must be a mistake" not in lab.text()
    form = lab.answer("fleet-budget.why", {"why": "I recommend B."})
    expect(form.get_by_text("Now answer the multiple-choice part")).to_be_visible()
    expect(form.locator(".lfl-rubric")).to_be_hidden()
    lab.answer("fleet-budget", {"metric": "MAE"})
    for line, word in enumerate(["Yes", "No"]):
        button = form.locator(".line").nth(line).get_by_role("button", name=word)
        button.press("Enter")
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(button).to_be_focused()
    form.get_by_role("button", name="Copy").click()
    expect(form).to_contain_text("were copied")
    assert lab.page.evaluate("navigator.clipboard.readText()").endswith("I recommend B.\n")
    assert Axe().run(lab.page, context=".lfl-form").response["violations"] == []
    expect(lab.score()).to_contain_text("self-score for writing: 0.5 of 1")
    assert [each.lines for each in Store(folder / "progress.sqlite").records(SelfScore)] == ["yn"]


def test_a_self_score_outlasts_quick_clicks_and_a_change_of_wording(lab, opened, folder):
    frozen = json.loads(Path(__file__).with_name("version-1-edits.json").read_bytes())
    notebook = filled(released("blank"), {"fleet-budget": {"metric": "MAE"}})
    block(notebook, "fleet-budget.why").source += "I recommend B."
    block(notebook, "fleet-budget.why").metadata.update(frozen)
    path = opened(notebook)
    form = lab.form("fleet-budget.why")
    expect(form.locator("[data-scored]")).to_contain_text("0.5 of 1")
    expect(form.locator(".lfl-earlier")).to_contain_text("It is A.")
    form.locator('[value="why 0 n"], [value="why 1 y"]').evaluate_all(
        "buttons => buttons.forEach(button => button.click())"
    )
    wait_for(lambda: '"score": "ny"' in path.read_text(encoding="utf-8"))
    lab.answer("fleet-budget.why", {"why": "I recommend B!"})
    expect(form.locator(".lfl-rubric")).to_contain_text("Your scores were kept")
    expect(form.locator("[aria-pressed=true]")).to_have_text(["No", "Yes"])
    lab.wait_until_idle()
    [stored] = Store(folder / "progress.sqlite").records(SelfScore, typed="I recommend B!")
    assert stored.lines == "ny"

    form = lab.form("practice3")
    form.get_by_role("button", name="Hint 1").dblclick(delay=150)
    expect(form.locator(".lfl-hint")).to_have_count(1)
    wait_for(lambda: "like_for_like_help" in block(read(path), "practice3").metadata)
    lab.save()
    assert block(read(path), "practice3").metadata["like_for_like_help"]["hints"] == 1


def test_a_pasted_form_is_merged_into_its_original(lab, opened):
    notebook = filled(released("blank"), {"hail-damage": {"mae": "1"}})
    pasted_earlier = copy.deepcopy(block(notebook, "hail-damage"))
    pasted_earlier.update(id="a1b2c3d4", source=pasted_earlier.source.replace("mae = 1", "mae = 2"))
    notebook.cells.append(pasted_earlier)
    opened(notebook)
    expect(lab.form("hail-damage").locator("[name=mae]")).to_have_value("2")
    expect(lab.form("hail-damage").locator(".lfl-earlier p")).to_have_text("1")
    for take, put in (("cut", "below"), ("copy", "above"), ("copy", None)):
        lab.answer("practice3", {"mae_a": "9"}).locator(".summary").click()
        lab.page.evaluate("name => jupyterapp.commands.execute(name)", f"notebook:{take}-cell")
        lab.answer("practice3", {"mae_a": "5/4"})
        before = lab.sources()
        paste = f"paste-cell-{put}" if put else "paste-and-replace-cell"
        lab.page.evaluate("name => jupyterapp.commands.execute(name)", f"notebook:{paste}")
        wait_for(lambda: lab.sources() == before)  # noqa: B023
    expect(lab.page.get_by_text("the copy was merged").first).to_be_attached()
    expect(lab.score()).to_contain_text("1 of 24")
    assert sum(text.startswith("%%answer hail-damage") for text in lab.sources()) == 1


def test_two_tabs_keep_the_newest_of_each_answer_and_closing_one_loses_nothing(lab, opened):
    path = opened(released("blank"))
    other = another_tab(lab, path)
    lab.page.route("**/api/contents/**", lambda route: route.abort())
    lab.answer("practice3", {"mae_a": "1", "rmse_a": "2.5"})
    other.form("practice3").locator("[name=mae_a]").fill("5/4")
    expect(other.form("practice3").locator(".kept")).to_have_text("Saved")
    assert "mae_a = 5/4" in on_disk(path, "practice3")
    lab.page.unroute("**/api/contents/**")
    for tab in (lab, other):
        form = tab.form("practice3")
        expect(form.locator("[name=mae_a]")).to_have_value("5/4")
        expect(form.locator("[name=rmse_a]")).to_have_value("2.5")
        expect(form.locator(".lfl-earlier p")).to_have_text("1")
        expect(tab.page.locator(".jp-Dialog")).to_have_count(0)

    form = other.form("fleet-budget.why")
    form.get_by_role("textbox").press_sequentially("Half a sen")
    expect(form.locator(".kept")).to_have_text("Saved")
    other.page.close()
    assert on_disk(path, "fleet-budget.why").endswith("\nHalf a sen")
    assert "mae_a = 5/4" in on_disk(path, "practice3") and "= 2.5" in on_disk(path, "practice3")


def test_a_lab_starts_however_long_its_script_takes(lab, opened):
    """A widget's script has 2 seconds, which a busy computer can miss."""
    lab.page.evaluate(
        """() => {
            const create = URL.createObjectURL;
            const slow = "await new Promise(go => setTimeout(go, 2100));";
            URL.createObjectURL = blob => create(new Blob([slow, blob], {type: blob.type}));
            window.quicken = () => (URL.createObjectURL = create);
        }"""
    )
    opened(released("blank", apps=True))
    lab.page.evaluate("void quicken()")
    root = lab.cell("grader.lab(").locator(".lfl-lab")
    root.locator("[name=b1]").fill("5")
    expect(root).to_contain_text("A 2.5, B 2.5")


def test_with_the_server_stopped_the_form_says_so_and_saves_when_it_is_back(lab, opened):
    path = opened(released("blank"))
    form = lab.form("fleet-budget.why")
    form.get_by_role("textbox").fill("The first half")
    expect(form.locator(".kept")).to_have_text("Saved")
    lab.server.close()
    form.get_by_role("textbox").fill("The first half, and the second.")
    expect(form.locator(".not-kept")).to_contain_text("Not saved. The server is not responding.")
    assert on_disk(path, "fleet-budget.why").endswith("The first half")
    reload_but_stay(lab.page)
    lab.restart()
    expect(form.locator(".kept")).to_have_text("Saved")
    expect(form.locator(".not-kept")).to_be_empty()
    assert on_disk(path, "fleet-budget.why").endswith("and the second.")
    if lab.page.locator(".jp-Dialog").count():
        lab.page.keyboard.press("Escape")
    form.get_by_role("button", name="Check").click()
    expect(form.locator(".outcome.pending")).to_contain_text("6 words")
