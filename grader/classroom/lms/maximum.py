"""A column's points possible, as a number, whichever decimal mark its sheet uses."""

import re

from grader.classroom.lms.interface import Roster
from grader.files.errors import UserError

# A maximum with each decimal mark: 1,000.50, or 1.000,50.
_MAXIMUM = {
    mark: re.compile(rf"(?P<whole>[1-9]\d{{0,2}}([{other}\s]\d{{3}})+|\d+)([{mark}](?P<part>\d+))?")
    for mark, other in (".,", ",.")
}


def read_maximum(roster: Roster, column: int) -> float | None:
    """A maximum that cannot be read is refused, for the grades would go in on the wrong scale."""
    if not (stated := roster.lms.maximum(roster, column)):
        return None
    readings = {
        mark: float(re.sub(r"\D", "", match["whole"]) + "." + (match["part"] or "0"))
        for mark, pattern in _MAXIMUM.items()
        if (match := pattern.fullmatch(stated))
    }
    # 1,000 has two readings. It is a thousand if the sheet's decimal mark is the other one.
    is_thousand = readings and ("," if uses_decimal_comma(roster) else ".") not in stated
    if len(set(readings.values())) == 1 or is_thousand:
        return max(readings.values()) or None
    title = roster.table.title(column)
    raise UserError(
        f"The maximum for {title!r} is {stated!r}, which cannot be read for certain. Change it in "
        "the sheet to a plain number, such as 1000 or 12.5."
    )


def uses_decimal_comma(roster: Roster) -> bool:
    """As the sheet's own numbers do; with none to go by, semicolons imply decimal commas."""
    marks = [
        match[1][0]
        for row in roster.table.sheet.rows[roster.table.header + 1 :]
        for index, cell in enumerate(row)
        if index not in roster.fixed and (match := re.fullmatch(r"\d+([.,]\d\d?)", cell.strip()))
    ]
    return marks.count(",") > marks.count(".") if marks else roster.table.sheet.delimiter == ";"
