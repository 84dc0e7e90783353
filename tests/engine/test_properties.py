"""What must hold in every game, checked over seeded random ones."""

import pickle
import subprocess
import sys
from random import Random

import pytest

from gofish_core import Ask, Game, IllegalMove, Refusal, Rule, View, events
from tests.playing import (
    FULL_VARIANT_TABLES,
    HOUSE_TABLES,
    SHORT_VARIANT_TABLES,
    TABLES,
    finish,
    look_alikes,
    positions,
    random_deals,
    random_games,
    random_house_rules,
    random_move,
    spell,
)


@pytest.fixture(
    params=[
        TABLES,
        FULL_VARIANT_TABLES,
        SHORT_VARIANT_TABLES,
        [*HOUSE_TABLES, *map(random_house_rules, range(100, 140))],
    ],
    ids=["standard", "variants", "short variants", "house rules"],
)
def tables(request):
    return request.param


def seats(game):
    return [*range(game.players), None]


def fresh_view(game, seat, at=None):
    return View.before_the_deal(game.rules, game.players, seat).after(game.events[:at])


def test_cards_are_conserved_after_every_event(tables):
    for game in random_games(1, tables):
        booked, deck, pack = [], game.start.deck, game.rules.pack
        for at, event in enumerate(game.events, 1):
            if isinstance(event, events.Booked | events.Settled):
                assert list(map(pack.book_of, event.cards)) == [event.book] * pack.book_size
                booked += event.cards
            views = [game.view(seat, at) for seat in range(game.players)]
            held = [card for view in views for card in view.hand]
            ocean = deck[len(deck) - views[0].ocean_size :]
            assert sorted([*held, *booked, *ocean]) == sorted(game.rules.deck)
            assert views[0].hand_sizes == tuple(len(view.hand) for view in views)
        assert (len(booked) < len(deck)) == (game.events[-1].rule is Rule.FIRST_EMPTY)


def test_views_agree_with_the_table_after_each_move(tables):
    for start in random_deals(1, tables):
        for game in positions(start):
            for seat in seats(game):
                view = game.view(seat)
                assert view.hand == (() if seat is None else game.hands[seat])
                assert view.hand_sizes == tuple(map(len, game.hands))
                assert (view.ocean_size, view.books) == (len(game.ocean), game.books)
                assert (view.turn, view.over, view.winners) == (game.turn, game.over, game.winners)
                assert view.legal_asks() == (game.legal_asks() if seat == game.turn else [])
                assert view.scores == game.scores
                can_move = view.legal_asks() or view.claimable() or view.legal_passes()
                assert bool(can_move) == (not game.over and seat == game.turn)


def test_no_hand_keeps_a_book(tables):
    for start in random_deals(1, tables):
        for game in positions(start):
            book_in = game.rules.pack.book_in
            assert not any(book_in(hand, card.rank) for hand in game.hands for card in hand)


def test_a_save_reopens_as_the_same_game(tables):
    for game in random_games(2, tables):
        again = Game.from_json(game.to_json())
        assert (again, again.table, again.events) == (game, game.table, game.events)
        assert pickle.loads(pickle.dumps(game)).events == game.events
        assert sum(isinstance(event, events.Moved) for event in game.events) == len(game.moves)


def test_a_view_is_waiting_only_between_moves(tables):
    for start in random_deals(2, tables):
        played = list(positions(start))
        game = played[-1]
        waits = [at for at in range(len(game.events) + 1) if game.view(None, at).waiting]
        assert waits == [len(position.events) for position in played[:-1]]


def test_exactly_the_listed_asks_are_accepted(tables):
    for start in random_deals(1, tables):
        for game in list(positions(start))[::7]:
            accepted = []
            for ask in (Ask(t, it) for t in range(game.players) for it in game.rules.asking.asks):
                try:
                    game.play(ask)
                except IllegalMove:
                    continue
                accepted.append(ask)
            assert sorted(accepted) == sorted(game.legal_asks())


def test_hidden_cards_change_no_view(tables):
    cases = list(look_alikes(3 if len(tables) < 20 else 1, tables))
    assert sum(game.hands != twin.hands for game, twin, _ in cases) >= len(tables)
    for game, twin, seat in cases:
        assert game.view(seat) == twin.view(seat)
        assert repr(game.view(seat)) == repr(twin.view(seat))


def test_cached_views_equal_fresh_ones_also_after_branching(tables):
    rng = Random(1)
    for start in random_deals(1, tables):
        tree = [start]
        for _ in range(80):
            game = rng.choice(tree[-6:])
            seat, at = rng.choice(seats(game)), rng.choice([None, rng.randrange(len(game.events))])
            assert game.view(seat, at) == fresh_view(game, seat, at)
            if not game.over:
                tree.append(game.play(random_move(game, rng)))


def test_rewinding_gives_the_game_as_it_stood():
    played = list(positions(Game.deal(3, seed=2)))
    for moves, game in enumerate(played):
        again = played[-1].rewind(moves)
        assert (again, again.table, again.events) == (game, game.table, game.events)
    assert played[-1].rewind(-1) == played[-2]


def test_a_game_is_an_immutable_value():
    game = finish(Game.deal(seed=1))
    assert {game, pickle.loads(pickle.dumps(game)), finish(Game.deal(seed=1))} == {game}
    with pytest.raises(AttributeError):
        game.moves = ()
    with pytest.raises(AttributeError):
        game.events[0].player = 1


@pytest.mark.parametrize(("seat", "at"), [(2, None), (-1, None), ("0", None), (0, -1), (0, 99)])
def test_a_view_of_no_such_seat_or_event_is_refused(seat, at):
    with pytest.raises(Refusal, match="There is no"):
        Game.deal(seed=1).view(seat, at)


def test_a_seed_gives_the_same_deal_on_every_python():
    assert spell(Game.deal(3, seed=7).start.deck) == (
        "3♠ 6♥ 2♦ 9♦ 9♥ 3♦ A♣ 3♣ 7♥ K♣ 4♦ 7♠ A♥ 8♠ 9♣ 4♣ Q♠ K♥ 6♣ J♥ 7♦ 10♦ A♠ 2♥ 8♣ 5♣ "
        "4♠ 10♥ 3♥ J♠ 2♣ Q♦ 2♠ 9♠ Q♥ 5♦ 8♥ 10♣ 5♠ 8♦ A♦ 10♠ J♣ K♠ J♦ 7♣ 4♥ 6♦ Q♣ 5♥ 6♠ K♦"
    )
    assert spell(Game.deal(seed="class 4b").start.deck[:8]) == "4♣ 4♥ 7♥ 9♠ A♠ 5♦ A♥ 2♦"


def test_no_seed_gives_a_new_deal_each_time():
    assert Game.deal() != Game.deal()


def test_playing_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import gofish_core;"
        "gofish_core.Game.deal().view(0).legal_asks();"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert [name for name in loaded.split() if "sysconfigdata" not in name] == ["gofish_core"]
