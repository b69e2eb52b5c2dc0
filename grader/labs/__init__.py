"""The live labs. `docs/labs.md` says what each shows, and how to add one."""

from collections.abc import Sequence
from importlib import import_module

from grader.labs.lab import Lab
from grader.marking.names import resolve_name, unknown

NAMES = (
    "threshold",
    "error",
    "median",
    "sample",
    "leakage",
    "audit",
    "gap",
    "ranking",
    "estimates",
    "profit",
    "disagree",
    "case",
    "validation",
    "likelihood",
    "visits",
)


def load(name: str) -> Lab:
    """A lab is imported when it is asked for, since some build or read their data first."""
    lab: Lab = import_module(f"grader.labs.topics.{_known(name, NAMES, 'lab')}").LAB
    return lab


def show(name: str, preset: str | None = None, *, still: bool = True) -> None:
    """Display a lab in the notebook, opened on the preset named or on its first."""
    from grader.labs.widget import display_lab

    lab = load(name)
    if preset is not None:
        preset = _known(preset, [each.name for each in lab.presets], "preset")
    display_lab(lab, lab.preset(preset), still=still)


def _known(typed: str, names: Sequence[str], noun: str) -> str:
    name = resolve_name(str(typed), names)
    if name is None:
        raise ValueError(f"{unknown(noun, str(typed), names)} Choose from: {', '.join(names)}.")
    return name
