"""A lab in a notebook, and the still picture that stands in for it."""

import io

from IPython.core.getipython import get_ipython
from IPython.display import HTML, Image, display

from grader.apps.lab.app import LabApp
from grader.apps.page import render
from grader.apps.page.palette import LIGHT
from grader.course.labs.scene import WIDTH, Scene
from grader.hosts.jupyter.bridge import Bridge

# For each cell, the run that last showed labs there, and their widgets.
_shown: dict[str, tuple[str, list[Bridge]]] = {}


def show(app: LabApp) -> None:
    """Show the widget, a note and a still picture.

    The style sheets rely on that order. The still is an output of its own, because a front end
    that knows widgets never falls back to another form of the same output, even when the widget's
    kernel has gone.
    """
    lab = app.lab
    widget = Bridge(app, lab.title, opening=app.reply({"action": "show"}))
    _close_earlier_runs(widget)
    display(widget)
    picture = app.opening_picture
    # IPython 7, which Colab has, takes no `alt` argument.
    image = Image(_small_png(picture), width=WIDTH, metadata={"alt": picture.sentence})
    display(HTML(render("apps/lab/still.html", lab=lab, color=LIGHT.accent)), image)


def _small_png(picture: Scene) -> bytes:
    """Sharp on a dense screen, yet small in the saved notebook: a chart needs few colors."""
    # Imported late, so that the live lab is on screen while matplotlib loads.
    import PIL.Image

    from grader.apps.lab.still import to_png

    image = PIL.Image.open(io.BytesIO(to_png(picture, zoom=1.5))).convert("RGB")
    small = io.BytesIO()
    image.quantize(128).save(small, format="png")
    return small.getvalue()


def _close_earlier_runs(widget: Bridge) -> None:
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier_run, widgets = _shown.get(cell, (run, []))
    if earlier_run != run:
        for old in widgets:
            old.layout.close()
            old.close()
        widgets = []
    _shown[cell] = (run, [*widgets, widget])
