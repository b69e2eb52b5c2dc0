"""JupyterLab, set up for studying, with none of the user's own settings changed."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp

from grader.hosts.jupyter import add_data_folder

HERE = Path(__file__).parent
NBGRADER_PAGES = ("assignment_list", "course_list", "formgrader", "validate_assignment")


def open_notebook(notebook: Path, options: Sequence[str]) -> None:
    """Serve the notebook's folder until stopped. `options` are JupyterLab's own."""
    # This brings the forms, and a python3 kernelspec. That loads the IPython extension, so a block
    # works on a fresh kernel, and it starts without importing anything from the notebook's folder.
    add_data_folder()
    unused = [f"nbgrader.server_extensions.{page}" for page in NBGRADER_PAGES]
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={notebook.resolve().parent}",
            f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
            f"--LabApp.app_settings_dir={HERE / 'settings'}",
            "--LabApp.extension_manager=readonly",
            f"--ServerApp.jpserver_extensions={dict.fromkeys([*unused, 'jupyter_lsp'], False)}",
            *options,
        ]
    )
