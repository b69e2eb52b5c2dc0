"""No student loses work on a handout's page, and none gets another's."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import reload_but_stay
from tests.classroom.assign.driving import MINE, OWN, another, begin, enter_id, field, save
from tests.classroom.assign.setting import MIXED, set_assignment
from tests.classroom.handing_in import KEY, shown_to

pytestmark = pytest.mark.browser

MY_DRAFT, NOT_MINE = "Yes, it is mine", "They are someone else's"


def ids_in(saved):
    edits = re.search(r'<pre class="edits">(.*?)</pre>', saved.read_text(encoding="utf-8"))[1]
    return {key: edit["id"] for key, edit in json.loads(edits).items()}


def put_draft(tab, storage, text, version=2):
    key = f"like-for-like-page/{version}/{KEY.stamp}/sam"
    tab.evaluate(f"([key, text]) => {storage}.setItem(key, text)", [key, text])


def test_by_default_a_draft_ends_with_its_tab_and_closing_asks_first(small, tab):
    field(begin(tab, small, "sam"), "rmse").fill("12")
    expect(tab.locator("#progress")).to_contain_text("Closing this tab loses them")
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.reload()
    expect(field(tab, "rmse")).to_have_value("12")
    field(tab, "why").click()
    reload_but_stay(tab)
    assert tab.evaluate("localStorage.length") == 0
    expect(field(begin(another(tab), small, "sam"), "rmse")).to_have_value("")
    # Coming back to the page in the same tab, as after reopening it, shows nobody's work unasked.
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.goto("about:blank")
    expect(begin(tab, small).locator("#questions")).to_be_empty()
    enter_id(tab, "sam", MY_DRAFT)
    expect(field(tab, "rmse")).to_have_value("12")


def test_on_ones_own_computer_it_outlives_the_tab_until_it_is_removed(small, tab):
    field(begin(tab, small, "sam"), "rmse").fill("12")
    tab.get_by_label(OWN).check()
    expect(tab.locator("#progress")).to_contain_text("A draft is kept on this computer")
    second = begin(another(tab), small)
    enter_id(second, "SAM", "No, I will check my ID")
    expect(second.locator("#questions")).to_be_empty()
    enter_id(second, "SAM", MY_DRAFT)
    field(second, "why").fill("One case.")
    expect(field(tab, "why")).to_have_value("One case.")
    tab.close()
    second.get_by_role("button", name="Remove my draft").click()
    second.get_by_role("button", name="Yes, remove them").click()
    expect(second.locator("#questions")).to_be_empty()
    assert "One case" not in second.evaluate("JSON.stringify([localStorage, sessionStorage])")
    expect(field(begin(another(second), small, "sam"), "rmse")).to_have_value("")


def test_correcting_an_id_keeps_the_newer_essay_and_the_older_can_be_got_back(small, tab, tmp_path):
    field(begin(tab, small, "hli"), "why").fill("todo")
    tab.get_by_label(OWN).check()
    later = begin(another(tab), small, "hlii")
    tab.close()
    field(later, "why").fill("The essay.")
    enter_id(later, "hli", MINE, MY_DRAFT)
    saved = save(later, tmp_path)
    assert "q1.why\nThe essay." in saved.read_text("utf-8") and b"todo" not in saved.read_bytes()
    assert ids_in(saved) == {"q1.why": "hlii"}
    later.get_by_text("Earlier answers (1)").click()
    later.get_by_role("button", name="Use this answer").click()
    expect(field(later, "why")).to_have_value("todo")
    expect(later.locator(".lfl-earlier")).to_contain_text("The essay.")


def test_a_click_and_typing_after_editing_the_id_are_kept(small, tab, tmp_path):
    def retype_id_and_go_on(typed_id, part, text):
        tab.get_by_label("Your student ID").fill(typed_id)
        field(tab, part).click(delay=50)
        tab.keyboard.type(text, delay=10)

    begin(tab, small, "sa")
    retype_id_and_go_on("samm", "rmse", "12.5")
    expect(tab.locator("#questions")).to_contain_text(f"error is {shown_to('samm')}.")
    retype_id_and_go_on("sam", "why", "One case.")
    tab.get_by_role("button", name=MINE).click()
    expect(field(tab, "rmse")).to_have_value("12.5")
    expect(field(tab, "why")).to_have_value("One case.")
    tab.get_by_role("button", name="My answers fit these numbers").click()
    assert ids_in(save(tab, tmp_path)) == {"q1.rmse": "sam", "q1.why": "sam"}


def test_a_second_student_in_the_same_tab_hands_in_only_their_own(small, tab, tmp_path):
    field(begin(tab, small, "sam"), "why").fill("Written by the first.")
    enter_id(tab, "kim")
    field(tab, "rmse").fill("77")
    downloads = []
    tab.on("download", lambda each: downloads.append(each.suggested_filename))
    tab.get_by_role("button", name="Save my work").click()
    tab.get_by_role("button", name=NOT_MINE).click()
    kims = save(tab, tmp_path).read_bytes()
    assert downloads == ["hw1-kim.html"]
    assert b"rmse = 77" in kims and b"Written by" not in kims
    enter_id(tab, "sam", NOT_MINE, MY_DRAFT)
    expect(field(tab, "why")).to_have_value("Written by the first.")
    expect(field(tab, "rmse")).to_have_value("")


def test_a_choice_that_is_clicked_again_is_given_under_the_new_id(tab, tmp_path):
    begin(tab, set_assignment(tmp_path, MIXED).page, "samm")
    choice = tab.locator('[data-block="q2"] input').first
    choice.check()
    enter_id(tab, "sam", MINE)
    assert ids_in(save(tab, tmp_path)) == {"q2.answer": "samm"}
    choice.click()
    assert ids_in(save(tab, tmp_path)) == {"q2.answer": "sam"}


def test_with_full_storage_the_page_says_so_and_still_saves(small, tab, tmp_path):
    begin(tab, small, "sam").get_by_label(OWN).check()
    tab.evaluate(
        """() => {
            for (const storage of [localStorage, sessionStorage])
                for (let size = 2 ** 22, key = 0; size >= 1; )
                    try { storage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
        }"""
    )
    field(tab, "why").fill("Longer than the room that is left.")
    expect(tab.locator("#notices")).to_contain_text("cannot keep a draft")
    expect(tab.locator("#progress")).to_contain_text("Closing this tab loses them")
    reload_but_stay(tab)
    assert b"Longer than the room" in save(tab, tmp_path).read_bytes()


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_draft_opens_whole(small, tab, version):
    frozen = Path(__file__).with_name(f"version-{version}-draft.json").read_text("utf-8")
    put_draft(begin(tab, small), "localStorage", frozen, version)
    enter_id(tab, "sam", MY_DRAFT)
    expect(field(tab, "rmse")).to_have_value("12")
    expect(field(tab, "why")).to_have_value("One case.")
    expect(tab.get_by_label(OWN)).to_be_checked(checked=version == 2)


def test_the_saved_file_holds_nothing_that_an_extension_put_in_the_page(small, tab, tmp_path):
    tab.add_init_script(
        """new MutationObserver(() => {
            if (document.head && !document.querySelector("style.intruder"))
                document.head.insertAdjacentHTML("afterbegin", "<style class=intruder></style>");
            for (const node of document.querySelectorAll("html, h1, p, td, pre, textarea"))
                node.dataset.intruder = "";
            for (const node of document.querySelectorAll("form, .givens"))
                if (!node.querySelector("x-intruder")) node.append(document.createElement("x-intruder"));
        }).observe(document, {childList: true, subtree: true});"""  # noqa: E501
    )
    field(begin(tab, small, "sam"), "rmse").fill("12")
    assert "x-intruder" in tab.content()
    first = save(tab, tmp_path)
    field(begin(tab, first), "why").fill("One case.")
    again = save(tab, tmp_path / "again").read_bytes()
    assert b"intruder" not in first.read_bytes() + again
    assert b"rmse = 12" in again and b"One case." in again
