"""The coach's ideas, their evidence, and the bots made of them."""

import pickle
from random import Random

import pytest

from gofish_core import Ask, Game, Rules, bots, tournament
from gofish_core.bots.coaching import IDEAS, advise, coach_with, coach_without, covers, judge
from gofish_core.bots.coaching.clues import Clues
from gofish_core.engine.events import Asked
from gofish_core.render.style import ART
from tests.playing import HOUSE_TABLES, SHORT_VARIANT_TABLES, random_deals


def turns(players, seed, bot=bots.coach):
    game, rng = Game.deal(players, seed), Random(seed)
    while not game.over:
        view = game.view(game.turn)
        yield game, view
        game = game.play((bot if game.turn == 0 else bots.memory)(view, rng))


def after(hands, ocean, *asks):
    game = Game.arrange(hands, ocean=ocean)
    for ask in asks:
        game = game.ask(*ask)
    return game.view(game.turn)


def reasons(view):
    return judge(view, advise(view)[0]).follows


def told(found):
    return found.idea.key, *found[1:]


def test_there_are_at_most_eight_ideas_and_each_has_a_picture():
    assert len(IDEAS) <= 8
    assert all(idea.picture in ART for idea in IDEAS.values())


def test_a_secret_catch_waits_unless_it_makes_a_book():
    asks = (1, "2"), (2, "7"), (0, "9")
    view = after(["2 7", "7 K", "9 J"], "3 4 5 ...", *asks)
    assert told(judge(view, Ask(1, "7")).against) == ("wait", 1, "7", (2,), 1, 0)
    view = after(["2 7 7 7", "7 K", "9 J"], "3 4 5 ...", *asks)
    assert advise(view) == [Ask(1, "7")]
    assert told(reasons(view)[-1]) == ("sure", 1, "7", (2,), 1, 0)


def test_with_two_players_it_takes_the_catch_or_else_asks_for_its_biggest_group():
    view = after(["2 7 K K", "7 J"], "3 4 ...", (1, "2"), (0, "J"))
    assert told(judge(view, Ask(1, "7")).against) == ("biggest", 1, "K", (), 2, 0)
    view = after(["2 K K", "7 J"], "3 4 J 5 ...", (1, "2"), (0, "J"), (1, "K"), (0, "7"))
    assert advise(view) == [Ask(1, "J")]


def test_the_rank_and_the_player_each_have_their_reason():
    view = after(["2 7", "8 K", "9 J Q"], "3 4 5 ...", (1, "2"), (2, "K"), (0, "9"))
    assert told(reasons(view)[0]) == ("again", 2, "2", (1,), 1, 0)
    assert told(reasons(view)[-1]) == ("drawn", 2, "2", (), 3, 0)
    assert judge(view, Ask(1, "7")).against.idea.key == "again"


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_the_clues_and_the_evidence_are_true(players):
    for game, view in turns(players, players):
        clues, advice = Clues(view), advise(view)
        asked = [None, *(event for event in view.events if type(event) is Asked)]
        assert bots.coach(view, Random(1)) in advice
        for ask in view.legal_asks():
            really = game.view(ask.target).count(ask.wanted)
            assert clues.known(*ask) <= really <= clues.known(*ask) + clues.might_be(ask)
            verdict = judge(view, ask)
            assert (verdict.against is None) == (ask in advice)
            assert verdict.against is None or verdict.instead in advice
            for found in filter(None, [*verdict.follows, verdict.against]):
                assert players in found.idea.players
                mover = view.seat if found.idea.key == "again" else found.player
                for move in (asked[at] for at in found.moves):
                    if found.idea.key in ("sure", "wait", "again"):
                        assert (move.player, move.wanted) == (mover, found.rank)
                    elif found.idea.key == "untaken":
                        assert move.player == mover
                        assert move.wanted != found.rank


def test_every_idea_decides_some_ask():
    views = (view for players in (2, 3, 4) for _, view in turns(players, 1))
    assert {it.idea.key for view in views for it in reasons(view)} == set(IDEAS)


def test_it_finishes_every_variant_and_plays_as_memory_where_it_was_not_measured():
    for game in random_deals(1, SHORT_VARIANT_TABLES + HOUSE_TABLES[:8]):
        while not game.over:
            view = game.view(game.turn)
            move = bots.coach(view, Random(len(game.moves)))
            if not covers(game.rules):
                assert advise(view) == []
                assert move == bots.memory(view, Random(len(game.moves)))
            game = game.play(move)
            assert len(game.moves) < 1000


@pytest.mark.parametrize("bot", [coach_with(), coach_with("wait", "again"), coach_without("no")])
def test_a_table_of_coaches_with_some_ideas_finishes(bot):
    result = tournament([pickle.loads(pickle.dumps(bot))] * 4, 8, workers=1, progress=False)
    assert not result.faults
    assert not result.unfinished
    assert bot.__name__ in str(result)


def test_an_unknown_idea_is_refused_with_the_real_ones():
    with pytest.raises(ValueError, match=r"no idea 'luck'\. The ideas are wait, sure"):
        coach_without("luck")


def test_there_is_no_advice_for_a_spectator_or_an_illegal_ask():
    game = Game.deal(2, 1, Rules())
    assert advise(game.view(None)) == []
    assert judge(game.view(0), Ask(0, "A")) is None
