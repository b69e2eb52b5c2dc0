"""The site as a reader has it."""

import csv
import json
import os
import re
import shutil
from datetime import datetime
from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grader import course
from grader.apps.web import chapters
from grader.hosts.site import build, runtime
from grader.marking.blocks import write_block
from tests.browser import chromium_page
from tests.hosts.site import everything
from tests.hosts.site.hosting import (
    ERRORS,
    IIS_SERVES,
    PHONE,
    box,
    check,
    choose,
    downloaded,
    fill,
    form,
    go,
    wait_for,
)

pytestmark = pytest.mark.browser

THRESHOLDS = "03-thresholds-and-rare-events.html"
ESSAY = "Model A, because <b>large</b> misses cost $4 for each $1."


def attempts(page, folder):
    """The rows that the quiz's own progress page exports."""
    go(page, "quiz.html")
    page.locator('nav [data-action="progress"]').click()
    with page.expect_download() as download:
        page.locator('[data-action="export"]').first.click()
    download.value.save_as(folder / "attempts.csv")
    return list(csv.DictReader((folder / "attempts.csv").read_text("utf-8").splitlines()))


def answer_the_quiz(quiz):
    """Skip to a question with a number in it. Every box gets a 1, every choice its first option.

    The first is always skipped, since a reload would draw that one again from the seed alone.
    """
    first = quiz.locator("form").get_attribute("data-seed")
    while not quiz.locator(f'form:not([data-seed="{first}"]) input[type=text]').count():
        seed = quiz.locator("form").get_attribute("data-seed")
        quiz.locator('[data-action="next"]').click()
        expect(quiz.locator("form")).not_to_have_attribute("data-seed", seed)
    for field in quiz.locator("form :is(input[type=text], textarea)").all():
        field.fill("1")
    for choice in quiz.locator("form fieldset").all():
        choice.locator("input").first.check()
    quiz.locator("form input").first.press("Enter")
    expect(quiz.locator(".mark").first).to_be_visible()


