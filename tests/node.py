"""Running our scripts that need no page, which is far quicker than starting a browser."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import grader
from grader.apps.page.app import joined


def in_node(script, function, given):
    """`function(given)`, with every name of `script` and of its imports in reach."""
    if not (node := shutil.which("node")):
        pytest.skip("Node.js was not found")
    call = f"console.log(JSON.stringify(({function})({json.dumps(given)})));"
    done = subprocess.run(
        [node, "--input-type=module"],
        input=joined(Path(grader.__file__).parent / script, set()) + call,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
