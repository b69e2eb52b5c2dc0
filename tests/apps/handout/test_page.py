"""The handout as a page, opened from disk in a browser."""

import base64
import csv
import io
import json
import re
import sys
import unicodedata
import zipfile
import zlib

import pytest
from axe_playwright_python.sync_playwright import Axe
from matplotlib.image import imsave
from playwright.sync_api import expect

from grader.apps.handout.identity import folded, read_id, variant_number
from grader.apps.page.app import joined
from grader.classroom.assign.page import SCRIPT, folds
from grader.classroom.assignment import from_key
from tests.classroom.assign.driving import MINE, OWN, another, answer, begin, enter_id, field, save
from tests.classroom.assign.setting import MIXED, filled, model_answers, read, set_assignment
from tests.classroom.handing_in import DRAWN as ONE_ERROR
from tests.classroom.handing_in import KEY, grade, grade_one, shown_to, standing
from tests.classroom.lms.canvas_rules import import_gradebook

browser = pytest.mark.browser
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (12)
    Points Possible,,,,,16.00
"Lee, Sam",4821,004217,slee,A,
"Strauß, Zoë",4822,004218,zstrauß,A,
"Poe, Al",4823,004219,apoe,A,
"""
PROSE = 'Big misses cost more: 4 < 16 & "so on".\n\n</pre></details><script>alert(1)</script> 🙂'


@pytest.fixture(scope="module")
def hw1(tmp_path_factory):
    return set_assignment(tmp_path_factory.mktemp("set"), MIXED)


def faults(tab):
    """A table's empty corner is a minor one."""
    found = Axe().run(tab).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] != "minor"]


def unpacked(html):
    return json.loads(zlib.decompress(base64.b64decode(re.search(r'"packed">(.*?)<', html)[1])))


def test_the_page_holds_no_answers(hw1):
    html = hw1.page.read_text(encoding="utf-8")
    data = unpacked(html)
    assert data.keys() == {"stamp", "shell", "parts", "pools", "pictures", "folds"}
    everything = html + json.dumps([data["pools"], data["shell"]])
    assert "What is its RMSE?" in everything
    secrets = ["25 / 4", "One more step", "6.25", "ruinous", "squaring weighs", "mae-and-rmse"]
    assert [secret for secret in secrets if secret in everything] == []


def test_an_option_shows_its_markdown(tmp_path):
    spec = 'title = "<b>"\n[[question]]\ntype = "choice"\nprompt = "Which?"\nanswer = "a"\n'
    written = set_assignment(tmp_path, spec + 'options = ["`glm()` *only*", "x<y"]')
    html = written.page.read_text(encoding="utf-8")
    ((_, (variant,)),) = unpacked(html)["pools"]
    assert "<code>glm()</code> <em>only</em>" in variant and "x&lt;y" in variant
    assert "<h1>&lt;b&gt;</h1>" in html


@browser
def test_two_students_go_from_disk_through_canvas_and_back(hw1, tab, tmp_path):
    key = hw1.key
    answer(begin(tab, hw1.page, "slee"), model_answers(key.questions_for("slee")))
    expect(tab.locator("#blanks")).to_have_text("Every part has an answer.")
    sams = save(tab, tmp_path)

    # The same computer. Zoë forgets the root (2 points) and skips the choice (1).
    tab = begin(another(tab), hw1.page, " ZSTRAUSS ")
    work = model_answers(key.questions_for("zstrauß"))
    why = next(name for name in work if name.startswith("q4."))
    del work["q2"]
    answer(tab, work | {"q1": dict.fromkeys(work["q1"], "25/4"), why: PROSE})
    expect(tab.locator("#blanks")).to_have_text("Question 2 has 1 blank part.")
    zoes = save(tab, tmp_path)
    expect(tab.locator("#receipt")).to_contain_text("hw1-zstrauss.html")
    expect(tab.locator("#receipt")).to_contain_text("1 blank part")

    # Al uses the notebook, and answers only the 3-point selection.
    als = filled(read(hw1.handout), {"student": {"id": "apoe"}, "q3": work["q3"]})
    handed_in = {
        "leesam_4821_901_hw1-slee.html": sams.read_bytes(),
        "straußzoë_4822_902_hw1-zstrauss.html": zoes.read_bytes(),
        "poeal_4823_903_hw1.ipynb": als,
    }
    options = {"roster": GRADEBOOK, "column": "Homework 1", "written": "completion"}
    rows = grade(tmp_path, handed_in, from_key(key), zipped=True, **options)
    assert [row["notes"] for row in rows.values()] == ["", "", ""]
    sheet = (tmp_path / "out/upload.csv").read_text(encoding="utf-8-sig")
    upload = list(csv.reader(io.StringIO(sheet)))
    expected = {("4821", "12"): 16, ("4822", "12"): 13, ("4823", "12"): 3}
    assert import_gradebook(upload, {}) == expected

    zipfile.ZipFile(tmp_path / "out/feedback.zip").extractall(tmp_path / "returned")
    tab.goto((tmp_path / "returned/straußzoë_4822_902_feedback.html").as_uri())
    expect(tab.locator(".total")).to_contain_text("13 of 16")
    expect(tab.locator("main")).to_contain_text("One more step is needed.")
    expect(tab.locator("main")).to_contain_text(PROSE)


