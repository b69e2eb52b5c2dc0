"""`grader lab`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from grader.files.errors import UserError


def lab(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIR or NOTEBOOK] [JUPYTERLAB OPTIONS]",
            help="The folder for your copy of the workbook (default: workbook), or one notebook.",
        ),
    ] = None,
    update: Annotated[
        bool | None,
        typer.Option(
            "--update/--no-update",
            help="Accept or decline the new edition of chapters that you have worked in.",
            show_default=False,
        ),
    ] = None,
    find: Annotated[
        bool, typer.Option("--find", help="If DIR has no work in it, look for a workbook that has.")
    ] = False,
) -> None:
    """Open the workbook, or one notebook, in JupyterLab. Your work is always kept."""
    from grader.course.workbook import copy_workbook
    from grader.hosts.jupyter.lab import open_notebook

    options = list(arguments or [])
    target = Path(options.pop(0) if options and not options[0].startswith("-") else "workbook")
    if target.suffix.lower() != ".ipynb":
        if target.is_file():
            raise UserError(f"{target} is neither a folder nor a notebook.")
        target = copy_workbook(_found(target) if find else target)
        try:
            _bring_up_to_date(target.parent, update)
        except OSError as error:  # which must not keep a student from the workbook
            print(f"The update did not finish, but your work is safe. The error was: {error}")
    elif not target.is_file():
        raise UserError(f"There is no notebook at {target}.")
    print(f"Your work is saved in {target.resolve().parent}")
    print("Leave this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    open_notebook(target, options)


def _found(folder: Path) -> Path:
    from grader.apps.notebook.finding import last_worked, other_workbooks

    others = [] if last_worked(folder) else other_workbooks(folder)
    for index, other in enumerate(others):
        print(f"You already have a workbook, in {other}")
        if not _can_ask() or typer.confirm("Continue with that one?", default=True):
            print(f"It stays where it is. Before you delete that folder, move it to {folder}")
            for rest in others[index + 1 :]:
                print(f"There is older work in {rest}")
            return other
    return folder


def _bring_up_to_date(folder: Path, accepted: bool | None) -> None:
    from grader.apps.notebook import updates

    outdated = updates.outdated(folder)
    untouched = list(filter(updates.is_untouched, outdated))
    for path in untouched:
        updates.update(path)
    if untouched:
        print("The chapters that you had not started were updated to the new edition.")
    worked = [path for path in outdated if path not in untouched]
    if not worked or (not accepted and updates.was_declined(folder)):
        return
    print("There is a new edition of these chapters, which you have worked in:")
    print(*(f"  {path.name}" for path in worked), sep="\n")
    print("An update carries over your answers and your own cells.")
    print(f"It also keeps your old files, in {folder.resolve() / updates.KEPT}")
    if accepted is None and _can_ask():
        accepted = typer.confirm("Update them now?", default=True)
    if accepted:
        for path in worked:
            updates.update(path)
        print("They are now up to date.")
        return
    if accepted is False:
        updates.decline(folder)
    print("They were left as they are. To update them, add --update to the command you just ran.")


def _can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
