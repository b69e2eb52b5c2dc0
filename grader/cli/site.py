"""`grader site`."""

from pathlib import Path
from typing import Annotated

import typer


def site(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="A new folder, or one that holds an earlier build.")
    ],
) -> None:
    """Build the workbook and the quiz as a website. Students then have nothing to install."""
    from grader.hosts.site.build import build

    files = build(out)
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is in {out} ({size:.0f} MB). Copy that folder to any web host.")
    print(f'To try it first, run: python -m http.server --bind 127.0.0.1 --directory "{out}"')
    print("Then open http://127.0.0.1:8000 in your browser.")
