"""Imports point one way, and a name means one type, as docs/contributing.md says."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import combinations
from pathlib import Path

import pytest

import grader

PACKAGE = Path(grader.__file__).parent
# Only the tests read a topic's independent answers.
SOURCES = [path for path in PACKAGE.rglob("*.py") if path.name != "expected.py"]
FLOORS = [
    {"marking", "metrics", "auditing"},
    {"files", "data"},
    {"comparison"},
    {"course"},
    {"apps"},
    {"classroom"},
    {"hosts"},
    {"cli", "api", "__init__", "__main__"},
]
SMALL_GRADER = FLOORS[0]
FLOOR = {room: level for level, rooms in enumerate(FLOORS) for room in rooms}
CLASSROOM = ["lms", "submissions", "grading", "export", "reporting", "review"]


def imports_in(node):
    """Those for type checking alone never run."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "Imports are absolute."
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


def module_of(name):
    """`grader.marking.Question` comes from ("marking", "__init__")."""
    steps = tuple(name.split(".")[1:])
    while not PACKAGE.joinpath(*steps).is_dir():
        if PACKAGE.joinpath(*steps).with_suffix(".py").is_file():
            return steps
        steps = steps[:-1]
    return (*steps, "__init__")


@pytest.fixture(scope="module")
def graphs():
    """For each package, at any depth: which of its children import which."""
    found = defaultdict(lambda: defaultdict(set))
    for path in SOURCES:
        source = path.relative_to(PACKAGE).with_suffix("").parts
        for name in imports_in(ast.parse(path.read_bytes())):
            if name.startswith("grader.") and (target := module_of(name)) != source:
                depth = next(n for n, step in enumerate(source) if step != target[n])
                found[source[:depth]][source[depth]].add(target[depth])
    return found


def test_no_room_imports_one_above_it_and_the_small_grader_imports_none(graphs):
    assert {path.stem for path in PACKAGE.glob("[a-z]*")} - {"py"} <= set(FLOOR)
    wrong = [
        (room, other)
        for room, imported in graphs[()].items()
        for other in imported
        if FLOOR[other] > FLOOR[room] or room in SMALL_GRADER
    ]
    assert wrong == []


def test_the_small_grader_is_small_and_does_no_input_or_output():
    texts = [
        path.read_text("utf-8") for room in SMALL_GRADER for path in (PACKAGE / room).glob("*.py")
    ]
    assert sum(text.count("\n") for text in texts) <= 4000
    for text in texts:
        tree = ast.parse(text)
        imported = {name.partition(".")[0] for name in imports_in(tree)}
        called = {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
        assert imported.isdisjoint({"importlib", "io", "os", "pathlib", "socket", "sys"})
        assert called.isdisjoint({"open", "print", "input"})
        assert "TYPE_CHECKING" not in text  # it would hide an import circle


def test_imports_run_one_way_at_every_depth(graphs):
    assert ("classroom", "submissions") in graphs
    for graph in graphs.values():
        TopologicalSorter(graph).prepare()  # its error names the modules of any cycle


def test_the_classroom_runs_in_the_order_of_the_work(graphs):
    graph = graphs["classroom",]
    assert [(low, high) for low, high in combinations(CLASSROOM, 2) if high in graph[low]] == []


def type_names(module):
    """Its classes, and its aliases: the names that it sets in CamelCase."""
    yield from (node.name for node in ast.walk(module) if isinstance(node, ast.ClassDef))
    for node in module.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if re.match(r"_?[A-Z].*[a-z]", name):
                    yield name


def test_no_type_name_is_defined_twice():
    homes = defaultdict(list)
    for path in SOURCES:
        for name in type_names(ast.parse(path.read_bytes())):
            homes[name].append(path.relative_to(PACKAGE).as_posix())
    assert (homes["Question"], homes["Part"]) == (["marking/question.py"], ["marking/parts.py"])
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
