"""Play, the variants and the sheets with Spanish, whose words run longer."""

import re

import pytest
from playwright.sync_api import expect

from gofish_core import Ask, Game, Rules, ToldToFish
from gofish_core.activities.board.timeline import Timeline
from gofish_core.activities.play.table_links import usual_players
from gofish_core.activities.sheets.page import GAMES
from gofish_core.locale import speaking
from gofish_core.notebook import play
from tests.browser import driving, screens

_CUT_OFF = """(boxes) => boxes
  .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent)"""


def test_a_game_saved_on_a_spanish_phone_opens_in_english(new_page, voila_server, tmp_path):
    phone = new_page(locale="es-MX", viewport={"width": 360, "height": 640})
    driving.visit(phone, voila_server.voila("05_play"))
    assert phone.locator(".gf-toolbar").bounding_box()["height"] < 60  # one row
    driving.press(phone, "Nueva partida")
    driving.click(phone.get_by_role("button", name="Morsa sabia"))
    driving.assert_fits(phone)
    driving.press(phone, "Guardar o compartir")
    with phone.expect_download() as download:
        driving.press(phone, "Guardar en un archivo")
    download.value.save_as(tmp_path / "game.json")

    english = new_page()
    driving.visit(english, voila_server.voila("05_play"))
    driving.press(english, "Save or share")
    english.get_by_label("Open a file").set_input_files(tmp_path / "game.json")
    expect(english.get_by_role("group", name="The table")).to_contain_text("Wise walrus")


@pytest.mark.parametrize("locale", ["en-GB", "es-MX"])
def test_nothing_in_the_comparison_is_cut_off(new_page, voila_server, locale):
    page = new_page(locale=locale)
    driving.visit(page, voila_server.voila("11_variants"))
    boxes = page.locator(".gf-overview, .gf-comparison :is(th, td, .gf-button)")
    for width in 360, 1024, 1280:
        page.set_viewport_size({"width": width, "height": 720})
        assert boxes.evaluate_all(_CUT_OFF) == [], width


def test_each_sheet_prints_in_spanish_on_the_pages_that_it_promises(new_page, voila_server):
    page = new_page(locale="es-MX")

    def assert_prints_on(count):
        expect(page.get_by_role("status")).to_contain_text(f"{count} página")
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, page.url

    driving.visit(page, voila_server.voila("sheets"))
    for game in GAMES:
        page.get_by_role("combobox", name="Juego").select_option(game)
        driving.idle(page)
        assert_prints_on(1)
    for sheet, count in ("Tabla de pistas", 1), ("Ejercicios", 2), ("Soluciones", 1):
        driving.press(page, sheet)
        assert_prints_on(count)
    driving.press(page, "Árboles resueltos")
    assert_prints_on(2)


@pytest.mark.parametrize("language", ["en", "es"])
def test_neighbours_who_both_speak_on_a_phone_can_both_be_read(new_page, language):
    hands = ["Q♥ Q♠", "J♠ J♥ K♠", "J♦ K♥ K♦", "J♣ Q♣ Q♦ K♣"]
    game = Game.arrange(hands, rules=Rules.named("authors", ranks="J Q K"), first=3)
    game = game.play(Ask(2, "Q♥"))
    answered = [type(it) for it in game.events].index(ToldToFish) + 1
    table = play(usual_players(game.rules, 4), game=game, inspector=False)
    with speaking(language):
        html = str(table.moved_to(Timeline.at(game, answered, answered)).html())
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    screens.open_shell(page, "05_play")
    assert screens.faults(page, {"a miss": html}) == {}
    expect(page.locator(".gf-others .gf-bubble")).to_have_count(2)
