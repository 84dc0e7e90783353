"""The review of a finished game: what it finds, and the page that shows it."""

from dataclasses import replace

import pytest

from gofish_core import Ask, Game, Rules
from gofish_core.activities import links
from gofish_core.activities.play.play import play
from gofish_core.activities.review import study
from gofish_core.activities.review.findings import judge, own_asks
from gofish_core.activities.review.notes import highlights, notes
from gofish_core.activities.review.review import review
from gofish_core.engine import Claim, Refusal
from gofish_core.render.narration import NAMES, Narrator
from tests.playing import (
    HOUSE_TABLES,
    SHORT_VARIANT_TABLES,
    TABLES,
    finish,
    look_alike,
    random_games,
)

SMALL = Rules(ranks="A 2 3 4 5 6", hand_size=3)
SMALL_TABLES = [(players, rules) for players, rules in TABLES if len(rules.ranks) < 13]


def findings(game, seat=0):
    view = game.view(seat)
    return [judge(view, own) for own in own_asks(view)]


def last_notes(game):
    written = notes(game.view(0), findings(game)[-1], Narrator(game.rules, NAMES[: game.players]))
    return {note.title: note for note in written}


def counted(activity):
    while chore := activity.chore():
        chore()
    return activity


def noted(page):
    """With the certainties of the ask on show, but not every figure of the game."""
    while page.current not in page.study.findings:
        page.study.chore(page.current)()
    return page


@pytest.fixture(autouse=True)
def one_step_a_chore(monkeypatch):
    monkeypatch.setattr(study, "SPELL", 0)


def do(activity, *names, **arguments):
    for name in names:
        activity = activity.act({"do": name, **arguments})
    return activity


@pytest.fixture
def bo_showed_a_7():
    """Bo asked Cy for 7s, and Cy asked Bo for 9s. You hold a 7 and a King."""
    hands = ["7 K", "7 2 3", "9 4 5"]
    return Game.arrange(hands, ocean="J Q 8 ...", first=1).ask(2, "7").ask(1, "9")


@pytest.fixture
def table():
    return play([("You", "person"), ("Bo", "memory")], game=finish(Game.deal(2, 1, SMALL)))


def test_a_sure_catch_passed_over(bo_showed_a_7):
    game = bo_showed_a_7.ask(2, "K")
    (found,) = findings(game)
    assert found.passed_over == Ask(1, "7")
    note = last_notes(game)["A sure catch was waiting"]
    assert note.text.startswith("Asking Bo for 7s was certain")
    assert [line.move for line in note.cited] == [1]
    assert highlights([found], Narrator(game.rules, NAMES[:3])) == [(found.own, note.title)]


def test_a_sure_catch_taken(bo_showed_a_7):
    (found,) = findings(bo_showed_a_7.ask(1, "7"))
    assert (found.chance, found.caught, found.sure, found.passed_over) == (1, 1, True, None)


def test_an_ask_that_could_not_succeed():
    game = Game.arrange(["7 K", "7 2 3"], ocean="J ...").ask(1, "7").ask(1, "7")
    found = findings(game)[-1]
    assert (found.hopeless, found.wasted) == (True, True)
    assert [line.move for line in last_notes(game)["This ask couldn't catch anything"].cited] == [1]


def test_nothing_is_wasted_when_every_ask_was_hopeless():
    game = Game.arrange(["7", "7 2 3"], ocean="J ...").ask(1, "7").ask(1, "7")
    found = findings(game)[-1]
    assert (found.hopeless, found.all_hopeless, found.wasted) == (True, True, False)


def test_findings_are_the_same_on_look_alike_deals():
    pairs = [(game, look_alike(game, 0)) for game in random_games(1, SMALL_TABLES)]
    pairs = [(game, twin) for game, twin in pairs if twin]
    assert len(pairs) >= 3
    for game, twin in pairs:
        assert findings(game) == findings(twin)


