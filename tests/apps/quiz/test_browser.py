import re
import sqlite3
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from grader.apps.form.cells import KERNELSPEC
from grader.apps.form.form import Grid, fields_of
from grader.apps.page.app import style_of
from grader.apps.progress.records import DraftEdit
from grader.apps.progress.store import Store
from grader.apps.quiz.app import screen_of
from grader.course.workbook import NOTEBOOKS, copy_workbook
from tests.apps.quiz.driving import QuizPage, asking, slipping
from tests.apps.quiz.made_up import attempt
from tests.browser import PATIENCE, grader_lab, reload_but_stay, served

pytestmark = pytest.mark.browser

SEEDED = """\
import random, grader.apps.quiz.quiz as quiz
quiz.Quiz = lambda *given, Quiz=quiz.Quiz: Quiz(*given, random=random.Random(5))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.sqlite"


def foreseeable(folder):
    """The environment in which quizzes draw the same questions, far from midnight."""
    startup = folder / "ipython/profile_default/startup"
    startup.mkdir(parents=True, exist_ok=True)
    (startup / "seed.py").write_text(SEEDED)
    (folder / "seeded.py").write_text(f"{SEEDED}import grader.__main__")
    return {"IPYTHONDIR": str(folder / "ipython"), "TZ": f"NOON{datetime.now(UTC).hour - 12:+}"}


@contextmanager
def grader_quiz(page, path):
    env = {"GRADER_PROGRESS": path.name, **foreseeable(path.parent)}
    with served("quiz", env=env, cwd=path.parent, module="seeded") as address:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        yield QuizPage(page)
        own = (address.partition("?")[0], "blob:", "data:")
        assert [url for url in asked if not url.startswith(own)] == []
        page.goto("about:blank")


def move_the_clock_on(path, days):
    """Making every attempt older is the same as making today later."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.create_function(
            "earlier", 1, lambda at: (datetime.fromisoformat(at) - timedelta(days)).isoformat()
        )
        connection.execute("UPDATE attempts SET at = earlier(at)")