@browser
def test_any_id_gets_the_numbers_that_python_gives_it(tab):
    ids = ["Slee", " a  B ", "STRAßE", "İpek", "ıi", "ΟΔΥΣΣΕΥΣ", "ᾼς", "Ꭰꭰ"]
    ids += ["ＡＢ１２", "e\u0301", "ﬃ"]
    ids += ["张伟", "𐐀😀", "'q'", "\" 'x' \"", "a #b", "a#b", "a\u00a0b\x1fc", "\u200bz", "¨x", "'"]
    ids += ["x" * length for length in range(30, 125)]  # SHA-256 pads to blocks of 64 bytes
    assigned = (chr(code) for code in range(sys.maxunicode + 1))
    letters = [c for c in assigned if unicodedata.category(c) not in ("Cn", "Cs", "Co")]
    tab.add_script_tag(content=joined(SCRIPT.with_name("identity.js"), set()))
    numbers, folded_letters = json.loads(
        tab.evaluate(
            """data => {
                const [ids, letters, folds] = JSON.parse(data);
                const whose = id => folded(idIn(id, folds), folds);
                const number = id => variantNumber("hw1/0a", "q1", whose(id), 10 ** 9);
                return JSON.stringify([ids.map(number), letters.map(each => folded(each, folds))]);
            }""",
            json.dumps([ids, letters, folds()]),
        )
    )
    assert numbers == [variant_number("hw1/0a", "q1", read_id(f"id = {i}"), 10**9) for i in ids]
    assert [c for c, got in zip(letters, folded_letters, strict=True) if got != folded(c)] == []


@browser
def test_a_saved_file_reads_without_scripts_and_reopens(small, tab, tmp_path):
    answer(begin(tab, small, "sam"), {"q1": {"rmse": "1"}, "q1.why": f"\n{PROSE}"})
    tab.get_by_label(OWN).check()
    saved = save(tab, tmp_path)
    expect(tab.locator("#progress")).to_have_text("2 of 2 parts answered.")
    still = tab.context.browser.new_page(java_script_enabled=False)
    still.goto(saved.as_uri())
    text = still.inner_text("main")
    assert f"The only error is {shown_to('sam')}." in text and PROSE in text
    assert "Save my work" not in text and "sam" in still.inner_text("#student")
    still.goto(small.as_uri())
    assert "download this file and open it" in still.inner_text("main")

    elsewhere = begin(tab.context.browser.new_page(), saved)
    expect(field(elsewhere, "why")).to_have_value(f"\n{PROSE}")
    field(elsewhere, "rmse").fill(shown_to("sam"))
    again = save(elsewhere, tmp_path / "again")
    assert standing(grade_one(tmp_path, again.read_bytes(), ONE_ERROR)) == ("graded", "2")
    # Back on the first computer, the newer file beats the older draft; then a newer draft wins.
    expect(field(begin(tab, again), "rmse")).to_have_value(shown_to("sam"))
    field(tab, "rmse").fill("77")
    older = begin(another(tab), saved)
    expect(field(older, "rmse")).to_have_value("77")
    expect(older.locator("#notices")).to_contain_text("newer answers than this file")


@browser
def test_a_changed_id_is_pointed_out_to_the_student_and_the_instructor(small, tab, tmp_path):
    assert shown_to("samm") != shown_to("sam")
    field(begin(tab, small, "samm"), "rmse").fill(shown_to("samm"))
    enter_id(tab, "sam", MINE)
    expect(tab.locator("[data-stale]")).to_contain_text("under the ID samm")
    row = grade_one(tmp_path, save(tab, tmp_path).read_bytes(), ONE_ERROR)
    assert standing(row) == ("review", "") and '"samm"' in row["notes"]
    field(tab, "rmse").fill(shown_to("sam"))
    expect(tab.locator("[data-stale]")).to_be_empty()


@browser
def test_an_odd_number_gets_a_hint_and_is_still_saved(small, tab, tmp_path):
    begin(tab, small, "sam")
    fine = [
        "75%",
        "$2,549.51",
        "26/4 = 6.5",
        "sqrt(25/4)",
        "1.2e-3",
        "3k",
        "2.5x",
        "undefined",
        "−4",
    ]
    odd = ["abc", "1..2", "(1+2", "3/", "1O", "2 # or 3", "0.8 or 0.9"]
    hinted = []
    for text in fine + odd:
        field(tab, "rmse").fill(text)
        field(tab, "rmse").blur()
        hinted += [text] * bool(tab.text_content('[data-outcome="rmse"]'))
    assert hinted == odd
    expect(tab.locator("#blanks")).to_contain_text("1 number to check")
    assert b"rmse = 0.8 or 0.9" in save(tab, tmp_path).read_bytes()


