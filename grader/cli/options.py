"""The options that `grader quiz` and `grader review` share."""

from typing import Annotated

import typer

FIRST_PORT = 8866
Port = Annotated[int, typer.Option(metavar="N", help="The port to try first.")]
AccessToken = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Your own token, for a link to bookmark.")
]
Browser = Annotated[
    bool, typer.Option(" /--no-browser", help="Only print the link.", show_default=False)
]
