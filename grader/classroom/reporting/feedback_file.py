"""A feedback page as a file of another type, for an LMS that names it after the submitted file."""

import io
import json
import re
import zipfile

# Jupyter drops a page's style sheet, but keeps an element's own style.
_STYLES = {
    "part": "margin: 1em 0",
    "points": "font-weight: bold",
    "typed": "white-space: pre-wrap",
}


def as_file_type(page: bytes, suffix: str) -> bytes:
    if suffix == ".ipynb":
        return _notebook(page.decode())
    if suffix == ".zip":
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("feedback.html", page)
        return packed.getvalue()
    return page


def _notebook(page: str) -> bytes:
    """The page's own HTML in one Markdown cell, so there is nothing to run and nothing to trust."""
    body = page.partition("<main>")[2].rpartition("</main>")[0].strip()
    # After an empty line, a student's text would be read as Markdown; between dollars, as math.
    body = re.sub(r"(\r\n?|\n)(?=[^\S\r\n]*[\r\n])", "&#10;", body).replace("$", "&#36;")
    for name, style in _STYLES.items():
        body = body.replace(f'class="{name}">', f'style="{style}">')
    cell = {
        "cell_type": "markdown",
        "id": "feedback",
        "metadata": {},
        "source": f'<div class="mathjax_ignore tex2jax_ignore">\n{body}\n</div>',
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}}
    return json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 5}).encode()
