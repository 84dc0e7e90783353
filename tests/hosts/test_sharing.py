import asyncio
import json
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import nbformat
import pytest
from jupyter_server import CallContext
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine
from tornado.web import HTTPError

from gofish_core.hosts import visitor_kernels
from gofish_core.hosts.sharing import Door
from gofish_core.hosts.visitor_kernels import CappedKernels, is_page_message

OURS, TABLET = "192.168.1.20", "192.168.1.77"


def request(source, path="/", **headers):
    headers = HTTPHeaders({"Host": f"{OURS}:8866", **headers})
    made = HTTPServerRequest(start_line=RequestStartLine("GET", path, "HTTP/1.1"), headers=headers)
    made.remote_ip = source
    return made


@pytest.fixture
def door(tmp_path):
    prose = "[A](./mine.ipynb#top) [B](<Año 3.ipynb>) [C](https://example.invalid/../marks.ipynb)"
    index = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose)])
    nbformat.write(index, tmp_path / "index.ipynb")
    return Door(tmp_path, OURS)


def test_this_computer_is_known_by_its_connection_alone(door):
    assert door.is_this_computer(request("127.0.0.1"))
    assert door.is_this_computer(request(OURS))
    assert not door.is_this_computer(request(TABLET, Host="localhost"))
    for header in "X-Forwarded-For", "X-Real-IP", "Forwarded":
        assert not door.is_this_computer(request(TABLET, **{header: "127.0.0.1"}))
        assert not door.is_this_computer(request("127.0.0.1", **{header: TABLET}))


def test_only_our_own_names_are_answered(door):
    for name in OURS, f"{OURS}:8866", "localhost:8866", "LOCALHOST", "127.0.0.1:8866":
        assert door.is_our_name(request(TABLET, Host=name))
    for name in "example.invalid", f"{OURS}.example.invalid:8866", TABLET:
        assert not door.is_our_name(request("127.0.0.1", Host=name))
    assert not Door(door.notebooks).is_our_name(request("127.0.0.1"))


def test_other_devices_get_the_tutorial_and_what_the_index_links_to(door):
    for name in "05_play", "mine", "A%C3%B1o%203":
        assert door.admits(request(TABLET, f"/voila/render/{name}.ipynb"))
    for name in "marks", "old/05_play", "05_play.ipynb/../marks", "..%2F05_play":
        assert not door.admits(request(TABLET, f"/voila/render/{name}.ipynb"))
        assert door.admits(request(OURS, f"/voila/render/{name}.ipynb"))


def frame(kind, content, channel="shell"):
    header = {"msg_type": kind, "msg_id": kind, "session": "test", "version": "5.3"}
    parts = [json.dumps(part).encode() for part in (header, {}, {}, content)]
    return serialize_msg_to_ws_v1(parts, channel)


def test_only_what_a_page_says_reaches_a_kernel():
    click = {"data": {"method": "custom"}}
    assert is_page_message(frame("comm_msg", click))
    assert is_page_message(frame("comm_open", {"target_name": "jupyter.widget.control"}))
    for refused in [
        frame("execute_request", {"code": "1"}),
        frame("shutdown_request", {"restart": True}),
        frame("comm_open", {"target_name": "jupyter.widget"}),
        frame("comm_msg", {"data": {"method": "update"}}),
        frame("comm_msg", {"data": {"method": []}}),
        frame("comm_msg", click, "control"),
        json.dumps({"header": {"msg_type": "comm_msg"}, "content": click}),
        b"\xff" * 8,
    ]:
        assert not is_page_message(refused), refused


def test_no_damaged_request_to_run_code_gets_through():
    dice, whole = random.Random(6), frame("execute_request", {"code": "1"})
    for _ in range(2000):
        damaged = bytearray(whole[: dice.randint(1, 2 * len(whole))])
        damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        assert not is_page_message(bytes(damaged))


@pytest.fixture
def kernels(monkeypatch):
    """The manager, with no process behind its kernels."""

    async def start(self, kernel_id, env):
        await asyncio.sleep(0)
        if "BROKEN" in env:
            raise OSError
        self._kernel_connections[kernel_id] = 0

    async def stop(self, kernel_id):
        self.remove_kernel(kernel_id)

    monkeypatch.setattr(AsyncMappingKernelManager, "start_kernel", start)
    monkeypatch.setattr(AsyncMappingKernelManager, "shutdown_kernel", stop)
    return CappedKernels(max_pages=10)


def come_together(kernels, door, sources, **env):
    """Each visitor's kernel id, or the status that turned them away."""

    async def visit(source):
        handler = SimpleNamespace(request=request(source), settings={"door": door})
        CallContext.set(CallContext.JUPYTER_HANDLER, handler)
        try:
            return await kernels.start_kernel(env=env)
        except HTTPError as refusal:
            return refusal.status_code

    async def everyone():
        return await asyncio.gather(*map(visit, sources))

    # Not asyncio.run: once a browser test has run, this thread has Playwright's loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, everyone()).result()


def test_a_crowd_fills_the_cap_and_the_host_still_gets_in(kernels, door):
    crowd = [f"192.168.1.{100 + n}" for n in range(30)]
    *visitors, host = come_together(kernels, door, [*crowd, OURS])
    assert visitors.count(503) == 20
    assert isinstance(host, str)
    kernels.remove_kernel(visitors[0])
    assert come_together(kernels, door, crowd[-2:]).count(503) == 1


def test_a_device_has_a_share_and_gets_back_only_what_it_abandoned(kernels, door, monkeypatch):
    *pages, refused = come_together(kernels, door, [TABLET] * 5)
    assert refused == 429
    monkeypatch.setattr(visitor_kernels, "SECONDS_TO_CONNECT", -1)
    kernels._kernel_connections |= dict.fromkeys(pages, 1)
    assert come_together(kernels, door, [TABLET]) == [429]
    kernels._kernel_connections[pages[2]] = 0
    assert come_together(kernels, door, [TABLET]) != [429]


def test_a_kernel_that_fails_to_start_takes_no_place(kernels, door):
    for _ in range(5):
        with pytest.raises(OSError):  # noqa: PT011
            come_together(kernels, door, [TABLET], BROKEN="")
    assert 429 not in come_together(kernels, door, [TABLET] * 4)
