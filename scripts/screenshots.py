"""Take the manual's screenshots of the real product, into docs/images.

Run from the repository's root, with Chromium installed: python -m scripts.screenshots
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect

import grader
from grader.hosts.site.build import build
from tests.apps.quiz.driving import QuizPage, slipping
from tests.browser import chromium_page, grader_lab, served
from tests.classroom.review.driving import grader_review
from tests.hosts.site.hosting import check, hosted

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def workbook(page: Page, work: Path) -> None:
    page.set_viewport_size({"width": 1280, "height": 940})
    with grader_lab(page, work / "workbook", "03-thresholds-and-rare-events.ipynb") as lab:
        lab.cell('grader.lab("threshold"')
        expect(page.locator(".lfl-lab")).to_have_attribute("aria-busy", "false")
        page.locator('.lfl-lab input[name="threshold"]').focus()
        lab.cell('grader.lab("threshold"')
        page.screenshot(path=IMAGES / "workbook.png")


def card(page: Page, work: Path) -> None:
    page.set_viewport_size({"width": 1150, "height": 1200})
    with grader_lab(page, work / "workbook", "05-mae-against-rmse.ipynb") as lab:
        answers = {"mae_a": "5/4", "rmse_a": "25/4 = 6.25", "mae_b": "2", "rmse_b": "sqrt(16/4)"}
        form = lab.answer("practice3", {**answers, "lower_mae": "A", "lower_rmse": "B"})
        expect(form).to_contain_text("no square root")
        form.screenshot(path=IMAGES / "card.png")


def quiz(page: Page, work: Path) -> None:
    page.set_viewport_size({"width": 900, "height": 700})
    with served("quiz", env={"GRADER_PROGRESS": str(work / "progress.sqlite")}) as address:
        page.goto(address)
        screen = QuizPage(page)
        screen.click("Different samples")
        slip = screen.skip_until(slipping("fp-and-fn-swapped"))
        screen.fill(screen.question.key | slip)
        screen.click("Check")
        screen.root.screenshot(path=IMAGES / "quiz.png")


def site(page: Page, work: Path) -> None:
    page.set_viewport_size({"width": 1200, "height": 860})
    build(work / "site")
    with hosted(work / "site") as host:
        page.goto(f"{host.address}05-mae-against-rmse.html")
        check(page, "example3", mae_a="4/5", rmse_a="3.2", mae_b="1", rmse_b="1", lower_mae="A")
        page.locator("#example3").evaluate("heading => heading.scrollIntoView()")
        page.screenshot(path=IMAGES / "site.png")


def handout(page: Page, work: Path) -> None:
    command = [sys.executable, "-m", "grader", "assign", "regression", "--out", "."]
    subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL)
    page.set_viewport_size({"width": 900, "height": 900})
    page.goto((work / "handout" / "regression.html").as_uri())
    page.get_by_label("Your student ID").fill("jdoe")
    page.get_by_role("button", name="Show my questions").click()
    page.screenshot(path=IMAGES / "handout.png")


def sample_class(page: Page, work: Path) -> None:
    command = [sys.executable, "-m", "grader", "sample", "--no-browser"]
    subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL)
    results = work / "sample-class" / "results"
    page.set_viewport_size({"width": 1000, "height": 1300})
    page.goto((results / "report.html").as_uri())
    page.screenshot(path=IMAGES / "report.png")
    with grader_review(page, results) as review:
        review.click("why")
        page.keyboard.press("1")
        review.root.screenshot(path=IMAGES / "review.png")


def comparison(page: Page, work: Path) -> None:
    result = grader.compare(
        grader.data.predictions(),
        actual="admitted",
        models=["glm_admission", "forest_admission"],
        metric="auc",
        group="person",
    )
    page.set_viewport_size({"width": 1000, "height": 900})
    page.set_content(result.to_html())
    page.screenshot(path=IMAGES / "compare.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for shot in (workbook, card, quiz, site, handout, sample_class, comparison):
            if shot.__name__ in sys.argv[1:] or not sys.argv[1:]:
                with chromium_page() as blank:
                    shot(blank, Path(folder))
