"""From an installed wheel: study in a real browser, save, and grade that very file both ways."""

import csv
import os
import shutil
import venv

import pytest
from playwright.sync_api import expect

from grader import course
from grader.course.workbook import copy_workbook
from tests.browser import JUPYTER, Lab, grader_lab, served
from tests.classroom.assign.setting import filled, model_answers, read, save
from tests.installed import CHECKOUT, find_uv, run

CHAPTER = "05-mae-against-rmse"
PROSE = "Choose A: its RMSE is lower, and RMSE squares each miss."


def only_row(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    return row


def drag_an_error(lab):
    root = lab.cell("grader.lab(").locator(".lfl-lab")
    expect(root).to_have_attribute("aria-busy", "false")
    expect(root).to_have_css("border-radius", "10px")
    sentence = root.locator(".lfl-lab-sentence")
    before = sentence.inner_text()
    root.evaluate("node => node.scrollIntoView({block: 'center'})")
    box = root.locator('[data-drag="b1"]').bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.page.mouse.move(x, y - 70, steps=5)
    lab.page.mouse.up()
    expect(sentence).not_to_have_text(before)
    assert float(root.locator('input[name="b1"]').input_value()) > 1


def find_it_all_again(lab):
    """With no click, and no key."""
    expect(lab.score()).to_contain_text("23 of 24")
    form = lab.form("practice3")
    expect(form.get_by_label("RMSE for Model A")).to_have_value("25/4")
    expect(form.locator("[data-outcome=rmse_a]")).to_contain_text("no square root")
    expect(form.locator("[name=lower_mae][value=A]")).to_be_checked()
    expect(lab.form("fleet-budget.why").get_by_role("textbox")).to_have_value(PROSE)
    expect(lab.cell("grader.lab(").locator(".lfl-lab")).to_be_visible()


@pytest.mark.browser
def test_study_save_and_get_graded(page, installed):
    home, how = installed.folder, {"python": installed.python, "cwd": installed.folder}
    asked, errors = set(), []
    page.on("request", lambda request: asked.add(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    with grader_lab(page, "my work", f"{CHAPTER}.ipynb", **how) as lab:
        drag_an_error(lab)
        blocks = model_answers(course.chapter(CHAPTER).questions)
        for name in sorted(blocks, key=lambda name: "." not in name):  # the writing comes first
            lab.answer(name, {"why": PROSE} if "." in name else blocks[name])
        expect(lab.score()).to_contain_text("24 of 24")
        lab.answer("practice3", {"rmse_a": "25/4"})
        lab.save()
    with grader_lab(page, "my work", f"{CHAPTER}.ipynb", **how) as lab:
        find_it_all_again(lab)
        drag_an_error(lab)
    assert {url.split("/")[2].split(":")[0] for url in asked if url[:4] == "http"} == {"127.0.0.1"}
    assert not errors

    saved = home / "my work" / f"{CHAPTER}.ipynb"
    installed.grader("grade", CHAPTER, saved, "--out", "marks")
    ours = only_row(home / "marks/grades.csv")
    assert (ours["status"], float(ours["score"]), float(ours["practice3"])) == ("graded", 23, 5)

    installed.grader("course", "course")
    shutil.copy(saved, _made(home / "course/submitted/s1" / CHAPTER))
    for step in (["generate_assignment", CHAPTER], ["autograde", CHAPTER], ["export"]):
        run(installed.python, "-m", "nbgrader", *step, cwd=home / "course")
    theirs = only_row(home / "course/grades.csv")
    assert (float(theirs["score"]), float(theirs["max_score"])) == (23, float(ours["out_of"]))


@pytest.mark.browser
@pytest.mark.parametrize(
    ("module", "route"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")]
)
def test_any_jupyter_that_has_the_package_has_the_forms(page, installed, module, route):
    home = installed.folder
    copy_workbook(home)
    answers = {"practice3": {"mae_a": "5/4"}}
    save(filled(read(home / f"{CHAPTER}.ipynb"), answers), home / f"{CHAPTER}.ipynb")
    for name in ("grader", "numpy", "anywidget"):
        (home / f"{name}.py").write_text("open('it ran', 'w')")
    options = [f"--ServerApp.root_dir={home}", "--JupyterNotebookApp.expose_app_in_browser=True"]
    how = {"python": installed.python, "cwd": home.parent, "env": {"PYTHONPATH": ""}}
    with served(*JUPYTER, *options, module=module, **how) as address:
        page.goto(f"{address}/{route}/{CHAPTER}.ipynb?token=test")
        lab = Lab(page)
        lab.wait_until_idle()
        expect(lab.score()).to_contain_text("1 of 24")
        drag_an_error(lab)
        lab.answer("practice3", {"mae_b": "2"})
        expect(lab.score()).to_contain_text("2 of 24")
        page.get_by_role("link", name="6. ").click()
        expect(page.locator('.lfl-lab[data-lab="leakage"]')).to_be_attached()
        sessions = page.request.get(f"{address}/api/sessions?token=test").json()
        assert [session["path"] for session in sessions] == ["06-leakage.ipynb"]
        page.goto("about:blank")
    assert "mae_b = 2" in (home / f"{CHAPTER}.ipynb").read_text(encoding="utf-8")
    assert not (home / "it ran").exists()


@pytest.mark.slow
def test_an_editable_install_has_the_extension(tmp_path):
    venv.create(tmp_path, symlinks=os.name != "nt")
    run(
        find_uv(), "pip", "install", "--no-deps", "--python", tmp_path, "-e", CHECKOUT, cwd=tmp_path
    )
    assert (tmp_path / "share/jupyter/labextensions/like-for-like/entry.js").is_file()


def _made(folder):
    folder.mkdir(parents=True)
    return folder
