"""Imports inside the package point one way, as docs/contributing.md says."""

import ast
from pathlib import Path

import grader

PACKAGE = Path(grader.__file__).parent
FLOORS = [
    {"metrics", "auditing", "comparison", "data", "slips"},
    {"marking"},
    {"bank"},
    {"render", "tables", "jupyter", "workbook"},
    {"handout"},
    {"classroom"},
    {"study"},
    {"labs"},
    {"cli", "api", "extension", "__init__", "__main__"},
]
SIDE_BY_SIDE = {"classroom", "study", "labs"}
FLOOR = {room: level for level, rooms in enumerate(FLOORS) for room in rooms}


def rooms_imported(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("grader.")}


def test_no_room_imports_one_above_or_beside_it():
    wrong = [
        (path.relative_to(PACKAGE).as_posix(), other)
        for path in PACKAGE.rglob("*.py")
        for room in [path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for other in rooms_imported(path) - {room}
        if FLOOR[other] > FLOOR[room] or {room, other} <= SIDE_BY_SIDE
    ]
    assert wrong == []