def test_an_ask_is_judged_the_same_whatever_came_later():
    game = finish(Game.deal(3, 4, SMALL))
    for found in findings(game):
        then = findings(game.rewind(found.own.move))[-1]
        assert (then.chance, then.wasted) == (found.chance, found.wasted)


def test_next_visits_every_ask_and_returns_to_the_summary():
    for game in random_games(1, SMALL_TABLES):
        page = review(game, NAMES[: game.players], 1)
        assert "A look back at Bo" in page.html()
        for own in page.asks:
            earlier, page = page, do(page, "next")
            assert page.sight.view == game.rewind(own.move - 1).view(1)
            assert "The chance of a catch was" in noted(page).html()
            assert do(page, "back").line == earlier.line
        assert do(page, "next").current is None


def test_it_opens_before_anything_is_counted(table):
    opened = do(table, "review")
    assert "Weighing the choices" in opened.html()
    assert not opened.review.study.choices
    assert "Chance of winning" in counted(opened).html()
    assert do(opened, "leave_review") == table


def test_only_a_finished_game_has_a_review(table):
    assert ">Review<" in table.html()
    assert ">Review<" not in play(seed=1).html()
    with pytest.raises(Refusal, match="once it is over"):
        do(play(seed=1), "review")


def test_try_again_keeps_the_finished_game_and_its_review(table):
    reviewing = do(table, "review", "next", "next", "next")
    again = do(reviewing, "retry")
    assert again.line.game == table.line.game.rewind(reviewing.review.current.move - 1)
    assert (again.review, again.may_ask) == (None, True)
    move = again.line.game.legal_asks()[-1]
    played = do(do(again, "pick", wanted=move.wanted), "ask", target=move.target)
    assert do(played, "undo").line == again.line
    assert replace(do(played, "bring_back", index=0), earlier=()) == reviewing


def test_a_reload_returns_to_the_same_ask_of_the_same_person():
    game = finish(Game.deal(3, 2, SMALL))
    table = play([("Al", "person"), ("Bo", "memory"), ("<i>Cy", "person")], game=game)
    there = do(do(do(table, "review"), "whose", value="2"), "next", "next")
    reloaded = play().resume(links.unpack(links.pack(there.bookmark())))
    assert (reloaded.review.seat, reloaded.review.current) == (2, there.review.asks[1])
    assert "<i>Cy" not in counted(reloaded).html()
    assert there.resume(table.bookmark()).review is None
    with pytest.raises(Refusal):
        do(there, "whose", value="1")
    with pytest.raises(Refusal):
        table.resume({**there.bookmark(), "review": 3})


@pytest.mark.parametrize(("players", "rules"), SHORT_VARIANT_TABLES + HOUSE_TABLES[:8])
def test_it_says_only_true_things_in_every_variant(players, rules):
    game = finish(Game.deal(players, 3, rules))
    page = review(game, NAMES[:players], 0)
    assert "A look back at your asks" in page.html()
    for own in page.asks[:8]:
        before, page = game.rewind(own.move - 1), noted(do(page, "next"))
        found = page.study.findings[own]
        assert game.moves[own.move - 1] == own.ask
        assert found.caught or not found.sure
        assert not (found.caught and (found.hopeless or found.telling))
        if sure := found.passed_over:
            assert rules.asking.given(before.hands[sure.target], sure.wanted)
        assert ("The chance of a catch was" in page.html()) == (rules.cards != "tens")


def test_in_literature_a_claim_is_a_move_and_an_ask_may_be_a_message():
    hands = ["2♠ 2♥ 3♥ 4♥ 2♣", "2♦", "3♠ 3♣", "3♦", "4♠ 4♣", "4♦"]
    game = Game.arrange(hands, rules=Rules.named("literature", ranks="2 3 4"))
    game = game.play(Claim("low ♥", (0, 0, 0)))
    for opponent, wanted in ((1, "3♦"), (3, "2♦"), (5, "2♦")):
        game = game.ask(opponent, "3♠").ask(0, wanted)
    found = findings(game.ask(1, "3♠"))[-1]
    assert (found.own.move, found.hopeless, found.telling, found.wasted) == (8, True, True, False)