def test_a_student_works_on_a_phone_goes_offline_and_hands_in(device, host, command, tmp_path):
    phone, asked = device(**PHONE, timezone_id="America/Chicago"), []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.goto(host.address)
    phone.locator("main").get_by_role("link", name=re.compile(r"^5\. ")).click()

    # Example 3 of the syllabus: A's MSE is 16/5, so 3.2 is an RMSE without its root.
    example = check(phone, "example3", mae_a="4/5", rmse_a="3.2")
    expect(example).to_contain_text("no square root")
    example.get_by_role("button", name="Hint 1").click()
    expect(example.locator(".lfl-hint")).to_be_visible()
    right = {"rmse_a": "1.79", "mae_b": "1", "rmse_b": "1", "lower_mae": "A", "lower_rmse": "B"}
    expect(check(phone, "example3", **right)).to_contain_text("6 of 6")
    check(phone, "fleet-budget.why", why=ESSAY)
    check(phone, "fleet-budget", metric="RMSE", model="A", pattern="a")  # all three are wrong
    met = form(phone, "fleet-budget.why").locator('[data-action="score"]').first
    met.click()
    expect(met).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("[data-score]")).to_contain_text("6 of 24")

    phone.locator("[data-quiz]").scroll_into_view_if_needed()
    answer_the_quiz(phone.locator("[data-quiz]"))
    drawn = phone.locator("[data-quiz] form").get_attribute("data-seed")
    draft = phone.locator("[data-quiz] form input[type=text]").first
    draft.fill("2 so far")
    wait_for(phone, "saved=ready")
    assert len(phone.workers) == 1

    host.stop()
    phone.context.set_offline(True)
    phone.reload()
    expect(box(phone, "fleet-budget.why", "why")).to_have_value(ESSAY)
    expect(form(phone, "example3")).to_contain_text("6 of 6")
    expect(met).to_have_attribute("aria-pressed", "true")
    phone.locator("[data-quiz]").scroll_into_view_if_needed()
    expect(phone.locator("[data-quiz] form")).to_have_attribute("data-seed", drawn)
    expect(draft).to_have_value("2 so far")
    expect(form(phone, "example3").locator(".lfl-hint")).to_be_visible()
    expect(check(phone, "practice3", mae_a="1.25", mae_b="7")).to_contain_text("1 of 6")
    expect(phone.locator("[data-score]")).to_contain_text("7 of 24")
    notebook = downloaded(phone, "Download as a notebook", tmp_path)

    [worker] = phone.workers
    go(phone, THRESHOLDS)  # never seen while online
    sentence = phone.locator(".lfl-lab-sentence").first
    before = sentence.text_content()
    phone.locator(".lfl-lab input[type=range]").first.press("Home")
    expect(sentence).not_to_have_text(before)
    rows = attempts(phone, tmp_path)
    assert phone.workers == [worker]
    assert {row["source"] for row in rows} == {"chapter", "topic"}
    assert {datetime.fromisoformat(row["at"]).strftime("%z") for row in rows} <= {"-0500", "-0600"}
    assert [url for url in asked if not url.startswith((host.address, "blob:", "data:"))] == []

    nbformat.validate(nbformat.read(notebook, as_version=4))
    command.grader("grade", notebook.stem, notebook, "--out", tmp_path / "graded")
    [row] = csv.DictReader((tmp_path / "graded/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["status"], row["score"], row["pending"]) == ("graded", "7", "1")


@pytest.mark.slow
def test_draws_grades_and_labs_equal_cpythons(page, host, site):
    page.goto(f"{host.address}manifest.json")  # like the worker, it has no content policy
    folders = [next(site.glob(f"{name}-*")).name for name in ("app", "python")]
    code = Path(everything.__file__).read_text("utf-8")
    in_pyodide = page.evaluate(
        """async ([app, python, code]) => {
            const here = (path) => new URL(path, location).href;
            const {startPython} = await import(here(`${app}/hosts/site/runtime.js`));
            const {pyodide, packages} = await startPython(here(`${python}/`), here(`${app}/`));
            await packages.fetch();
            pyodide.runPython("from grader.hosts.site.carrying import carrier; carrier()");
            return pyodide.runPython(code);
        }""",
        [*folders, f"{code}\nimport json; json.dumps(everything())"],
    )
    theirs, ours = json.loads(in_pyodide), everything.everything()
    assert len(ours) > len(course.questions())
    assert theirs.keys() == ours.keys()
    for name in ours:
        assert theirs[name] == ours[name], name


def test_two_tabs_lose_nothing_and_work_moves_to_another_device(device, host, tmp_path):
    first = device()
    second = first.context.new_page()
    for tab in (first, second):
        tab.goto(host.address + ERRORS)
    fill(form(first, "example3"), mae_a="0.8")
    expect(box(second, "example3", "mae_a")).to_have_value("0.8")
    fill(form(second, "example3"), mae_b="1")
    expect(box(first, "example3", "mae_b")).to_have_value("1")
    fill(form(first, "practice3"), mae_a="1.25")
    for tab in (first, second):
        wait_for(tab, "grader=ready")
    # Neither waits for the other, and each has its own Python.
    for tab, name in ((first, "practice3"), (second, "example3")):
        form(tab, name).locator("form").evaluate("form => form.requestSubmit()")
    expect(form(first, "practice3")).to_have_attribute("aria-busy", "false")
    expect(form(second, "example3")).to_contain_text("2 of 6")
    second.close()
    go(first, "your-work.html")
    work = downloaded(first, "Download all my work", tmp_path)
    first.once("dialog", lambda dialog: dialog.accept())
    first.get_by_role("button", name="Erase").click()
    expect(first.locator(".said").last).to_contain_text("was erased")
    erased = json.loads(downloaded(first, "Download all my work", tmp_path / "later").read_bytes())
    assert (erased["cells"], erased["progress"]) == ({}, "")

    other = device()
    other.goto(host.address + ERRORS)
    fill(form(other, "example3"), mae_a="9", rmse_b="1")
    choose(other, "Load from a notebook", work)
    expect(other.locator(".said").last).to_contain_text("1 answer was kept in place of the file's")
    form(other, "example3").get_by_text("Earlier answers (1)").click()
    form(other, "example3").get_by_role("button", name="Use this answer").click()
    check(other, "example3")
    expect(form(other, "example3")).to_contain_text("3 of 6")
    expect(other.locator("[aria-current] [data-ring]")).to_have_attribute("title", "4 of 24 points")
    choose(other, "Load from a notebook", Path(__file__))
    expect(other.locator(".said").last).to_contain_text("is neither a notebook")
    assert {(row["question"], row["part"]) for row in attempts(other, tmp_path)} == {
        ("example3", "mae_a"),
        ("example3", "mae_b"),
        ("example3", "rmse_b"),
        ("practice3", "mae_a"),
    }


def test_work_outlives_a_new_build(device, host, site, tmp_path, monkeypatch):
    page = device()
    page.goto(host.address + ERRORS)
    check(page, "example3", mae_a="0.8")
    wait_for(page, "saved=ready")
    page.evaluate(
        """() => navigator.serviceWorker.controller ? null : new Promise((done) => {
            navigator.serviceWorker.oncontrollerchange = () => done();
        })"""
    )

    host.folder = shutil.copytree(site, tmp_path / "rebuilt")
    (host.folder / "CNAME").write_text("mine")
    [package] = site.glob("app-*/first.bin")
    bundles = {path.name: path.read_bytes() for path in package.parent.glob("*.bin")}
    errors = chapters.page_of(chapters.SOLUTIONS / ERRORS.replace("html", "ipynb"))
    errors.title = "5. A new title"
    monkeypatch.setattr(runtime, "our_package", lambda: bundles)
    monkeypatch.setattr(chapters, "pages", lambda: [errors])
    monkeypatch.setattr(build, "style_sheet", lambda: "/* A new sheet */")
    build.build(host.folder, lambda _: None)
    assert not (host.folder / package.parent.name).exists()
    assert not (host.folder / THRESHOLDS).exists()
    assert (host.folder / "CNAME").exists()

    host.sent.clear()
    page.evaluate(
        """() => new Promise(async (done) => {
            navigator.serviceWorker.oncontrollerchange = () => done();
            (await navigator.serviceWorker.ready).update();
        })"""
    )
    page.locator("[aria-current]").click()  # the old script must not run the new page
    expect(page.locator("h1")).to_contain_text("A new title")
    expect(form(page, "example3")).to_contain_text("1 of 6")
    assert page.evaluate("document.documentElement.dataset.app") != package.parent.name
    assert [path for path, _ in host.sent if "/python-" in path] == []


def test_a_mock_exam_outlives_a_reload_and_links_to_chapters_work(device, host):
    page = device()
    page.goto(f"{host.address}quiz.html")
    page.locator('nav [data-action="progress"]').click()
    expect(page.locator(".lfl-quiz")).to_contain_text("in this browser")
    page.go_back()
    expect(page.locator('nav [data-action="home"]')).to_have_attribute("aria-current", "page")
    page.locator('[data-action="topic"][value="errors"]').first.click()
    page.locator(".lfl-quiz form").wait_for()
    page.locator('.lfl-quiz a[href$=".ipynb"]').first.click()
    expect(page).to_have_title(re.compile(r"^5\. "))  # the address changes before the page does
    expect(page).to_have_url(host.address + ERRORS)
    page.go_back()
    expect(page.locator(".lfl-quiz form")).to_be_visible()

    page.locator('nav [data-action="home"]').click()
    page.locator('[data-action="mock"]').first.click()
    page.locator("[role=timer]").wait_for()
    first = page.locator("[data-drafts] :is(input, textarea)[name]").first
    chooses = first.get_attribute("type") in ("radio", "checkbox")
    first.check() if chooses else first.fill("12")
    page.locator('.exam [data-action="go"]').nth(1).click()
    expect(page.locator('.exam [data-action="go"]').nth(1)).to_have_attribute(
        "aria-current", re.compile(".")
    )
    page.reload()
    page.locator('.exam [data-action="go"]').first.click()
    expect(page.locator('.exam [data-action="go"]').first).to_have_attribute(
        "aria-current", re.compile(".")
    )
    expect(first).to_be_checked() if chooses else expect(first).to_have_value("12")


def test_a_browser_that_keeps_nothing_says_so_and_still_grades(device, host, tmp_path):
    page = device(service_workers="block")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no'); }})"
    )
    page.goto(host.address + ERRORS)
    expect(page.locator("#notices")).to_contain_text("This browser is not saving your work")
    page.get_by_role("button", name="Dismiss").click()
    expect(check(page, "example3", mae_a="0.8")).to_contain_text("1 of 6")
    expect(form(page, "example3").locator(".kept")).to_have_text("Not saved")
    go(page, "your-work.html")
    expect(page.locator("[data-offline]")).to_contain_text("needs a connection")
    assert "mae_a = 0.8" in downloaded(page, "Download all my work", tmp_path).read_text()


def test_answers_are_kept_though_python_cannot_start(device, no_python):
    page = device()
    page.goto(no_python + ERRORS)
    expect(page.locator("#notices")).to_contain_text("The grader could not start")
    box(page, "example3", "mae_a").press_sequentially("4/5")
    page.reload()
    expect(box(page, "example3", "mae_a")).to_have_value("4/5")


def test_back_sections_and_the_keyboard(device, no_python):
    page = device()
    page.goto(no_python + ERRORS)
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the text")).to_be_focused()

    page = device(**PHONE)
    page.goto(f"{no_python}{ERRORS}#hail-damage")
    expect(page.locator("#hail-damage")).to_be_in_viewport()
    page.locator("#menu").press("Enter")
    page.locator("#contents").get_by_role("link", name="Recap").press("Enter")
    expect(page.locator("#recap")).to_be_in_viewport()
    expect(page.locator("#contents")).to_be_hidden()
    page.go_back()
    expect(page.locator("#hail-damage")).to_be_in_viewport()

    page.locator("[rel=next]").press("Enter")
    expect(page).to_have_title(re.compile(r"^6\. "))
    expect(page.locator("h1")).to_be_in_viewport()
    expect(page.locator("main")).to_be_focused()
    page.go_back()
    expect(page).to_have_title(re.compile(r"^5\. "))
    expect(page.locator("[rel=next]")).to_be_in_viewport()
    go(page, "index.html")
    expect(page.locator("[data-resume] a")).to_have_attribute("href", ERRORS)

    page.get_by_role("button", name="Dark theme").press("Space")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 28)")


