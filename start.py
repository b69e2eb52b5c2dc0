"""Set up Like for Like in .venv, once, then run it. Needs only Python 3.11 or later.

python start.py            open the workbook
python start.py test       run the tests
python start.py COMMAND    any grader command, such as quiz; see python start.py --help
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

# Before any line that an old Python cannot run, such as a type annotation.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Like for Like needs Python 3.11 or later. The README says how to get it.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
LOCK = ROOT / "requirements.lock"


def install(tools: bool) -> None:
    """Install the locked versions unless they are in place, with the test tools if asked."""
    wanted = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    with_tools = stamp.with_suffix(".tools")
    if (with_tools if tools else stamp).exists():
        return
    print(f"Setting up in {VENV}. This needs the internet, and happens once.", flush=True)
    if not stamp.exists():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        run_module("pip", "install", "-q", "uv", "-c", LOCK.name)
    options = ["--python", PYTHON, "--compile-bytecode", "-c", LOCK.name]
    run_module("uv", "pip", "install", *options, "-e", ".[dev]" if tools else ".")
    stamp.touch()
    if tools:
        with_tools.touch()


def run_module(*arguments: str) -> None:
    subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT, check=True)


def command(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        return [PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")
    ):
        arguments = ["lab", str(ROOT / "workbook"), "--find", *arguments]
    return [PYTHON, "-m", "grader", *arguments]


def main() -> None:
    try:
        install(tools=sys.argv[1:2] == ["test"])
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Setup did not finish ({error}). Fix the cause above, then run this again.")
    os.environ["PATH"] = str(Path(PYTHON).parent) + os.pathsep + os.environ.get("PATH", "")
    program = command(sys.argv[1:])
    if os.name != "nt":
        os.execv(PYTHON, program)
    # Windows has no true exec. Leave Ctrl+C to the program.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(program))


if __name__ == "__main__":
    main()
