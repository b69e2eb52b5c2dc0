"""`grader quiz`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from grader.files.errors import UserError


def quiz(
    options: Annotated[
        list[str] | None,
        typer.Argument(metavar="[VOILA OPTIONS]", help="For example, --port=8866 or --no-browser."),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write your attempts to a new CSV file.")
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Start over. The old record is kept as a backup.")
    ] = False,
    record: Annotated[
        bool | None, typer.Option("--on/--off", help="Save your progress, or stop saving it.")
    ] = None,
) -> None:
    """Open the quiz. It has practice by topic, spaced review, mock exams, and your progress."""
    from grader.apps.progress.store import Store

    store = Store()
    if options and not options[0].startswith("-"):
        raise UserError(f'"{options[0]}" is not an option. Choose a topic on the page that opens.')
    if export is None and not reset and record is None:
        from grader.hosts.jupyter.voila import serve

        # The page runs in another folder, from which a relative path would lead elsewhere.
        os.environ["GRADER_PROGRESS"] = str(store.path or "off")
        serve("import grader; grader.quiz()", "Like for Like: quiz", options or [])
        return
    if options:
        raise UserError(f"{options[0]} cannot be used with --export, --reset, --on or --off.")
    if export is not None:
        table = store.export()
        if export.exists():
            raise UserError(f"{export} already exists. Choose a new name.")
        if not export.parent.is_dir():
            raise UserError(f"There is no folder {export.parent}. Create it, or choose another.")
        export.write_text(table, encoding="utf-8", newline="")
        if store.trouble:
            raise UserError(f"{store.trouble} {export} contains what could be read.")
        print(f"Your attempts are in {export}.")
    if reset:
        backup = store.reset()
        done = f"Your progress has been reset. The old record is saved as {backup}."
        print(done if backup else "There is no progress to reset.")
    if record is not None:
        store.turn(on=record)
        where = f"will be saved in {store.path}" if record else "will no longer be saved"
        print(f"Your progress {where}.")
