"""`grader lab`."""

from pathlib import Path
from typing import Annotated

import typer


def lab(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIR or NOTEBOOK] [JUPYTERLAB OPTIONS]",
            help="Where your copy of the workbook lives (default: workbook), or one notebook.",
        ),
    ] = None,
) -> None:
    """Open the workbook, or one notebook, in JupyterLab. Your work is never overwritten."""
    from grader.jupyter.lab import open_notebook
    from grader.workbook import copy_workbook

    options = list(arguments or [])
    target = Path(options.pop(0) if options and not options[0].startswith("-") else "workbook")
    if target.suffix.lower() != ".ipynb":
        if target.is_file():
            raise ValueError(f"{target} is neither a folder nor a notebook.")
        target = copy_workbook(target)
    elif not target.is_file():
        raise ValueError(f"There is no notebook at {target}.")
    print(f"Your work is saved in {target.resolve().parent}")
    print("Leave this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    open_notebook(target, options)
