import pytest

from gofish_core import Game, Rules, deduce
from gofish_core.deduction import certainties
from gofish_core.deduction.cards import OCEAN
from gofish_core.engine import Refusal
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.reasons.by_card import explain_card
from tests.playing import HOUSE_TABLES, SHORT_VARIANT_TABLES, random_games

HANDS = ["A♠ A♥ K♠ Q♠", "A♦ K♥ K♦ Q♥", "A♣ K♣ Q♦ Q♣"]
AUTHORS = Game.arrange(HANDS, "", Rules.named("authors", ranks="A K Q"))


def why(view, place, card):
    return explain_card(view, place, card, Narrator(view.rules, NAMES[: view.players]))


@pytest.mark.parametrize(
    ("asks", "seat", "cell", "words", "moves"),
    [
        ([(1, "K♣")], None, (0, "K♣"), "You asked for the K♣ on move 1", (1,)),
        ([(1, "K♣")], None, (1, "K♣"), "said no", (1,)),
        ([(1, "K♣")], None, (2, "K♣"), "nowhere else", (1,)),
        ([(1, "K♣")], None, (0, "K♠"), "at least one of", (1,)),
        ([(1, "K♥")], None, (0, "K♥"), "You were handed the K♥ on move 1", (1,)),
        ([(1, "K♥")], None, (2, "K♥"), "have the K♥. So Cy can't have the K♥.", (1,)),
        ([(1, "K♣"), (2, "A♣")], 0, (1, "A♦"), "but the A♦ are ruled out", (2,)),
        ([(1, "A♦"), (2, "A♣")], 0, (1, "A♠"), "laid down", (2,)),
        ([], 0, (0, "K♥"), "isn't in your hand", ()),
    ],
)
def test_each_kind_of_reason(asks, seat, cell, words, moves):
    game = AUTHORS
    for ask in asks:
        game = game.ask(*ask)
    reason = why(game.view(seat), *cell)
    assert words in reason.text
    assert reason.moves == moves


def test_deduce_and_certainties_take_a_card_as_it_is_typed():
    view = AUTHORS.ask(1, "K♣").view(0)
    assert deduce(view).holds(2, "kc") == certainties(view).least(2, "K♣") == 1
    assert sum(deduce(view).holds(1, repr(card)) for card in view.rules.deck) == 4
    for not_a_card in ("K", "7♥"):
        with pytest.raises(Refusal):
            deduce(view).holds(1, not_a_card)


def test_every_cell_has_a_reason_that_agrees_with_its_odds():
    tables = [table for table in SHORT_VARIANT_TABLES + HOUSE_TABLES[:10] if table[1].exact]
    for game in random_games(1, tables):
        for shown in range(1, len(game.events), len(game.events) // 6 + 1):
            view = game.view((0, None)[shown % 2], shown)
            for card in map(repr, game.rules.deck):
                for seat in range(game.players):
                    is_open = 0 < deduce(view).holds(seat, card) < 1
                    assert ("might be with" in why(view, seat, card).text) == is_open
                assert all(0 < move <= len(game.moves) for move in why(view, OCEAN, card).moves)
