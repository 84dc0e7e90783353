"""A page always starts, or says why; and it costs no more than it must."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driving, harness, sample_notebooks
from tests.browser.sample_notebooks import COUNTER, code, prose
from tests.browser.slow_link import Link

pytestmark = pytest.mark.slow

TABLE = "from gofish_core.notebook import play, show\nshow(play(seed=3, pace='step'))"
BOXED = """
from ipywidgets import VBox
from gofish_core.notebook import play, show
VBox([show(play(seed=3, pace="step"))])
"""
DIES = "import os; os._exit(1)"
DIES_ONCE = """
import os, pathlib
if not (mark := pathlib.Path("died")).exists():
    mark.touch()
    os._exit(1)
"""
NOTEBOOKS = {
    "table": [code(TABLE)],
    "both": [code(TABLE), code(COUNTER)],
    "boxed": [code(BOXED)],
    "dies": [code(DIES), code(TABLE)],
    "dies_once": [code(DIES_ONCE), code(TABLE)],
    "only_for_coders": [prose("Some words."), code("1", "coders"), code(""), prose("The end.")],
    "maths": [prose(r"A chance of $\frac{6}{13}$.")],
}

STALL = "for (const end = performance.now() + 2500; performance.now() < end; );"
STALL_AS_MODULES_LOAD = f"""
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => {{ setTimeout(() => {{ {STALL} }}); return create(blob); }};
addEventListener("DOMContentLoaded", () => {{ {STALL} }});
"""
# ipywidgets looks for state every 100 ms for 2 s. Here it arrives in a last, stretched pause.
LATE_STATE = """
const after = setTimeout;
window.setTimeout = (then, delay, ...rest) => after(then, delay === 100 ? 5000 : delay, ...rest);
const real = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", { set(listener) {
  let held = Promise.resolve();
  real.set.call(this, (event) => {
    const isState = new TextDecoder().decode(event.data).includes('"update_states"');
    if (isState) held = new Promise((resolve) => {
      const wait = () => window.jupyterapp ? setTimeout(resolve, 500) : setTimeout(wait, 5);
      wait();
    }).then(() => (window.wasLate = true));
    held = held.then(() => listener(event));
  });
} });
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = sample_notebooks.write(tmp_path_factory.mktemp("notebooks"))
    for name, cells in NOTEBOOKS.items():
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    with harness.serve(folder) as server:
        yield server


def expect_a_table(page):
    expect(page.get_by_role("group", name="The table")).to_be_visible()
    driving.press(page, "Save or share")
    expect(page.get_by_role("dialog")).to_be_visible()
    driving.press(page, "Close")
    expect(page.get_by_role("alert")).to_have_count(0)


def expect_a_counter(page):
    page.get_by_role("button", name="Count 0").click()
    expect(page.get_by_role("button", name="Count 1")).to_be_visible()


def expect_trouble(page, words):
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_text("Shuffling").filter(visible=True)).to_have_count(0)


def loads_of(page):
    loads = []
    page.on("request", lambda it: it.is_navigation_request() and loads.append(it.url))
    return loads


@pytest.mark.parametrize(
    "mishap",
    [LATE_STATE, STALL_AS_MODULES_LOAD, "delete AbortSignal.any; delete Promise.withResolvers"],
    ids=["late state", "stall", "Safari 16"],
)
def test_tables_and_other_widgets_start_without_a_reload(mishap, server, page):
    loads = loads_of(page)
    page.add_init_script(mishap)
    page.goto(server.voila("both"))
    expect_a_counter(page)
    expect_a_table(page)
    assert len(loads) == 1
    assert page.evaluate("Boolean(window.wasLate)") == (mishap == LATE_STATE)


def test_a_table_works_inside_another_widget(server, page):
    page.goto(server.voila("boxed"))
    expect_a_table(page)


def test_a_kernel_that_dies_in_a_cell_is_replaced(server, page):
    loads = loads_of(page)
    page.goto(server.voila("dies_once"), wait_until="commit")
    expect_a_table(page)
    assert len(loads) == 2


def test_a_kernel_that_dies_before_it_is_ready_is_replaced(server, page):
    others, loads = set(server.kernels()), loads_of(page)
    page.goto(server.voila("table"), wait_until="commit")
    harness.wait_until(lambda: set(server.kernels()) - others, "the kernel to start")
    (set(server.kernels()) - others).pop().kill()
    expect_a_table(page)
    assert len(loads) == 2


