"""The labs in a real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from grader.course.labs import NAMES
from tests.apps.lab.notebooks import write
from tests.browser import grader_lab

pytestmark = pytest.mark.browser

COUNT_WIDGETS = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances), 'widgets')"


def source(name):
    return f'import grader\ngrader.lab("{name}")'


def start(jupyter, name):
    jupyter.run(jupyter.cell(source(name)))
    lab = jupyter.cell(source(name)).locator(".lfl-lab")
    expect(lab).to_have_attribute("data-frame", "0")
    return lab


def drag(lab, setting, start, end):
    """Drag between two points, given as shares of the zone's width and height."""
    box = lab.locator(f'[data-drag="{setting}"]').first.bounding_box()
    mouse = lab.page.mouse
    for step, (x, y) in enumerate((start, end)):
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=1 + 9 * step)
        (mouse.up if step else mouse.down)()


def test_every_lab_answers_the_keyboard_and_the_pointer(page, tmp_path):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    notebook = write(tmp_path / "labs.ipynb", *map(source, NAMES))
    with grader_lab(page, notebook) as jupyter:
        for name in NAMES:
            lab = start(jupyter, name)
            height, picture = (
                lab.bounding_box()["height"],
                lab.locator(".lfl-lab-picture").inner_html(),
            )
            sentence = lab.locator(".lfl-lab-sentence")
            opening = sentence.inner_text()
            control = lab.locator(".lfl-lab-controls :is(input, select)").first
            control.press("ArrowUp" if control.input_value() == "0" else "ArrowDown")
            expect(lab).to_have_attribute("data-frame", "1")
            assert lab.locator(".lfl-lab-picture").inner_html() != picture, name
            assert lab.bounding_box()["height"] == height, name
            expect(sentence).not_to_have_text(opening)
            lab.get_by_role("button", name="Reset").click()
            expect(sentence).to_have_text(opening)
            expect(jupyter.cell(source(name)).locator("img")).to_be_hidden()

        lab = jupyter.cell(source("threshold")).locator(".lfl-lab")
        drag(lab, "threshold", (0.5, 0.5), (0.3, 0.5))
        expect(lab).to_contain_text("At a threshold of 0.30, A finds 4 of the 4 events")
        page.keyboard.press("ArrowRight")
        expect(lab).to_contain_text("At a threshold of 0.31")
        lab.get_by_label("Rare-event portfolio").check()
        expect(lab).to_contain_text("of the 200 events")

        # Twenty moves in one breath cost two pictures: the first, and the last.
        frame = int(lab.get_attribute("data-frame"))
        lab.locator("[name=threshold]").evaluate(
            """slider => { for (let i = 0; i < 20; i++) {
                slider.stepUp(); slider.dispatchEvent(new Event("input", {bubbles: true})); } }"""
        )
        expect(lab).to_contain_text("At a threshold of 0.70")
        expect(lab).to_have_attribute("data-frame", str(frame + 2))

        lab = jupyter.cell(source("error")).locator(".lfl-lab")
        drag(lab, "b1", (0.5, 10 / 22), (0.5, 6 / 22))  # the zone runs from +11 down to -11
        expect(lab.locator("[name=b1]")).to_have_value("5")
        expect(lab).to_contain_text("MAE is tied (A 2.5, B 2.5)")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("-1234")
        page.keyboard.press("Tab")
        expect(lab.locator("[name=b1]")).to_have_value("-10")
        expect(lab).to_contain_text("MAE picks A (A 2.5, B 3.75)")

        lab = jupyter.cell(source("gap")).locator(".lfl-lab")
        drag(lab, "cases", (0.5, 0.5), (0.21, 0.5))  # 10 × 200 ** 0.21 is 30
        expect(lab).to_contain_text("On 30 made-up cases")
    assert not errors


def test_a_lab_survives_being_run_again_saved_and_reopened(page, tmp_path):
    notebook = write(tmp_path / "lab.ipynb", source("threshold"), COUNT_WIDGETS)
    with grader_lab(page, notebook) as jupyter:
        counts, sizes = [], []
        for _ in range(3):
            lab = start(jupyter, "threshold")
            jupyter.run(jupyter.cell(COUNT_WIDGETS))
            counts.append(jupyter.cell(COUNT_WIDGETS).locator(".jp-OutputArea").inner_text())
            lab.locator("[name=threshold]").press("ArrowLeft")
            expect(lab).to_contain_text("At a threshold of 0.49")
            jupyter.save()  # with the slider still in focus
            sizes.append(notebook.stat().st_size)
        assert [count.strip() for count in counts] == ["2 widgets"] * 3  # the lab and its layout
        assert max(sizes) - min(sizes) < 100

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.locator("[name=threshold]").press("Home")  # its neighbors are known already
        expect(lab.get_by_role("status")).to_be_visible()

        page.reload()
        jupyter.wait_until_idle()
        cell = jupyter.cell(source("threshold"))
        expect(cell.get_by_text("model not found")).to_be_attached()
        expect(cell.get_by_text("model not found")).to_be_hidden()
        expect(cell.locator("img")).to_be_visible()
        cell.get_by_role("button", name="Start the lab").click()
        expect(cell.locator(".lfl-lab")).to_be_visible()

        # A copy that differs from what this JupyterLab signed is untrusted.
        copy = nbformat.read(notebook, as_version=4)
        copy.cells.pop()
        nbformat.write(copy, tmp_path / "untrusted.ipynb")
        page.goto(page.url.split("/lab")[0] + "/lab/tree/untrusted.ipynb?reset")
        jupyter.wait_until_idle()
        cell = jupyter.cell(source("threshold"))
        expect(cell.get_by_text("press Shift+Enter")).to_be_visible()
        cell.locator("img").click()
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".lfl-lab")).to_be_visible()
