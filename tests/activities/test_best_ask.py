"""Find the best ask: which positions are set, and their page."""

import json
from dataclasses import replace
from fractions import Fraction
from html import unescape

import pytest

from gofish_core import Game, ImpossibleGame, Refusal, Rules, analysis, bots
from gofish_core.activities.puzzles.best_ask import BestAsk
from gofish_core.activities.puzzles.finder import find_best_ask
from gofish_core.activities.puzzles.page import puzzles
from gofish_core.activities.puzzles.puzzle import LEVELS
from tests.activities.test_puzzles import DEDUCTIONS, PAGE, titled, words
from tests.playing import look_alike

COURT = Rules("J Q K")
WRITTEN = range(len(DEDUCTIONS), len(PAGE.written))
FOUND = [(level, seed) for level in LEVELS for seed in (0, 1, 999_999)]


def opened(which):
    if isinstance(which, int):
        return PAGE.on_puzzle(which)
    return replace(PAGE, next_seed=which[1]).on_new(which[0], best=True)


def finished(page):
    while work := page.chore():
        work()
    return page


@pytest.mark.parametrize("which", [*WRITTEN, *FOUND], ids=str)
def test_the_best_ask_leads_clearly_and_only_it_solves_the_puzzle(which):
    page = opened(which)
    puzzle, solved = page.puzzle, analysis.solved(page.puzzle.view)
    best, *others = solved.ranked
    assert all(solved.cost(ask) >= Fraction(1, 10) for ask in others)
    assert best in analysis.solved(puzzle.view, bots.random).best
    assert (puzzle.level == 3) == (solved.catches(best) < max(map(solved.catches, others)))
    assert puzzle.has_plain_reason
    assert page.question.right == {puzzle.label(best)} < set(page.question.choices)
    for label, ask in puzzle.asks.items():
        after = page.forward("pick", ask.wanted).forward("ask", ask.target)
        assert after.settled == (ask == best) == bool(len(after.solved) + after.new_solved)
        assert after.reply()[1] == puzzle.why(label).text
        assert PAGE.resume(json.loads(json.dumps(after.bookmark()))) == after
    if which in FOUND:
        assert find_best_ask(which[0], puzzle.seed) == puzzle
        assert puzzle.level == which[0]


def test_a_position_worked_by_hand():
    # Bo's one card is a Queen 3 times in 4, and Bo has a book already.
    puzzle = titled("A book behind").puzzle
    assert puzzle.hints[1].startswith("The chances of a catch are Queens 75% and Kings 25%.")
    assert puzzle.reason.text == (
        "If you ask Bo for Kings, your chance of winning is 75%. That is the best choice. "
        "“Go for the book”: If you ask for Kings, your chance of a book at once is 50%. "
        "With Queens, it is 0%."
    )


@pytest.mark.parametrize("index", WRITTEN)
def test_the_comparison_waits_for_the_answer_on_the_wall_and_for_the_class(index):
    page = PAGE.on_puzzle(index)
    puzzle = page.puzzle
    slipped = page.on_hint().on_hint().on_choose(puzzle.label(puzzle.rival))
    for early in page, page.on_hint().on_hint(), slipped:
        for html in words(finished(early)), unescape(early.audience().html):
            assert puzzle.assumption in html
            assert "gf-advice" not in html
            assert puzzle.reason.text not in html
        assert json.loads(early.audience().action()["question"])["right"] == []
        for action in {"do": "tab", "name": "Asks"}, {"do": "advice_page", "name": "tree"}:
            with pytest.raises(Refusal):
                early.act(action)
    for shown in slipped.on_choose(puzzle.right[0]), page.on_show_answer():
        assert shown.compared.asks == (puzzle.best, puzzle.rival)
        assert "gf-two-asks" in words(finished(shown))
        assert "gf-two-asks" in shown.audience().html
        branch = shown.forward("advice_page", "tree").forward("advice_open", 0)
        assert branch.compared.path == (0,)
        assert branch.audience().html != shown.audience().html
        assert branch.on_next().compared is None


def test_hidden_cards_change_nothing():
    puzzle = titled("A book behind").puzzle
    twins = [replace(puzzle, start=look_alike(puzzle.game, 0, seed)) for seed in range(8)]
    assert len({twin.game.hands[1][0].rank for twin in twins}) == 2
    assert len({finished(puzzles(twin).on_next()).html() for twin in twins}) == 1


def test_best_asks_move_no_other_puzzle_and_have_their_own_list():
    mixed = puzzles(*PAGE.written[len(DEDUCTIONS) :], *DEDUCTIONS)
    assert list(mixed.written[:16]) == DEDUCTIONS == list(puzzles(*DEDUCTIONS).written)
    others, best = words(PAGE.on_panel("list")).split("<h3>Best ask</h3>")
    assert ("Two to draw" in best, "Two to draw" in others) == (True, False)
    assert puzzles(*DEDUCTIONS).on_new(1, best=True).puzzle.kind == "best"
    assert PAGE.on_puzzle(16).on_new(1, best=False).puzzle.kind != "best"


@pytest.mark.parametrize(
    ("message", "game"),
    [
        ("7/10 .* 13/20 .* 10 points", Game.arrange(["J J Q K K K", "J Q"], rules=COURT)),
        ("can't be solved", Game.deal(2, 0)),
        ("can't be solved", Game.arrange(["J Q", "J K", "Q K"], rules=COURT)),
        ("only one ask", Game.arrange(["J J", "Q K"], rules=COURT)),
        ("it is Bo's", Game.arrange(["J Q", "Q K"], rules=COURT, first=1)),
    ],
)
def test_an_unfit_position_is_refused_with_the_reason(message, game):
    with pytest.raises(ImpossibleGame, match=message):
        BestAsk("T", game)


def test_an_ask_that_is_best_only_against_memory_is_refused(monkeypatch):
    """Such positions are rare, so here the random bot is made to favour the other ask."""
    puzzle, solved = titled("A book behind").puzzle, analysis.solved

    def disagreeing(view, against):
        real = solved(view, against)
        return replace(real, best=(puzzle.rival,)) if against is bots.random else real

    monkeypatch.setattr(analysis, "solved", disagreeing)
    with pytest.raises(ImpossibleGame, match="Bo for Queens is better against the random bot"):
        BestAsk("T", puzzle.game)
