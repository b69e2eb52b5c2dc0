"""`grader quiz`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import FIRST_PORT, AccessToken, Browser, Port
from grader.files.errors import UserError
from grader.files.writing import write_whole


def quiz(
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write your attempts to a new CSV file.")
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Start over. The old record is kept as a backup.")
    ] = False,
    record: Annotated[
        bool | None, typer.Option("--on/--off", help="Save your progress, or stop saving it.")
    ] = None,
    port: Port = FIRST_PORT,
    token: AccessToken = None,
    browser: Browser = True,
) -> None:
    """Open the quiz. It has practice by topic, spaced review, mock exams, and your progress."""
    from grader.apps.progress.store import Store

    store = Store()
    if export is None and not reset and record is None:
        from grader.apps.quiz.app import QuizApp
        from grader.apps.quiz.quiz import Quiz
        from grader.hosts.local.server import serve

        serve(QuizApp.name, lambda: QuizApp(Quiz(Store())), port, token, browser)
    if export is not None:
        table = store.export()
        if export.exists():
            raise UserError(f"{export} already exists. Choose a new name.")
        if not export.parent.is_dir():
            raise UserError(f"There is no folder {export.parent}. Create it, or choose another.")
        write_whole(export, table)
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
