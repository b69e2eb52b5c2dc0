"""Plot colors: the one place where they are chosen.

The hues follow Okabe and Ito's color-blind safe set. In `LIGHT` and `DARK` every color but
`grid` is legible as text on `paper` (a contrast of 4.5 to 1 or more). A picture that cannot know
the theme uses `LIGHT` on its own paper. Color never carries a meaning alone: add a label or shape.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Palette:
    paper: str
    ink: str
    muted: str  # axis labels, reference lines, cases of no interest
    grid: str
    a: str  # model A, or the only series
    b: str  # model B
    good: str
    bad: str
    accent: str  # whatever the reader moves or should look at first


LIGHT = Palette(
    paper="#ffffff",
    ink="#1f2933",
    muted="#5f6b78",
    grid="#dde2e8",
    a="#0069aa",
    b="#b45309",
    good="#00785a",
    bad="#b8235a",
    accent="#6d3fc0",
)

DARK = Palette(
    paper="#15181c",
    ink="#e8ecf0",
    muted="#a0abb7",
    grid="#363d46",
    a="#56b4e9",
    b="#f0a63a",
    good="#3ccb9f",
    bad="#f584ae",
    accent="#b9a0f7",
)
