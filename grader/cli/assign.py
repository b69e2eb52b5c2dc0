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
        typer.Option("--force", help="Draw it again. The earlier key and handout are kept."),
    ] = False,
) -> None:
    """Create an assignment: one handout for the class, a private key, and a preview."""
    from grader.classroom.assign.files import write_assignment
    from grader.classroom.assign.spec import find_spec, read_spec
    from grader.render.points import points_text

    written = write_assignment(read_spec(find_spec(spec)), out, force=force)
    key = written.key
    for warning in written.warnings:
        print(f"Warning: {warning}")
    size = f"{len(key.pools)} questions, {points_text(key.points)} points"
    print(f"{key.title}: {size} (handout {key.stamp})")
    print(f"Hand out:     {written.page}")
    print(f"For Jupyter:  {written.handout}")
    print(f"Read first:   {written.preview}")
    print(f"Keep private: {written.key_file}")
    if written.earlier_key:
        print(f"Copies of the earlier handout are graded with {written.earlier_key}")
    print(f'To grade:     grader grade "{written.key_file}" SUBMISSIONS --out results')