def assert_accessible(quiz):
    """At phone width, in both themes."""
    page, papers = quiz.page, set()
    page.set_viewport_size({"width": 360, "height": 740})
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        light = str(scheme == "light").lower()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        papers.add(quiz.root.evaluate("e => getComputedStyle(e).backgroundColor"))
        faults = Axe().run(page).response["violations"]
        serious = [each for each in faults if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert len(papers) == 2
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def wait_for(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def tab_to(quiz, selector):
    for _ in range(60):
        if quiz.page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        quiz.page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard cannot reach {selector}.")


def test_after_a_slip_and_a_restart_on_a_later_day_the_topic_is_due(page, path):
    topic = '[data-topic="errors"]'
    with grader_quiz(page, path) as quiz:
        assert_accessible(quiz)
        quiz.click("MAE versus RMSE")
        slip = quiz.skip_until(slipping("no-square-root"))
        quiz.fill(slip | ({"why": "Mine."} if "why" in quiz.question.key else {}))
        quiz.click("Check")
        expect(quiz.root.locator(".lfl-card")).to_contain_text("no square root")
        quiz.click("Hint 1")
        quiz.click("Solution")
        assert_accessible(quiz)
        quiz.click("Progress")
        expect(page.locator(topic)).to_contain_text("review tomorrow")

    move_the_clock_on(path, days=2)
    with grader_quiz(page, path) as quiz:
        quiz.click("Progress")
        expect(page.locator(topic)).to_contain_text("due now")
        expect(page.locator(".lfl-next")).to_contain_text("what is due: MAE versus RMSE")
        expect(page.locator('[data-slip="no-square-root"]')).to_contain_text("not corrected")
        assert_accessible(quiz)
        with page.expect_download() as download:
            quiz.click("Export attempts")
        assert "no-square-root" in download.value.path().read_text(encoding="utf-8")

        quiz.click("Start review")
        expect(page.locator(".lfl-reason")).to_contain_text("a mistake that you made")
        quiz.fill(quiz.question.key)
        quiz.press("Enter")
        expect(quiz.root).to_contain_text("You avoided your earlier mistake")


def test_a_grid_and_an_audit_by_keyboard_alone(page, path):
    with grader_quiz(page, path) as quiz:
        for topic, kind in (("samples", Grid.kind), ("audit", "selection")):
            tab_to(quiz, f'[data-action="topic"][value="{topic}"]')
            quiz.press("Enter")
            while kind not in [field.kind for field in fields_of(quiz.question)]:
                tab_to(quiz, '[data-action="next"]')
                quiz.press("Enter")
            if prose := [part for part in quiz.question.parts if part.kind == "written"]:
                tab_to(quiz, "textarea[name]")
                page.keyboard.type("Mine.")
                quiz.press("Control+Enter")
            for part in quiz.question.parts:
                if part not in prose:
                    answer_by_keyboard(quiz, part)
            quiz.press("Enter")
            expect(page.locator(".lfl-overall-correct")).to_be_visible()
            expect(page.locator("[data-next]" if prose else "[data-action=next]")).to_be_focused()
            assert_accessible(quiz)
            tab_to(quiz, '[data-action="home"]')
            quiz.press("Enter")


def test_a_written_exam_survives_reloads_and_the_back_button_and_is_scored(page, path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with grader_quiz(page, path) as quiz:
        quiz.click("Written exam on large injury claims")
        expect(page.get_by_role("timer")).to_contain_text(re.compile(r"^10[0-5]:\d\d left"))
        page.locator("[name=critique]").fill("Not like for like.")
        quiz.click("Task 4")
        key = quiz.question.key
        page.locator("[name=sensitivity_glm]").fill(key["sensitivity_glm"])
        quiz.press("Enter")
        page.keyboard.type(key["precision_glm"])
        quiz.press("Enter")
        page.keyboard.type("Dear manager")
        assert_accessible(quiz)
        wait_for(page, lambda: "Dear manager" in [a.typed for a in Store(path).records(DraftEdit)])
        page.reload()
        expect(page.locator("[name=reply]")).to_have_value("Dear manager")
        page.go_back()
        expect(page.locator("[name=critique]")).to_have_value("Not like for like.")
        page.go_back()
        page.clock.install()
        quiz.click("Continue the exam")
        quiz.click("Finish")
        quiz.click("Leave without grading")
        quiz.click("Keep the exam")
        page.clock.fast_forward("01:45:00")
        expect(quiz.root).to_contain_text("Time is up")
        expect(page.locator(".lfl-total")).to_have_text("2 of 7")
        quiz.click("Yes")
        expect(page.get_by_role("button", name="Yes").first).to_be_focused()
        page.get_by_role("button", name="Copy for a study partner").first.click()
        expect(page.locator(".copied").first).to_contain_text("were copied")
        assert page.evaluate("navigator.clipboard.readText()").endswith("Not like for like.\n")
        assert_accessible(quiz)
        quiz.click("Chapter", role="link")
        expect(page.locator(".chapter h1")).to_be_visible()
        assert_accessible(quiz)
        page.go_back()
        expect(page.locator(".lfl-self")).to_have_text("1 of 29")
        page.reload()
        expect(page.locator(".lfl-self")).to_have_text("1 of 29")


def test_an_exam_shows_its_graphs_on_a_phone_and_its_sample_answers_only_afterward(page, path):
    page.set_viewport_size({"width": 360, "height": 740})
    with grader_quiz(page, path) as quiz:
        quiz.click("Written exam on days off work")
        expect(page.locator("img.lfl-graph")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator("[name=limit]").fill("168.3 + 4.85")
        page.locator("[name=recommend]").fill("It underfits.")
        expect(page.get_by_text("Three sample answers")).to_have_count(0)
        quiz.click("Finish")
        quiz.click("Submit")
        expect(page.locator(".lfl-total")).to_have_text("1 of 6")
        page.get_by_text("Three sample answers").first.click()
        expect(page.get_by_text("A partial answer").first).to_be_visible()


def test_a_plan_is_made_by_keyboard_and_the_review_sheet_prints_on_three_pages(page, path):
    with grader_quiz(page, path) as quiz:
        quiz.click("Plan")
        page.get_by_label("Exam date").fill(f"{datetime.now() + timedelta(40):%Y-%m-%d}")
        page.get_by_label("Hours a week").fill("5")
        quiz.press("Enter")
        page.reload()
        expect(page.locator(".lfl-today")).to_contain_text("Take the diagnostic")
        assert_accessible(quiz)
        quiz.click("Review sheet")
        with page.expect_download() as download:
            quiz.click("Download a copy")
    page.set_content(download.value.path().read_text("utf-8"))
    assert page.locator("img").count() >= 10
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) in (2, 3)


def test_on_a_phone_row_labels_stay_in_view_chapters_fit_and_a_percentage_does_not_wrap(page, quiz):
    page.set_viewport_size({"width": 360, "height": 740})

    def show():
        head = f"<!doctype html><style>{style_of('apps/quiz/quiz')}</style>"
        page.set_content(f'{head}<div class="lfl-quiz">{screen_of(quiz)}')

    asking(quiz, "counts-from-scores")
    show()
    assert page.locator(".scrolls").evaluate("box => (box.scrollLeft = 999) && box.scrollLeft") > 0
    assert page.locator(".scrolls td").first.bounding_box()["x"] > 0
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        quiz.act("read", notebook.name)
        show()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, notebook.name
    quiz.store.add([attempt(seed) for seed in range(8)])
    quiz.act("progress")
    show()
    assert page.get_by_text("100%").evaluate(
        "b => b.offsetHeight < 30 && b.scrollWidth <= b.clientWidth"
    )


def test_with_progress_off_the_page_asks_before_an_exam_is_left(page, path):
    with grader_quiz(page, path) as quiz:
        for button in ("Progress", "Turn progress off", "Practice", "Short drill"):
            quiz.click(button)
        reload_but_stay(page)
        expect(page.get_by_role("timer")).to_be_visible()
        page.on("dialog", lambda dialog: dialog.accept())


def answer_by_keyboard(quiz, part):
    tab_to(quiz, f'[name="{part.id}"]')
    keyboard = quiz.page.keyboard
    if part.kind == "number":
        keyboard.type(part.key)
    elif part.kind == "choice":
        keyboard.press("Space")
        for _ in range([option.id for option in part.options].index(part.key)):
            keyboard.press("ArrowDown")
    else:
        for value in part.key.split(", "):
            tab_to(quiz, f'[name="{part.id}"][value="{value}"]')
            keyboard.press("Space")


def test_in_a_notebook_chapter_work_counts_once_and_a_link_opens_the_chapter(page, path):
    folder = copy_workbook(path.parent / "my workbook").parent
    sources = ["%%answer practice3\nrmse_a = 6.25", "grader.quiz()"]
    notebook = new_notebook(cells=[*map(new_code_cell, sources)])
    notebook.metadata.kernelspec = KERNELSPEC
    nbformat.write(notebook, folder / "mine.ipynb")
    env = {"GRADER_PROGRESS": str(path), **foreseeable(path.parent)}
    with grader_lab(page, folder / "mine.ipynb", env=env) as lab:
        for _ in range(2):
            lab.answer("practice3", {})
            lab.run(lab.cell("grader.quiz"))
        quiz = QuizPage(page)
        expect(page.locator(".lfl-quiz-stand-in")).to_be_hidden()
        assert len(Store(path).attempts()) == 1
        quiz.click("Start review")
        assert slipping("no-square-root")(quiz.question)
        quiz.fill(quiz.question.key)
        quiz.press("Enter")
        tab_to(quiz, '[data-action="next"]')
        quiz.press("Enter")
        expect(quiz.root).to_contain_text("Question 2")
        lab.save()
        assert (folder / "mine.ipynb").stat().st_size < 8000
        quiz.click("Progress")
        quiz.click("MAE versus RMSE", role="link")
        page.wait_for_function(
            "jupyterapp.shell.currentWidget.context.path === '05-mae-against-rmse.ipynb'"
        )
