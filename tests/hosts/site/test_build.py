import json
import re
from pathlib import Path

import pytest

from grader.hosts.site import downloads
from grader.hosts.site.build import build

ROOT = Path(__file__).parents[3]


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="holds other files"):
        build(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_without_node_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match="needs node.*Install Node.js"):
        build(tmp_path / "site")
    assert list(tmp_path.iterdir()) == []


def test_the_cache_holds_only_finished_work_and_follows_the_pins(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    pin, made = tmp_path / "pin", []

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    pin.write_text("1")
    with pytest.raises(KeyboardInterrupt):
        downloads.cached("thing", [pin], interrupted)
    folder = downloads.cached("thing", [pin], made.append)
    assert downloads.cached("thing", [pin], made.append) == folder
    assert (len(made), list(folder.iterdir())) == (1, [])
    pin.write_text("2")
    assert downloads.cached("thing", [pin], made.append) != folder


def test_the_wheels_are_the_locked_releases_and_no_pin_names_a_host():
    lines = (downloads.PINS / "wheels.txt").read_text().splitlines()
    pinned = r"(\S+==\S+) --hash=sha256:\w{64}"
    wheels = [re.fullmatch(pinned, line)[1] for line in lines if not line.startswith("#")]
    locked = (ROOT / "requirements.lock").read_text().split()
    # The locked numpy has no WebAssembly wheel.
    [(name, version)] = [each.split("==") for each in wheels if each not in locked]
    assert name == "numpy" and re.fullmatch(r"[\d.]+", version), "It must be a final release."
    packages = json.loads((downloads.PINS / "package-lock.json").read_text())["packages"]
    assert all("integrity" in each and "resolved" not in each for n, each in packages.items() if n)
