"""Python for the browser: Pyodide, the wheels and our own package, compiled and packed.

Compiling beforehand is what makes the start quick. The large files are gzipped here and named
`.bin`, which every web host serves as it is. They are split into bundles, so that the first answer
waits only for what it needs: see runtime.js.
"""

import gzip
import io
import json
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from jinja2 import ModuleLoader

from grader.apps.page.pages import TEMPLATES
from grader.course.workbook import LICENSE
from grader.hosts.site import downloads

Files = dict[str, bytes]  # by path, with forward slashes

PACKAGE = Path(__file__).parents[2]
COMPILE = Path(__file__).with_name("compile.mjs")
LICENSES = Path(__file__).with_name("licenses")

# What a browser has no use for. The tests run every question type and lab without it.
SPARE_LIBRARY = re.compile(
    r"^(_pyrepl|unittest|xmlrpc|wsgiref|multiprocessing|pdb|doctest|mailbox|imaplib|pickletools)\b"
    r"|^encodings/(cp(?!437|1252)|mac_|iso(8859|2022)|euc|gb|big5|shift|koi8)"
)
SPARE_IN_WHEELS = re.compile(
    r"\.dist-info/|/tests/|_tests\.|\.(pyi|pxd|pyx|[ach])$|-linux-gnu\.so$"
    r"|^numpy/(f2py|testing|_pyinstaller|_core/include|random/_examples)/"
)
SPARE_IN_OURS = re.compile(
    r"__pycache__|\.(m?js|ts|png|md)$|/expected\.py$|^grader/(_workbook|cli|classroom)/"
    r"|^grader/hosts/(?!__init__|site/(__init__|carrying))|^grader/apps/(comparison/|web/.*html)"
)
# What a first answer imports. Leaving one out costs a download, which a test notices.
FIRST_IMPORTS = (
    "import csv, decimal, difflib, fractions, gzip, hashlib, html, pkgutil, sqlite3, statistics;"
    "import tomllib, unicodedata, uuid, xml.etree.ElementTree, importlib.resources;"
    "import jinja2, markdown_it, numpy, numpy.ma, numpy.typing, platformdirs"
)
# What is fetched later. A group names its bundle; without one, it is the bundle "more".
LATER_IN_OURS = re.compile(
    r"grader/(?:data/(\w+)\.csv|apps/(lab|quiz)/|course/(drawing|labs|mocks)/"
    r"|comparison/|files/tables/"
    r"|apps/web/(?:loading|catching_up|chapters|pages)|apps/notebook/(?:updates|carry_over)"
    r"|course/topics/\w+/(?:\w*lab\b|sheet\b|(sample)_answers)"
    r"|course/topics/(\w+)/(?!__init__|ids\.txt))"
)


def runtime_files() -> Files:
    """All that changes only with the pins, so that a returning reader keeps it."""
    sources = [*sorted(downloads.PINS.iterdir()), Path(__file__), COMPILE]
    return files_in(downloads.cached("runtime", sources, _make_runtime))


def _make_runtime(folder: Path) -> None:
    pyodide = downloads.pyodide()
    files = _without(SPARE_LIBRARY, _unzipped(pyodide / "python_stdlib.zip"))
    for wheel in downloads.wheels():
        files |= _without(SPARE_IN_WHEELS, _unzipped(wheel))
    files, at_start, imported = _compiled(files, FIRST_IMPORTS)
    library = {name: files.pop(name) for name in list(files) if _steps(name)[0] in at_start}

    def bundle_of(name: str) -> str:
        if ".".join(_steps(name)) in imported:
            return "first"
        if name.startswith(("bs4/", "soupsieve/", "openpyxl/", "et_xmlfile/")):
            return "tables"
        return "random" if name.startswith(("numpy/random/", "secrets.", "hmac.")) else "more"

    large = {
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "pyodide.asm": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "library": _zipped(library),
    }
    write_files(folder, _gzipped(large | _bundles(files, bundle_of)))
    # Not every host gives .mjs the type of a script.
    shutil.copy(pyodide / "pyodide.mjs", folder / "pyodide.js")


def _steps(file: str) -> list[str]:
    """The steps of the name under which a file is imported."""
    return file.partition(".")[0].removesuffix("/__init__").split("/")


def our_package() -> Files:
    """A template is compiled to Python here, which takes longer in a browser than grading does."""
    files = _without(SPARE_IN_OURS, {f"grader/{n}": each for n, each in files_in(PACKAGE).items()})
    sources = {}
    for name in [name for name in files if re.fullmatch(r"grader/apps/.*\.(html|svg)", name)]:
        template = name.removeprefix("grader/")
        module = f"grader/hosts/site/templates/{ModuleLoader.get_module_filename(template)}"
        code = TEMPLATES.compile(files.pop(name).decode(), template, raw=True, defer_init=True)
        files[module], sources[f"{module}c"] = code.encode(), name

    def bundle_of(name: str) -> str:
        later = LATER_IN_OURS.match(sources.get(name, name))
        return f"later-{next(filter(None, later.groups()), 'more')}" if later else "first"

    return _gzipped(_bundles(_compiled(files)[0], bundle_of))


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


def _compiled(files: Files, imports: str = "") -> tuple[Files, set[str], set[str]]:
    """The files with a .pyc for each .py, and Pyodide's modules before and after the imports."""
    node, pyodide = downloads.node_tool("node"), downloads.pyodide() / "pyodide.mjs"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, files)
        failure = f"Node.js could not run Pyodide. {downloads.GET_NODE}"
        said = downloads.run(failure, node, COMPILE, pyodide.as_uri(), folder, imports, cwd=folder)
        at_start, imported = json.loads(said.splitlines()[-1])
        return files_in(folder), set(at_start), set(imported)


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


def _bundles(files: Files, bundle_of: Callable[[str], str]) -> Files:
    """Each is a line of JSON, then its files. The first also lists those of the others."""
    names = defaultdict(list)
    for name in files:
        names[bundle_of(name)].append(name)
    later = {f"{bundle}.bin": listed for bundle, listed in names.items() if bundle != "first"}
    bundles = {}
    for bundle, listed in names.items():
        sizes = [(name, len(files[name])) for name in listed]
        index = json.dumps({"sizes": sizes, "later": later if bundle == "first" else {}})
        bundles[bundle] = b"".join([index.encode(), b"\n", *(files[name] for name in listed)])
    return bundles


def _gzipped(files: Files) -> Files:
    return {f"{name}.bin": gzip.compress(content, mtime=0) for name, content in files.items()}
