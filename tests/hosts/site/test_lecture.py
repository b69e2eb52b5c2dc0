"""A lab on the reader's own data, in the built site."""

import pytest
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from tests.apps.lab.own_cases import frame_for

pytestmark = pytest.mark.browser


def test_a_workbook_and_a_windows_csv_are_read_and_nothing_is_sent(device, host, tmp_path):
    frame = frame_for("threshold").rename(columns={"glm": "glm_été"})
    frame.to_excel(tmp_path / "all.xlsx")
    frame[:100].to_csv(tmp_path / "half.csv", encoding="cp1252", sep=";", decimal=",")
    page, sent = device(), []
    page.context.on("request", lambda each: sent.append(each.post_data or "?" in each.url))
    page.goto(f"{host.address}03-thresholds-and-rare-events.html")
    lab = page.locator(".lfl-lab")
    lab.get_by_label("Your data").check()
    expect(lab.get_by_text("never leaves this browser")).to_be_visible()
    for name, cases in (("all.xlsx", frame), ("half.csv", frame[:100])):
        lab.locator("[type=file]").set_input_files(tmp_path / name)
        expect(lab).to_contain_text(f"{len(cases)} cases. A is glm_été and B is forest.")
        expect(lab).to_contain_text(f"{roc_auc_score(cases.lapsed, cases.forest):.3f}")
    assert sent and not any(sent)
