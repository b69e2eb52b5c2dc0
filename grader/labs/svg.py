"""Draw a picture as SVG, for the live lab."""

import numpy as np

from grader.labs.scene import HEIGHT, WIDTH, Area, Dots, Line, Scene
from grader.render import render


def to_svg(picture: Scene) -> str:
    return render(
        "lab/picture.svg",
        shapes=[(type(shape).__name__, shape) for shape in picture.shapes],
        width=WIDTH,
        height=HEIGHT,
        points=_points,
    )


def _points(shape: Line | Area | Dots) -> list[str]:
    pairs = np.column_stack([shape.x, shape.y]).tolist()
    return [f"{x:.1f},{y:.1f}" for x, y in pairs]
