"""What the names in a Canvas, Moodle or Blackboard download say about whose a file is."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from grader.classroom.submissions.files import File
from grader.classroom.submissions.notebook import NotANotebook

System = Literal["", "Canvas", "Moodle", "Blackboard"]

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<start>.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+))?")
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[^_]+)_\d+_(?P<file>.+)")
_LATE = "(?P<late>_LATE|_late)?"
_CANVAS_TEXT = re.compile(rf"(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file>(text|link)\.html)")
_CANVAS_IDS = re.compile(rf"(?={_LATE}_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_(?P<file>.+))")


@dataclass(frozen=True, slots=True)
class Label:
    """`file` is the name that the student gave it; `prefix` is what a bulk upload must keep.

    `when` sorts attempts, where the download dates them. A `receipt` is the LMS's own file.
    """

    system: System
    student: str
    file: str
    name: str = ""
    prefix: str = ""
    late: bool = False
    when: str = ""
    receipt: bool = False


def read_labels(files: Sequence[File], known: Collection[str] = ()) -> dict[str, Label]:
    """The label of each top-level name that has one. `known` holds the roster's ids."""
    tops = {file.path[0]: file for file in files}
    return _moodle(tops) or _blackboard(tops, known) or _canvas(tops, known)


def _moodle(tops: Collection[str]) -> dict[str, Label]:
    return {
        top: Label(
            "Moodle",
            match["id"],
            match["file"],
            match["name"],
            prefix=f"{match['name']}_{match['id']}_assignsubmission_file_",
        )
        for top in tops
        if (match := _MOODLE.fullmatch(top))
    }


def _blackboard(tops: dict[str, File], known: Collection[str]) -> dict[str, Label]:
    found = {top: match for top in tops if (match := _BLACKBOARD.fullmatch(_no_txt(top)))}
    if not found:
        return {}
    receipts = [(m["start"], tops[top]) for top, m in found.items() if not m["file"]]
    title = _blackboard_title({m["start"] for m in found.values()}, receipts, known)
    return {
        top: Label(
            "Blackboard",
            match["start"].removeprefix(title),
            match["file"] or top,
            when=match["when"],
            receipt=not match["file"],
        )
        for top, match in found.items()
    }


def _no_txt(name: str) -> str:
    return re.sub(r"(_attempt_[\d-]{19})\.txt$", r"\1", name)


def _blackboard_title(
    starts: set[str], receipts: list[tuple[str, File]], known: Collection[str]
) -> str:
    """Titles and user names may both hold underscores, but every file has the same title."""
    shared = os.path.commonprefix(list(starts))
    titles = [shared[: cut.end()] for cut in re.finditer("_", shared)] or [""]
    for start, receipt in receipts[:5]:
        with suppress(NotANotebook):
            first_line = receipt.read().decode("utf-8", "replace").partition("\n")[0]
            for title in titles:
                if f"({start.removeprefix(title)})" in first_line:  # "Name: Sam Lee (sam_lee)"
                    return title
    return max(titles, key=lambda t: (sum(s.removeprefix(t) in known for s in starts), len(t)))


def _canvas(tops: Collection[str], known: Collection[str]) -> dict[str, Label]:
    readings = {top: list(_CANVAS_IDS.finditer(top, 1)) for top in tops}
    lengths = Counter(len(found[0]["upload"]) for found in readings.values() if len(found) == 1)
    labels = {}
    for top, found in readings.items():
        if match := _ANONYMOUS.fullmatch(top):
            name, student = "", match["id"]
        elif found:
            # A name may end in digits, and a file's name may start with them.
            match = max(found, key=lambda each: _canvas_fit(each, known, lengths))
            name, student = top[: match.start()], match["id"]
        elif match := _CANVAS_TEXT.fullmatch(top):
            name, student = match["name"], match["id"]
        else:
            continue
        prefix = top[: match.start("file")]
        labels[top] = Label("Canvas", student, match["file"], name, prefix, bool(match["late"]))
    # Ordinary names such as sam_2026_10_hw.ipynb fit the pattern too, but share their "user id".
    people = {(label.student, label.name) for label in labels.values()}
    others = sum(top.lower().endswith(".ipynb") and top not in labels for top in tops)
    is_canvas = len(people) == len(dict(people)) and len(labels) >= others
    # So do hw_2026_10_sam.ipynb and its like, but they share their "attachment id".
    prefixes = [label.prefix for label in labels.values() if label.file.endswith(".ipynb")]
    is_canvas &= not prefixes or 2 * len(set(prefixes)) > len(prefixes)
    return labels if is_canvas else {}


def _canvas_fit(
    match: re.Match[str], known: Collection[str], lengths: Counter[int]
) -> tuple[bool, bool, int, int, bool]:
    user, upload = match["id"], match["upload"]
    shortest = min(len(user), len(upload))
    return (
        bool(match["late"]),
        user in known,
        lengths[len(upload)],
        shortest,
        int(upload) > int(user),
    )
