"""What must hold for every lab, at any setting."""

import base64
import re
from dataclasses import asdict
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient

import grader
from grader.apps.lab.svg import by_panel, to_svg
from grader.apps.page.palette import DARK, LIGHT
from grader.course import labs
from grader.course.labs.charts import number, round_ticks
from grader.course.labs.lab import NumberBox, Selector, Slider
from grader.course.labs.scene import Drag, Label, Scene

PRESETS = {f"{n}-{preset.name}": preset for n in labs.NAMES for preset in labs.load(n).presets}
LONGEST_SENTENCE = 290  # characters that fit in the three lines under the picture


def values(control):
    if isinstance(control, Slider):
        return st.sampled_from(control.stops)
    if isinstance(control, Selector):
        return st.sampled_from(control.options)
    if isinstance(control, NumberBox):
        return st.floats(control.low, control.high)
    return st.integers(0, 50)


@pytest.mark.parametrize("name", PRESETS)
@settings(max_examples=25)
@given(st.data())
def test_any_setting_gives_a_sound_picture(name, data):
    preset = PRESETS[name]
    chosen = {control.name: data.draw(values(control)) for control in preset.controls}
    picture = preset.look(**chosen)

    svg = to_svg(picture)
    ElementTree.fromstring(f"<div>{svg}</div>")
    assert picture.panels == labs.load(name.partition("-")[0]).preset().look().panels
    assert not re.search(r"\b(nan|inf|None)\b", svg + picture.sentence)
    assert picture.sentence.endswith(".")
    assert len(picture.sentence) <= LONGEST_SENTENCE
    for panel, shapes in by_panel(picture).items():
        for shape in shapes:
            assert panel.holds(np.min(shape.x), np.min(shape.y)), shape
            assert panel.holds(np.max(shape.x), np.max(shape.y)), shape
            if isinstance(shape, Drag):
                assert shape.setting in chosen


def test_text_stays_text():
    svg = to_svg(Scene([Label(1, 1, "p < 0.001 & <b>")], ""))
    assert ElementTree.fromstring(f"<div>{svg}</div>").find("svg/text").text == "p < 0.001 & <b>"


@pytest.mark.parametrize(
    ("name", "preset", "nearest"),
    [("thresh", None, "threshold"), ("error", "example 4", "example"), ("profit", "bills", "")],
)
def test_a_mistyped_name_gets_the_nearest(name, preset, nearest):
    with pytest.raises(ValueError, match=f"The nearest is {nearest}"):
        grader.lab(name, preset)


def test_letter_case_and_a_slip_of_the_finger_do_not_matter():
    assert labs.load(" Treshold ").name == "threshold"


def test_the_still_needs_only_what_ipython_7_has(monkeypatch):
    from grader.hosts.jupyter import lab_widget as widget

    def image_of_7_34(data, *, width=None, height=None, retina=False, metadata=None):
        return metadata

    shown = []
    monkeypatch.setattr(widget, "Image", image_of_7_34)
    monkeypatch.setattr(widget, "display", lambda *outputs: shown.extend(outputs))
    grader.lab("error")
    assert "MAE picks B" in shown[-1]["alt"]


@pytest.mark.slow
def test_a_notebook_run_without_a_browser_keeps_a_picture():
    source = 'import grader\ngrader.lab("error", "example3")'
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook, kernel_name="python3").execute()

    widget, note, still = notebook.cells[0].outputs
    assert widget.data["text/plain"] == "Error lab"
    assert "Shift+Enter" in note.data["text/html"]
    png = base64.b64decode(still.data["image/png"])
    assert png.startswith(b"\x89PNG")
    assert 5_000 < len(png) < 80_000
    assert "MAE picks A" in still.metadata["image/png"]["alt"]


@pytest.mark.parametrize(
    ("value", "form", "written"),
    [
        (-1250, "${:+,.0f}", "−$1,250"),
        (1250, "${:+,.0f}", "+$1,250"),
        (-0.0001, "{:+.3f}", "0.000"),
        (None, "{:.3f}", "undefined"),
    ],
)
def test_numbers_are_written_as_a_reader_expects(value, form, written):
    assert number(value, form) == written


def test_ticks_are_round_and_enclose_the_range():
    assert round_ticks(-3100, 5914) == [-4000, -2000, 0, 2000, 4000, 6000]
    assert round_ticks(0, 0)[0] == 0 < round_ticks(0, 0)[-1]


def luminance(color):
    """As WCAG 2 defines it."""
    channels = np.array(list(bytes.fromhex(color[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_every_color_is_legible_as_text(palette):
    for name, color in asdict(palette).items():
        darker, lighter = sorted([luminance(color), luminance(palette.paper)])
        assert name in ("paper", "grid") or (lighter + 0.05) / (darker + 0.05) >= 4.5, name
