"""OpenSpiel's go_fish is an independent referee. It gets our deck and our moves.

Standard games for 2 to 6 players are compared move by move. OpenSpiel 2.0.2 differs in three ways:

- It deals 5 cards each to three players, so we tell it to deal 7.
- It replaces a dealt book, so we leave out those deals.
- It passes the turn when no opponent has cards, so we stop there.
"""

import re
from collections import Counter

import pytest

from gofish_core import Game, Rule, Rules, events
from tests.playing import positions

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this platform")

RANKS = Rules().ranks
GAMES = 40


def counts(text):
    """OpenSpiel writes two Aces and a 3 as 'a2c1'."""
    return Counter({RANKS[ord(r) - ord("a")]: int(n) for r, n in re.findall(r"([a-m])(\d)", text)})


def ranks_of(cards):
    return Counter(card.rank for card in cards)


def assert_same_position(game, state):
    *hands, ocean = str(state).split("\n")[2:]
    assert [counts(hand.split(":")[0]) for hand in hands] == list(map(ranks_of, game.hands))
    assert tuple(int(hand.split(":")[1]) for hand in hands) == game.scores
    assert counts(ocean) == ranks_of(game.ocean)
    assert state.is_terminal() == game.over
    if game.over:
        returns = state.returns()
        assert game.winners == tuple(s for s, got in enumerate(returns) if got == max(returns))
    else:
        assert state.current_player() == game.turn
        assert state.legal_actions() == sorted(map(action, game.legal_asks()))


def action(ask):
    return ask.target * len(RANKS) + RANKS.index(ask.wanted)


def compare(start, seed):
    """Play one game on both. False if it met a known difference before its end."""
    if any(start.books):
        return False  # OpenSpiel replaces a dealt book
    # OpenSpiel gives three players 5 cards unless told, and deals one whole hand at a time.
    options = {"players": start.players, "initial_cards": len(start.hands[0])}
    state = pyspiel.load_game("go_fish", options).new_initial_state()
    for hand in start.hands:
        for card in hand:
            state.apply_action(RANKS.index(card.rank))
    ocean = iter(start.ocean)
    for game in positions(start, seed):
        if not game.over and sum(map(bool, game.hands)) == 1:
            return False  # OpenSpiel passes the turn when no opponent has cards
        if game.moves:
            state.apply_action(action(game.moves[-1]))
        while state.is_chance_node():
            state.apply_action(RANKS.index(next(ocean).rank))
        assert_same_position(game, state)
    assert type(game.events[-1]) is events.Ended
    assert all(event.rule is not Rule.NOBODY_TO_ASK for event in game.events)
    return True


@pytest.mark.parametrize("players", range(2, 7))
def test_every_move_agrees_with_openspiel(players):
    to_the_end = [compare(Game.deal(players, seed), seed) for seed in range(GAMES)]
    assert sum(to_the_end) >= 0.75 * GAMES
