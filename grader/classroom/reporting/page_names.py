"""File names for the feedback pages."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

from grader.files.tables import fold

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*]|^[. ]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)  # by Windows
_MAX_NAME_BYTES = 150


def page_names(stems: Sequence[str]) -> list[str]:
    """A file name for each stem that is safe, and distinct, on Windows and macOS too."""
    uses = Counter(map(fold, stems))
    names, before = [], Counter[str]()
    for stem in stems:
        safe = _UNSAFE.sub("_", stem).encode("utf-8", "replace")[:_MAX_NAME_BYTES]
        name = safe.decode("utf-8", "ignore")
        if _RESERVED.fullmatch(name):
            name = f"_{name}"
        if name != stem or uses[fold(stem)] > 1:
            salted = stem + "\n" * before[stem]  # a roster may give two students one id
            name += "-" + hashlib.sha256(salted.encode("utf-8", "replace")).hexdigest()[:8]
            before[stem] += 1
        names.append(f"{name}.html")
    return names
