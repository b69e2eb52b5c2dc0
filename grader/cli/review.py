"""`grader review`."""

from pathlib import Path
from typing import Annotated

import typer


def review(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that `grader grade --out` wrote.")
    ],
    options: Annotated[
        list[str] | None, typer.Argument(metavar="[--port=N] [--no-browser]", show_default=False)
    ] = None,
) -> None:
    """Grade written and unreadable answers, or override any grade, in the browser."""
    from grader.classroom.review.graded_class import load_class
    from grader.classroom.stored.folder import repair
    from grader.jupyter.voila import serve

    for line in repair(folder):
        print(line)
    load_class(folder)  # so that a wrong folder is told here, and not in the browser
    print("Grades are saved as you enter them. Afterward, run grader grade again to apply them.")
    code = f"from grader.classroom.review.widget import show; show({str(folder.resolve())!r})"
    serve(code, "Like for Like: review", options or [])
