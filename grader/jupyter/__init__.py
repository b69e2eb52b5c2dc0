"""Starting Jupyter: JupyterLab for the workbook, Voila for pages without code."""
