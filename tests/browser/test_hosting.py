"""The servers and the page template, on small notebooks of their own."""

import json
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import harness, sample_notebooks

pytestmark = pytest.mark.slow

IMPATIENT_GOFISH = [
    sys.executable,
    "-c",
    "from gofish_core import cli; from gofish_core.hosts.server import pages;"
    "pages.IDLE_SECONDS = 3; cli.main()",
]


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    return sample_notebooks.write(tmp_path_factory.mktemp("notebooks"))


@pytest.fixture(scope="module")
def strangers_kernel(tmp_path_factory):
    """The environment of a user whose own `python3` kernel is some other Python."""
    data = tmp_path_factory.mktemp("data")
    (data / "kernels" / "python3").mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (data / "kernels" / "python3" / "kernel.json").write_text(json.dumps(spec))
    return {"JUPYTER_PATH": str(data)}


@pytest.fixture(scope="module")
def serve(browser, notebooks, strangers_kernel):
    with harness.serve(notebooks, env=strangers_kernel) as server:
        yield server


@pytest.fixture(scope="module")
def lab(browser, notebooks, strangers_kernel):
    with harness.lab(notebooks, env=strangers_kernel) as server:
        yield server


@pytest.fixture(scope="module")
def binder(browser, notebooks):
    with harness.binder(notebooks) as server:
        yield server


def count_one(page):
    page.get_by_role("button", name="Count 0").click()
    expect(page.get_by_role("button", name="Count 1")).to_be_visible()


def only_kernel(server):
    harness.wait_until(lambda: len(server.kernels()) == 1, "just one kernel", 20)
    return server.kernels()[0]


@pytest.mark.parametrize("host", ["serve", "lab", "binder"])
def test_a_visit_from_the_index_to_closing_the_tab(host, request, new_page):
    server, page = request.getfixturevalue(host), new_page()
    response = page.goto(server.voila("index"))
    assert response.headers["content-encoding"] == "gzip"
    assert "token" not in page.url
    expect(page.get_by_text("¶").filter(visible=True)).to_have_count(0)
    page.get_by_role("link", name="Go to Learn").click()
    count_one(page)
    expect(page).to_have_title("Fish & <counter>")
    expect(page.get_by_role("main")).to_contain_text(sys.prefix)
    expect(page.get_by_text("Shuffling")).to_be_hidden()
    assert "for coders" not in page.content()
    assert "import anywidget" not in page.content()

    first = only_kernel(server)
    page.reload()
    count_one(page)
    assert only_kernel(server) != first
    page.close()
    harness.wait_until(lambda: not server.kernels(), "the closed page's kernel to end", 20)


def test_a_page_restored_by_the_back_button_gets_a_new_kernel(serve, page):
    page.goto(serve.voila("counter"))
    count_one(page)
    # Playwright turns the back-forward cache off, so these are the events that it would send.
    page.evaluate("""() => {
        for (const type of ["pagehide", "pageshow"])
            dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
    }""")
    count_one(page)


def test_a_download_leaves_the_kernel_running(serve, page):
    page.goto(serve.voila("counter"))
    expect(page.get_by_role("button", name="Count 0")).to_be_visible()
    with page.expect_download():
        page.evaluate("""() => { location.href =
            URL.createObjectURL(new Blob(["x"], { type: "application/octet-stream" })) }""")
    count_one(page)


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_an_idle_page_loses_its_kernel_but_work_in_lab_does_not(command, tmp_path, page):
    arguments = [*IMPATIENT_GOFISH, command, "--notebooks", sample_notebooks.write(tmp_path)]
    with harness.running(arguments, token="secret") as server:
        if command == "lab":
            assert page.request.post(server.address("api/kernels")).ok
        kept = server.kernels()
        page.goto(server.voila("counter"))
        harness.wait_until(lambda: server.kernels() == kept, "the idle kernel to end", 30)
        assert len(kept) == (command == "lab")


def test_an_error_shows_its_message_as_text_and_no_code(serve, page):
    page.goto(serve.voila("broken"))
    expect(page.get_by_role("alert")).to_contain_text("There are five <b>aces</b>.")
    assert "secret_source" not in page.content()


def test_stock_widgets_and_maths_work(serve, page):
    page.goto(serve.voila("stock"))
    expect(page.get_by_text("4 players")).to_be_visible()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("5 players")).to_be_visible()
    expect(page.locator("mjx-container")).to_be_visible()


def test_the_root_opens_an_accessible_index_with_a_slim_masthead(serve, page):
    page.goto(serve.url)
    assert page.url == serve.voila("index")
    assert page.get_by_role("banner").bounding_box()["height"] <= 48
    expect(page.get_by_role("link", name="Variants")).to_be_in_viewport(ratio=1)
    assert Axe().run(page).response["violations"] == []

    for width in (1152, 1024, 768):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.get_by_role("banner").bounding_box()["height"] <= 2 * 48
        expect(page.get_by_role("banner").get_by_role("link").last).to_be_in_viewport(ratio=1)

    page.set_viewport_size(harness.PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == harness.PHONE["width"]
    for link in page.get_by_role("link").all():
        box = link.bounding_box()
        assert min(box["width"], box["height"]) >= 44


@pytest.mark.parametrize(
    "path",
    [
        "voila/render/missing.ipynb",
        "voila/render/marks.csv",
        "voila/files/photo.png",
        "voila/files/index.ipynb",
        "voila/api/contents/",
        "api/contents/index.ipynb",
    ],
)
def test_standalone_serves_no_file_but_the_pages(path, serve, page):
    assert page.goto(serve.url + path).status == 404
    expect(page.get_by_role("link", name="Back to the start")).to_be_visible()


def test_standalone_answers_only_to_this_computers_names(serve, page):
    assert page.request.get(serve.voila("index"), headers={"Host": "example.invalid"}).status == 403


def test_lab_needs_its_token_and_looks_for_no_news(lab, page):
    assert page.request.get(lab.url + "api/contents").status == 403
    page.goto(lab.address(""))
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()
    assert page.request.get(lab.address("lab/api/news")).json()["news"] == []
    assert page.request.get(lab.address("lab/api/update")).json()["notification"] is None
    config = json.loads(page.locator("#jupyter-config-data").text_content())
    assert not config["extensionManager"]["can_install"]
    expect(page.get_by_text("Jupyter news")).to_be_hidden()