@browser
def test_every_other_way_of_saving_has_an_outcome(small, tab, tmp_path):
    right = shown_to("sam")
    field(begin(tab, small, "sam"), "rmse").fill(right)
    with tab.expect_download() as download:
        tab.keyboard.press("Control+s")
    tab.get_by_text("If your course site refuses").click()
    single = tab.context.new_cdp_session(tab).send("Page.captureSnapshot")["data"]
    copies = {
        "keys.html": download.value.path().read_bytes(),
        "text.txt": save(tab, tmp_path, "Save a text copy").read_bytes(),
        "complete.htm": tab.content().encode(),
        "single.mhtml": single.encode(),
        "print.pdf": tab.pdf(),
    }
    rows = {}
    for name, data in copies.items():
        (row,) = grade(tmp_path / name, {name: data}, ONE_ERROR).values()
        rows[row["student"]] = *standing(row), "browser's Save" in row["notes"]
    assert rows == {
        **dict.fromkeys(["keys", "text"], ("graded", "2", False)),
        **dict.fromkeys(["complete", "single"], ("graded", "2", True)),
        "print": ("unreadable", "", False),
    }


@browser
def test_an_html_only_copy_of_a_reopened_page_is_caught_by_its_name(small, tab, tmp_path):
    """Chromium and Firefox copy the file that was opened, and name the copy by the page's title."""

    def html_only(folder):
        (row,) = grade(folder, {f"sam/{tab.title()}.html": saved.read_bytes()}, ONE_ERROR).values()
        return row["status"]

    field(begin(tab, small, "sam"), "rmse").fill("1")
    tab.get_by_label(OWN).check()
    saved = save(tab, tmp_path)
    assert f"<title>{KEY.title}</title>" in saved.read_text(encoding="utf-8")
    begin(tab, saved)
    assert html_only(tmp_path / "unchanged") == "graded"
    field(tab, "rmse").fill("2")
    assert html_only(tmp_path / "changed") == "review"
    save(tab, tmp_path / "saved too")
    assert html_only(tmp_path / "changed and saved") == "review"
    # As the doubt says, that copy still opens with the newer draft.
    expect(field(begin(another(tab), saved), "rmse")).to_have_value("2")


@browser
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_axe_finds_no_serious_fault(hw1, tab, scheme):
    tab.emulate_media(color_scheme=scheme)
    assert faults(begin(tab, hw1.page)) == []
    enter_id(tab, "slee")
    answer(tab, model_answers(hw1.key.questions_for("slee")))
    assert faults(tab) == []
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


@browser
def test_a_table_that_is_cut_off_says_so(tab, tmp_path):
    table = "\\n".join(cell * 12 for cell in ("|100", "|-", "|200"))
    spec = f'title = "Wide"\n[[question]]\ntype = "number"\nanswer = 1\nprompt = "{table}"'
    givens = begin(tab, set_assignment(tmp_path, spec).page, "sam").locator("#questions .givens")
    cue = "givens => getComputedStyle(givens, '::after').content"
    assert "Scroll sideways" in givens.evaluate(cue)
    tab.set_viewport_size({"width": 1000, "height": 800})
    expect(givens).not_to_have_attribute("tabindex", "0")
    assert givens.evaluate(cue) == "none"


@browser
def test_pictures_and_formulas_show_and_a_solutions_stays_out(tab, tmp_path):
    for width, name in enumerate(["top", "plot", "secret"], 7):
        imsave(tmp_path / f"{name}.png", [[0] * width])
    spec = r"""
        title = "Pictures"
        instructions = "![Top](top.png)"
        variants = 5
        [[question]]
        type = "number"
        prompt = '![Plot](plot.png) What is \( {{n}} / 2 \)?'
        answer = "n / 2"
        variables = { n = { from = 11, to = 99 } }
        solution = "![Secret](secret.png)"
    """
    written = set_assignment(tmp_path, spec)
    assert len(unpacked(written.page.read_text(encoding="utf-8"))["pictures"]) == 2 + 5
    saved = save(begin(tab, written.page, "sam"), tmp_path)
    still = tab.context.browser.new_page(java_script_enabled=False)
    still.goto(saved.as_uri())
    for shown in (tab, still):
        top, plot, formula = shown.evaluate("[...document.images].map(img => img.naturalWidth)")
        assert (top, plot) == (7, 8) and formula > 0
