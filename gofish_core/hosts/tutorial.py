"""Where the notebooks are: the originals, and the copy that a teacher edits."""

import shutil
from pathlib import Path

INDEX = "index.ipynb"
KIT, LEARN = "kit.ipynb", "learn.ipynb"
DOORS = {"learn": LEARN, "play": "05_play.ipynb", "puzzles": "08_puzzles.ipynb", "teach": KIT}
OWN_LESSON = "own_lesson.ipynb"  # where pupils do what a teacher has set
STARTER = "starter.ipynb"  # to be copied, and never itself in the course
_PACKAGE = Path(__file__).resolve().parents[1]
_PACKAGED = _PACKAGE / "notebooks"  # only a wheel has this folder


def originals() -> Path:
    return _PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parent / "notebooks"


def _own_copy() -> Path:
    """A checkout is already the user's to edit; an installed package is not."""
    return Path.home() / "gofish-notebooks" if _PACKAGED.is_dir() else originals()


def to_serve(folder: Path | None = None) -> Path:
    """The folder that was asked for, else the one that `gofish lab` edits, else the originals."""
    if folder is None:
        folder = _own_copy() if _own_copy().is_dir() else originals()
    folder = folder.expanduser().resolve()
    if not (folder / INDEX).is_file():
        raise FileNotFoundError(
            f"There is no {INDEX} in {folder}. "
            f'To put the notebooks there, run: gofish lab --notebooks "{folder}"'
        )
    return folder


def to_edit(folder: Path | None = None) -> Path:
    """A folder with every notebook in it. Those already there are left as they are."""
    folder = (folder or _own_copy()).expanduser().resolve()
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name the folder that holds the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    for original in originals().glob("*.ipynb"):
        if not (folder / original.name).exists():
            shutil.copyfile(original, folder / original.name)
    return folder
