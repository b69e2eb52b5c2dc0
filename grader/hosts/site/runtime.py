"""Python for the browser: Pyodide, the wheels and our own package, compiled and packed.

Compiling beforehand is what makes the start quick. The large files are gzipped here and named
`.data`, so that their size and type do not depend on how a web host is set up.
"""

import gzip
import io
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from grader.course.workbook import LICENSE
from grader.hosts.site import downloads

Files = dict[str, bytes]  # by path, with forward slashes

PACKAGE = Path(__file__).parents[2]
COMPILE = Path(__file__).with_name("compile.mjs")
LICENSES = Path(__file__).with_name("licenses")

# What a browser has no use for. The tests run every question type and lab without it.
SPARE_LIBRARY = re.compile(
    r"^(_pyrepl|unittest|xmlrpc|wsgiref|multiprocessing|pdb|doctest|mailbox|imaplib|pickletools)\b"
    r"|^encodings/(cp(?!437)|mac_|iso(8859|2022)|euc|gb|big5|shift|koi8)"
)
SPARE_IN_WHEELS = re.compile(
    r"\.dist-info/|/tests/|_tests\.|\.(pyi|pxd|pyx|[ach])$|-linux-gnu\.so$"
    r"|^numpy/(f2py|testing|_pyinstaller|_core/include|random/_examples)/"
)
SPARE_IN_OURS = re.compile(
    r"__pycache__|/expected\.py$|\.(m?js|ts)$|^grader/(_workbook|cli|classroom|hosts/(jupyter|local))/"
    r"|^grader/hosts/site/(pins|licenses)/"
)


def runtime_files() -> Files:
    """All that changes only with the pins, so that a returning reader keeps it."""
    sources = [*sorted(downloads.PINS.iterdir()), Path(__file__), COMPILE]
    return files_in(downloads.cached("runtime", sources, _make_runtime))


def _make_runtime(folder: Path) -> None:
    pyodide = downloads.pyodide()
    packages: Files = {}
    for wheel in downloads.wheels():
        packages |= _unzipped(wheel)
    library = _unzipped(pyodide / "python_stdlib.zip")
    # Not every host gives .mjs the type of a script.
    shutil.copy(pyodide / "pyodide.mjs", folder / "pyodide.js")
    shutil.copy(pyodide / "pyodide.asm.mjs", folder / "pyodide.asm.js")
    large = {
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "library": _zipped(_compiled(_without(SPARE_LIBRARY, library))),
        "packages": _bundle(_compiled(_without(SPARE_IN_WHEELS, packages))),
    }
    for name, content in large.items():
        (folder / f"{name}.data").write_bytes(gzip.compress(content, mtime=0))


def our_package() -> bytes:
    files = {f"grader/{name}": content for name, content in files_in(PACKAGE).items()}
    return gzip.compress(_bundle(_compiled(_without(SPARE_IN_OURS, files))), mtime=0)


def licenses() -> dict[str, str]:
    """The license texts of all that the site ships, by the name of what they cover."""
    paths = {"Like-for-Like": LICENSE, "The-data": PACKAGE / "data" / "CREDIT.md"}
    paths |= {path.stem: path for path in sorted(LICENSES.iterdir())}
    texts = {name: path.read_text("utf-8") for name, path in paths.items()}
    for wheel in downloads.wheels():
        with ZipFile(wheel) as archive:
            names = [n for n in archive.namelist() if re.search(r"-info/.*LICEN[^/]*$", n, re.I)]
            text = "\n\n".join(f"{name}\n\n{archive.read(name).decode()}" for name in names)
        texts["-".join(wheel.name.split("-")[:2])] = text
    return texts


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _without(spare: re.Pattern[str], files: Files) -> Files:
    return {name: content for name, content in files.items() if not spare.search(name)}


def _compiled(files: Files) -> Files:
    """The same files, with a .pyc in place of each .py."""
    node, pyodide = downloads.node_tool("node"), downloads.pyodide() / "pyodide.mjs"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, files)
        failure = f"Node.js could not run Pyodide. {downloads.GET_NODE}"
        downloads.run(failure, node, COMPILE, pyodide.as_uri(), folder, cwd=folder)
        return files_in(folder)


def _unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files) -> bytes:
    """Uncompressed, since the browser inflates the whole faster than Python does each file."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, each in files.items():
            archive.writestr(ZipInfo(name), each)
    return content.getvalue()


def _bundle(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then the files. See runtime.js."""
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])
