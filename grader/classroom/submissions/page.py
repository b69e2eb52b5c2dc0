"""A handout's saved web page as cells. Only its answer blocks are read, and nothing is run."""

import email
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser

from grader.apps.handout.identity import PAGE, PAGE_VERSION, read_id
from grader.classroom.submissions.shown import MAX_IDS
from grader.files.notebook import MAX_CELLS, NotANotebook

PAGE_HOW = (
    "On the assignment's page, click Save my work, and submit the file that it downloads. A "
    "printout or a PDF cannot be graded."
)
BLANK = (
    "is the blank assignment page, with no ID and no answers. The browser's own Save command can "
    "leave them out"
)
BROWSERS_COPY = "This copy was made with the browser's Save command. Its answers were read."
MAX_BLOCKS_BYTES = 5_000_000
_GENERATOR = re.compile(rb"<meta\s[^<>]*content=.%b (\d{1,6})\b" % PAGE.encode())
_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*{")  # a notebook may quote a page
_ARCHIVE = b"From: <Saved by Blink>"  # Chrome's and Edge's "Webpage, Single File"
# How the page's title starts once it differs from its file. An LMS may replace the spaces.
_EDITED = re.compile(r"use[\W_]*save[\W_]*my[\W_]*work", re.IGNORECASE)
# An LMS may remove the head, every attribute and the tags that it does not know, but not the words.
_BLOCKS = re.compile(
    rb"<details\s[^<>]{0,500}\bid=.answer-blocks\b[^<>]{0,500}>|>\s*The text that is graded\s*<"
)
_END = re.compile(
    rb"</details>|<pre[^<>]{0,500}>\s*{[^<]*</pre>"
)  # the record of edits is the last block


class DamagedPage(NotANotebook):
    """A handout's page that may hold work, unlike a blank one or any other web page."""


@dataclass(frozen=True)
class SavedPage:
    """`typed_under` has, for each part such as q1.rmse, the id whose numbers were in sight.

    If `outdated`, a browser copied the file as it was opened, without the changes made since.
    """

    cells: list[dict[str, str]]
    typed_under: dict[str, str]
    notes: list[str]
    outdated: bool


def is_page(data: bytes) -> bool:
    html = _html(data)
    return not _JSON.match(html) and bool(_GENERATOR.search(html) or _BLOCKS.search(html))


def read_page(data: bytes, name: str = "") -> SavedPage | None:
    """None for any other file, such as a notebook's export or a feedback page."""
    if not is_page(html := _html(data)):
        return None
    if (generator := _GENERATOR.search(html)) and (version := int(generator[1])) > PAGE_VERSION:
        raise DamagedPage(
            f"is a version {version} page, and this release reads up to version {PAGE_VERSION}. "
            "The instructor needs to upgrade like-for-like"
        )
    start = _BLOCKS.search(html)
    if not start or not (end := _END.search(html, start.end())):
        raise DamagedPage("is cut off or damaged: its answers cannot be read")
    if end.end() - start.end() > MAX_BLOCKS_BYTES:
        raise DamagedPage(f"has more than {MAX_BLOCKS_BYTES // 10**6} MB of answers")
    found = _Texts()
    found.feed(re.sub(r"\r\n?", "\n", html[start.start() : end.end()].decode("utf-8", "replace")))
    if not 0 < len(found.blocks) <= MAX_CELLS:
        raise DamagedPage("is damaged: its answers cannot be read")
    is_saved = b"data-saved" in start[0] or (not generator and b">This work was saved on " in html)
    if not is_saved and not read_id(found.blocks[0].partition("\n")[2]):
        raise NotANotebook(BLANK)
    cells = [{"cell_type": "code", "source": block} for block in found.blocks]
    outdated = is_saved and bool(_EDITED.search(name))
    return SavedPage(cells, _ids(found.edits), [] if is_saved else [BROWSERS_COPY], outdated)


def _html(data: bytes) -> bytes:
    if not data.startswith(_ARCHIVE):
        return data
    parts = (part for part in email.message_from_bytes(data).walk() if not part.is_multipart())
    first = next((part.get_payload(decode=True) for part in parts), b"")
    return first if isinstance(first, bytes) else b""


def _ids(edits: str) -> dict[str, str]:
    """They can only raise a doubt, so a record that cannot be read is no loss."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        ids = {
            part: edit["id"].encode("utf-8", "replace").decode()
            for part, edit in json.loads(edits).items()
        }
        first = list(dict.fromkeys(filter(None, ids.values())))[:MAX_IDS]
        return {part: id for part, id in ids.items() if id in first}
    return {}


class _Texts(HTMLParser):
    """The text of each `<pre>`."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[str] = []
        self.edits = ""
        self._pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "pre":
            self._pieces = []
        elif tag == "br":
            self._pieces.append("\n")

    def handle_data(self, data: str) -> None:
        self._pieces.append(data)

    def handle_endtag(self, tag: str) -> None:
        text = "".join(self._pieces) if tag == "pre" else ""
        if text.lstrip().startswith("{"):
            self.edits = text
        elif text:
            self.blocks.append(text)
