"""`grader review`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.files.errors import UserError


def review(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that `grader grade --out` wrote.")
    ],
    options: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VOILA OPTIONS]", help="For example, --port=8866 or --no-browser."),
    ] = None,
    grader: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Sign your grades, and save them in a file of your own in DIR."
        ),
    ] = "",
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Show only this question or section. You can repeat this option."
        ),
    ] = None,
) -> None:
    """Grade written answers in your browser. You can also change any other grade."""
    from grader.classroom.folder.publishing import repair
    from grader.classroom.record.manual_grades import file_name
    from grader.classroom.review.graded_class import load_class
    from grader.hosts.jupyter.voila import serve

    if only and not grader:
        raise UserError("--only needs --grader NAME, so that each grader has a separate file.")
    for line in repair(folder):
        print(line)
    load_class(folder, grader, only or ())  # so that a mistake is told here, not in the browser
    print("Grades are saved as you enter them. Afterward, run grader grade again to apply them.")
    if grader:
        print(f"Your grades go in {folder / file_name(grader)}. Send that file to your instructor.")
    arguments = (str(folder.resolve()), grader, only or [])
    code = f"from grader.classroom.review.widget import show; show{arguments!r}"
    serve(code, "Like for Like: review", options or [])
