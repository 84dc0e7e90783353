"""Run notebooks and save the outputs that nbval compares.

uv run python tests/refresh_notebooks.py [NOTEBOOK ...]

Text and SVG pictures are kept. A saved widget can't be shown without its kernel, and HTML is large.
The list of steps that a teacher's lesson may refer to is saved too.
"""

import runpy
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
KEPT = ("image/svg+xml", "text/plain")


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False).execute()
    notebook.metadata.pop("widgets", None)  # `interact` can't run unless the state is gathered.
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {kind: output.data[kind] for kind in KEPT if kind in output.data}
                output.metadata = {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    every = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("teachers/*.ipynb")])
    for path in sys.argv[1:] or every:
        refresh(path)
    runpy.run_path(str(Path(__file__).with_name("library_contents.py")), run_name="__main__")
