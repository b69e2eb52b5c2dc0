"""`grader assign`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.files.errors import UserError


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
        typer.Option("--force", help="Create it again. The old key and handout are kept."),
    ] = False,
    amend: Annotated[
        bool,
        typer.Option(
            "--amend", help="Correct the key of an assignment that students already have."
        ),
    ] = False,
) -> None:
    """Create an assignment. You get one handout for the class, a private key, and a preview."""
    from grader.apps.page.points import points_text
    from grader.classroom.assign.files import write_assignment
    from grader.classroom.assign.spec_file import find_spec, read_spec

    if amend and force:
        raise UserError("--amend keeps the handout and --force replaces it. Choose one.")
    if amend:
        _amend(find_spec(spec), out)
        return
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


def _amend(spec: Path, out: Path) -> None:
    from grader.apps.page.points import points_text
    from grader.classroom.amend.amended_files import amend_assignment
    from grader.classroom.assign.spec_file import read_spec

    amended = amend_assignment(read_spec(spec), out)
    if amended.earlier_key is None:
        print(f"The key already matches {spec.name}, so nothing was changed.")
        return
    key = amended.key
    print(f"{key.title}: amended, and worth {points_text(key.points)} points (handout {key.stamp})")
    for change in amended.changes:
        print(f"  {change}")
    print(f"Read first:   {amended.preview}")
    print(f"Earlier key:  {amended.earlier_key}")
    print(f'To regrade:   grader grade "{amended.key_file}" SUBMISSIONS --out results')
    print("Use the same options and results folder as before, so that manual grades carry over.")
