"""`grader sample`."""

from pathlib import Path
from typing import Annotated

import typer


def sample(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where to put the class and its results.")
    ] = Path("sample-class"),
    browser: Annotated[bool, typer.Option(help="Open the report in your browser.")] = True,
) -> None:
    """Grade a made-up Canvas class, and open its report."""
    import webbrowser

    from grader.classroom.assignment import load_assignment
    from grader.classroom.folder.manifest import REPORT
    from grader.classroom.run import Options
    from grader.classroom.sample.download import CHAPTER, COLUMN, write_sample
    from grader.classroom.terminal import grade_in_terminal

    download, gradebook = write_sample(folder)
    out = folder / "results"
    print("This class is made up. Here is the command that grades it:\n")
    print(
        f'  grader grade {CHAPTER} "{download}" --out "{out}" '
        f'--roster "{gradebook}" --column "{COLUMN}"\n'
    )
    options = Options(roster=gradebook, column=COLUMN)
    grade_in_terminal(load_assignment(CHAPTER), download, out, options)
    address = (out / REPORT).resolve().as_uri()
    print(f"\nThe report is at {address}")
    if browser:
        webbrowser.open(address)
