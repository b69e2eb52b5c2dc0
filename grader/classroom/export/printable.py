"""Students' text on its way to a terminal or a CSV file, where control characters would act."""

import re

_CONTROL = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # a whole escape sequence, such as a color
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"  # the last two reverse text
)


def printable(text: str) -> str:
    """One line, without control characters."""
    return re.sub(r"[\t-\r\u2028\u2029]", " ", _CONTROL.sub("", text))
