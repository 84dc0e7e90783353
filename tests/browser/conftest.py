import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import harness

# A page's first paint waits for a kernel, which is slow on a busy machine.
expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that drives a browser is slow, unless it is the smoke test of its feature."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            # The same engine without its windows, which takes about half the time.
            chromium = harness.launch_browser(playwright, prefer=["chromium-headless-shell"])
        except harness.NoBrowser as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def voila_server(browser):
    with harness.serve() as server:
        yield server


@pytest.fixture(scope="session")
def voila_url(voila_server):
    """The root of `gofish serve`, ending in a slash."""
    return voila_server.url


@pytest.fixture(scope="session")
def lab_server(browser):
    """`gofish lab`: open `lab_server.lab("01_dealing")` or `lab_server.voila("01_dealing")`."""
    with harness.lab() as server:
        yield server


@pytest.fixture(scope="module")  # As on Binder, it stops after ten idle minutes.
def binder_server(browser):
    """Voila as a server extension, under a prefix and with a token."""
    with harness.binder() as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages, each as a separate visitor; takes the options of a Playwright context.

    The test fails if one of them throws an error or asks another host for anything.
    """
    contexts, problems = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in {"http", "https", "ws", "wss"} and address.hostname != "127.0.0.1":
            problems.append(f"Request to another host: {request.url}")

    def open_page(**options):
        context = browser.new_context(**{"viewport": harness.PROJECTOR, **options})
        contexts.append(context)
        context.on("request", check_host)
        context.on("weberror", lambda event: problems.append(f"Page error: {event.error.stack}"))
        page = context.new_page()
        page.on("websocket", check_host)
        return page

    yield open_page
    found = list(problems)
    for context in contexts:
        for page in context.pages:
            page.goto("about:blank")  # Leaving frees the kernel; killing the context doesn't.
        context.close()
    assert not found, "\n".join(found)


@pytest.fixture
def page(new_page):
    return new_page()
