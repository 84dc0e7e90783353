import json
import random

import nbformat
import pytest
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1
from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine

from gofish_core.hosts.server.sharing import Access
from gofish_core.hosts.server.visitor_kernels import is_page_message

OURS, TABLET = "192.168.1.20", "192.168.1.77"


def request(source, path="/", **headers):
    headers = HTTPHeaders({"Host": f"{OURS}:8866", **headers})
    made = HTTPServerRequest(start_line=RequestStartLine("GET", path, "HTTP/1.1"), headers=headers)
    made.remote_ip = source
    return made


@pytest.fixture
def access(tmp_path):
    prose = "[A](./mine.ipynb#top) [B](<Año 3.ipynb>) [C](https://example.invalid/../marks.ipynb)"
    index = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose)])
    nbformat.write(index, tmp_path / "index.ipynb")
    return Access(tmp_path, OURS)


def test_this_computer_is_known_by_its_connection_alone(access):
    assert access.is_this_computer(request("127.0.0.1"))
    assert access.is_this_computer(request(OURS))
    assert not access.is_this_computer(request(TABLET, Host="localhost"))
    for header in "X-Forwarded-For", "X-Real-IP", "Forwarded":
        assert not access.is_this_computer(request(TABLET, **{header: "127.0.0.1"}))
        assert not access.is_this_computer(request("127.0.0.1", **{header: TABLET}))


def test_only_our_own_names_are_answered(access):
    for name in OURS, f"{OURS}:8866", "localhost:8866", "LOCALHOST", "127.0.0.1:8866":
        assert access.is_our_name(request(TABLET, Host=name))
    for name in "example.invalid", f"{OURS}.example.invalid:8866", TABLET:
        assert not access.is_our_name(request("127.0.0.1", Host=name))
    assert not Access(access.notebooks).is_our_name(request("127.0.0.1"))


def test_other_devices_get_the_tutorial_and_what_the_index_links_to(access):
    for name in "05_play", "mine", "A%C3%B1o%203":
        assert access.admits(request(TABLET, f"/voila/render/{name}.ipynb"))
    for name in "marks", "old/05_play", "05_play.ipynb/../marks", "..%2F05_play":
        assert not access.admits(request(TABLET, f"/voila/render/{name}.ipynb"))
        assert access.admits(request(OURS, f"/voila/render/{name}.ipynb"))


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
