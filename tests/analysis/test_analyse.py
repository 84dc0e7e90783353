"""The public call: which method answers, what it refuses, and that it sees only the view."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest

from gofish_core import Ask, Game, IllegalMove, Refusal, Rules, analyse, analysis, bots, deduce
from gofish_core.analysis import Method, begin, playouts, slices, solved, solver, tree, trials
from gofish_core.engine.cards import FACE_DOWN
from tests.playing import FULL_VARIANT_TABLES, finish, look_alike, random_positions

SHORT = Rules(ranks="J Q K", hand_size=3)
SMALL = Game.deal(2, 1, SHORT)
THREE_PLAYERS = Game.deal(3, 1, Rules(ranks="9 10 J Q K", hand_size=3))


def forget():
    for cache in (analysis._solved, solver.solve, slices.slices_of):
        cache.cache_clear()


@pytest.mark.parametrize(
    ("game", "method"),
    [
        (SMALL, Method.SOLVED),
        (Game.deal(2, 1), Method.PLAYED_OUT),
        (THREE_PLAYERS, Method.PLAYED_OUT),
        (Game.deal(2, 1, SHORT.but(refill="fresh hand")), Method.PLAYED_OUT),
        (Game.deal(2, 1, SHORT.but(ask_for="card")), Method.UNKNOWN),
    ],
)
def test_the_method_suits_the_position(game, method):
    figures = begin(game.view(0))
    assert (figures.method, figures.exact) == (method, method is Method.SOLVED)
    assert (solved(game.view(0)) is not None) == figures.exact
    kind = {Method.SOLVED: Fraction, Method.PLAYED_OUT: float, Method.UNKNOWN: type(None)}[method]
    assert {type(figures.wins(ask)) for ask in figures.asks} == {kind}
    assert figures.ranked[0] in figures.best
    for ask in figures.asks:
        assert figures.catches(ask) == deduce(game.view(0)).holds(*ask)


def test_every_variant_has_the_chance_of_a_catch():
    unknown = 0
    for game in random_positions(1, FULL_VARIANT_TABLES):
        if not game.legal_asks():
            continue
        figures = begin(game.view(game.turn))
        for ask in figures.asks:
            is_there = bool(game.rules.asking.given(game.hands[ask.target], ask.wanted))
            assert 0 <= figures.catches(ask) <= 1
            assert figures.catches(ask) != (not is_there)
        if figures.method is Method.UNKNOWN:
            unknown += 1
            assert (figures.top, figures.margin(ask), figures.cost(ask)) == (None, None, None)
            assert (figures.best, figures.final) == (figures.asks, True)
            with pytest.raises(Refusal, match="isn't known under these rules"):
                trials(figures.view, ask)
    assert unknown > 5


def test_slices_narrow_and_end_on_the_analysis():
    view = THREE_PLAYERS.view(0)
    forget()
    chain = [begin(view)]
    while not chain[-1].final:
        chain.append(chain[-1].narrowed())
    ask = chain[0].asks[0]
    assert chain[0].margin(ask) > playouts.MARGIN >= chain[-1].margin(ask)
    assert chain[0].narrowed() == chain[1]
    assert chain[-1].narrowed() is chain[-1]
    forget()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(analyse, [view] * 3)) == [chain[-1]] * 3
    shares = list(islice(trials(view, ask), 1_000))
    assert abs(sum(shares) / 1_000 - chain[-1].wins(ask)) < 0.06


def test_an_interrupted_slice_is_played_again(monkeypatch):
    view = THREE_PLAYERS.view(0)
    expected = begin(view).narrowed()
    forget()
    first = begin(view)
    with monkeypatch.context() as patch:
        patch.setattr(playouts, "fmean", None)
        with pytest.raises(TypeError):
            first.narrowed()
    assert first.narrowed() == expected


def test_deals_that_look_alike_have_the_same_analysis():
    tables = [(2, SHORT), (2, SHORT.but(book_size=2)), (3, THREE_PLAYERS.rules)]
    methods = set()
    for seed, game in enumerate(random_positions(4, tables)):
        if twin := look_alike(game, game.turn, seed):
            figures = begin(game.view(game.turn))
            forget()
            assert begin(twin.view(game.turn)) == figures
            methods.add(figures.method)
    assert methods == {Method.SOLVED, Method.PLAYED_OUT}


@pytest.mark.parametrize("call", [analyse, begin, solved, tree, lambda it: trials(it, Ask(1, "K"))])
@pytest.mark.parametrize(
    ("view", "why"),
    [
        (SMALL.view(1), "It is seat 0's turn"),
        (SMALL.view(None), "A spectator"),
        (finish(SMALL).view(0), "The game is over"),
        (SMALL.view(0, at=2), "still moving"),
        (SMALL.play(SMALL.legal_asks()[0]).view(0, len(SMALL.events) + 1), "still moving"),
        (replace(SMALL.view(0), hand=(FACE_DOWN,)), "own cards isn't known"),
        (SMALL, "needs one seat's view"),
    ],
)
def test_a_view_with_no_ask_is_refused(call, view, why):
    with pytest.raises(Refusal, match=why):
        call(view)


def test_a_seat_that_can_only_pass_is_refused():
    rules = Rules.named("literature", ranks="2 3")
    game = Game.arrange(["2♠", "3♥ 2♦", "3♠", "3♦", "2♥ 2♣", "3♣"], rules=rules)
    with pytest.raises(Refusal, match="only claim or pass"):
        analyse(game.claim("low spades", [0, 2]).view(0))


def test_an_ask_is_read_and_checked_as_in_a_game():
    view = Game.arrange(["J J K", "Q K"], rules=SHORT).view(0)
    figures = analyse(view)
    assert figures.wins((1, "kings")) == figures.wins(Ask(1, "K")) == tree(view, (1, "king")).wins
    for ask, why in [(Ask(1, "Q"), "no Queens"), (Ask(0, "K"), "yourself"), ("K", "looks like")]:
        for call in (figures.wins, figures.catches, figures.margin, lambda it: tree(view, it)):
            with pytest.raises(IllegalMove, match=why):
                call(ask)


def test_only_what_is_solved_has_a_tree_and_only_against_two_bots():
    with pytest.raises(Refusal, match="isn't solved"):
        tree(THREE_PLAYERS.view(0))
    with pytest.raises(Refusal, match="only against"):
        solved(SMALL.view(0), against=bots.expert)
