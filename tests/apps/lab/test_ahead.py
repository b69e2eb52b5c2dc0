"""A lab whose Python answers only when the test lets it."""

import pytest
from playwright.sync_api import expect

from grader.apps.lab.app import LabApp
from grader.apps.page.app import script_of, style_of
from grader.course import labs

pytestmark = pytest.mark.browser

MOUNT = """async ([script, opening]) => {
    const file = new Blob([script], {type: "text/javascript"});
    const {mount} = await import(URL.createObjectURL(file));
    window.asked = [];
    mount(document.body, (message) => new Promise((reply) => {
        message.action === "show" ? reply(opening) : asked.push({message, reply});
    }));
}"""


def test_the_next_stops_are_ready_and_a_picture_that_lags_says_so(page):
    app = LabApp(*labs.opened("threshold"))
    page.set_content(f"<style>{style_of(app.name)}</style>")
    page.evaluate(MOUNT, [script_of(app.name), app.reply({"action": "show"})])
    lab, slider = page.locator(".lfl-lab"), page.locator("[name=threshold]")

    def answer():
        page.wait_for_function("asked.length")
        message = page.evaluate("asked[0].message")
        page.evaluate("reply => asked.shift().reply(reply)", app.reply(message))
        return message["settings"]["threshold"]

    slider.focus()
    assert [answer() for _ in range(4)] == [0.51, 0.49, 0.52, 0.48]
    for reading in ("0.51", "0.52"):
        slider.press("ArrowRight")
        expect(lab).to_contain_text(f"At a threshold of {reading}")

    slider.press("End")
    expect(lab.locator(".lfl-lab-picture")).to_have_css("opacity", "0.35")
    answer()  # the guess that was under way
    assert answer() == 1
    expect(lab).to_contain_text("At a threshold of 1.00")
    expect(lab.locator(".lfl-lab-picture")).to_have_css("opacity", "1")
