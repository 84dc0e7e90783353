"""A server outlasts a plan that is read slowly, and a cleaning of its temporary folder."""

import shutil
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import driving, harness

pytestmark = pytest.mark.slow

MINUTE = 60_000
COUNT_CALLS = """window.calls = 0;
const send = fetch;
window.fetch = (address, options) => {
  calls += address.endsWith("/reading");
  return send(address, options);
};"""


def test_a_plan_keeps_binder_awake_until_it_is_abandoned(page, binder_server):
    def last_activity():
        return page.request.get(binder_server.address("api/status")).json()["last_activity"]

    page.clock.install()
    page.add_init_script(COUNT_CALLS)
    page.goto(binder_server.voila("plan_deduction"))
    before = last_activity()
    with page.expect_response("**/gofish/reading") as answer:
        page.clock.run_for(MINUTE)
    assert answer.value.status == 204
    assert last_activity() > before
    page.clock.run_for(180 * MINUTE)
    calls = page.evaluate("calls")
    assert calls in {89, 90}
    page.keyboard.press("ArrowDown")
    page.clock.run_for(MINUTE)
    assert page.evaluate("calls") == calls + 1


def test_tables_open_after_the_temporary_folder_is_cleaned(page):
    # A socket's path has to be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "tmp")).mkdir()
        with harness.serve(env={"TMPDIR": str(folder)}) as server:
            for _ in range(2):
                shutil.rmtree(folder)
                driving.visit(page, server.voila("01_dealing"))
                expect(page.locator(".gf [data-do]").last).to_be_visible()
                page.goto("about:blank")
                harness.wait_until(lambda: not any(folder.iterdir()), "its files to go")
            folder.rmdir()
            folder.touch()
            assert page.goto(server.voila("01_dealing")).status == 500
            expect(page.get_by_role("main")).to_contain_text("can’t write to its temporary folder")
            folder.unlink()
            server.process.terminate()
            assert server.process.wait(30) == 0
