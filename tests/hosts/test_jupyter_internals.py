"""Each thing that we use of Jupyter's and Voila's inner parts is still there, and does its job.

What the browser's scripts use is tried in tests/browser/test_jupyter_internals.py.
"""

import asyncio
import inspect
from datetime import UTC, datetime
from types import SimpleNamespace

import nbformat
import pytest
from jupyter_server.serverapp import ServerApp
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from gofish_core.hosts import jupyter_internals
from gofish_core.hosts.server.lab import CullOnlyPages
from gofish_core.hosts.server.page_handler import PageHandler
from gofish_core.hosts.server.page_kernels import PageKernels
from gofish_core.hosts.server.pages import ThisPythonOnly
from gofish_core.hosts.server.standalone import _Server
from gofish_core.hosts.server.visitor_kernels import KernelSocket
from tests.hosts.test_page_kernels import in_a_loop

REPLACED = {
    CullOnlyPages: "cull_kernel_if_idle",
    KernelSocket: "max_message_size on_message pre_get",
    PageKernels: "notify_connect remove_kernel start_kernel",
    _Server: "init_handlers init_settings listen",
    jupyter_internals.PromptConnection: "connect write_message",
    jupyter_internals._Client: "start_channels wait_for_ready _handle_kernel_info_reply",
}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Call it inside a loop, for a Jupyter server that doesn't listen."""
    for name in "CONFIG", "DATA", "RUNTIME":
        monkeypatch.setenv(f"JUPYTER_{name}_DIR", str(tmp_path))

    def make():
        app = ServerApp(root_dir=str(tmp_path), kernel_spec_manager_class=ThisPythonOnly)
        app.init_configurables()
        app.init_event_logger()
        app.init_webapp()
        return app

    return make


@pytest.mark.parametrize("ours", REPLACED)
def test_the_methods_that_we_replace_are_still_theirs(ours):
    theirs = next(it for it in ours.__mro__ if not it.__module__.startswith("gofish_core"))
    for name in REPLACED[ours].split():
        assert inspect.getattr_static(theirs, name)


@in_a_loop
async def test_a_kernel_is_pending_while_it_starts_and_a_pages_is_not_restarted(server):
    kernels, seen = server().kernel_manager, set()
    starting = asyncio.ensure_future(kernels.start_kernel())
    while not starting.done():
        seen.add(jupyter_internals.has_pending_kernels(kernels))
        await asyncio.sleep(0)
    try:
        assert True in seen
        assert not jupyter_internals.has_pending_kernels(kernels)
        kernel = kernels.get_kernel(starting.result())
        jupyter_internals.fit_for_a_page(kernel)
        kernel._restarter.stop()  # The test does its polling.
        await kernel.provisioner.kill()
        await kernel.provisioner.wait()
        await kernel._restarter.poll()
        assert starting.result() not in kernels
    finally:
        await kernels.shutdown_all(now=True)


@in_a_loop
async def test_a_renderer_that_is_left_half_way_can_be_disconnected(server, tmp_path):
    app = server()
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "a.ipynb")
    handler = PageHandler.__new__(PageHandler)
    handler.application = app.web_app
    handler.initialize(config=Config(), voila_configuration=VoilaConfiguration())
    renderer = jupyter_internals.renderer_for(handler, "a.ipynb")
    await renderer.initialize()
    kernels = app.kernel_manager
    try:
        kernel = kernels.get_kernel(kernel_id := await kernels.start_kernel())
        jupyter_internals.fit_for_a_page(kernel)
        await renderer._jinja_kernel_start(renderer.notebook, kernel_id, kernel)
        client = renderer.executor.kc
        assert client.channels_running
        assert not client.hb_channel.is_alive()
        jupyter_internals.disconnect(renderer)
        assert not client.channels_running
    finally:
        await kernels.shutdown_all(now=True)


@in_a_loop
async def test_jupyter_counts_our_activity(server):
    app, before = server().web_app, datetime.now(UTC)
    assert app.last_activity() < before
    jupyter_internals.count_as_activity(SimpleNamespace(settings=app.settings))
    assert app.last_activity() >= before


@in_a_loop
async def test_voila_keeps_no_route_that_we_have_not_chosen(tmp_path):
    voila = Voila(root_dir=str(tmp_path), server_url="/")
    voila.voila_configuration = VoilaConfiguration()
    voila.identity_provider = SimpleNamespace(get_handlers=list)
    routes = jupyter_internals.routes_without_files(voila.init_handlers(), KernelSocket)
    assert {handler.__name__ for _, handler, *_ in routes} == {
        *("KernelHandler", "KernelSocket", "VoilaShutdownKernelHandler", "ThemesHandler"),
        *("FileFindHandler", "MultiStaticFileHandler", "TemplateStaticFileHandler"),
    }


def test_a_setting_that_was_appended_to_becomes_its_list():
    config = Config()
    config.ServerApp.extra_template_paths.append("one")
    ServerApp(config=config)
    jupyter_internals.settle(config)
    assert config.ServerApp.extra_template_paths == ["one"]
