"""Small notebooks of labs, for tests and the benchmark."""

import nbformat

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def write(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)
    return path
