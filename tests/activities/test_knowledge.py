from fractions import Fraction
from html import unescape

import pytest

from gofish_core import Game, Rules, deduce
from gofish_core.activities.board import ready_odds
from gofish_core.activities.board.knowledge import SHELF
from gofish_core.activities.play.play import play
from gofish_core.deduction.percent import chance
from gofish_core.hosts.session import Session
from gofish_core.render.knowledge import OCEAN, Cell, cells, columns, compared
from tests.playing import SHORT_VARIANT_TABLES, TABLES, WORDS, look_alikes, random_positions

TENS = Rules.named("make-ten", ranks="2 3 7 8")
PLAYERS = [("You", "person"), ("Bo", "memory")]
SURPRISE = (
    Game.arrange(["A A", "Q K"], "K A A K K Q Q Q", Rules(ranks="A K Q")).ask(1, "A").ask(0, "Q")
)


def page(activity):
    while chore := activity.chore():
        chore()
    return unescape(str(activity.html()))


@pytest.fixture
def table():
    return play(PLAYERS, game=SURPRISE.as_scripted()).forward("tab", "Knowledge")


@pytest.mark.parametrize(
    ("share", "exact", "text"),
    [
        (Fraction(999, 1000), True, ">99%"),
        (0.0001, False, "<1%"),
        (1, False, "100%"),
        (Fraction(0), True, "0%"),
        (Fraction(6, 13), True, "46%"),
        (0.46, False, "about 46%"),
    ],
)
def test_only_a_certainty_shows_as_0_or_100_percent(share, exact, text):
    assert chance(share, exact) == text


def test_the_grid_shows_has_cannot_have_and_the_odds(table):
    html = page(table)
    assert 'aria-label="Bo, Aces: 46%"' in html
    assert 'aria-label="Bo, Queens: must have 1+"' in html
    assert """aria-label="You, Queens: can't have\"""" in html


def test_a_cell_gives_its_reason_its_moves_and_its_trend(table):
    chosen = table.forward("cell", 1, "Q")
    assert "Bo has a Queen: 100%" in page(chosen)
    assert "<b>2</b> Bo asks you for Queens." in page(chosen)
    assert "gf-lit" in page(chosen.forward("tab", "Log"))
    assert "gf-lit" not in page(table.forward("tab", "Log"))
    aces = page(table.forward("cell", 1, "A"))
    assert "6/13, or 46%" in aces
    assert aces.split('<polyline points="')[1].split('"')[0].count(",") == 3
    assert "Chance that the next card is an Ace" in page(table.forward("cell", OCEAN, "A"))


def test_cells_that_the_last_event_changed_are_marked():
    before = SURPRISE.view(0, len(SURPRISE.rewind(1).events))
    after = SURPRISE.view(0, len(before.events) + 1)
    marked = compared(cells(deduce(after), after), cells(deduce(before), before))
    changes = {(cell.player, cell.rank): cell.change for cell in marked}
    assert (changes[1, "Q"], changes[1, "K"], changes[1, "A"]) == ("new", "", "")
    assert deduce(after).holds(1, "K") < deduce(before).holds(1, "K")  # but only a little


@pytest.mark.parametrize(("percent", "arrow"), [(25, "down"), (26, ""), (34, ""), (35, "up")])
def test_only_a_change_of_five_points_gets_an_arrow(percent, arrow):
    before, now = ([Cell(1, "A", "maybe", f"{it}%", it / 100)] for it in (30, percent))
    assert compared(now, before)[0].change == arrow


def test_half_a_point_rounds_up():
    assert [chance(share) for share in (1 / 8, 3 / 8, 5 / 8)] == ["13%", "38%", "63%"]


def test_what_was_given_away_is_what_a_spectator_knows(table):
    html = page(table.forward("topic", "given"))
    assert 'aria-label="You, Aces: must have 1+"' in html
    assert 'aria-label="You, Aces: must have 2"' in page(table)


@pytest.mark.usefixtures("_nothing_ready")
def test_the_table_is_drawn_before_any_odds_are_counted(table, monkeypatch):
    counted = []
    monkeypatch.setattr(ready_odds, "infer", lambda view: counted.append(view) or deduce(view))
    session = Session(table)
    first = session.receive({"open": ""})
    assert (first["chore"], counted) == (True, [])
    assert "Bo, Aces: 46%" in session.work()()["html"]


