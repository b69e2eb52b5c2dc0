"""Draw a picture as SVG, for the live lab."""

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.labs.scene import HEIGHT, WIDTH, Area, Dots, Line, Scene

templates = Environment(
    loader=PackageLoader("grader.labs", "static"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def to_svg(picture: Scene) -> str:
    return templates.get_template("picture.svg").render(
        shapes=[(type(shape).__name__, shape) for shape in picture.shapes],
        width=WIDTH,
        height=HEIGHT,
        points=_points,
    )


def _points(shape: Line | Area | Dots) -> list[str]:
    pairs = np.column_stack([shape.x, shape.y]).tolist()
    return [f"{x:.1f},{y:.1f}" for x, y in pairs]
