"""Draw a picture with matplotlib, for wherever widgets cannot run."""

import io
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Polygon

from grader.apps.page.palette import LIGHT
from grader.course.labs.scene import (
    HEIGHT,
    WIDTH,
    Area,
    Box,
    Dots,
    Label,
    Line,
    Scene,
    Shape,
    Token,
)

DPI = 100
POINTS_PER_PIXEL = 72 / DPI
LINE_HEIGHT = 19
FULL_HEIGHT = HEIGHT + 4 * LINE_HEIGHT  # with room for the sentence
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def to_png(picture: Scene, zoom: float = 1) -> bytes:
    """The picture and its sentence, on white paper whatever the theme."""
    # A bare Figure leaves pyplot, and so the student's own plots, alone.
    figure = Figure(figsize=(WIDTH / DPI, FULL_HEIGHT / DPI), facecolor=LIGHT.paper)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(FULL_HEIGHT, 0))
    axes.set_axis_off()
    caption = [
        Label(12, HEIGHT + (row + 0.5) * LINE_HEIGHT, line, size=13)
        for row, line in enumerate(textwrap.wrap(picture.sentence, 108))
    ]
    for shape in [*picture.shapes, *caption]:
        _draw(axes, shape)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=DPI * zoom, metadata={"Software": None})
    return png.getvalue()


def _draw(axes: Axes, shape: Shape) -> None:
    """Everything has one z-order, so that later shapes cover earlier ones as they do in SVG."""
    color = getattr(LIGHT, getattr(shape, "color", "paper"))
    match shape:
        case Line(x, y, _, width, dashed):
            style = (0, (5 / width, 4 / width)) if dashed else "-"
            width *= POINTS_PER_PIXEL
            axes.plot(x, y, c=color, lw=width, ls=style, solid_capstyle="butt", zorder=1)
        case Area(x, y, _, opacity):
            axes.add_artist(Polygon(np.column_stack([x, y]), fc=color, alpha=opacity, lw=0))
        case Box(x, y, width, height, _, opacity, radius):
            corners = f"round,pad=0,rounding_size={radius}"
            axes.add_artist(
                FancyBboxPatch((x, y), width, height, corners, fc=color, alpha=opacity, lw=0)
            )
        case Dots(x, y, _, radius, opacity):
            size = 2 * radius * POINTS_PER_PIXEL
            axes.plot(x, y, "o", c=color, ms=size, mew=0, alpha=opacity, zorder=1)
        case Token(x, y, label, name, filled, _, radius):
            axes.add_artist(Circle((x, y), radius, fc=color if filled else LIGHT.paper, ec=color))
            _draw(axes, Label(x, y, label, "paper" if filled else name, "middle", 11, bold=True))
        case Label(x, y, text, _, anchor, size, bold, upright):
            axes.text(
                x,
                y,
                text,
                color=color,
                ha=ALIGNMENTS[anchor],
                va="center_baseline",
                size=size * POINTS_PER_PIXEL,
                weight="bold" if bold else "normal",
                rotation=90 if upright else 0,
                rotation_mode="anchor",
                parse_math=False,  # dollar signs are money
                zorder=1,
            )