@pytest.mark.usefixtures("_nothing_ready")
def test_a_chore_that_fails_says_so_on_the_page(table, monkeypatch):
    monkeypatch.setattr(ready_odds, "infer", lambda view: 1 / 0)
    reply = Session(table).work()()
    assert "ZeroDivisionError" in reply["notice"]
    assert not reply.get("chore")


def test_hidden_cards_change_nothing_in_the_tab():
    for game, twin, seat in look_alikes(tables=TABLES[5:]):
        players = [("", "person" if it == seat else "random") for it in range(game.players)]
        for topic in ("table", "given"):
            pair = (
                play(players, game=it)
                .forward("topic", topic)
                .forward("cell", 1, "A" if "A" in game.rules.ranks else "K")
                for it in (game, twin)
            )
            assert page(next(pair)) == page(next(pair))


def variant_page(game):
    players = [("You", "person"), *[("", "random")] * (game.players - 1)]
    return play(players, game=game).forward("tab", "Knowledge")


AUTHORS = Game.arrange(
    ["A♠ A♥ K♠ Q♠", "A♦ K♥ K♦ Q♥", "A♣ K♣ Q♦ Q♣"], "", Rules.named("authors", ranks="A K Q")
).ask(1, "K♣")


def test_a_grid_by_card_opens_on_the_book_last_asked_about():
    table = variant_page(AUTHORS)
    assert 'aria-label="Cy, the K♣: must have"' in page(table)
    assert ", the A♦:" not in page(table)
    aces = table.forward("cell", SHELF, "A")
    assert 'aria-label="Bo, the A♦: 57%"' in page(aces)
    assert ", the A♦:" not in page(aces.forward("cell", SHELF, "A"))


def test_a_card_gives_its_reason_and_its_moves():
    html = page(variant_page(AUTHORS).forward("cell", 2, "K♣"))
    assert "Chance that Cy has the K♣: 100%" in html
    assert "Bo was asked for the K♣ on move 1, and said no." in html
    assert "<b>1</b> You ask Bo for the K♣." in html
    assert "<polyline" in html


def test_an_ask_for_a_card_gives_away_its_book():
    html = page(variant_page(AUTHORS).forward("topic", "given"))
    assert "You still have at least one of the K♠, the K♥ and the K♦." in html


def test_make_ten_shows_no_odds_and_says_so():
    game = Game.arrange(["3 2", "3 8"], "2 3 7 7 7 7 8 8 8 2 2 3", TENS).ask(1, "7").ask(0, "7")
    for topic in ("table", "given"):
        html = page(variant_page(game).forward("topic", topic))
        assert "shows no chances" in html
        assert "%</" not in html
    assert "Bo must have a 3</h3>" in page(variant_page(game).forward("cell", 1, "3"))


def test_words_head_the_grid_as_text():
    html = str(variant_page(Game.deal(2, 0, Rules(cards="words", ranks=WORDS))).html())
    assert ">&lt;b&gt;&amp;</th>" in html
    assert ">猫</th>" in html


@pytest.mark.parametrize("seats_and_rules", SHORT_VARIANT_TABLES, ids=str)
def test_every_topic_draws_in_every_variant(seats_and_rules):
    (game,) = random_positions(1, [seats_and_rules])
    table, column = variant_page(game), columns(game.rules)[0]
    assert "<h3 data-in-sight>" in page(table.forward("cell", 1, column))
    assert "<h3 data-in-sight>" in page(table.forward("topic", "given").forward("cell", 0, column))
    assert 'data-key="intro"' in page(table.forward("topic", "given"))


@pytest.mark.parametrize("rules", [Rules(book_size=2), Rules.named("make-ten")])
def test_a_draw_before_the_first_move_can_be_explained(rules):
    game = Game.arrange(["5 5", "2 3"], rules=rules)
    table = play([("Ann", "memory"), ("Bo", "memory")], game=game).forward("tab", "Knowledge")
    for rank in rules.ranks:
        assert "<h3" in page(table.forward("cell", 0, rank))
