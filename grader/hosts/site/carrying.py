"""What runs first in the browser's Python. See worker.js."""

import json
from collections.abc import Callable
from pathlib import Path

from jinja2 import ChoiceLoader, ModuleLoader

from grader.apps.page.pages import TEMPLATES
from grader.apps.web.app import WebApp

COMPILED_TEMPLATES = Path(__file__).with_name("templates")  # the build writes it


def carrier() -> Callable[[str], str]:
    """A message is JSON with `to`, which names a method of the app, and that method's arguments."""
    app = WebApp()
    assert TEMPLATES.loader
    TEMPLATES.loader = ChoiceLoader([ModuleLoader(COMPILED_TEMPLATES), TEMPLATES.loader])

    def carry(text: str) -> str:
        message = json.loads(text)
        return json.dumps(getattr(app, message.pop("to"))(**message))

    return carry
