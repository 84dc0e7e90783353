"""How many stars a lesson has to give, without running its notebook."""

import json
from functools import lru_cache
from pathlib import Path

from ....activities.library import notebooks


def stars_in(path: Path) -> int:
    """0 if that isn't known, as for a lesson whose code a teacher wrote or changed."""
    try:
        return _stars(path, path.stat().st_mtime_ns)
    except (OSError, ValueError, KeyError):
        return 0


@lru_cache(maxsize=256)
def _stars(path: Path, _version: int) -> int:
    from ....activities.library.shipped import shipped  # Only the map needs the lessons' code.

    ours = notebooks.folder() / path.name
    if _code(path.read_bytes()) != _code(ours.read_bytes()):
        return 0
    return sum(len(it.items) for it in shipped().groups if it.notebook == path.stem)


def _code(notebook: bytes) -> list[str]:
    cells = json.loads(notebook)["cells"]
    return ["".join(it["source"]) for it in cells if it["cell_type"] == "code"]
