"""The live labs. `docs/labs.md` says what each shows, and how to add one."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from grader.course import CHAPTERS
from grader.course.labs.lab import Lab, Preset
from grader.files.errors import UserError
from grader.marking.names import resolve_name, unknown

# A topic's `lab.py` is the lab named for it, and its `median_lab.py` is the lab `median`.
_MODULES = {
    module.name.removesuffix("lab").removesuffix("_") or home.topic: f"{home.package}.{module.name}"
    for home in CHAPTERS
    for module in iter_modules([str(home.folder)])
    if module.name.rpartition("_")[2] == "lab"
}
NAMES = tuple(_MODULES)


def load(name: str) -> Lab:
    """A lab is imported when it is asked for, since some build or read their data first."""
    lab: Lab = import_module(_MODULES[_known(name, NAMES, "lab")]).LAB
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
