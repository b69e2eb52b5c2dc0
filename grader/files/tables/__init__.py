"""The one reader of users' CSV, TSV and xlsx files.

`read_sheet` gives the cells as they were saved. `columns` builds on it, and finds
named columns to read as numbers or labels.
"""

from grader.files.tables.sheet import Sheet, fold, read_sheet, read_sheets

__all__ = ["Sheet", "fold", "read_sheet", "read_sheets"]
