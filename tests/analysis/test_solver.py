"""Solved figures are the brute force's, and trees and trials bear them out."""

from fractions import Fraction
from itertools import islice, product
from math import sqrt

import pytest

from gofish_core import Ask, Game, Refusal, Rules, analyse, bots
from gofish_core.analysis import Ending, Kind, Seen, solved, solver, tree, trials
from tests.analysis import brute_force
from tests.playing import positions, random_deals

THREE_RANKS = Rules(ranks="J Q K", hand_size=3)
EXAMPLE = Game.arrange(["J J Q K K K", "J Q"], rules=THREE_RANKS)
JACKS, QUEENS, KINGS = EXAMPLE.legal_asks()
HOUSES = [
    {},
    {"after_miss": "asked"},
    {"lucky_draw": "secret"},
    {"empty_hand": "at once"},
    {"ends": "first empty"},
    {"lucky_draw": "secret", "empty_hand": "at once"},
]
RULES = [
    *(THREE_RANKS.but(**house) for house in HOUSES),
    *(THREE_RANKS.but(book_size=2, hand_size=4, **house) for house in HOUSES),
    THREE_RANKS.but(book_size=2, hand_size=2),
    Rules(ranks="Q K", hand_size=2),
    Rules(ranks="chat\nchien\nlapin", cards="words", hand_size=4),
]


def open_positions(rules, deals, most_to_draw):
    """Positions set by random play, in which some ask is neither a sure win nor a sure loss."""
    for seed, start in enumerate(random_deals(deals, [(2, rules)])):
        for game in map(Game.as_scripted, positions(start, seed)):
            if not game.over and len(game.ocean) <= most_to_draw:
                figures = solved(game.view(game.turn))
                if any(0 < figures.wins(ask) < 1 for ask in figures.asks):
                    yield game


def nodes(node):
    yield node
    for branch in node.branches:
        yield from nodes(branch.node)


def test_the_likeliest_ask_is_the_worst_in_the_example():
    figures = analyse(EXAMPLE.view(0))
    assert {ask: (figures.catches(ask), figures.wins(ask)) for ask in figures.asks} == {
        QUEENS: (Fraction(12, 15), Fraction(11, 20)),
        JACKS: (Fraction(9, 15), Fraction(13, 20)),
        KINGS: (Fraction(5, 15), Fraction(7, 10)),
    }
    assert (figures.exact, figures.final, figures.margin(KINGS)) == (True, True, 0)
    assert (figures.best, figures.ranked) == ((KINGS,), (KINGS, JACKS, QUEENS))
    assert figures.cost(QUEENS) == Fraction(3, 20)


def assert_is_the_brute_forces(game, bot):
    figures = solved(game.view(game.turn), against=bot)
    wins = {ask: figures.wins(ask) for ask in figures.asks}
    assert wins == brute_force.values(game, bot)
    assert {type(it) for it in wins.values()} == {Fraction}


@pytest.mark.parametrize("bot", [bots.memory, bots.random])
def test_the_example_is_the_brute_forces(bot):
    assert_is_the_brute_forces(EXAMPLE, bot)


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_solved_figures_are_the_brute_forces(rules):
    games = list(islice(open_positions(rules, 20, 4), 4))
    assert len(games) == 4
    for game in games:
        assert_is_the_brute_forces(game, bots.memory)
    assert_is_the_brute_forces(games[-1], bots.random)


@pytest.mark.parametrize(
    ("hands", "books"),
    [
        (["10 10 10 J J J Q Q K K", "Q K"], ()),  # it can end in a tie
        (["9 9 9 10 10 10 J J J Q Q K K K", "Q K"], ()),
        (["J J Q K K K", "J Q"], ["10", ""]),
    ],
)
def test_so_are_those_with_more_ranks(hands, books):
    ranks = {*" ".join([*hands, *books]).split()}
    game = Game.arrange(hands, rules=Rules(ranks), books=books)
    assert_is_the_brute_forces(game, bots.memory)


def test_memory_knows_that_your_pair_left_you_none_of_its_rank():
    game = Game.deal(2, 28, THREE_RANKS.but(book_size=2, hand_size=2))
    for rank in "JKQ":
        game = game.ask(1 - game.turn, rank)
    assert_is_the_brute_forces(game.as_scripted(), bots.memory)


def test_so_are_those_of_whole_games_with_their_sure_endings():
    for start in random_deals(1, [(2, THREE_RANKS.but(hand_size=4))]):
        for game in list(positions(start))[:-1]:
            assert_is_the_brute_forces(game.as_scripted(), bots.memory)


