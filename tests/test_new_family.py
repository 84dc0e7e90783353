"""A new way of asking gets right answers or a clear refusal from every layer, never a guess."""

from random import Random

import pytest

from gofish_core import (
    Ask,
    Game,
    ImpossibleGame,
    Rules,
    analyse,
    bots,
    deduce,
    deduction,
    tournament,
)
from gofish_core.activities.play.play import play
from gofish_core.bots import families as bot_families
from gofish_core.bots.cast import CAST
from gofish_core.bots.recall import recall
from gofish_core.deduction import families as deduction_families
from gofish_core.deduction.reasons import Kind, Reasons, reason
from gofish_core.engine.asking import WAYS, ForRank
from gofish_core.engine.errors import UnknownFamily
from gofish_core.engine.events import Asked
from gofish_core.render.inspector import state_html
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.rule_text import rule_sentences
from gofish_core.render.sight import Sight
from gofish_core.render.text import numbered
from tests.deduction.oracle import truths
from tests.deduction.test_against_oracle import assert_agrees
from tests.playing import VARIANT_TABLES, finish, positions, random_deals


class ForAnyRank(ForRank):
    """You may ask for any rank, whether you hold it or not."""

    def choices(self, hand):
        return self.asks

    def shown_by(self, wanted):
        return ()

    def _check_wanted(self, hand, wanted):
        self.read_in_deck(wanted)


@pytest.fixture
def unknown(monkeypatch):
    """Rules that only the engine has heard of."""
    monkeypatch.setitem(WAYS, "any rank", {"cards": ForAnyRank})
    return Rules(ranks="A K Q", hand_size=2, ask_for="any rank")


@pytest.fixture
def taught(monkeypatch):
    """The same, with a line for deduction and one for the bots. No cached answer is shared."""
    monkeypatch.setitem(WAYS, "whatever", {"cards": ForAnyRank})
    monkeypatch.setitem(deduction_families.FAMILIES, ForAnyRank, deduction_families.BY_RANK)
    monkeypatch.setitem(bot_families.FAMILIES, ForAnyRank, bot_families.FAMILIES[ForRank])
    return Rules(ranks="A K Q", hand_size=2, ask_for="whatever")


def bluff(rules):
    """Seat 1 asks for a King that it doesn't hold."""
    return Game.arrange(["A Q", "A Q"], "Q ...", rules, first=1).ask(0, "K")


def any_ask(view, rng):
    return rng.choice(view.legal_asks())


def test_the_engine_plays_it_and_saves_it(unknown):
    game = finish(bluff(unknown))
    assert game.moves[0] == Ask(0, "K")
    assert sum(game.scores) == 3
    assert Game.from_json(game.to_json()) == game
    with pytest.raises(ImpossibleGame, match="doesn't suit this deck"):
        Rules(cards="tens", ask_for="any rank")


def test_a_tournament_of_bots_that_only_read_their_view_needs_no_teaching(unknown):
    result = tournament([any_ask, any_ask], games=6, rules=unknown, workers=1)
    assert (result.games, result.tally.forfeited) == (6, 0)


def inspected(game):
    sight = Sight.of(game.view(0))
    return state_html(sight, sight, numbered(game.rules))


LAYERS = {
    "deduce": lambda game: deduce(game.view(0)),
    "certainties": lambda game: deduction.certainties(game.view(0)),
    "has_odds": lambda game: deduction.has_odds(game.rules),
    "cases": lambda game: deduction.cases(game.view(0), 1),
    "suspects": lambda game: deduction.suspects(game.view(0), 1, "K"),
    "fitting_deals": lambda game: deduction.fitting_deals(game.view(0), Random(0)),
    "reasons": lambda game: reason(game.view(0), 1, "K"),
    "analyse": lambda game: analyse(game.view(0)),
    "recall": lambda game: recall(game.view(0)),
    **{kind: lambda game, it=it: it.bot(game.view(0), Random(0)) for kind, it in CAST.items()},
    "tournament": lambda game: tournament([bots.memory, any_ask], games=2, rules=game.rules),
    "narration": lambda game: Narrator(game.rules, NAMES[:2]).latest(game.events),
    "rule text": lambda game: rule_sentences(game.rules),
    "play page": lambda game: play(rules=game.rules, seed=1).html(),
    "inspector": inspected,
    "table": lambda game: game._repr_html_(),
}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_that_was_not_taught_refuses(unknown, layer):
    with pytest.raises(UnknownFamily, match="yet for a game in which you ask for “any rank”"):
        LAYERS[layer](bluff(unknown))


def test_once_taught_an_ask_is_no_proof_of_a_king(taught):
    view = bluff(taught).view(0)
    assert 0 < deduce(view).holds(1, "K") < 1
    assert reason(view, 1, "K").kind is Kind.UNCERTAIN
    assert "K" not in recall(view).holds[1]


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(("players", "book_size"), [(2, 4), (3, 4), (2, 2)])
def test_once_taught_the_odds_are_the_oracles(taught, players, book_size, seat):
    game = finish(Game.deal(players, 1, taught.but(book_size=book_size))).rewind(12)
    for view, expected in truths(game, seat):
        assert_agrees(view, expected)


def test_once_taught_reasons_and_memories_fit_the_real_hands(taught):
    remembered = 0
    for start in random_deals(4, [(3, taught.but(ranks="A K Q J"))]):
        for game in positions(start):
            view = game.view(None)
            reasons, (holds, lacks) = Reasons(view), recall(view)
            for seat, hand in enumerate(game.hands):
                ranks = [card.rank for card in hand]
                assert holds[seat] <= set(ranks)
                assert not lacks[seat] & set(ranks)
                remembered += len(holds[seat])
                for rank in game.rules.ranks:
                    why = reasons.of(seat, rank)
                    assert why.least <= ranks.count(rank) <= why.most
                    assert all(holding.asked is None for holding in why.held)
    assert remembered > 100


@pytest.mark.parametrize("kind", CAST)
def test_once_taught_every_bot_finishes_a_tournament(taught, kind):
    result = tournament([CAST[kind].bot, bots.memory], games=4, rules=taught, workers=1)
    assert (result.games, result.tally.forfeited) == (4, 0)


def test_what_each_way_of_asking_says_that_it_proves_is_so():
    ways = set()
    for start in random_deals(1, VARIANT_TABLES):
        game, asking = finish(start), start.rules.asking
        ways.add(type(asking))
        asks = [(at, it) for at, it in enumerate(game.events) if type(it) is Asked]
        for at, ask in asks[:30]:
            held = {*map(asking.called, game.view(ask.player, at).hand)}
            left = {*map(asking.called, game.view(ask.target, at + 2).hand)}
            shown = asking.shown_by(ask.wanted)
            assert not shown or held.intersection(shown)
            assert not (asking.asker_lacks(ask.wanted) and ask.wanted in held)
            assert not (asking.gives_all and ask.wanted in left)
    assert ways == {way for decks in WAYS.values() for way in decks.values()}
