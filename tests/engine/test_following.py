import pytest

from gofish_core import Rules, events
from gofish_core.engine import ImpossibleGame
from gofish_core.engine.following import Drawn, Laid, Said, Seating, follow_record
from gofish_core.engine.rules import VARIANTS
from tests.hearing import record_of, without_suits
from tests.playing import random_games

TWO = Seating(("Ann", "Bo"))
KNOWN = Seating(("Ann", "Bo"), Rules(hand_size=3), known=0, hand=("7", "7", "K"))


def test_the_record_of_a_game_gives_the_events_that_its_viewer_saw():
    for number, game in enumerate(random_games(6)):
        for seat in (None, number % game.players):
            heard, real = follow_record(*record_of(game, seat)), game.view(seat)
            assert heard.conflict is None
            assert without_suits(heard.view.events) == without_suits(real.events)
            assert heard.view.winners == real.winners
            middle = heard.ends[len(heard.ends) // 2]
            assert heard.view.at(middle).hand == tuple(
                card._replace(suit="") for card in real.at(middle).hand
            )


def test_a_book_that_is_plain_to_see_need_not_be_said():
    view = follow_record(TWO, (), [Said(0, 1, "7", 3)]).view
    assert view.books == (("7",), ())
    assert view.hand_sizes == (6, 4)


def test_a_draw_that_was_not_entered_stays_unknown_until_it_comes_to_light():
    moves = [Said(0, 1, "7", 0), Said(1, 0, "2", 1)]
    heard = follow_record(KNOWN, (), moves)
    assert heard.conflict is None
    assert events.Drew(0, None) in heard.view.events
    assert [card.rank for card in heard.view.hand] == ["7", "7", "K"]


@pytest.mark.parametrize(
    ("seating", "moves", "words", "against"),
    [
        (TWO, [Said(0, 1, "7", 0), Said(0, 1, "8", 0)], "Bo's turn", (1,)),
        (TWO, [Said(0, 0, "7", 0)], "another player", ()),
        (TWO, [Said(0, 1, "7", 0), Said(1, 0, "7", 0)], "can't say", (1,)),
        (TWO, [Said(0, 1, "7", 1), Said(0, 1, "8", 0), Said(1, 0, "7", 1)], "only 1", (1,)),
        (TWO, [Said(0, 1, "7", 3), Said(0, 1, "7", 0)], "five 7s", (1,)),
        (TWO, [Said(0, 1, "7", 1, (Laid(0, "K"),))], "book of Kings", ()),
        (TWO, [Said(0, 1, "7", 1, (Drawn(0, "7"),))], "draws no card", ()),
        (TWO, [Said(0, 1, "7", 0, (Drawn(0, "K"),))], "secret", ()),
        (KNOWN, [Said(0, 1, "2", 0)], "no unknown card", (0,)),
        (KNOWN, [Said(0, 1, "K", 3), Said(0, 1, "7", 1)], "Bo has no cards", (1,)),
        (
            Seating(("Ann", "Bo"), Rules("A K", hand_size=4)),
            [Said(0, 1, "A", 3), Said(0, 1, "K", 1, (Laid(0, "K"),)), Said(0, 1, "K", 0)],
            "already over",
            (2,),
        ),
    ],
)
def test_a_conflict_names_the_earlier_moves_and_keeps_the_good_ones(seating, moves, words, against):
    heard = follow_record(seating, (), moves)
    with pytest.raises(ValueError, match=words):
        raise heard.conflict
    assert heard.conflict.moves == against
    assert heard.view == follow_record(seating, (), moves[:-1]).view
    assert len(heard.ends) == len(moves)


def test_a_known_hand_must_be_a_whole_deal():
    with pytest.raises(ImpossibleGame, match="dealt 7 cards"):
        Seating(("Ann", "Bo"), known=1, hand=("7",))


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules.named(name) for name in VARIANTS if name not in ("standard", "pairs")),
        Rules(after_miss="asked"),
        Rules(lucky_draw="secret"),
        Rules(empty_hand="at once"),
        Rules(refill="fresh hand"),
        Rules(ends="first empty"),
        Rules(deal="all"),
        Rules(cards="words", ranks=list("abcdefghij")),
    ],
    ids=repr,
)
def test_rules_that_cannot_be_followed_are_refused(rules):
    with pytest.raises(ImpossibleGame, match="Only the standard game and Pairs can be followed"):
        Seating(tuple("ABCDEF"), rules)
