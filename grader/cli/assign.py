"""`grader assign`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.files.errors import UserError

if TYPE_CHECKING:
    from grader.classroom.assign.spec import Spec
    from grader.classroom.key import Key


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
    paper: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=26, help="Also write N forms to print, and a key for each."
        ),
    ] = None,
) -> None:
    """Create an assignment. You get one handout for the class, a private key, and a preview."""
    from grader.classroom.amend.amended_files import unchanged_key
    from grader.classroom.assign.paper import form_files, shared_questions, write_forms
    from grader.classroom.assign.spec_file import find_spec, read_spec

    if amend and force:
        raise UserError("--amend keeps the handout and --force replaces it. Choose one.")
    asked = read_spec(find_spec(spec))
    if amend:
        key = _amend(asked, out)
    elif paper and not force and (existing := unchanged_key(asked, out)):
        key = existing
        print(f"{key.title}: the handout and its key are unchanged (handout {key.stamp})")
    else:
        key = _create(asked, out, force)
    if paper:
        forms = write_forms(key, out, paper)
        print(f"Print:        {forms[0]}" + (f" to {forms[-1].name}" if forms[1:] else ""))
        print(f"Paper keys:   {form_files(key.name, out, 'A')[1]}" + " and so on" * bool(forms[1:]))
        for sentence in shared_questions(key, len(forms)):
            print(sentence)


def _create(spec: "Spec", out: Path, force: bool) -> "Key":
    from grader.apps.page.points import with_unit
    from grader.classroom.assign.files import write_assignment
    from grader.marking.names import count

    written = write_assignment(spec, out, force=force)
    key = written.key
    for warning in written.warnings:
        print(f"Warning: {warning}")
    size = f"{count(len(key.pools), 'question')}, {with_unit(key.points)}"
    print(f"{key.title}: {size} (handout {key.stamp})")
    print(f"Hand out:     {written.page}")
    print(f"For Jupyter:  {written.handout}")
    print(f"Read first:   {written.preview}")
    print(f"Keep private: {written.key_file}")
    if written.earlier_key:
        print(f"Copies of the earlier handout are graded with {written.earlier_key}")
    print(f'To grade:     grader grade "{written.key_file}" SUBMISSIONS --out results')
    return key


def _amend(spec: "Spec", out: Path) -> "Key":
    from grader.apps.page.points import with_unit
    from grader.classroom.amend.amended_files import amend_assignment
    from grader.classroom.assign.spec import Own

    amended = amend_assignment(spec, out)
    key = amended.key
    for table in (each.variables for each in spec.questions if isinstance(each, Own)):
        if isinstance(table, Path) and not table.exists():
            print(f"Warning: There is no table at {table}, so the key keeps the rows that it had.")
    if amended.earlier_key is None:
        print(f"The key already matches {spec.path.name}, so nothing was changed.")
        return key
    print(f"{key.title}: amended, and worth {with_unit(key.points)} (handout {key.stamp})")
    for change in amended.changes:
        print(f"  {change}")
    print(f"Read first:   {amended.preview}")
    print(f"Earlier key:  {amended.earlier_key}")
    print(f'To regrade:   grader grade "{amended.key_file}" --out results')
    return key
