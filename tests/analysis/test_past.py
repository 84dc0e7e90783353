"""The solver learns from past asks as it does from future ones, so a tree's figures come true."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from gofish_core import Game, Rules, analyse, bots, events, infer
from gofish_core.analysis import Kind, Method, Seen, catches, past, solved, solver, tree
from gofish_core.deduction import cases
from tests.analysis import brute_force
from tests.analysis.test_solver import RULES, THREE_RANKS, assert_is_the_brute_forces

# Seat 1 asks for its one King while it holds two Queens, as your catch of three then shows.
SLIP = Game.arrange(["J Q", "Q Q K"], "Q ...", THREE_RANKS, first=1).ask(0, "K").ask(1, "Q")


def played(rules, seed, bot=bots.memory, scripted=0):
    """Each position after an author's first asks, in a game in which seat 0 asks at random."""
    game, rng = Game.deal(2, seed, rules, first=seed % 2), Random(seed)
    while not game.over:
        game = game.as_scripted(scripted)
        if len(game.moves) >= scripted:
            yield game
        chooser = bot if game.turn and len(game.moves) >= scripted else bots.random
        game = game.play(chooser(game.view(game.turn), rng))
    yield game


def sights(view):
    """Each ask, and each draw to an empty hand, as a tree would tell it."""
    told = []
    for event in view.events:
        yours = getattr(event, "player", None) == view.seat
        if isinstance(event, events.Asked):
            told.append(Seen(yours, event.wanted, 0, (), False, None))
        elif isinstance(event, events.Drew):
            if event.rule.name in ("EMPTY_HAND", "DRAW_AT_ONCE"):
                told.append(Seen(yours, None, 0, (), False, None))
            told[-1] = told[-1]._replace(drew=(event.card.rank,) if yours else ())
        elif isinstance(event, events.HandedOver):
            told[-1] = told[-1]._replace(caught=len(event.cards))
        elif isinstance(event, events.Showed):
            told[-1] = told[-1]._replace(drew=(event.card.rank,), lucky=True)
        elif isinstance(event, events.Booked) and told:
            drew = () if told[-1].caught else (event.book,)
            told[-1] = told[-1]._replace(drew=drew, book=event.book)
    return told


def arrivals(games, most_to_draw):
    """Each node that the game goes on to reach in any of its trees, with the view on arrival."""
    story = sights(games[-1].view(0))
    turns = {len(sights(game.view(0))): game.view(0) for game in games if game.turn == 0}
    for at, view in turns.items():
        if view.ocean_size > most_to_draw or not solved(view):
            continue
        node = tree(view)
        while not node.ending:
            if node.kind is Kind.CHOICE:
                (branch,) = (it for it in node.branches if it.ask.wanted == story[at].asked)
            else:
                (branch,) = (it for it in node.branches if tells(it.seen[0], story[at]))
            node, at = branch.node, at + len(branch.seen)
            if branch.seen and at in turns:
                yield node, turns[at]


def tells(seen, real):
    return seen._replace(drew=real.drew) == real and (
        seen.drew == real.drew or (real.drew and real.drew[0] in seen.drew)
    )


def assert_figures_come_true(rules, seeds, most_to_draw, least):
    open_nodes = 0
    for seed in seeds:
        for node, view in arrivals(list(played(rules, seed, scripted=seed % 3)), most_to_draw):
            figures = analyse(view)
            assert (figures.exact, figures.top) == (True, node.wins)
            if node.kind is Kind.CHOICE:
                assert {it.ask: it.wins for it in node.branches} == {
                    ask: figures.wins(ask) for ask in figures.asks
                }
            open_nodes += not node.ending
    assert open_nodes >= least


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_a_node_is_its_figure_on_arrival(rules):
    assert_figures_come_true(rules, range(20), 11, least=1)


def test_so_is_a_node_in_a_full_decks_ending():
    assert_figures_come_true(Rules(), range(25), 4, least=3)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*RULES, Rules(), Rules(book_size=2)], ids=repr)
def test_so_are_those_of_many_more_games(rules):
    assert_figures_come_true(rules, range(25, 225), 11 if rules in RULES else 4, least=5)


def after_their_choices(rules, bot):
    for seed in range(40):
        for game in played(rules, seed, bot, scripted=seed % 2):
            chosen = game.view(0).history[game.scripted :]
            if game.turn == 0 and 0 < len(game.ocean) <= 4 and any(it.asker for it in chosen):
                yield game
                break


@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.parametrize("bot", [bots.memory, bots.random])
def test_hands_and_figures_are_the_brute_forces(rules, bot):
    games = list(islice(after_their_choices(rules, bot), 2))
    assert len(games) == 2
    for game in games:
        hands = past.fitting_hands(game.view(0), bot is bots.memory)
        chances = {hand: Fraction(weight, sum(hands.values())) for hand, weight in hands.items()}
        assert chances == brute_force.hands(game, bot)
        assert_is_the_brute_forces(game, bot)


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_scripted_asks_leave_the_count_of_hands(rules):
    for seed in range(4):
        for game in map(Game.as_scripted, played(rules, seed, bots.random)):
            if game.turn == 0:
                hands, counted = past.fitting_hands(game.view(0), True), cases(game.view(0), 1, 400)
                assert len(hands) == len(counted)
                assert len({Fraction(hands[it.ranks], it.ways) for it in counted}) == 1


def test_a_catch_is_as_likely_as_its_branches():
    for game in islice(after_their_choices(THREE_RANKS, bots.memory), 10):
        view = game.view(0)
        for ask in view.legal_asks():
            branches = [it.chance for it in tree(view, ask).branches if it.seen[0].caught]
            assert analyse(view).catches(ask) == catches(view, ask) == sum(branches)


def test_figures_are_not_exact_against_someone_who_is_not_memory():
    assert brute_force.hands(SLIP, bots.memory) == {}
    figures = analyse(SLIP.view(0))
    assert (figures.method, figures.exact) == (Method.SOLVED, False)
    assert analyse(SLIP.as_scripted().view(0)).exact
    assert solved(SLIP.view(0), against=bots.random).exact


def test_they_then_start_from_the_inferred_hands():
    games = (game for seed in range(30) for game in played(THREE_RANKS, seed, bots.random))
    estimates = [analyse(game.view(0)) for game in games if game.turn == 0]
    estimates = [it for it in estimates if not it.exact]
    assert len(estimates) > 5
    for figures in estimates:
        for ask in figures.asks:
            assert figures.catches(ask) == pytest.approx(infer(figures.view).holds(*ask))


def test_nor_are_they_exact_if_the_past_is_too_much_work(monkeypatch):
    view = next(after_their_choices(THREE_RANKS, bots.memory)).view(0)
    assert solver.solve.__wrapped__(view, True).fits
    monkeypatch.setattr(past, "MAX_WORK", 1)
    assert not solver.solve.__wrapped__(view, True).fits
