"""The pages of the web edition, and the files that they link to."""

from collections.abc import Sequence
from pathlib import Path

from grader.apps.page.app import style_of
from grader.apps.page.pages import render
from grader.apps.web.chapters import Page
from grader.course.workbook import NOTEBOOKS

OTHER_PAGES = {"quiz.html": "Quiz", "your-work.html": "Your work", "about.html": "About"}
STYLES = ("apps/form/block", "apps/lab/lab", "apps/quiz/quiz", "apps/web/web")


def style_sheet() -> str:
    return "\n".join(map(style_of, STYLES))


def page_files(pages: Sequence[Page], **host: object) -> dict[str, bytes]:
    """`host` says where the scripts are, and which licenses there are: see page.html."""
    shared = {"pages": pages, "other_pages": OTHER_PAGES, **host}
    files = {
        name: Path(__file__).with_name(name).read_bytes() for name in ("icon.png", "manifest.json")
    }
    for page in pages:
        html = render(
            "apps/web/chapter.html", page=page, file=page.file, title=page.title, **shared
        )
        files[page.file] = html.encode()
        # IIS serves no file whose ending it does not know.
        files[f"notebooks/{page.notebook}.bin"] = (
            NOTEBOOKS / f"{page.notebook}.ipynb"
        ).read_bytes()
        files |= page.pictures
    for file, title in OTHER_PAGES.items():
        html = render(f"apps/web/{file}", page=None, file=file, title=title, **shared)
        files[file] = html.encode()
    return files
