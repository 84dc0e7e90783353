import socket

import pytest

from gofish_core import cli
from gofish_core.hosts import tutorial
from gofish_core.hosts.server import standalone


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


@pytest.mark.parametrize("command", [[], ["serve"], ["lab"], ["preview", "site"]])
def test_a_busy_port_is_named(command, busy_port):
    with pytest.raises(SystemExit, match=f"Port {busy_port} is already in use"):
        cli.main([*command, "--port", str(busy_port)])


def test_by_default_it_serves_the_tutorial_on_loopback_at_a_free_port(busy_port, monkeypatch):
    calls = []
    monkeypatch.setitem(cli.USUAL_PORTS, "serve", busy_port)
    monkeypatch.setattr(standalone, "run", lambda *where, **how: calls.append((*where, how)))
    cli.main([])
    [(notebooks, port, how)] = calls
    assert (notebooks, how["shared_at"]) == (tutorial.originals(), None)
    assert port not in {0, busy_port}


def test_an_impossible_port_is_refused():
    with pytest.raises(SystemExit, match="no port 88666"):
        cli.main(["--port", "88666"])


def test_a_folder_without_an_index_is_refused(tmp_path):
    with pytest.raises(SystemExit, match=r"no index\.ipynb in"):
        cli.main(["serve", "--notebooks", str(tmp_path)])


def test_a_folder_that_is_no_site_is_not_previewed(tmp_path):
    with pytest.raises(SystemExit, match="There is no site in"):
        cli.main(["preview", str(tmp_path)])


def test_editing_keeps_edits_and_brings_back_a_deleted_notebook(tmp_path):
    folder = tutorial.to_edit(tmp_path / "class 3b")
    (folder / "index.ipynb").write_text("edited")
    (folder / "05_play.ipynb").unlink()
    assert tutorial.to_edit(folder) == tutorial.to_serve(folder) == folder
    assert (folder / "index.ipynb").read_text() == "edited"
    original = tutorial.originals() / "05_play.ipynb"
    assert (folder / "05_play.ipynb").read_bytes() == original.read_bytes()
