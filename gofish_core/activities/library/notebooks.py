"""The notebooks that came with this package, and the values that their code defines.

A teacher's copies are never read, so a reference means the same step on every computer.
"""

import ast
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

PACKAGED = "notebooks"  # the package's folder for them, in a wheel and on a site


def folder() -> Traversable:
    packaged = files("gofish_core") / PACKAGED
    return packaged if packaged.is_dir() else Path(__file__).resolve().parents[3] / PACKAGED


def code_cells(notebook: str) -> list[dict[str, Any]]:
    """The cells that a page runs, with nothing but their code."""
    cells = json.loads((folder() / f"{notebook}.ipynb").read_bytes())["cells"]
    return [
        {"cell_type": "code", "metadata": {}, "source": "".join(cell["source"])}
        for cell in cells
        if cell["cell_type"] == "code" and "coders" not in cell["metadata"].get("tags", ())
    ]


@cache
def values(notebook: str) -> Mapping[str, object]:
    """Its variables. A cell's last line, which is there to be shown, is not run."""
    names: dict[str, object] = {"__name__": "__main__"}
    for cell in code_cells(notebook):
        code = ast.parse(cell["source"], notebook)
        if code.body and isinstance(code.body[-1], ast.Expr):
            code.body.pop()
        exec(compile(code, f"{notebook}.ipynb", "exec"), names)
    return names
