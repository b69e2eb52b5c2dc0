"""From an installed wheel: study in a real browser, save, and grade that very file both ways."""

import csv
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import grader_lab
from tests.installed import CHECKOUT, Installed, install, run

CHAPTER = "04-targets-and-units"


def only_row(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    return row


def started_lab(lab, name):
    lab.run(lab.cell(f'grader.lab("{name}"'))
    root = lab.page.locator(f'.lfl-lab[data-lab="{name}"]')
    expect(root).to_have_attribute("aria-busy", "false")
    return root, root.locator(".lfl-lab-sentence")


def move_the_threshold(lab):
    root, sentence = started_lab(lab, "threshold")
    expect(sentence).to_contain_text("0.50")
    root.locator('input[name="threshold"]').press("ArrowRight")
    expect(sentence).to_contain_text("0.51")


def drag_an_error(lab):
    root, sentence = started_lab(lab, "error")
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


def slip_then_correct_it(lab):
    block = lab.cell("%%answer example2")
    lab.type(block, "verdict", "cannot rank")
    lab.type(block, "rmse_a", "26/4 = 6.5")
    lab.type(block, "lower_rmse", "A")
    lab.run(block)
    expect(block.locator(".lfl-card")).to_contain_text("Slip: no square root")
    lab.type(block, "rmse_a", "$2,549.51")
    lab.run(block)
    expect(block.locator(".lfl-score")).to_have_text("2 of 7")


@pytest.mark.browser
def test_study_save_and_get_graded(page, installed):
    home, how = installed.folder, {"python": installed.python, "cwd": installed.folder}
    asked = set()
    page.on("request", lambda request: asked.add(request.url))
    with grader_lab(page, "my work", "03-thresholds-and-rare-events.ipynb", **how) as lab:
        move_the_threshold(lab)
    with grader_lab(page, "my work", f"{CHAPTER}.ipynb", **how) as lab:
        slip_then_correct_it(lab)  # on a fresh kernel, with the set-up cell skipped
        drag_an_error(lab)
        lab.save()
    assert {url.split("/")[2].split(":")[0] for url in asked if url[:4] == "http"} == {"127.0.0.1"}

    saved = home / "my work" / f"{CHAPTER}.ipynb"
    installed.grader("grade", CHAPTER, saved, "--out", "marks")
    ours = only_row(home / "marks/grades.csv")
    assert (ours["status"], float(ours["score"]), float(ours["example2"])) == ("graded", 2, 2)

    installed.grader("course", "course")
    shutil.copy(saved, _made(home / "course/submitted/s1" / CHAPTER))
    for step in (["generate_assignment", CHAPTER], ["autograde", CHAPTER], ["export"]):
        run(installed.python, "-m", "nbgrader", *step, cwd=home / "course")
    theirs = only_row(home / "course/grades.csv")
    assert (float(theirs["score"]), float(theirs["max_score"])) == (2, float(ours["out_of"]))


def _made(folder):
    folder.mkdir(parents=True)
    return folder


@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is not a git checkout")
def test_installed_from_a_git_url_it_has_its_notebooks(tmp_path):
    installed = Installed(install(f"git+{CHECKOUT.as_uri()}", tmp_path / "env"), tmp_path)
    # With this option JupyterLab prints its settings and stops, where it would otherwise serve.
    settings = installed.grader("lab", "mine", "--show-config-json")
    assert "00-start-here.ipynb" in settings
    installed.grader("grade", CHAPTER, f"mine/{CHAPTER}.ipynb", "--out", "marks")
    assert "Nothing was filled in" in only_row(tmp_path / "marks/grades.csv")["notes"]
