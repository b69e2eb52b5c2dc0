"""`grader compare`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from grader import api
from grader.comparison.paired_metrics import METRICS
from grader.files.errors import UserError
from grader.files.writing import write_whole


def compare(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, TSV or xlsx table.")],
    actual: Annotated[str, typer.Option(metavar="COL", help="The column of actual outcomes.")],
    models: Annotated[
        tuple[str, str], typer.Option(metavar="A B", help="The two columns of predictions.")
    ],
    metric: Annotated[str, typer.Option(metavar="M", help=f"One of {', '.join(METRICS)}.")],
    positive: Annotated[
        str | None, typer.Option(metavar="V", help="The outcome that counts as the event.")
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="T", help="The cutoff for flagging a case (0.5 for probabilities)."),
    ] = None,
    depth: Annotated[
        str | None,
        typer.Option(metavar="D", help="The proportion selected for lift, as 0.1 or 10%."),
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(metavar="COL", help="A column of IDs for rows that belong together."),
    ] = None,
    no_group: Annotated[
        bool, typer.Option("--no-group", help="Treat rows as independent, even if IDs repeat.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an HTML report with plots.")
    ] = None,
) -> None:
    """Compare two models on the same cases, and test the difference."""
    if group and no_group:
        raise UserError("use either --group or --no-group, not both")
    if html:
        _check_page(html, file)
    result = api.compare(
        file,
        actual=actual,
        models=models,
        metric=metric,
        positive=positive,
        threshold=threshold,
        depth=None if depth is None else _share(depth),
        group=False if no_group else group,
    )
    if html:
        write_whole(html, result.to_html())
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if as_json else result)


def _check_page(page: Path, table: Path) -> None:
    """Refuse, before the work is done, a page that cannot be written or would replace data."""
    if page.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"the report's file name must end in .html, not {page.name!r}")
    if not page.parent.is_dir():
        raise UserError(f"cannot write {page}, because there is no folder {page.parent}")
    if page.is_dir():
        raise UserError(f"cannot write {page}, because it is a folder")
    if page.resolve() == table.resolve():
        raise UserError(f"cannot write {page}, because it is the table being compared")


def _share(text: str) -> float:
    from grader.files.tables.numbers import parse

    share = parse(text.replace(",", "."), ".")
    if share is None:
        raise UserError(f"depth must be a proportion such as 0.1 or 10%, not {text!r}")
    return share
