"""What the tests of the static site share."""

import os
import shutil

import nbformat
import pytest


def need_npm():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Building a site needs npm.")


def write_notebook(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
