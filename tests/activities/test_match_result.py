"""A match crowns the winner of the match."""

import re
from dataclasses import replace
from functools import cache
from html import unescape

import pytest

from gofish_core import Game, Match, Rules
from gofish_core.activities.play.play import play
from tests.playing import finish

PLAYERS = [("Ann", "person"), ("Bo", "random"), ("Cy", "random")]


def ending(*games, deals=2, players=PLAYERS):
    return replace(play(players, game=games[-1]), match=Match(deals, games[:-1]))


@cache
def scoring(*scores):
    """A deal in which only the last book is still to be played for."""
    ranks = iter(Rules().ranks[1:])
    books = [[next(ranks) for _ in range(n - (at == 0))] for at, n in enumerate(scores)]
    return Game.arrange(["A A A", "A", ""], "", books=[" ".join(it) for it in books]).ask(1, "A")


def crowned(page):
    return re.findall(r'aria-label="Winner".*?<b dir="auto"[^>]*>(.*?)</b>', page, re.DOTALL)


def test_the_match_is_not_won_by_the_winner_of_its_last_deal():
    table = ending(scoring(2, 8, 3), scoring(6, 3, 4))
    reviewing = table.on_review().review
    for page in (table.html(), table.still_table(), reviewing.html()):
        assert crowned(page) == ["Bo"]
        assert re.findall(r'<li class="(gf-won|)">.*?<b>(\d+)</b>', page) == [
            ("", "8"),
            ("gf-won", "11"),
            ("", "7"),
        ]
    for page in (
        table.html(),
        table.forward("tab", "Log").tab_html(),
        reviewing.forward("tab", "Log").tab_html(),
    ):
        assert "Bo wins the match with 11 books!" in page
        assert "Ann wins" not in page
    assert "In all: Ann 8, Bo 11, Cy 7." in table.html()
    assert not crowned(table.on_back().html())


def test_nobody_is_crowned_until_the_match_is_over():
    page = ending(scoring(2, 8, 3)).html()
    assert not crowned(page)
    assert "Bo takes it with 8 books." in page
    assert crowned(ending(scoring(2, 8, 3), deals=1).html()) == ["Bo"]


def test_a_tied_match_crowns_both():
    page = ending(scoring(2, 8, 3), scoring(8, 2, 3)).html()
    assert sorted(crowned(page)) == ["Ann", "Bo"]
    assert "Ann and Bo share the match with 10 books each." in page


@pytest.mark.parametrize("seed", range(6))
def test_a_team_match_goes_to_the_team_with_most_sets_in_all(seed):
    rules = Rules.named("literature", ranks="2 3 4")
    games = [finish(Game.deal(6, f"{seed} {deal}", rules), seed) for deal in range(2)]
    star, moon = (sum(game.scores[side] for game in games) for side in (0, 1))
    page = unescape(ending(*games, players=[("", "random")] * 6).html())
    said = f"Team {'Star' if star > moon else 'Moon'} wins" if star != moon else "The teams share"
    assert f"{said} the match" in page
    assert len(crowned(page)) == (6 if star == moon else 3)
