"""Where somebody chose, the grid weighs their asks, and a tap says how that changed the count."""

import re
from random import Random

import pytest

from gofish_core import Game, Rules, bots, deduce, infer
from gofish_core.activities.board import ready_odds, square
from gofish_core.activities.play.play import play
from gofish_core.deduction import Cause, difference
from gofish_core.deduction.percent import chance
from gofish_core.locale import speaking
from gofish_core.render.knowledge import OCEAN
from gofish_core.render.narration import NAMES, Narrator
from tests.pressing import Page, words

PLAYERS = [("You", "person"), ("Bo", "memory")]
# You show Kings on move 1. Bo draws on move 2, and asks for Jacks again on move 4.
UNTAKEN = (
    Game.arrange(["A Q Q K K K", "J"], "Q A A K ...", Rules(ranks="A J Q K"))
    .ask(1, "K")
    .ask(0, "J")
    .ask(1, "Q")
    .ask(0, "J")
)


def tapped(game, player=1, rank="K"):
    page = Page(play(PLAYERS, game=game).on_tab("Knowledge"))
    page.press(do="cell", player=player, rank=rank)
    page.finish_chores()
    return page


def lit(page):
    return [it.get_text() for it in page.soup.select(".gf-lit b")]


def test_a_tap_gives_both_figures_and_lights_the_ask_that_was_not_made():
    page, view = tapped(UNTAKEN), UNTAKEN.view(0)
    figure = chance(infer(view).holds(1, "K"), exact=False)
    assert page.offers(f"Bo, Kings: {figure}")
    assert f"Chance that Bo has a King: {figure}" in page.text
    assert (
        "Counting cards gives 56%. But with a King, Bo could have taken your Kings on move 4, "
        "and didn't."
    ) in page.text
    assert "4" in lit(page)
    assert (
        words(page.soup.select_one(".gf-cases").find_previous_sibling()) == "Counting cards alone"
    )
    page.press("Log")
    page.finish_chores()
    assert "4" in lit(page)


def test_moves_that_an_author_set_are_no_evidence():
    tapped(UNTAKEN)  # the same events, already weighed for another page
    page = tapped(UNTAKEN.as_scripted())
    assert "Chance that Bo has a King: 5/9, or 56%" in page.text
    assert "Counting cards" not in page.text
    page.press("What have I given away?")
    page.finish_chores()
    assert "≈" not in page.text


def test_the_ways_wait_until_the_page_can_say_that_they_are_only_the_count(monkeypatch):
    monkeypatch.setattr(ready_odds, "_ready", {})
    table = play(PLAYERS, game=UNTAKEN).on_tab("Knowledge")
    while count := table.chore():
        count()
    assert "gf-cases" not in table.on_cell(1, "K").html()


def test_a_variant_that_is_not_weighed_calls_its_figure_a_count():
    for rules, is_count in (Rules.named("pairs"), True), (Rules(), False):
        page = tapped(Game.deal(2, seed=1, rules=rules))
        assert ("each chance is only a count" in page.text) == is_count


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_difference_has_the_count_and_a_reason_that_names_its_moves(language):
    rules, causes = Rules(ranks="A 2 3 4 5 6"), set()
    narrator = Narrator(rules, NAMES[:3])
    game, rng = Game.deal(3, seed=1, rules=rules), Random(1)
    for _ in range(10):
        game = game.play(bots.memory(game.view(game.turn), rng))
        for view in game.view(0), game.view(None):
            for spot in [(place, rank) for place in (OCEAN, 0, 1) for rank in rules.ranks]:
                while count := ready_odds.for_grid(view, 0, spot):
                    count()
                with speaking(language):
                    said = square.weighed(view, spot, narrator)
                if spot[0] == OCEAN:
                    assert not said.moves
                    continue
                found = difference(view, *spot)
                causes.add(found.cause)
                assert bool(said.text) == (found.cause is not Cause.NONE)
                if said.text:
                    assert chance(deduce(view).holds(*spot)) in said.text
                    assert set(map(str, said.moves)) <= set(re.findall(r"\d+", said.text))
                    assert said.moves == found.moves[-3:]
    assert causes == set(Cause)
