from html import unescape
from random import Random

import pytest

from gofish_core import Ask, Game, Rules, bots, deduce
from gofish_core.activities.play.play import play
from gofish_core.activities.review.replay import replay
from gofish_core.bots.cast import CAST
from gofish_core.engine.events import Asked
from tests.playing import TABLES, finish, look_alikes, random_positions

SMALL = TABLES[5:]
SHORT = Rules(ranks="A 2 3 4 5 6", hand_size=3)
CIRCLE = Game.arrange(["2 2 3 3", "3 3 4 4", "2 2 4 4"], rules=Rules(ranks="2 3 4"))


def asks_of(table):
    """The table at each ask, as the game runs to its end."""
    while table.can_next:
        table = table.on_next()
        if isinstance(table.sight.last, Asked):
            yield table


@pytest.mark.parametrize("character", CAST.values(), ids=CAST)
def test_a_thought_belongs_to_the_move_that_the_bot_really_makes(character):
    for seed, game in enumerate(random_positions(tables=SMALL)):
        if not game.over:
            view = game.view(game.turn)
            thought = character.think(view, Random(seed))
            assert thought.move == character.bot(view, Random(seed))
            assert character.aloud(game.view(None), thought.move) in (None, thought)


@pytest.mark.parametrize("character", CAST.values(), ids=CAST)
def test_no_bot_goes_round_in_circles(character):
    game, rng = CIRCLE, Random(1)
    while not game.over:
        game = game.play(character.bot(game.view(game.turn), rng))
        assert len(game.moves) < 60


def test_the_forgetful_bot_remembers_only_the_last_few_asks():
    heard = Game.arrange(["K 2 3", "K", "5"], ocean="Q 8 J 6 9 9 ...", first=1)
    heard = heard.ask(2, "K").ask(1, "5")
    stale = heard.ask(2, "2").ask(2, "Q").ask(1, "5")

    def choices(bot, game):
        return {bot(game.view(0), Random(seed)) for seed in range(30)}

    assert choices(bots.forgetful, heard) == {Ask(1, "K")}
    assert choices(bots.forgetful, stale) > choices(bots.memory, stale)


def test_no_ask_is_likelier_than_the_likeliest_bots():
    for game in random_positions(tables=SMALL):
        if not game.over:
            view = game.view(game.turn)
            odds = deduce(view)
            highest = max(odds.holds(*ask) for ask in view.legal_asks())
            assert odds.holds(*bots.likeliest(view, Random(0))) == highest


@pytest.mark.parametrize("kind", CAST)
def test_every_ask_is_explained_to_someone_who_may_see_the_hand(kind):
    table = play([("Bo", kind), ("Cy", kind)], seed=1, rules=SHORT)
    asks = list(asks_of(table))
    end = asks[-1]
    while end.can_next:
        end = end.on_next()
    for state in asks:
        thought = state.on_see("everything").thought
        assert thought.endswith("”")
        assert "{" not in thought
        assert state.thought in ("", thought)
        assert end.on_jump(state.line.shown).thought == thought


@pytest.mark.parametrize("kind", CAST)
def test_what_a_bot_says_during_a_game_does_not_depend_on_its_hand(kind):
    for game, twin, seat in look_alikes(tables=SMALL):
        players = [("", "person" if it == seat else kind) for it in range(game.players)]
        one, other = (play(players, game=it) for it in (game, twin))
        for shown in range(len(game.events)):
            assert one.on_jump(shown).thought == other.on_jump(shown).thought


def test_your_own_bot_can_take_a_seat_and_its_game_opens_without_it():
    def first_ask(view, rng):
        return view.legal_asks()[0]

    start = play([("Mine", first_ask), ("Bo", bots.memory)], seed=1)
    moved = start.on_next()
    assert moved.line.game.moves == (start.line.game.legal_asks()[0],)
    assert play().resume(moved.bookmark()).line == moved.line


def test_a_replay_opens_at_a_move_and_runs_to_the_end():
    game = finish(Game.deal(2, seed=1, rules=SHORT))
    table = replay(game, ["Mine", "Bo"], start=3).on_next()
    assert "Move 3 of" in table.html()
    end = table.on_jump(999)
    assert "That was the last book" in unescape(str(end.html()))
    assert table.resume(end.bookmark()).line == end.line
