"""`grader review`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import FIRST_PORT, AccessToken, Browser, Port


def review(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that `grader grade --out` wrote.")
    ],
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
    port: Port = FIRST_PORT,
    token: AccessToken = None,
    browser: Browser = True,
) -> None:
    """Grade written answers in your browser. You can also change any other grade."""
    from grader.classroom.folder.publishing import repair
    from grader.classroom.record.decision_files import own_file
    from grader.classroom.review.app import ReviewApp
    from grader.classroom.review.graded_class import load_class
    from grader.hosts.local.server import serve

    for line in repair(folder):
        print(line)
    load_class(folder, grader, only or ())  # so that a mistake is told here, not in the browser
    print(f"Grades are saved as you enter them, in {own_file(folder, grader)}.")
    print("If you are grading for someone else, send them that file.")
    print(f'Afterward, click Write the grades, or run: grader grade --out "{folder}"')
    serve(
        ReviewApp.name,
        lambda: ReviewApp(load_class(folder, grader, only or ())),
        port,
        token,
        browser,
    )
