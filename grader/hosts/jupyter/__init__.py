"""The host of the workbook: JupyterLab, with our extension and our kernel."""

import os
from pathlib import Path


def add_data_folder() -> None:
    """Let Jupyter find our forms and our python3 kernelspec."""
    paths = [str(Path(__file__).with_name("data")), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