@pytest.mark.parametrize("book_size", [2, 4])
def test_the_hardest_openings_with_three_ranks_are_solved(book_size):
    hands = (["J", "Q"], ["J", ""], ["J Q", "K"])
    for house, cards, bot in product(HOUSES[:4:2], hands, (bots.memory, bots.random)):
        game = Game.arrange(cards, rules=THREE_RANKS.but(book_size=book_size, **house))
        assert solved(game.view(0), bot)


def test_it_gives_up_on_a_count_of_work(monkeypatch):
    view = EXAMPLE.view(0)
    work = solver.solve.__wrapped__(view, True).work
    monkeypatch.setattr(solver, "MAX_WORK", work)
    assert solver.solve.__wrapped__(view, True)
    monkeypatch.setattr(solver, "MAX_WORK", work - 1)
    assert solver.solve.__wrapped__(view, True) is None


@pytest.mark.parametrize("rules", [*RULES, Rules()], ids=repr)
def test_a_trees_arithmetic_adds_up_to_the_figures(rules):
    games = list(islice(open_positions(rules, 20, 4), 3))
    assert games
    for game in games:
        view = game.view(game.turn)
        root, figures = tree(view), solved(view)
        assert {it.ask: it.wins for it in root.branches} == {
            ask: figures.wins(ask) for ask in view.legal_asks()
        }
        assert tuple(it.ask for it in root.branches if it.best) == figures.best
        for node in islice(nodes(root), 2_000):
            cards = len(node.hand) + node.their_cards + node.ocean_size
            assert cards + sum(node.books) * rules.book_size == len(rules.deck)
            if node.kind is Kind.CHANCE:
                assert sum(it.chance for it in node.branches) == 1
                assert sum(it.share for it in node.branches) == node.wins
                assert len({it.seen[0] for it in node.branches}) == len(node.branches)
            elif node.kind is Kind.CHOICE:
                assert max(it.wins for it in node.branches) == node.wins
            else:
                assert (node.branches, node.wins * 2 % 1) == ((), 0)


def test_branches_say_what_is_seen():
    kings = tree(EXAMPLE.view(0), KINGS)
    assert [(*it.seen, it.chance * kings.out_of) for it in kings.branches] == [
        (Seen(True, "K", 1, (), False, "K"), 10),
        (Seen(True, "K", 0, ("K",), True, "K"), 5),
        (Seen(True, "K", 0, ("J",), False, None), 6),
        (Seen(True, "K", 0, ("Q",), False, None), 9),
    ]
    caught, lucky = kings.at([0]), kings.at([1])
    assert (caught.kind, caught.hand, caught.books) == (Kind.CHOICE, ("J", "J", "Q"), (1, 0))
    assert (lucky.ending, lucky.wins) == (Ending.FORCED, 1)
    with pytest.raises(Refusal, match="no such branch"):
        kings.at([1, 0])


def test_what_must_follow_is_folded_into_its_branch():
    book_of_kings = tree(EXAMPLE.view(0), JACKS).branches[-1]
    assert book_of_kings.seen == (
        Seen(True, "J", 0, ("K",), False, "K"),
        Seen(False, "Q", 1, (), False, None),
    )


def test_draws_that_end_alike_are_one_branch():
    view = Game.arrange(["J Q K K", "J J Q K"], rules=THREE_RANKS).view(0)
    *_, lucky, unlucky = tree(view, JACKS).branches
    assert (lucky.seen[0].drew, lucky.chance, lucky.wins) == (("J",), Fraction(3, 56), 1)
    assert (unlucky.seen[0].drew, unlucky.chance, unlucky.wins) == (("Q", "K"), Fraction(1, 56), 0)


@pytest.mark.parametrize("rules", [THREE_RANKS, RULES[4], RULES[-3]], ids=repr)
def test_trials_settle_on_the_solved_figure(rules):
    game, games = next(open_positions(rules, 20, 6)), 1_500
    view = game.view(game.turn)
    for ask in view.legal_asks():
        shares = list(islice(trials(view, ask), games))
        assert abs(sum(shares) / games - solved(view).wins(ask)) < 3 * 0.5 / sqrt(games)
        assert shares[:40] == list(islice(trials(view, ask), 40))


def test_each_seed_has_its_own_trials():
    one, other = (list(islice(trials(EXAMPLE.view(0), Ask(1, "K"), it), 40)) for it in (1, 2))
    assert one != other
