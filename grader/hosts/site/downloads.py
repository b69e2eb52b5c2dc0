"""Getting the pinned runtime and wheels through npm and pip, once, into the user's cache."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from grader.files.errors import UserError

PINS = Path(__file__).with_name("pins")
TARGET = (
    *("--python-version", "3.14", "--only-binary", ":all:"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--platform", "manylinux_2_28_x86_64"),
)
GET_NODE = "Install Node.js 20 or later, which includes npm, from nodejs.org."


def digest(contents: Iterable[bytes]) -> str:
    """A short name that changes whenever any of the contents does."""
    each = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(each).hexdigest()[:12]


def cached(name: str, sources: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made again only when one of `sources` has changed."""
    home = Path(os.environ.get("GRADER_CACHE") or user_cache_path("like-for-like", False)).resolve()
    folder = home / f"{name}-{digest(path.read_bytes() for path in sources)}"
    if not folder.is_dir():
        home.mkdir(parents=True, exist_ok=True)
        # Renamed when whole, so that an interrupted build leaves nothing that looks finished.
        with TemporaryDirectory(dir=home) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # else another build got there first
                    raise
    return folder


def node_tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise UserError(f"Building the site needs {name}, which was not found. {GET_NODE}")


def run(failure: str, *command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise UserError(f"{failure} It said: {(done.stderr or done.stdout).strip()[-600:]}")
    return done.stdout


def pyodide() -> Path:
    """The folder of npm's package."""
    pins = [PINS / "package.json", PINS / "package-lock.json"]

    def install(folder: Path) -> None:
        for pin in pins:
            shutil.copy(pin, folder)
        options = ("--ignore-scripts", "--no-audit", "--no-fund")
        failure = "npm could not download Pyodide. The first build needs the network."
        run(failure, node_tool("npm"), "ci", *options, cwd=folder)

    return cached("pyodide", pins, install) / "node_modules" / "pyodide"


def wheels() -> list[Path]:
    pins = PINS / "wheels.txt"

    def download(folder: Path) -> None:
        options = ("--quiet", "--no-deps", "--require-hashes", "--requirement")
        failure = "pip could not download the wheels. The first build needs the network."
        run(failure, *_pip(), "download", *TARGET, *options, pins, cwd=folder)

    return sorted(cached("wheels", [pins], download).glob("*.whl"))


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    raise UserError(
        "Building the site needs pip, which was not found. "
        f"Install it with: {sys.executable} -m ensurepip"
    )
