"""Starting Jupyter: JupyterLab for the workbook, Voila for pages without code."""

import os
from pathlib import Path


def add_data_folder() -> None:
    """Let Jupyter find our forms, our page template and our python3 kernelspec."""
    paths = [str(Path(__file__).with_name("data")), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
