"""An own question's variants from a table, such as R or Excel saves: one for each row."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from grader.classroom.assign.formulas import names_in
from grader.classroom.assign.own import parts_of
from grader.classroom.assign.shown import formulas_in, shown_formulas, shown_texts
from grader.classroom.assign.spec import MAX_VARIANTS, Own, OwnNumber
from grader.classroom.assign.variables import described
from grader.classroom.key import Pool
from grader.classroom.toml_file import place
from grader.files.errors import UserError
from grader.files.tables import read_sheets
from grader.files.tables.columns import NamedColumn, is_blank, read_columns
from grader.files.tables.numbers import parse, read_numbers
from grader.files.tables.sheet import as_text
from grader.marking import Number
from grader.marking.names import count

MAX_BYTES = 5_000_000


def read_rows(asked: Own, path: Path) -> dict[int, dict[str, object]]:
    """The columns that the question uses, in each row, by the row's number in a spreadsheet."""
    if not path.is_file():
        raise UserError(f"there is no table at {path}. Paths start from the TOML file's folder.")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path.name} is larger than 5 MB. Keep only the columns that are needed.")
    in_text, calculated = formulas_in(asked)
    alone = {formula for formula in in_text if names_in(formula) == {formula}}
    numeric = {name for each in [*calculated, *set(in_text) - alone] for name in names_in(each)}
    sheets = read_sheets(path)
    # A part's id may be a column too, as when the part rmse has answer = "rmse".
    names = [
        name
        for name in sorted(alone | numeric)
        if name not in parts_of(asked) or any(sheet.has_header(name) for sheet in sheets)
    ]
    if not names:
        raise UserError(f"no column of {path.name} is used. Show one as {{{{name}}}}.")
    table = read_columns(path, names, lambda _: None)
    columns = dict(zip(names, table.columns, strict=True))
    rows = [int(number) for number in table.columns[0].rows]
    if len(rows) > MAX_VARIANTS:
        raise UserError(f"{path.name} has {len(rows):,} rows, and the limit is {MAX_VARIANTS}.")
    with place(path.name):
        numbers = {n: c for n, c in columns.items() if n in numeric or _is_mostly_numbers(c)}
        for name, column in columns.items():
            _refuse_gaps(column, numeric=name in numbers)
            if name in numbers:
                _refuse_unclear_percent(asked, name, column)
        read, _ = read_numbers(list(numbers.values()), table.delimiter)
    values: dict[str, Sequence[object]] = {name: _texts(each) for name, each in columns.items()}
    for name, floats in zip(numbers, read, strict=True):
        # Past 14 digits, a saved number holds only the noise of its calculation.
        values[name] = [float(f"{value:.14g}") for value in floats]
    return {row: {name: values[name][n] for name in names} for n, row in enumerate(rows)}


def corrected_rows(
    asked: Own, path: Path, stored: Sequence[dict[str, object]]
) -> tuple[dict[str, object], ...]:
    """For each row that was handed out, today's row that shows the same."""
    shown = {name for formula in shown_formulas(asked) for name in names_in(formula)}
    rows = read_rows(asked, path).values()
    corrected = []
    for old in stored:
        seen = {name: value for name, value in old.items() if name in shown}
        alike = [row for row in rows if seen.items() <= row.items()]
        if not alike:
            raise UserError(
                f"{path.name} no longer has the row with {described(seen)}, but --amend cannot "
                "change what students were given. Change it back."
            )
        corrected.append(old if old in alike else alike[0])
    return tuple(corrected)


def rounded_answers(asked: Own, pool: Pool) -> Iterator[str]:
    """Excel saves a CSV file as it is displayed, which can cost the answers their decimals."""
    for part, declared in zip(pool.variants[0].parts, parts_of(asked).values(), strict=True):
        if not (isinstance(part, Number) and isinstance(declared, OwnNumber)):
            continue
        saved = [Decimal(str(row.get(str(declared.answer), "NaN"))) for row in pool.givens]
        if len(saved) > 2 and saved[0].is_finite():
            decimals = max(0, *(-int(each.normalize().as_tuple().exponent) for each in saved))
            least = min((abs(float(each)) for each in saved if each), default=1)
            if 10**-decimals > (part.tolerance * least or 10**-part.places):
                yield (
                    f"In {pool.id}, the column {declared.answer} has at most "
                    f"{count(decimals, 'decimal')}, but students are told "
                    f'"{part.instruction}". '
                    "Unless its values are exact, save it with more decimals."
                )


def _texts(column: NamedColumn) -> list[str]:
    return [as_text(cell).strip().replace("\r\n", "\n") for cell in column.cells]


def _is_number(text: str) -> bool:
    return parse(text, ".") is not None or parse(text, ",") is not None


def _is_mostly_numbers(column: NamedColumn) -> bool:
    """A column that is only shown may hold words, or codes that start with a zero."""
    texts = [text for text in _texts(column) if not is_blank(text)]
    is_code = any(re.fullmatch(r"0\d+", text) for text in texts)
    return not is_code and 2 * sum(map(_is_number, texts)) > len(texts)


def _refuse_unclear_percent(asked: Own, name: str, column: NamedColumn) -> None:
    """As in Excel, 12% is 0.12, which is not what a prompt or a plain answer may expect."""
    rows = [index for index, text in enumerate(_texts(column)) if text.endswith("%")]
    before_sign = re.compile(rf"\{{\{{\s*{re.escape(name)}\s*(:\s*\d\s*)?\}}\}}\s*(\\?%|percent)")
    if rows and any(map(before_sign.search, shown_texts(asked))):
        raise column.error(rows[0], f"is read as a fraction of 1. Write {{{{100 * {name}}}}}%.")
    numbers = (part for part in parts_of(asked).values() if isinstance(part, OwnNumber))
    if rows and any(part.answer == name and part.form != "rate" for part in numbers):
        advice = f'Set form = "rate", or write answer = "100 * {name}".'
        raise column.error(rows[0], f"is read as a fraction of 1. {advice}")


def _refuse_gaps(column: NamedColumn, *, numeric: bool) -> None:
    for index, text in enumerate(_texts(column)):
        if is_blank(text):
            raise column.error(index, "is a missing value. Fill it in, or delete the row.")
        if numeric and not _is_number(text):
            raise column.error(index, "is not a number. Correct it, or delete the row.")
