"""`grader types`."""

from typing import Annotated

import typer


def types(
    name: Annotated[
        str | None, typer.Argument(metavar="[TYPE]", help="Show one type, with its TOML.")
    ] = None,
) -> None:
    """List the question types and ready assignments. Use them with `grader assign`."""
    from grader.classroom.assign.type_list import example, listing

    print("\n".join(listing() if name is None else example(name)))
