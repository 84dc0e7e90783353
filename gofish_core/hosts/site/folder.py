"""Puts a site in a folder, and touches nothing there that an earlier build didn't make."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

RECORD = "gofish-site.json"
NOT_FOUND = "404.html"
FORMAT = "gofish-site/1"


def ours(folder: Path) -> set[str]:
    """The files of the site that is there now. Refuses a folder that holds something else."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a new or empty folder for the site.")
    if not folder.exists() or not any(folder.iterdir()):
        return set()
    with suppress(OSError, ValueError):
        match json.loads((folder / RECORD).read_bytes()):
            case {"format": str(stamp), "files": list(names)} if stamp == FORMAT:
                root = folder.resolve()
                inside = (it for it in map(str, names) if root in (root / it).resolve().parents)
                return {*inside, RECORD}
    raise FileExistsError(
        f"{folder} has files in it, and is not a site that gofish built. "
        "Nothing was changed. Name a new or empty folder."
    )


def _record(names: Iterable[str]) -> bytes:
    return json.dumps({"format": FORMAT, "files": sorted({*names} - {RECORD})}, indent=1).encode()


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Files appear in the order given, and only once all of them are safely on the disk."""
    old = ours(folder)
    for name in files:
        if (folder / name).is_dir() or (name not in old and (folder / name).exists()):
            raise FileExistsError(
                f"{folder / name} is not from an earlier build, and the site needs that name. "
                "Nothing was changed. Move it away and try again."
            )
    folder.mkdir(parents=True, exist_ok=True)
    # Until the end the record names both builds' files, so that a stopped build can be run again.
    steps = [(RECORD, _record([*old, *files])), *files.items()]
    with tempfile.TemporaryDirectory(dir=folder, prefix=".building-") as scratch:
        for number, (_, data) in enumerate(steps):
            Path(scratch, str(number)).write_bytes(data)
        Path(scratch, RECORD).write_bytes(_record(files))
        for number, (name, _) in enumerate(steps):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, str(number)).replace(folder / name)
        for name in old - {*files, RECORD}:
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # It still has files in it.
                (folder / name).parent.rmdir()
        Path(scratch, RECORD).replace(folder / RECORD)
