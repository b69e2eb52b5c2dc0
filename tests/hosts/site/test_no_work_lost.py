"""Mishaps in the middle of an answer. After each, the work is there, or the screen had said not."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from grader.apps.web.work_file import write_work
from tests.apps.form.newest_cases import CASES, stored
from tests.hosts.site.hosting import ERRORS, PHONE, box, check, choose, form, go, wait_for

pytestmark = pytest.mark.browser

FILL_THE_STORAGE = """() => {
    for (let size = 2 ** 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
RESTORE = """async ({local, session, folder}) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
    const request = indexedDB.open("like-for-like", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("progress").put(
        folder.map(([name, at, text]) => [name, at, Uint8Array.fromBase64(text)]), "folder");
    await new Promise((done) => (request.onsuccess = done));
}"""


def start_exam(page, address):
    page.goto(f"{address}quiz.html")
    page.locator('[data-action="mock"][value="case"]').first.click()
    page.locator("[role=timer]").wait_for()
    return page.locator("[name=critique]")


def test_a_tab_is_closed_and_the_storage_fills_in_the_middle_of_an_exam(device, host):
    page = device()
    context, essay = page.context, start_exam(page, host.address)
    essay.fill("The two AUCs")
    expect(page.locator(".kept")).to_have_text("Saved")
    page.evaluate("Worker.prototype.postMessage = () => {}")  # Python hears nothing more
    essay.press_sequentially(" differ.")
    page.close()

    page = context.new_page()
    page.goto(f"{host.address}quiz.html")
    essay = page.locator("[name=critique]")
    expect(essay).to_have_value("The two AUCs differ.")
    [worker] = page.workers
    worker.evaluate(
        """() => {
            globalThis.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
        }"""
    )
    essay.fill("No room for this.")
    expect(page.locator(".kept")).to_have_text("Not saved")
    expect(page.locator(".not-saved")).to_contain_text("download a copy")
    worker.evaluate("() => { IDBObjectStore.prototype.put = globalThis.put; }")
    expect(page.locator(".kept")).to_have_text("Saved")

    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".typed").first).to_have_text("No room for this.")
    yes = page.locator('[data-action="score"][value^="0.critique"][value$="y"]')
    yes.evaluate_all("buttons => buttons.forEach((button) => button.click())")
    expect(page.locator(".lfl-self")).to_have_text("3 of 29")

    other = context.new_page()
    other.goto(f"{host.address}your-work.html")
    other.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        other.get_by_role("button", name="Erase").click()
    expect(page.locator('nav [data-action="home"]')).to_have_attribute("aria-current", "page")


def test_the_storage_fills_and_the_tab_is_closed_in_the_middle_of_a_chapter(device, no_python):
    page = device()
    page.goto(no_python + ERRORS)
    why, kept = (
        box(page, "fleet-budget.why", "why"),
        form(page, "fleet-budget.why").locator(".kept"),
    )
    why.fill("Model A,")
    expect(kept).to_have_text("Saved")
    page.evaluate(FILL_THE_STORAGE)
    why.press_sequentially(" because of large misses")
    expect(kept).to_have_text("Not saved")
    page.evaluate("localStorage.removeItem('filler0')")
    expect(kept).to_have_text("Saved")
    why.press_sequentially(".")
    page.close()
    page = page.context.new_page()
    page.goto(no_python + ERRORS)
    expect(box(page, "fleet-budget.why", "why")).to_have_value("Model A, because of large misses.")


def test_the_connection_drops_before_the_grader_has_loaded(device, host):
    page = device(service_workers="block", **PHONE)
    host.missing.append("later-")
    page.goto(host.address + "02-different-samples.html")
    box(page, "example1", "tp_a").fill("1")
    box(page, "example1", "fn_a").fill("2 or 3")
    box(page, "example1", "fn_a").press("Enter")
    expect(page.locator("#notices")).to_contain_text("needs a connection")
    expect(form(page, "example1").locator(".kept")).to_have_text("Saved")
    host.missing.clear()
    message = form(page, "example1").locator('[data-outcome="fn_a"] .message')
    expect(message).to_be_visible()
    assert form(page, "example1").locator('[data-outcome="fn_a"]').bounding_box()["width"] > 280
    expect(page.locator("#notices")).to_have_text("")


def test_a_loaded_file_is_held_to_the_shared_cases(device, host, tmp_path):
    page, file = device(), tmp_path / "work.json"
    page.goto(host.address + "03-thresholds-and-rare-events.html")
    wait_for(page, "grader=ready")
    answer = form(page, "practice2.why")
    for case in CASES:
        for mine, theirs in ((case.mine, case.theirs), (case.theirs, case.mine)):
            store = "cell => { localStorage['like-for-like/1/cell/practice2.why'] = cell; }"
            page.evaluate(store, json.dumps(stored(mine)))
            file.write_text(write_work({"practice2.why": stored(theirs)}, b""))
            page.locator(".files input").set_input_files(file)
            text, replaced = case.text, case.replaced
            if case.ask:
                expect(page.locator("dialog legend")).to_contain_text("Chapter 3: ")
                text, replaced = replaced[0], (text,)
                page.locator("dialog label", has=page.get_by_text(text, exact=True)).click()
                page.get_by_role("button", name="Keep the picked answers").click()
            expect(page.locator(".said").last).to_contain_text(
                "changed." if not theirs else "answer"
            )
            page.evaluate("dispatchEvent(new Event('storage'))")
            assert answer.locator("textarea").input_value() == text, case.name
            assert tuple(answer.locator(".lfl-earlier p").all_text_contents()) == replaced, (
                case.name
            )


def test_what_a_browser_stored_with_version_1_of_the_site_opens_whole(device, host, tmp_path):
    page = device()
    page.goto(f"{host.address}manifest.json")
    page.evaluate(
        RESTORE, json.loads(Path(__file__).with_name("version-1-storage.json").read_bytes())
    )
    page.goto(host.address + ERRORS)
    expect(form(page, "example3")).to_contain_text("1 of 6")
    expect(form(page, "example3").locator(".lfl-hint")).to_be_visible()
    expect(box(page, "fleet-budget.why", "why")).to_have_value("Model A, for the large misses.")
    expect(form(page, "fleet-budget.why").locator('[aria-pressed="true"]')).to_have_count(1)
    page.locator("[data-quiz]").scroll_into_view_if_needed()
    expect(page.locator("[data-quiz] form input[type=text]").first).to_have_value("2 so far")

    # Keeping this browser's answer keeps its self-score.
    choose(page, "Load from a notebook", Path(__file__).parents[2] / "apps/web/version-1-work.json")
    expect(page.locator("dialog fieldset")).to_have_count(2)
    page.get_by_role("button", name="Keep the picked answers").click()
    expect(page.locator(".said").last).to_contain_text("2 answers were kept")
    expect(check(page, "fleet-budget.why").locator('[aria-pressed="true"]')).to_have_count(1)

    go(page, "quiz.html")  # the exam, or its results once its time has run out
    expect(page.locator("[name=critique], .typed").first).to_have_text("Not like for like.")
