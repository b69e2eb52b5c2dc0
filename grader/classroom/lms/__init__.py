"""The learning management systems. Each module here that defines `LMS` is one of them."""

from importlib import import_module
from pkgutil import iter_modules

from grader.classroom.lms.interface import Lms

NO_LMS = Lms()

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
SYSTEMS: list[Lms] = sorted(
    (module.LMS for module in _MODULES if hasattr(module, "LMS")), key=lambda lms: lms.tried_last
)
BY_NAME = {lms.name: lms for lms in (*SYSTEMS, NO_LMS)}
SYSTEM_NAMES = ", ".join(sorted(lms.name for lms in SYSTEMS))
