"""The site and a handout's page in WebKit, which is the engine of Safari and of every iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from grader.classroom.assign.page import handout_page
from tests.browser import PATIENCE
from tests.classroom.handing_in import KEY

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# The browser would ask where to save, in a window that the driver cannot reach.
CATCH_DOWNLOADS = """
    const address = URL.createObjectURL;
    URL.createObjectURL = (file) => (window.lastFile = file, address(file));
    HTMLAnchorElement.prototype.click = function () {
        lastFile.text().then((text) => (window.downloaded = [this.download, text]));
    };
"""


@pytest.fixture(scope="module")
def programs():
    found = [shutil.which(name) for name in ("Xvfb", "WebKitWebDriver")]
    found.append(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None))
    if not all(found):
        reason = "WebKit's driver was not found: install webkit2gtk-driver and xvfb"
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    return found


@pytest.fixture
def webkit(programs):
    xvfb, service, browser = programs
    screen = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(service, env=env)) as tab:
                yield WebKitTab(tab)
        finally:
            display.terminate()


class WebKitTab:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, PATIENCE, 0.2, [StaleElementReferenceException]).until

    def find(self, selector, words=""):
        def found(driver):
            every = driver.find_elements("css selector", selector)
            return next((e for e in every if words in e.get_property("textContent")), None)

        element = self.until(found, f"{selector} {words}")
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def holds(self, selector, text):
        self.until(lambda _: self.find(selector).get_property("value") == text, selector)

    def download(self, selector, folder):
        self.driver.execute_script(f"window.downloaded = null; {CATCH_DOWNLOADS}")
        self.find(selector).click()
        name, text = self.until(lambda driver: driver.execute_script("return downloaded"))
        (folder / name).write_text(text, "utf-8")
        return folder / name


def test_a_chapter_a_lab_the_quiz_and_a_handout_are_saved_and_loaded(
    programs, host, webkit, tmp_path
):
    tab, why = webkit, '[data-answer="practice2.why"] textarea'
    tab.driver.get(f"{host.address}03-thresholds-and-rare-events.html")
    assert "after a week without a visit" in tab.find(".keeping:not([hidden])").text
    tab.find(why).send_keys("Events are rare.")
    # Practice 2 of the syllabus gets 950 of 1,000 right.
    tab.find('[data-answer="practice2"] [name="accuracy"]').send_keys("95%", Keys.ENTER)
    tab.find('[data-answer="practice2"] .outcome.correct')
    tab.find(".lfl-lab [name=threshold]").send_keys(Keys.ARROW_RIGHT)
    tab.find(".lfl-lab-sentence", "At a threshold of 0.51")

    tab.find('#contents a[href="quiz.html"]').send_keys(Keys.ENTER)
    tab.find('[data-action="mock"][value="case"]').click()
    tab.find("[name=critique]").send_keys("Not like for like.")
    tab.find(".kept", "Saved")
    tab.find('#contents a[href="your-work.html"]').send_keys(Keys.ENTER)
    work = tab.download('[data-do="save"]', tmp_path)
    tab.driver.execute_script("window.confirm = () => true")
    tab.find('[data-do="erase"]').click()
    tab.find(".said", "was erased")
    tab.driver.execute_script("document.querySelector('[type=file]').hidden = false")
    tab.find("[type=file]").send_keys(str(work))
    tab.find(".said", "2 answers were loaded into the chapters")

    tab.find('html[data-saved="ready"]')
    host.stop()
    tab.driver.get(f"{host.address}quiz.html")
    tab.holds("[name=critique]", "Not like for like.")
    tab.find('#contents a[href^="03-"]').send_keys(Keys.ENTER)
    tab.holds(why, "Events are rare.")
    tab.find('[data-answer="practice2"] .outcome.correct')

    (tmp_path / "hw1.html").write_text(handout_page(KEY), "utf-8")
    tab.driver.get((tmp_path / "hw1.html").as_uri())
    tab.find('.live [name="id"]').send_keys("ana", Keys.ENTER)
    tab.find("#questions input[type=text]").send_keys("2.5")
    saved = tab.download('[data-save=".html"]', tmp_path)
    tab.driver.execute_script("sessionStorage.clear(); localStorage.clear()")
    tab.driver.get(saved.as_uri())
    tab.holds("#questions input[type=text]", "2.5")