def test_a_page_that_is_turned_just_after_scrolling_opens_at_its_top(device, no_python):
    page = device(**PHONE)
    page.clock.install(time=0)
    page.goto(no_python + ERRORS)
    page.clock.pause_at(10**6)
    # The place is remembered by a timer. Here it falls due between the turn and the next frame.
    page.evaluate(
        """() => new Promise((done) => {
            addEventListener("scroll", () => done(), {once: true});
            scrollTo(0, 5000);
        })"""
    )
    page.clock.run_for(199)
    # Real frames go on while the clock is paused, and their scroll events would restart the timer.
    page.evaluate("addEventListener('scroll', (event) => event.stopImmediatePropagation(), true)")
    page.locator("[rel=next]").evaluate("link => link.click()")
    expect(page).to_have_title(re.compile(r"^6\. "))
    page.clock.run_for(100)
    assert page.evaluate("scrollY") == 0


def test_a_table_that_is_cut_off_says_so(device, no_python):
    page = device(**PHONE)
    page.goto(no_python + THRESHOLDS)
    table = page.locator(".question", has_text="Ten claims").locator(".scrolls")
    cue = "table => getComputedStyle(table, '::after').content"
    page.set_viewport_size({"width": 280, "height": 740})  # too narrow for it in any font
    expect(table).to_have_class("scrolls wide")
    assert "Scroll sideways" in table.evaluate(cue)
    label = table.locator("td").first
    left = label.bounding_box()["x"]
    table.evaluate("table => table.scrollTo(999, 0)")
    assert label.bounding_box()["x"] == left
    page.set_viewport_size({"width": 800, "height": 360})
    expect(table).to_have_class("scrolls")
    assert table.evaluate(cue) == "none"


