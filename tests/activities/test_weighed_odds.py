"""Where somebody chose, the grid weighs their asks, and a tap says how that changed the count."""

from fractions import Fraction

import pytest

from gofish_core import Game, Rules, deduce, infer
from gofish_core.activities.board import square
from gofish_core.activities.play.play import play
from gofish_core.deduction import Cause, Difference
from gofish_core.deduction.percent import chance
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
    page = Page(play(PLAYERS, game=game).forward("tab", "Knowledge"))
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


@pytest.mark.usefixtures("_nothing_ready")
def test_the_ways_wait_until_the_page_can_say_that_they_are_only_the_count():
    table = play(PLAYERS, game=UNTAKEN).forward("tab", "Knowledge")
    while count := table.chore():
        count()
    assert "gf-cases" not in table.act({"do": "cell", "player": 1, "rank": "K"}).html()


def test_a_variant_that_is_not_weighed_calls_its_figure_a_count():
    for rules, is_count in (Rules.named("pairs"), True), (Rules(), False):
        page = tapped(Game.deal(2, seed=1, rules=rules))
        assert ("each chance is only a count" in page.text) == is_count


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        (
            (Cause.UNTAKEN, (2, 5, 9, 12), 2),
            "But with a King, Bo could have taken Cy's Kings on moves 5, 9 and 12, and didn't.",
        ),
        ((Cause.UNASKED, (3,)), "But on move 3, Bo chose to ask for something else."),
        (
            (Cause.NOT_ELSEWHERE, (4,), 0, 2),
            "But with a King, Cy could have taken your Kings on move 4, and didn't. "
            "So Bo is likelier to have a King.",
        ),
        (
            (Cause.OTHER_RANKS, (4,), 0, None, "7"),
            "But with a 7, Bo could have taken your 7s on move 4, and didn't. "
            "So Bo is likelier to have a King.",
        ),
        (
            (Cause.ALL_ASKS,),
            "The rest comes from all that the players chose to ask, and not from any one move.",
        ),
    ],
)
def test_each_cause_has_its_own_reason(found, reason, monkeypatch):
    monkeypatch.setattr(
        square, "ready_difference", lambda *_: Difference(Fraction(1, 2), 0.3, *found)
    )
    said = square.weighed(UNTAKEN.view(0), (1, "K"), Narrator(Rules(), NAMES[:3]))
    assert said.text == f"Counting cards gives 50%. {reason}"


def test_the_next_card_gives_its_count_too():
    counted = chance(deduce(UNTAKEN.view(0)).next_card("K"))
    assert f"Counting cards gives {counted}." in tapped(UNTAKEN, OCEAN).text


def test_deals_that_look_alike_draw_the_same_reason():
    other = Game.arrange(["A Q Q K K K", "J"], "Q K A A ...", UNTAKEN.rules).play(*UNTAKEN.moves)
    mine, theirs = (tapped(game).soup.select_one(".gf-tab") for game in (UNTAKEN, other))
    assert "Counting cards" in mine.get_text()
    assert str(mine) == str(theirs)
