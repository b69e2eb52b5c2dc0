"""The package as a user has it: a wheel, installed away from the checkout."""

import os
import shutil
import site
import subprocess
import sys
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Installed:
    """`python` imports the wheel's `grader`. `folder` is an empty one to work in."""

    python: Path
    folder: Path

    def grader(self, *arguments, status=0):
        """Run the installed command, and give what it printed."""
        return run(self.python.with_name("grader"), *arguments, cwd=self.folder, status=status)


def run(*command, cwd, status=0):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**env, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def find_uv():
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return shutil.which("uv", path=path) or pytest.skip("uv, of the dev extra, was not found")


def install(source, home):
    """A new environment with `source` in it. Its dependencies are borrowed, not downloaded."""
    venv.create(home, symlinks=os.name != "nt")
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(find_uv(), "pip", "install", "--no-deps", "--python", python, source, cwd=home)
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(run(python, "-c", where, cwd=home).strip())
    # A plain path is added last, and its own .pth files, such as the checkout's, are not read.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    # Jupyter finds its pages and extensions under the prefix. Ours must come from `source`.
    ours = shutil.ignore_patterns("like-for-like")
    for shared in ("share", "etc"):
        folder = Path(shared, "jupyter")
        shutil.copytree(sys.prefix / folder, home / folder, ignore=ours, dirs_exist_ok=True)
    found = Path(run(python, "-c", "import grader; print(grader.__file__)", cwd=home).strip())
    assert found.resolve().is_relative_to(packages.resolve())
    return python


@pytest.fixture(scope="session")
def wheel_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(find_uv(), "build", "--wheel", "--out-dir", folder / "dist", CHECKOUT, cwd=folder)
    return install(next((folder / "dist").glob("*.whl")), folder / "env")


@pytest.fixture
def installed(wheel_python, tmp_path):
    return Installed(wheel_python, tmp_path)
