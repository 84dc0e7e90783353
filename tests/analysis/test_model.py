"""The compact model, held to the engine and to the real `memory` at every move."""

from random import Random

import pytest

from gofish_core import Ask, Game, Rules
from gofish_core.analysis.families import family
from gofish_core.analysis.model import OVER, House, Layout, Model
from gofish_core.bots.simple import best_remembered
from gofish_core.engine.rules import VARIANTS

HOUSES = [
    {},
    {"ranks": "J Q K", "hand_size": 2},
    {"book_size": 2},
    {"deal": "all"},
    {"deal": "all", "book_size": 2, "ends": "first empty"},
    {"after_miss": "asked", "cards": "families"},
    {"lucky_draw": "secret"},
    {"lucky_draw": "secret", "book_size": 2, "hand_size": 2},
    {"empty_hand": "at once", "hand_size": 2},
    {"refill": "fresh hand", "hand_size": 4},
    {"refill": "fresh hand", "book_size": 2, "hand_size": 2},
    {"refill": "fresh hand", "empty_hand": "at once", "book_size": 2, "hand_size": 4},
    {"ends": "first empty"},
]


def model_of(game):
    layout = Layout(game.view(None))
    hands = [[card.rank for card in hand] for hand in game.hands]
    ocean = [layout.number[card.rank] for card in reversed(game.ocean)]
    assert layout.ocean_beside(hands) == sorted(ocean)
    return layout.model(hands, ocean)


def rolled(policy, asks, ranks):
    """Two evenly spaced rolls for each ask that is expected."""
    rolls = [(step + 0.5) / (2 * len(asks)) for step in range(2 * len(asks))]
    return [Ask(target, ranks[rank]) for target, rank in map(policy, rolls)]


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_the_model_follows_the_engine_and_memory(house):
    rules, rng = Rules(**house), Random(0)
    for players in [*rules.dealable_counts] * 3:
        game = Game.deal(players, rng.getrandbits(32), rules, first=rng.randrange(players))
        model = model_of(game)
        while not game.over:
            legal, liked = game.legal_asks(), best_remembered(game.view(game.turn))
            for policy, asks in ((model.random_ask, legal), (model.memory_ask, liked)):
                assert rolled(policy, asks, rules.ranks) == [it for it in asks for _ in range(2)]
            ask = rng.choice(rng.choice([legal, liked]))
            game = game.play(ask)
            model.ask(ask.target, rules.ranks.index(ask.wanted))
            assert vars(model.copy()) == vars(model_of(game))
            assert (model.with_cards, model.books_left) == (
                sum(1 << seat for seat, hand in enumerate(game.hands) if hand),
                rules.total_books - sum(game.scores),
            )
        assert model.turn == OVER


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_the_model_deals_as_the_engine_does(house):
    rules = Rules(**house)
    for seed, players in enumerate([*rules.dealable_counts] * 10):
        game = Game.deal(players, seed, rules)
        deck = [rules.ranks.index(card.rank) for card in reversed(game.start.deck)]
        model = Model(House.of(rules, players), *([0] * players for _ in range(6)), deck, 0)
        model.deal(sum(rules.hand_sizes(players)))
        assert vars(model.copy()) == vars(model_of(game))


def test_only_games_of_asking_for_a_rank_are_covered():
    covered = [name for name in VARIANTS if family(Rules.named(name)).is_modelled]
    assert covered == ["standard", "pairs"]
