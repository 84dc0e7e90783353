"""On real servers: a kernel goes with a page that never comes, and memory stays within bounds."""

import json
import socket
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driving, harness, sample_notebooks

pytestmark = pytest.mark.slow

IMPATIENT = (
    "from gofish_core.hosts.server import page_kernels; page_kernels.SECONDS_TO_CONNECT = 5\n"
)
IMPATIENT_GOFISH = [sys.executable, "-c", IMPATIENT + "from gofish_core import cli; cli.main()"]


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = sample_notebooks.write(tmp_path_factory.mktemp("notebooks"))
    cells = {
        "table": "from gofish_core.notebook import play, show; show(play())",
        "endless": "import time; open('started', 'w').close(); time.sleep(600)",
    }
    for name, source in cells.items():
        notebook = nbformat.read(folder / "broken.ipynb", as_version=4)
        notebook.cells[1:] = [sample_notebooks.code(source)]
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module", params=["serve", "lab", "binder"])
def server(request, browser, notebooks, tmp_path_factory):
    if request.param == "binder":
        settings = tmp_path_factory.mktemp("settings")
        (settings / "jupyter_server_config.py").write_text(IMPATIENT)
        running = harness.binder(notebooks, env={"JUPYTER_CONFIG_PATH": str(settings)})
    else:
        command = [*IMPATIENT_GOFISH, request.param, "--notebooks", notebooks]
        running = harness.running(command, token="secret")
    with running as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@contextmanager
def asking_for(address):
    """A request whose answer is never read."""
    url = urlsplit(address)
    with socket.create_connection((url.hostname, url.port)) as wire:
        wire.sendall(f"GET {url.path}?{url.query} HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
        yield


def test_a_request_that_closes_early_takes_its_kernel_with_it(server):
    for has_started in False, True:
        harness.wait_until(lambda: not server.kernels(), "the kernel to end", 30)
        with asking_for(server.voila("endless")):
            harness.wait_until(server.kernels, "a kernel")
            if has_started:
                sign = Path(server.kernels()[0].cwd(), "started")
                harness.wait_until(sign.exists, "the cell to start")
                sign.unlink()
    harness.wait_until(lambda: not server.kernels(), "the busy kernel to end", 30)


def test_a_page_that_never_connects_loses_its_kernel_but_a_slow_one_does_not(server, page):
    held = []
    page.route("**/gofish/assets/table*", lambda route: held.append(route))
    with page.expect_websocket():
        page.goto(server.voila("table"), wait_until="commit")
    (kept,) = server.kernels()

    assert page.request.get(server.voila("table")).ok
    assert len(server.kernels()) == 2
    harness.wait_until(lambda: server.kernels() == [kept], "the later kernel to end", 30)
    assert held
    for route in held:
        route.continue_()
    page.unroute_all()
    driving.idle(page)
    assert server.kernels() == [kept]


@pytest.mark.skipif(sys.platform == "win32", reason="Kernels need ports there.")
def test_a_kernel_needs_no_port_that_another_program_could_take_first(server, page):
    others = set(server.kernels())
    driving.visit(page, server.voila("table"))
    (kernel,) = set(server.kernels()) - others
    settings = next(word for word in kernel.cmdline() if word.endswith(".json"))
    assert json.loads(Path(settings).read_bytes())["transport"] == "ipc"


def test_with_no_memory_left_a_new_page_offers_a_room_and_an_open_one_goes_on(notebooks, new_page):
    pupil, late = new_page(), new_page(viewport=harness.PHONE)
    with harness.binder(notebooks, env={"MEM_LIMIT": "300000000"}) as server:
        pupil.goto(server.voila("counter"))
        assert late.goto(server.voila("index")).ok
        assert late.goto(server.voila("counter")).status == 503
        expect(late.get_by_role("main")).to_contain_text("memory is nearly used")
        driving.assert_accessible(late)
        late.get_by_role("link", name="Join a room").click()
        expect(late.get_by_label("Room code")).to_be_visible()
        pupil.get_by_role("button", name="Count 0").click()
        expect(pupil.get_by_role("button", name="Count 1")).to_be_visible()
        assert len(server.kernels()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is the server's memory capped.")
def test_a_list_that_binders_settings_append_to_does_not_grow(binder_server, page):
    appended = binder_server.appended_settings()
    assert appended
    for name in "index", "01_dealing":
        assert page.goto(binder_server.voila(name)).ok
        assert binder_server.appended_settings() == appended
