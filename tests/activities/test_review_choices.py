"""The review's chances of winning: the curve, marks and puzzles."""

from dataclasses import replace
from functools import cache
from html import unescape
from itertools import pairwise
from random import Random

import pytest

from gofish_core import Ask, Game, Rules, analysis, bots
from gofish_core.activities import links
from gofish_core.activities.play.play import play
from gofish_core.activities.review import study
from gofish_core.activities.review.findings import own_asks
from gofish_core.activities.review.review import review
from gofish_core.activities.review.weighed import WeighedAsk
from gofish_core.analysis import Analysis, Method
from gofish_core.engine import Refusal
from gofish_core.render.narration import NAMES
from tests.activities.test_review import counted, do
from tests.playing import finish
from tests.pressing import Page
from tests.rooms.test_friends import HOST, acting, history, lobby

TINY = Rules(ranks="J Q K", hand_size=3)
JACKS, QUEENS, KINGS = (Ask(1, rank) for rank in "JQK")


def best(view, rng):
    return analysis.analyse(view).ranked[0]


def played(game, bot, seed=0):
    rng = Random(seed)
    while not game.over:
        game = game.play((bots.memory if game.turn else bot)(game.view(game.turn), rng))
    return game


def opened(game):
    return review(game, NAMES[: game.players], 0)


def text(page):
    return unescape(str(counted(page).html()))


def example(ask):
    """Queens are the likeliest catch and win 11/20. Jacks win 13/20, and Kings 7/10."""
    return played(Game.arrange(["J J Q K K K", "J Q"], rules=TINY).play(ask), best)


@cache
def tiny_reviews(bot, count=40):
    games = (played(Game.deal(2, seed, TINY), bot, seed) for seed in range(count))
    return [counted(opened(game)) for game in games]


def attempt(page, ask):
    return do(do(page, "pick", wanted=ask.wanted), "ask", target=ask.target)


def test_a_beaten_ask_is_marked_with_the_better_one_and_its_cost():
    page = counted(opened(example(QUEENS)))
    assert page.study.marked == page.asks[:1]
    assert "Another choice wins about 15 more games in 100." in text(page)
    assert "for Kings, your chance of winning goes from 55% to 70%." in text(do(page, "next"))
    assert not any(word in text(page) for word in ("Luck", "Not split"))


def test_best_play_is_never_marked():
    assert not any(page.study.marked for page in tiny_reviews(best))


def test_a_played_out_ask_is_marked_only_when_clear_of_the_margin_and_borne_out():
    view = example(QUEENS).view(0)
    own = own_asks(view)[0]
    wins = {JACKS: 0.6, QUEENS: 0.5, KINGS: 0.62}
    clear = Analysis(view.at(own.start), Method.PLAYED_OUT, (KINGS, JACKS), wins)
    assert WeighedAsk(own, clear, clear).marked
    assert not WeighedAsk(own, clear).marked
    assert not WeighedAsk(own, clear, replace(clear, _next=lambda: clear)).marked
    assert not WeighedAsk(own, clear, replace(clear, _wins={**wins, QUEENS: 0.6})).marked
    level = WeighedAsk(own, replace(clear, best=(KINGS, JACKS, QUEENS)))
    assert not level.marked


def test_a_fluke_in_an_opening_is_not_marked():
    """This deal's first play-outs put 2s five points ahead. In the long run they aren't."""
    game = Game.deal(3, 6).ask(2, "Q")
    opening = study.Study(game.view(0))
    (own,) = opening.asks
    while work := opening.chore(own):
        work()
    assert own.ask in opening.choices[own].trailing
    assert not opening.marked


def test_the_comparison_opens_on_the_ask_and_the_better_one():
    page = counted(do(counted(opened(example(QUEENS))), "next"))
    assert page.compared[0].asks == (QUEENS, KINGS)
    tree = do(page, "advice_page", name="tree")
    assert text(tree) != text(page)
    assert (tree.comparison.page, do(tree, "next").comparison.page) == ("tree", "why")


def test_the_curve_breaks_where_the_method_changes():
    page = counted(opened(played(Game.deal(2, 1, Rules(ranks="A 2 3 4 5 6 7")), bots.memory)))
    solved = [page.study.choices[own].analysis.method for own in page.asks]
    changes = sum(one != other for one, other in pairwise(solved))
    assert 0 < changes == text(page).count("gf-divide") == text(page).count("<polyline") - 1


def test_the_opening_comes_first_and_level_asks_are_not_played_to_the_end(monkeypatch):
    monkeypatch.setattr(study, "SPELL", 0)
    page = opened(played(Game.deal(2, 3, Rules(ranks="A 2 3 4 5 6 7 8 9")), bots.coach))
    while page.study.opening is None:
        page.chore()()
    first = Page(page).soup.select_one(".gf-review-opening")
    assert "Done well" in first.text
    assert len(page.study.choices) < len(page.asks) / 3
    while len(page.study.choices) < len(page.asks):
        page.chore()()
    assert "<polyline" in page.html()
    assert "Weighing the choices" in page.html()
    assert Page(counted(page)).soup.select_one(".gf-review-opening") == first
    choices = counted(page).study.choices.values()
    assert any(not choice.analysis.final for choice in choices)
    for choice in choices:
        assert choice.analysis.view == page.line.game.rewind(choice.own.move - 1).view(0)
    left = next(it for it in choices if not it.analysis.final)
    counted(page.forward("tab", "Log").on_jump(left.own.start))
    assert page.study.choices[left.own].analysis == analysis.analyse(left.analysis.view)


def test_a_marked_moment_is_a_puzzle_that_hides_its_answer():
    table = play([("You", "person"), ("Bo", "memory")], game=example(QUEENS))
    puzzle = do(counted(do(table, "review")), "puzzle")
    assert "70%" not in text(puzzle)
    assert "for Queens" not in text(do(puzzle, "tab", name="Log"))
    wrong = attempt(puzzle, JACKS)
    assert "Jacks, your chance of winning is 65%. There is a better choice." in text(wrong)
    assert "70%" not in text(wrong)
    assert not wrong.review.compared
    assert attempt(wrong, Ask(0, "K")).review.remark
    right = attempt(wrong, KINGS)
    assert "Kings, your chance of winning is 70%. That is the best choice." in text(right)
    assert "Kings, your chance of winning is 70%." in text(do(wrong, "give_up"))
    assert right.line == table.line
    assert do(right, "next").review.current is None
    reloaded = play().resume(links.unpack(links.pack(puzzle.bookmark())))
    assert counted(reloaded).review.may_ask


def test_a_puzzle_in_a_room_leaves_the_shared_game_alone():
    *_, ended = history(acting(lobby("Mia", rules=TINY, players=2), HOST, "start").room)
    puzzle = counted(acting(ended, 1, "review", "next", "puzzle"))
    ask = puzzle.board.review.current.ask
    tried = attempt(puzzle, ask)
    assert (tried.board.review.guess.tried, tried.room) == (ask, ended)


@pytest.mark.parametrize(("players", "name"), [(2, "make-ten"), (6, "literature")])
def test_a_variant_that_is_not_covered_says_so(players, name):
    page = opened(finish(Game.deal(players, 3, Rules.named(name, ranks="4 5 6"))))
    for shown in (page, do(page, "next")):
        assert "the chance of winning isn't known" in text(shown)
        assert "<polyline" not in text(shown)
        with pytest.raises(Refusal, match="no ask to retry"):
            do(shown, "puzzle")
    assert "Different rules" in text(page)
