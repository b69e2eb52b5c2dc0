"""Who is answering, and which handout. Handouts in students' hands rely on all of this for ever.

A handout's web page picks the same variants in `page/identity.js`.
"""

import hashlib
import re
import unicodedata

STUDENT = "student"  # the block in which the id is typed
NUMBERS_FOR = "\n\nNumbers for id "  # ends a question as it is displayed, and saved
PAGE, PAGE_VERSION = "like-for-like page", 1  # what a handout's web page says that it is
_STAMP = re.compile(r"\bhandout ([\w-]{1,60}/[0-9a-f]{8})\b", re.IGNORECASE)
_ID_LINE = re.compile(r"(?:student[ _]?)?id\s*[=:＝](?P<value>.*)", re.IGNORECASE)


def student_block(stamp: str, typed_id: str = "") -> str:
    return (
        f"%%answer {STUDENT}\n"
        f"# Handout {stamp}\n"
        "# Your student id. It picks your numbers, so leave it alone once you have begun\n"
        f"id = {typed_id}"
    )


def read_id(body: str) -> str:
    """The id in the student block's body, or "". The last that is not blank counts.

    A line without `id =` is the id only where there is none with it.
    """
    named, bare = [], []
    for line in map(str.strip, body.splitlines()):
        if match := _ID_LINE.fullmatch(line):
            named.append(match["value"])
        elif not line.startswith("#"):
            bare.append(line)
    values = (re.sub(r"\s#.*", "", value).strip().strip("\"'“”‘’") for value in bare + named)
    return next(filter(None, reversed([value.strip() for value in values])), "")


def folded(typed_id: str) -> str:
    """An id trimmed and case-folded. Ids that fold alike get the same numbers."""
    return " ".join(unicodedata.normalize("NFKC", typed_id).casefold().split())


def variant_number(stamp: str, question: str, typed_id: str, variants: int) -> int:
    text = "\n".join([stamp, question, folded(typed_id)])
    digest = hashlib.sha256(text.encode("utf-8", "replace")).digest()
    return int.from_bytes(digest[:8], "big") % variants


def stamps_in(source: str) -> set[str]:
    """The handouts that a cell's text names, each as `name/issue`."""
    return {stamp.lower() for stamp in _STAMP.findall(source)}
