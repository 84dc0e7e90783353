"""The pictures that a notebook shows and keeps."""

import re
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from gofish_core import Game, Rules
from gofish_core.render.narration import Narrator
from gofish_core.render.scene import Scene
from gofish_core.render.sight import Sight
from tests.playing import VARIANT_TABLES, look_alikes, random_games, random_positions

SVG = "{http://www.w3.org/2000/svg}"


def parts(svg, kind):
    return list(ElementTree.fromstring(svg).iter(SVG + kind))


def words(svg):
    return [text.text for text in parts(svg, "text")]


def backs(svg):
    return sum(use.get("href") == "#back" for use in parts(svg, "use"))


def test_a_view_shows_its_own_cards_and_the_backs_of_the_others():
    game = Game.arrange(["7♠ K♦", "7♥ 2♣ 3♣"], "9♦ ...").ask(1, "7")
    svg = game.view(0)._repr_svg_()
    assert words(svg) == [
        *("Seat 1", "2 cards", "Ocean", "47 cards"),
        *("Seat 0", "3 cards", "7", "♠", "7", "♥", "K", "♦"),
        "Seat 0 goes again.",
    ]
    assert backs(svg) == 2 + 6
    assert parts(svg, "title")[0].text == str(game.view(0))
    assert words(game._repr_svg_())[:10] == [
        *("Seat 1", "2 cards", "2", "♣", "3", "♣"),
        *("Ocean", "47 cards", "9", "♦"),
    ]


def test_hidden_cards_change_nothing_in_a_picture():
    for game, twin, seat in look_alikes(tables=VARIANT_TABLES):
        assert game.view(seat)._repr_svg_() == twin.view(seat)._repr_svg_()


def test_every_variant_has_a_light_picture_of_every_card():
    for game in (*random_positions(1, VARIANT_TABLES), *random_games(1, VARIANT_TABLES)):
        svg = game._repr_svg_()
        face_up = [use for use in parts(svg, "use") if use.get("href") != "#back"]
        assert len(face_up) == sum(map(len, game.hands)) + min(len(game.ocean), 6)
        assert len(svg.encode()) < 14_000
        assert len(game.view(0)._repr_svg_().encode()) < 12_000


@pytest.mark.parametrize("players", range(2, 7))
def test_a_deal_is_under_ten_kilobytes(players):
    assert len(Game.deal(players, seed=1).view(0)._repr_svg_().encode()) < 10_000


def test_users_words_stay_text():
    rules = Rules(("<b>&", "\"it's", "猫"), 2, 2, cards="words")
    game = Game.arrange(["<b>&, \"it's", "猫"], rules=rules)
    names = ("</text>\x07", "A name that is much too long to fit")
    forms = Scene(Sight.of(game.view(0)), Narrator(rules, names), "<i>&amp;").bundle()
    svg = forms["image/svg+xml"]
    assert {"<b>&", "\"it's", "</text>", "<i>&amp;"} <= set(words(svg))
    assert words(svg)[0].startswith("A name")
    assert words(svg)[0].endswith("…")
    _, address, _, alternative, *_ = forms["text/html"].split('"')
    assert words(unquote(address.partition(",")[2])) == words(svg)
    assert unescape(alternative) == forms["text/plain"]


def test_the_text_alternative_parts_cards_of_two_words_with_commas():
    game = Game.arrange(["Mum Crab, Dad Crab", "", ""], rules=Rules.named("happy-families"))
    assert "Mum Crab, Dad Crab" in parts(game.view(0)._repr_svg_(), "title")[0].text


def test_the_top_card_of_an_open_ocean_is_gold():
    game = Game.arrange(["5 J", "3 5 K"], ocean="J 2 ...")
    sight = Sight.at(game, "everything", len(game.events))
    svg = Scene(sight, Narrator(game.rules, ("You", "Bo"))).svg()
    assert re.findall(r'class="new"/><text[^>]*>(\w+)', svg) == ["J"]
