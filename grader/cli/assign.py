"""`grader assign`."""

from pathlib import Path
from typing import Annotated

import typer


def assign(
    spec: Annotated[
        str,
        typer.Argument(
            metavar="SPEC", help="A TOML file, or a ready assignment that `grader types` lists."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the files.")],
    force: Annotated[
        bool,
        typer.Option("--force", help="Draw it afresh. The earlier key is kept beside the new."),
    ] = False,
) -> None:
    """Set an assignment: one handout for the class, a private key, and a preview."""
    from grader.classroom.assign.files import write_assignment
    from grader.classroom.assign.spec import find_spec, read_spec

    written = write_assignment(read_spec(find_spec(spec)), out, force=force)
    key = written.key
    print(f"{key.title}: {len(key.pools)} questions, {key.points:g} points (handout {key.stamp})")
    print(f"Hand out:     {written.handout}")
    print(f"Read first:   {written.preview}")
    print(f"Keep private: {written.key_file}")
    if written.earlier_key:
        print(f"Copies of the earlier handout are graded with {written.earlier_key}")
    print(f'To grade:     grader grade "{written.key_file}" SUBMISSIONS --out results')
