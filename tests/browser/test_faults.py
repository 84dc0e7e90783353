"""When things go wrong, the page says why and the game stays as it was."""

import json
import re

import nbformat
from playwright.sync_api import expect

from gofish_core.engine.saves import MAX_BYTES
from gofish_core.notebook import play
from tests.browser import driving, harness
from tests.browser.driving import button, notice, press, status, table, visit

MINUTE = 60_000
FAULTY_LESSON = """
from gofish_core import Ask, Game
from gofish_core.notebook import Do, lesson, show

position = Game.arrange(hands=["A 2", "A K"])
show(lesson("Faulty", Do("Ask.", position, won=Ask(1, "A"), praise="", why_not=lambda game: 1 / 0)))
"""


def test_damaged_links_and_files_and_a_double_click(page, voila_server):
    address, start = voila_server.voila("05_play"), play(seed=3, pace="step")
    visit(page, f"{address}#game=not-a-game")
    expect(notice(page)).to_contain_text("That link is damaged")
    visit(page, address, start)
    expect(notice(page)).to_be_hidden()
    assert driving.moment_in_address(page, start).line == start.line
    opening = table(page)

    press(page, "Save or share")
    for content, cause in [
        (" " * (MAX_BYTES + 1), f"the limit is {MAX_BYTES:,} bytes"),
        ("Dear diary", "not a saved game"),
        (json.dumps({**start.bookmark(), "version": 99}), "newer"),
    ]:
        file = {"name": "game.json", "mimeType": "text/plain", "buffer": content.encode()}
        page.get_by_label("Open a file").set_input_files(file)
        expect(notice(page)).to_contain_text(cause)
    press(page, "Close")
    assert table(page) == opening

    move = start.line.game.legal_asks()[0]
    driving.click(driving.card(page, move.wanted))
    driving.player(page, move.target).dblclick()
    driving.idle(page)
    line = driving.moment_in_address(page, start).line
    assert (line.game, line.shown) == (start.line.game.play(move), start.line.shown + 1)
    expect(notice(page)).to_be_hidden()


def test_pings_last_a_lesson_and_a_dead_kernel_loses_nothing(page, voila_server):
    frames = driving.Frames(page)
    page.clock.install()
    others = voila_server.kernels()
    visit(page, voila_server.voila("03_fishing"))

    def pings_after(minutes):
        frames.sent.clear()
        page.clock.fast_forward(minutes * MINUTE)
        page.wait_for_timeout(100)
        driving.idle(page)
        return sum('"ping"' in frame for frame in frames.sent)

    assert [pings_after(minutes) for minutes in (1, 87, 3, 1)] == [1, 1, 0, 0]
    press(page, "Step 1")
    press(page, "Next")
    assert pings_after(1) == 1

    before = table(page), status(page).text_content()
    (kernel,) = set(voila_server.kernels()) - set(others)
    kernel.kill()
    harness.wait_until(lambda: kernel not in voila_server.kernels(), "the kernel to end")
    button(page, "Next").click()
    page.clock.fast_forward(10_000)
    expect(notice(page)).to_contain_text("Your place is safe")
    with page.expect_navigation():
        button(page, "Reload").click()
    driving.idle(page)
    assert (table(page), status(page).text_content()) == before


def test_an_error_in_a_callback_shows_on_the_page(page, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FAULTY_LESSON)])
    nbformat.write(notebook, tmp_path / "index.ipynb")
    with harness.serve(tmp_path) as server:
        visit(page, server.voila("index"))
        before = table(page)
        driving.click(driving.card(page, "2"))
        for _ in range(5):
            if not notice(page).is_visible():
                before = table(page)
                press(page, "Next")
        expect(notice(page)).to_contain_text("ZeroDivisionError")
        assert table(page) == before
        page.goto("about:blank")


def test_a_served_slip_is_its_sentence_alone_and_any_other_error_keeps_its_class(page, tmp_path):
    causes = {
        "index": (FAULTY_LESSON.replace("praise", "prase"), "^Do: .* 'prase'.$"),
        "other": ("{}['Bo']", "^KeyError: 'Bo'$"),
    }
    for name, (source, _) in causes.items():
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    with harness.serve(tmp_path) as server:
        for name, (_, cause) in causes.items():
            page.goto(server.voila(name))
            expect(page.locator(".notice .cause")).to_have_text(re.compile(cause))
        page.goto("about:blank")
