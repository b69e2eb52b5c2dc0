"""nbgrader puts folders' names into search patterns as they are, and so misses some of them."""

import re
from pathlib import Path

_PATTERN = re.compile(r"\[.+\]")


def path_warnings(course: Path, submitted: str = "submitted") -> list[str]:
    cause = "it reads square brackets in a path as a search pattern"
    if _PATTERN.search(str(course.resolve())):
        return [
            f"nbgrader will find no notebooks in {course.resolve()}, because {cause}. Rename or "
            "move the folder."
        ]
    return [
        f"nbgrader will skip the student {student.name}, because {cause}. Rename {student}."
        for student in sorted((course / submitted).glob("*"))
        if _PATTERN.search(student.name)
    ]
