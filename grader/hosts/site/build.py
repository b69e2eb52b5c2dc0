"""Putting the site together, and writing it into a folder without harm to anything else there."""

import json
import posixpath
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.apps.page.pages import source
from grader.apps.web import chapters
from grader.apps.web.chapters import Page
from grader.apps.web.pages import page_files, style_sheet
from grader.files.errors import UserError
from grader.hosts.site import runtime
from grader.hosts.site.downloads import digest, node_tool
from grader.hosts.site.runtime import PACKAGE, Files

MANIFEST = "like-for-like.json"  # lists what a build wrote, for the next one to replace
FIRST, MAIN, WORKER = (f"hosts/site/{name}.js" for name in ("carrier", "main", "worker"))
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


def build(out: Path, tell: Callable[[str], object] = print) -> Files:
    old_files = _earlier_files(out)
    node_tool("node")
    tell("Preparing Python for the browser. The first time, this downloads about 12 MB.")
    python = runtime.runtime_files()
    app = _scripts(MAIN, WORKER, "apps/web/theme.js") | {
        "site.css": style_sheet().encode(),
        **runtime.our_package(),
    }
    tell("Writing the chapters.")
    files = _site(python, app, chapters.pages())
    # Listed before they are written, so that an interrupted build can simply be run again.
    _list_files(out, sorted({*old_files, *files}))
    runtime.write_files(out, files)
    _remove(out, [name for name in old_files if name not in files])
    _list_files(out, sorted(files))
    return files


def _site(python: Files, app: Files, pages: Sequence[Page]) -> Files:
    """A folder that is named for its contents never changes, so browsers may keep it."""
    python_at = f"python-{digest(python.values())}"
    app_at = f"app-{digest([python_at.encode(), *app.values()])}"
    files = {f"{python_at}/{name}": content for name, content in python.items()}
    files |= {f"{app_at}/{name}": content for name, content in app.items()}
    licenses = runtime.licenses()
    files |= {f"licenses/{name}.txt": text.encode() for name, text in licenses.items()}
    files |= page_files(
        pages,
        python=python_at,
        app=app_at,
        first_script=FIRST,
        main_script=MAIN,
        modules=list(_scripts(MAIN)),
        licenses=list(licenses),
    )
    listed = json.dumps({"id": digest(files.values()), "files": sorted(files)})
    files["offline.js"] = source("hosts/site/offline.js").replace('"BUILD"', repr(listed)).encode()
    return files | {".nojekyll": b""}


def _scripts(*entries: str) -> Files:
    """These and all that they import, by their paths in the package, so that imports hold."""
    found: Files = {}
    waiting = list(entries)
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = (PACKAGE / name).read_bytes()
            for imported in _IMPORT.findall(found[name].decode()):
                waiting.append(posixpath.normpath(f"{name}/../{imported}"))
    return found


def _earlier_files(out: Path) -> list[str]:
    """Hidden entries, such as a repository's, and a domain's CNAME may be there already."""
    if (out / MANIFEST).is_file():
        try:
            names = json.loads((out / MANIFEST).read_bytes())["files"]
            return [n for n in names if (out / n).resolve().is_relative_to(out.resolve())]
        except (ValueError, LookupError, TypeError):
            raise UserError(f"{out / MANIFEST} is damaged. Choose a new folder.") from None
    if out.exists() and any(path.name[0] != "." and path.name != "CNAME" for path in out.iterdir()):
        raise UserError(f"{out} holds other files. Choose a new or empty folder for the site.")
    return []


def _list_files(out: Path, names: Sequence[str]) -> None:
    runtime.write_files(out, {MANIFEST: json.dumps({"version": 1, "files": names}).encode()})


def _remove(out: Path, names: Sequence[str]) -> None:
    for name in names:
        (out / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            if (out / parent).is_dir() and not any((out / parent).iterdir()):
                (out / parent).rmdir()
