"""Draw a picture for the live lab, as an SVG for each of its panels."""

import numpy as np

from grader.apps.page import render
from grader.course.labs.scene import HEIGHT, WIDTH, Area, Dots, Line, Panel, Scene, Shape


def to_svg(picture: Scene) -> str:
    return render(
        "apps/lab/picture.svg", panels=by_panel(picture), width=WIDTH, height=HEIGHT, points=_points
    )


def by_panel(picture: Scene) -> dict[Panel, list[Shape]]:
    """A shape belongs to the panel in which it starts."""
    shapes: dict[Panel, list[Shape]] = {panel: [] for panel in picture.panels}
    for shape in picture.shapes:
        x, y = np.asarray(shape.x), np.asarray(shape.y)
        if x.size:
            start = x.item(0), y.item(0)
            home = next((panel for panel in shapes if panel.holds(*start)), picture.panels[0])
            shapes[home].append(shape)
    return shapes


def _points(shape: Line | Area | Dots) -> list[str]:
    pairs = np.column_stack([shape.x, shape.y]).tolist()
    return [f"{x:.1f},{y:.1f}" for x, y in pairs]
