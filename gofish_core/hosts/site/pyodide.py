"""Gets the pinned Pyodide with npm, and runs it under Node."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import platformdirs

VERSION = "314.0.8"
INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46"
    "AdnGo0oq7YHSVUpHsoarLQ=="
)
FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json".split()  # noqa: SIM905
PATIENCE = 600  # seconds
_HERE = Path(__file__).parent


def cache() -> Path:
    return platformdirs.user_cache_path("gofish") / f"pyodide-{VERSION}"


def fetch() -> dict[str, bytes]:
    """Pyodide's files. Only the first call needs a network."""
    tarball = cache() / f"pyodide-{VERSION}.tgz"
    if not (tarball.is_file() and _is_genuine(tarball)):
        _download(tarball)
    with tarfile.open(tarball) as packed:
        members = {name: packed.extractfile(f"package/{name}") for name in FILES}
        return {name: member.read() for name, member in members.items() if member}


def _is_genuine(tarball: Path) -> bool:
    digest = hashlib.sha512(tarball.read_bytes()).digest()
    return f"sha512-{base64.b64encode(digest).decode()}" == INTEGRITY


def _download(tarball: Path) -> None:
    npm = _program("npm")
    tarball.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=tarball.parent) as scratch:
        _run(
            [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"],
            Path(scratch),
            f"npm could not fetch Pyodide {VERSION}. "
            "Check the network and `npm config get registry`, then try again.",
        )
        fetched = Path(scratch, tarball.name)
        if not (fetched.is_file() and _is_genuine(fetched)):
            raise OSError(
                f"What npm fetched is not the published Pyodide {VERSION}, so it was not used. "
                "Check `npm config get registry`, then try again."
            )
        fetched.replace(tarball)


def run_packer(files: dict[str, bytes], folder: Path) -> None:
    """Run packer.py in Pyodide, on what is in this folder."""
    node, bytecode = _program("node"), cache() / "lean-bytecode"
    bytecode.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    shutil.copyfile(_HERE / "packer.py", folder / "packer.py")
    shutil.copyfile(_HERE.parent / "web" / "js" / "site" / "packer.js", folder / "packer.mjs")
    _run(
        [node, "packer.mjs", str(bytecode)],
        folder,
        "Node could not run the notebooks in Pyodide. Use Node.js 20 or later.",
    )


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise FileNotFoundError(
        f"Building a site needs {name}, which isn't installed. "
        "Install Node.js 20 or later, which comes with npm, from https://nodejs.org and try again."
    )


def _run(command: list[str], folder: Path, advice: str) -> None:
    try:
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            check=True,
        )
    except subprocess.TimeoutExpired as error:
        name = Path(command[0]).stem
        raise OSError(f"{name} was stopped after {PATIENCE} seconds. {advice}") from error
    except subprocess.CalledProcessError as error:
        raise OSError(f"{advice} It said:\n{error.stderr.strip()[-1500:]}") from error
