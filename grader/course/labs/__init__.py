"""The live labs. `docs/labs.md` says what each shows, and how to add one."""

from collections.abc import Sequence
from importlib import import_module

from grader.course.labs.lab import Lab, Preset
from grader.files.errors import UserError
from grader.marking.names import resolve_name, unknown

_MODULES = {
    "threshold": "thresholds.lab",
    "error": "errors.lab",
    "median": "errors.median_lab",
    "sample": "samples.lab",
    "leakage": "leakage.lab",
    "audit": "audit.lab",
    "gap": "gap.lab",
    "ranking": "ranking.lab",
    "estimates": "estimates.lab",
    "profit": "goals.lab",
    "disagree": "disagree.lab",
    "case": "case.lab",
    "validation": "validation.lab",
    "likelihood": "likelihood.lab",
    "visits": "writing.lab",
}
NAMES = tuple(_MODULES)


def load(name: str) -> Lab:
    """A lab is imported when it is asked for, since some build or read their data first."""
    lab: Lab = import_module(f"grader.course.topics.{_MODULES[_known(name, NAMES, 'lab')]}").LAB
    return lab


def opened(name: str, preset: str | None = None) -> tuple[Lab, Preset]:
    """A lab, and the preset named or else its first."""
    lab = load(name)
    if preset is not None:
        preset = _known(preset, [each.name for each in lab.presets], "preset")
    return lab, lab.preset(preset)


def _known(typed: str, names: Sequence[str], noun: str) -> str:
    name = resolve_name(str(typed), names)
    if name is None:
        raise UserError(f"{unknown(noun, str(typed), names)} Choose from: {', '.join(names)}.")
    return name
