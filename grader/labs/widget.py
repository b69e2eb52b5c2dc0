"""The one widget that shows every lab, and the still picture that stands in for it."""

import io
from dataclasses import asdict
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import HTML, Image, display
from traitlets import Unicode

from grader.labs.charts import number
from grader.labs.lab import Lab, Preset, Slider
from grader.labs.scene import WIDTH, Scene
from grader.labs.svg import templates, to_svg
from grader.render.palette import DARK, LIGHT


class LabWidget(AnyWidget):
    """Settings and pictures travel as messages, so the widget's state never changes or grows."""

    _esm = (Path(__file__).parent / "static" / "lab.js").read_text(encoding="utf-8")
    _css = templates.get_template("lab.css").render(light=asdict(LIGHT), dark=asdict(DARK))
    page = Unicode().tag(sync=True)

    def __init__(self, lab: Lab, preset: Preset, picture: Scene) -> None:
        super().__init__(page=_page(lab, preset, picture))
        self.lab = lab
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return self.lab.title

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        picture = self.lab.preset(request["preset"]).look(**request["settings"])
        self.send({"view": request["view"], "svg": to_svg(picture), "sentence": picture.sentence})


# For each cell, the run that last showed labs there, and their widgets.
_shown: dict[str, tuple[str, list[LabWidget]]] = {}


def display_lab(lab: Lab, preset: Preset) -> None:
    """Show the widget, a note and a still picture. The style sheets rely on that order.

    The still is an output of its own, because a front end that knows widgets never falls back to
    another form of the same output, even when the widget's kernel has gone.
    """
    picture = preset.look()
    widget = LabWidget(lab, preset, picture)
    _close_earlier_runs(widget)
    display(widget)
    still = Image(_small_png(picture), width=WIDTH, alt=picture.sentence)
    display(HTML(templates.get_template("still.html").render(lab=lab, colour=LIGHT.accent)), still)


def _page(lab: Lab, opening: Preset, picture: Scene) -> str:
    return templates.get_template("lab.html").render(
        lab=lab,
        opening=opening,
        forms=[(p, [(type(c).__name__, c) for c in p.controls]) for p in lab.presets],
        readings=_readings,
        svg=to_svg(picture),
        sentence=picture.sentence,
    )


def _readings(slider: Slider) -> list[str]:
    return [number(stop, slider.format) for stop in slider.stops]


def _small_png(picture: Scene) -> bytes:
    """Sharp on a dense screen, yet small in the saved notebook: a chart needs few colours."""
    # Imported late, so that the live lab is on screen while matplotlib loads.
    import PIL.Image

    from grader.labs.still import to_png

    image = PIL.Image.open(io.BytesIO(to_png(picture, zoom=1.5))).convert("RGB")
    small = io.BytesIO()
    image.quantize(128).save(small, format="png")
    return small.getvalue()


def _close_earlier_runs(widget: LabWidget) -> None:
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier_run, widgets = _shown.get(cell, (run, []))
    if earlier_run != run:
        for earlier in widgets:
            earlier.layout.close()
            earlier.close()
        widgets = []
    _shown[cell] = (run, [*widgets, widget])
