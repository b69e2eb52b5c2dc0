"""Every lab on a phone and on a desktop, by touch and by keyboard, in light and in dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from grader.apps.lab import app
from grader.apps.lab.app import LabApp
from grader.apps.page.app import script_of, style_of
from grader.course import labs
from tests.apps.lab.own_cases import frame_for
from tests.browser import chromium_page

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CUT_OFF = """lab => {
    const inside = (each, holder) => {
        const [a, b] = [each, holder].map(element => element.getBoundingClientRect());
        return !a.width || Math.min(
            a.left - b.left, b.right - a.right, a.top - b.top, b.bottom - a.bottom) > -2;
    };
    return [...lab.querySelectorAll("*")]
        .filter(each => !inside(each, each.ownerSVGElement ?? lab))
        .map(each => each.outerHTML.slice(0, 200));
}"""
SMALLEST_TEXT = """lab => Math.min(...[...lab.querySelectorAll("text")].map(
    text => text.getAttribute("font-size") * text.ownerSVGElement.getScreenCTM().a))"""


def hosting(page):
    """Gives a function that shows a lab alone on the page."""

    def reply(name, message):
        lab = labs.load(name)
        return LabApp(lab, lab.preset()).reply(message)

    page.expose_function("reply", reply)
    page.set_content('<meta name="viewport" content="width=device-width"><div id="host"></div>')
    page.add_style_tag(content=style_of(LabApp.name) + "body { padding-bottom: 100vh; }")
    page.add_script_tag(type="module", content=f"{script_of(LabApp.name)}\nwindow.mount = mount;")
    page.wait_for_function("!!window.mount")

    def show(name):
        mount = "name => { host.replaceChildren(); mount(host, sent => reply(name, sent)); }"
        page.evaluate(mount, name)
        expect(page.locator(".lfl-lab")).to_have_attribute("data-frame", "0")
        page.evaluate("scrollTo(0, 0)")
        return page.locator(".lfl-lab")

    return show


def settled(lab):
    expect(lab).to_have_attribute("aria-busy", "false")
    lab.evaluate("lab => Promise.all(lab.getAnimations({subtree: true}).map(a => a.finished))")
    return lab


def extremes(lab):
    """Take each preset, and then each slider to both ends and each choice to its last option."""
    for preset in lab.locator("[name=preset]:not([value=own])").all():
        if preset.is_visible():
            preset.check()
        yield settled(lab)
        for key in ("Home", "End"):
            for control in lab.locator("[type=range], select").all():
                control.press(key)
            yield settled(lab)
        for option in lab.locator(".lfl-lab-controls label:last-child [type=radio]").all():
            option.check()
        yield settled(lab)


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def spot(lab, setting, x, y):
    box = lab.locator(f'[data-drag="{setting}"]').first.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "desktop"])
def test_nothing_is_cut_off_or_tiny_and_the_height_is_kept(screen):
    with chromium_page(**screen) as page:
        show, faults = hosting(page), []
        for name in labs.NAMES:
            heights = set()
            for lab in extremes(show(name)):
                heights.add(round(lab.bounding_box()["height"]))
                faults += [(name, each) for each in lab.evaluate(CUT_OFF)]
                assert lab.evaluate(SMALLEST_TEXT) >= 8, name
            assert len(heights) == 1, name
            assert page.evaluate("document.body.scrollWidth") <= page.viewport_size["width"], name
        assert faults == []


def test_a_finger_drags_and_still_scrolls():
    with chromium_page(**PHONE) as page:
        show = hosting(page)
        lab = show("threshold")
        swipe(page, spot(lab, "threshold", 0.5, 0.5), spot(lab, "threshold", 0.3, 0.5))
        expect(lab).to_contain_text("At a threshold of 0.30")
        swipe(page, spot(lab, "threshold", 0.9, 0.9), spot(lab, "threshold", 0.9, -0.5))
        page.wait_for_function("scrollY > 0")
        expect(settled(lab)).to_contain_text("At a threshold of 0.30")

        lab = show("error")
        lab.locator('[data-drag="b1"]').scroll_into_view_if_needed()
        swipe(page, spot(lab, "b1", 0.5, 10 / 22), spot(lab, "b1", 0.5, 6 / 22))  # +11 to -11
        expect(lab).to_contain_text("MAE is tied (A 2.5, B 2.5)")


def test_typing_25_shows_the_limit_and_the_box_agrees_with_the_figures(page):
    lab = hosting(page)("error")
    lab.locator("[name=a1]").clear()
    page.keyboard.type("25")
    expect(lab).to_contain_text("(A 4.5, B 1.5)")  # (10 + 2 + 3 + 3) / 4
    expect(lab.locator("[name=a1]")).to_have_value("10")
    expect(lab.get_by_text("from −10 to 10")).to_be_visible()


def test_tab_reaches_every_control_and_axe_finds_no_fault(page):
    show = hosting(page)
    for name in labs.NAMES:
        lab = show(name)
        lab.get_by_role("button", name="Reset").focus()
        controls = [control.name for control in labs.load(name).preset().controls]
        reached = []
        for _ in controls:
            page.keyboard.press("Tab")
            reached.append(page.evaluate("document.activeElement.name"))
        assert sorted(reached) == sorted(controls)
        for light in ("true", "false"):
            page.evaluate("light => document.body.dataset.jpThemeLight = light", light)
            assert Axe().run(page, context=".lfl-lab").response["violations"] == [], name


def test_own_data_is_pasted_changed_and_sent_again_after_a_restart(page, tmp_path):
    frame = frame_for("threshold")
    auc = f"{roc_auc_score(frame.lapsed, frame.forest):.3f}"
    lab = hosting(page)("threshold")
    picture, box = lab.locator(".lfl-lab-picture"), lab.get_by_role("textbox")
    lab.get_by_label("Your data").check()
    expect(picture).to_be_hidden()
    box.fill(frame.to_csv(sep="\t", index=False))
    expect(picture).to_contain_text("200 cases. A is glm and B is forest.")
    expect(lab.get_by_label("Positive class")).to_have_value("Yes")
    lab.get_by_label("Model B").select_option("")
    expect(picture).not_to_contain_text(auc)
    lab.get_by_label("Model A").select_option("forest")
    expect(picture).to_contain_text(auc)
    assert Axe().run(page, context=".lfl-lab").response["violations"] == []

    app._tables.clear()
    lab.get_by_label("Threshold (cutoff)").press("Home")
    expect(lab).to_contain_text("At a threshold of 0.00")

    # The same settings on other data must not bring back a picture that was kept.
    frame[:50].to_excel(tmp_path / "cases.xlsx")
    lab.locator("[type=file]").set_input_files(tmp_path / "cases.xlsx")
    expect(picture).to_contain_text("50 cases. A is forest.")
    box.fill("nothing but words")
    expect(picture).to_be_hidden()
    lab.get_by_label("Eight claims").check()
    expect(lab).to_contain_text("of the 4 events")
    expect(box).to_be_hidden()


def test_every_lab_fills_the_screen_with_large_text(page):
    page.set_viewport_size({"width": 1920, "height": 1080})
    show = hosting(page)
    for name in labs.NAMES:
        lab = show(name)
        lab.get_by_role("button", name="Full screen").click()
        leave = lab.get_by_role("button", name="Exit full screen")
        leave.wait_for()
        assert lab.evaluate(CUT_OFF) == [], name
        assert lab.evaluate(SMALLEST_TEXT) >= 20, name
        leave.click()
        page.wait_for_function("!document.fullscreenElement")
