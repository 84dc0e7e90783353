import json
import subprocess
import sys
from pathlib import Path

import ipywidgets
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from gofish_core import cli, notebook
from gofish_core.hosts.site import bundle, folder, pages, pyodide
from gofish_core.hosts.site.addresses import link_to_page, to_pages
from tests.sites import files_in, need_npm, write_notebook

OLD = {"index.html": b"old", "gone.html": b"old", "assets/old.js": b"old"}


@pytest.fixture
def old_site(tmp_path):
    folder.write(tmp_path / "site", OLD)
    return tmp_path / "site"


def refusal(site, *options):
    """What the command says when it fails, having changed nothing."""
    before = files_in(site)
    with pytest.raises(SystemExit) as stop:
        cli.main(["site", str(site), *map(str, options)])
    assert files_in(site) == before
    return str(stop.value)


@pytest.mark.parametrize(
    ("link", "wanted"),
    [
        ("05_play.ipynb", "05_play.html"),
        ("./05_play.ipynb#play=a-b_c", "./05_play.html#play=a-b_c"),
        ("my%20v1.2.ipynb?play=x", "my%20v1.2.html?play=x"),
        ("https://example.org/a.ipynb", "https://example.org/a.ipynb"),
        ("a.html#b.ipynb", "a.html#b.ipynb"),
    ],
)
def test_only_links_to_our_notebooks_are_rewritten(link, wanted):
    anchor = '<a class="x" href="{}">href="a.ipynb"</a>'
    assert to_pages(anchor.format(link)) == anchor.format(wanted)
    assert f'href="{wanted}"' in link_to_page(link)


def test_a_new_build_replaces_its_own_files_and_keeps_the_others(old_site):
    (old_site / "CNAME").write_bytes(b"mine")
    folder.write(old_site, {"index.html": b"new"})
    assert {path.name for path in old_site.iterdir()} == {"index.html", "CNAME", folder.RECORD}
    assert (old_site / "index.html").read_bytes() == b"new"


def test_a_file_that_someone_added_is_not_written_over(old_site):
    (old_site / "notes.html").write_bytes(b"mine")
    before = files_in(old_site)
    with pytest.raises(FileExistsError, match=r"notes\.html"):
        folder.write(old_site, {"index.html": b"new", "notes.html": b"new"})
    assert files_in(old_site) == before


def test_a_record_cannot_reach_outside_its_folder(old_site):
    (outside := old_site.parent / "outside").write_text("mine")
    record = {"format": folder.FORMAT, "files": ["../outside", str(outside), *OLD]}
    (old_site / folder.RECORD).write_text(json.dumps(record))
    folder.write(old_site, {"index.html": b"new"})
    assert outside.exists()


def test_a_full_disk_leaves_the_old_site_whole(old_site, monkeypatch):
    before, write = files_in(old_site), Path.write_bytes

    def fill_up(path, data):
        if data == b"big":
            raise OSError("No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space"):
        folder.write(old_site, {"index.html": b"new", "gone.html": b"big"})
    assert files_in(old_site) == before


@pytest.mark.parametrize("name", ["index.html", folder.RECORD])
def test_a_folder_that_is_not_ours_is_refused(tmp_path, name):
    (tmp_path / name).write_text("{}")
    assert "not a site that gofish built" in refusal(tmp_path)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, with nothing fetched yet."""
    monkeypatch.setattr(pyodide, "cache", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def test_without_npm_it_says_what_to_install(old_site, programs):
    assert "needs npm, which isn't installed. Install Node.js" in refusal(old_site)


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for npm is a shell script.")
@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo no network >&2; exit 1", "try again. It said:\nno network"),
        (f"echo other > pyodide-{pyodide.VERSION}.tgz", "not the published Pyodide"),
    ],
)
def test_when_npm_fails_it_says_so_and_keeps_nothing(old_site, programs, script, words):
    (programs / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (programs / "npm").chmod(0o755)
    assert words in refusal(old_site)
    assert not files_in(pyodide.cache())


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD", "[]", '{"nbformat": 4}'])
def test_a_damaged_notebook_is_named(old_site, tmp_path, text):
    (tmp_path / "index.ipynb").write_text(text)
    assert "index.ipynb is not a notebook" in refusal(old_site, "--notebooks", tmp_path)


@pytest.mark.slow
def test_a_cell_that_fails_is_named_and_leaves_the_old_site(old_site, tmp_path):
    need_npm()
    for_coders = new_code_cell("1 / 0", metadata={"tags": ["coders"]})
    cells = new_markdown_cell("Hello"), for_coders, new_code_cell("import numpy")
    write_notebook(tmp_path / "index.ipynb", *cells)
    said = refusal(old_site, "--notebooks", tmp_path)
    assert "index.ipynb fails in cell 3. ModuleNotFoundError" in said
    assert "tag it `coders`" in said


def test_pictures_come_only_from_the_notebooks_folder(tmp_path):
    (books := tmp_path / "books").mkdir()
    for path in books / "our class.png", tmp_path / "private.png":
        path.write_bytes(b"picture")
    page = '<img alt="" src="our%20class.png"> <img src="../private.png"> <img src="lost.png">'
    assert pages.pictures(page, books) == {"our class.png": b"picture"}


def test_every_name_for_notebooks_can_be_imported():
    assert all(getattr(notebook, name) for name in notebook.__all__)
    assert not hasattr(notebook, "no_such_name")


def test_a_lesson_loads_neither_jupyter_nor_other_activities():
    code = "import sys; from gofish_core.notebook import Watch, lesson; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert notebook.lesson.__module__ in loaded
    assert not loaded & {ipywidgets.__name__, notebook.desk.__module__, notebook.sheets.__module__}


def test_the_bundle_has_every_module_that_its_kernel_imports():
    probe = "import sys, gofish_core.hosts.site.openings; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    paths = (name.removesuffix(".py").removesuffix("/__init__") for name in bundle.sources())
    bundled = {path.replace("/", ".") for path in paths}
    assert {name for name in imported if name.startswith("gofish_core.")} - bundled == set()