def test_every_page_fits_a_phone_and_every_link_leads_somewhere(device, no_python, site):
    page = device(**PHONE)
    page.goto(no_python)
    page.get_by_role("button", name="Dismiss").click()
    files = page.locator("#contents > * > li > a").evaluate_all(
        "a => a.map(a => a.getAttribute('href'))"
    )
    assert sorted(files) == sorted(path.name for path in site.glob("*.html"))
    assert len(files) > len(course.CHAPTERS)
    for file in files:
        go(page, file)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, file
        for link in page.locator("a").evaluate_all("a => a.map(a => a.getAttribute('href'))"):
            if not link.startswith("https:"):
                target, _, anchor = link.partition("#")
                assert f' id="{anchor}"' * bool(anchor) in (site / (target or file)).read_text(
                    "utf-8"
                )


@pytest.mark.parametrize(("scheme", "options"), [("light", {}), ("dark", PHONE)])
def test_no_serious_accessibility_fault(host, scheme, options):
    def faults():
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]

    with chromium_page(color_scheme=scheme, **options) as page:
        page.goto(host.address + ERRORS)
        example = check(page, "example3", mae_a="0.8", rmse_a="3.2", mae_b="?")
        example.get_by_role("button", name="Hint 1").click()
        check(page, "fleet-budget.why", why=ESSAY)
        check(page, "fleet-budget", metric="MAE", model="A", pattern="a")
        page.locator("[data-quiz]").scroll_into_view_if_needed()
        page.locator("[data-quiz] form").wait_for()
        assert faults() == []
        for file in ("index.html", "your-work.html", "quiz.html"):
            go(page, file)
            page.locator(".lfl-quiz h2" if file == "quiz.html" else "h1").first.wait_for()
            assert faults() == [], file