@pytest.mark.parametrize(
    ("notebook", "expect_it"), [("table", expect_a_table), ("counter", expect_a_counter)]
)
def test_a_kernel_that_dies_before_the_page_connects_is_replaced(notebook, expect_it, server, page):
    others, loads = set(server.kernels()), loads_of(page)

    def kill_then_deliver(route):
        response = route.fetch()
        (set(server.kernels()) - others).pop().kill()
        route.fulfill(response=response)

    page.context.grant_permissions(["local-network-access"])
    page.route(server.voila(notebook), kill_then_deliver, times=1)
    page.goto(server.voila(notebook), wait_until="commit")
    expect_it(page)
    assert len(loads) == 2


def test_a_kernel_that_always_dies_is_tried_twice_and_named(server, page):
    loads = loads_of(page)
    page.goto(server.voila("dies"), wait_until="commit")
    expect_trouble(page, "The game stopped while it was starting")
    assert len(loads) == 2


@pytest.mark.parametrize("block", ["refuse", "swallow"])
def test_blocked_websockets_are_named(block, server, page):
    with (link := Link(websockets=block)).to(server) as filtered:
        page.clock.install()
        page.goto(filtered.voila("table"))
        if block == "swallow":
            page.clock.fast_forward(15_000)
        expect_trouble(page, "This network blocks the game")
        driving.assert_accessible(page)
        link.websockets = "pass"
        if block == "swallow":
            page.get_by_role("link", name="Try again").click()
        expect_a_table(page)
        page.goto("about:blank")


@pytest.mark.parametrize(
    ("notebook", "file"), [("table", "table.js"), ("table", "table.css"), ("counter", "voila.js")]
)
def test_a_file_that_does_not_arrive_is_named(notebook, file, server, page):
    page.route(f"**/{file}*", lambda route: route.abort())
    page.goto(server.voila(notebook), wait_until="commit")
    expect_trouble(page, "Part of this page did not arrive")


def test_a_socket_that_drops_comes_back(server, page):
    page.add_init_script("""window.WebSocket = class extends WebSocket {
      constructor(...given) { super(...given); window.socket = this; }
    }""")
    driving.visit(page, server.voila("table"))
    page.evaluate("socket.close()")
    expect_a_table(page)


def test_an_old_browser_is_told_so(server, page):
    page.add_init_script("CSS.supports = (feature) => feature !== 'container-type'")
    page.goto(server.voila("table"))
    expect_trouble(page, "Safari 16 ")
    page.goto(server.address("gofish/join"))
    expect_trouble(page, "Safari 16 ")
    expect(page.get_by_label("Room code")).to_be_hidden()


@pytest.mark.parametrize("host", ["voila_server", "lab_server", "binder_server"])
def test_the_front_page_the_kit_and_the_plans_start_no_kernel(host, request, page):
    server, scripts = request.getfixturevalue(host), []
    others = set(server.kernels())
    page.on("request", lambda it: "/voila/static/" in it.url and scripts.append(it.url))
    for name in (
        "index",
        "learn",
        "kit",
        "plan_young",
        "plan_deduction",
        "plan_counting",
        "plan_choosing",
        "plan_bots",
    ):
        page.goto(server.voila(name))
        expect(page.get_by_role("main").get_by_role("link").first).to_be_visible()
        assert set(server.kernels()) <= others
    assert not scripts


def test_any_notebook_with_nothing_to_run_starts_no_kernel_and_maths_is_typeset(server, page):
    others = set(server.kernels())
    page.goto(server.voila("only_for_coders"))
    expect(page.get_by_role("main")).to_have_text("Some words. The end.")
    assert set(server.kernels()) <= others
    page.goto(server.voila("maths"))
    expect(page.locator("mjx-container")).to_be_visible()


@pytest.mark.parametrize("host", ["voila_server", "binder_server"])
def test_a_second_page_costs_under_60_kb(host, request, page):
    with (link := Link()).to(request.getfixturevalue(host)) as server:
        driving.visit(page, server.voila("01_dealing"))
        for name in "02_asking", "05_play":
            link.received = 0
            driving.visit(page, server.voila(name))
            driving.settled(page)
            assert 0 < link.received < 60_000
        page.goto("about:blank")


def test_a_table_works_in_a_jupyterlab_that_has_none_of_our_settings(page, tmp_path):
    python = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[code(TABLE)], metadata=python)
    nbformat.write(notebook, tmp_path / "table.ipynb")
    plain = [sys.executable, "-m", "jupyterlab", "--allow-root", "--ip=127.0.0.1"]
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with harness.running([*plain, *offline], token="secret", cwd=tmp_path) as lab:
        assert page.request.get(lab.address("gofish/assets/table.js")).status == 404
        page.goto(lab.lab("table"))
        driving.run_all_cells(page)
        driving.press(page, "Save or share")
        expect(page.locator(".gf").get_by_role("dialog")).to_be_visible()
        page.goto("about:blank")