def test_any_web_server_can_read_and_will_serve_every_file(site):
    for path in site.rglob("*"):
        assert path.is_dir() or path.suffix in IIS_SERVES[1:] or path.name == ".nojekyll", path
        assert path.stat().st_mode & 0o777 == (0o777 if path.is_dir() else 0o666) & ~umask(), path


def umask():
    os.umask(mask := os.umask(0))
    return mask


def test_it_can_be_installed_and_safari_is_told_to_before_there_is_work(device, no_python):
    page = device(**PHONE)
    page.add_init_script("navigator.storage.persist = async () => (window.persisting = true)")
    page.goto(no_python + ERRORS)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["scope"]) == ([], no_python)
    assert page.request.get(found["manifest"]["icons"][0]["url"]).ok
    box(page, "example3", "mae_a").fill("1")
    assert page.evaluate("persisting")
    expect(page.locator(".keeping")).to_be_hidden()

    page = device(**PHONE)
    page.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer'})")
    page.goto(no_python + ERRORS)
    expect(page.get_by_text("Add this site to your Home Screen")).to_be_in_viewport()
    page.get_by_role("button", name="Not now").click()
    go(page, THRESHOLDS)
    expect(page.locator(".keeping")).to_be_hidden()
    for file in (THRESHOLDS, ERRORS):
        go(page, file)
        for answer in page.locator("[data-answer]:has(.field, textarea)").all()[:3]:
            answer.locator("input[type=text], textarea").first.fill("1")
    go(page, "index.html")
    expect(page.get_by_role("button", name="Download a copy")).to_be_in_viewport()


@pytest.mark.slow
def test_no_chapter_fetches_more_than_8_mb_to_grade_its_answers(device, host, site):
    """If one does, see what it imports, and `FIRST_IMPORTS`."""
    messages = []
    for chapter in course.CHAPTERS:
        sources = [write_block(question, question.key) for question in chapter.questions]
        cells = [{"id": source, "source": source} for source in sources]
        views = {"score": {"name": "score", "args": [chapter.name]}}
        message = {"cells": cells, "draw": sources, "views": views, "check": sources[0]}
        messages.append({"to": "forms", "chapter": chapter.name, "message": message})
    page = device()
    page.goto(f"{host.address}about.html")
    page.evaluate(
        """async (messages) => {
            const {app} = document.documentElement.dataset;
            const {host} = await import(new URL(`${app}/hosts/site/carrier.js`, location));
            await Promise.all(messages.map(host.carry));
        }""",
        messages,
    )
    sent = {path.rpartition("/")[2] + str(size): size for path, size in host.sent}
    own = tuple(f"later-{chapter.topic}.bin" for chapter in course.CHAPTERS)
    shared = {name: size for name, size in sent.items() if not name.startswith(own)}
    largest = [max(p.stat().st_size for p in site.glob("*.html"))]
    largest.append(max(size for name, size in sent.items() if name.startswith(own)))
    assert sum([*shared.values(), *largest]) < 8e6, sorted(shared)
