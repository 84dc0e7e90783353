"""Every reason is true, and every shipped best-ask position has a plain one."""

from fractions import Fraction
from random import Random

import pytest

from gofish_core import Ask, Game, Rules, analysis, bots
from gofish_core.activities.puzzles.finder import find_best_ask
from gofish_core.activities.questions.best import judge_ask
from gofish_core.activities.questions.grounds import grounds, suggested_ask
from gofish_core.activities.questions.why import explain
from gofish_core.analysis import Analysis, Method
from gofish_core.engine.events import Moved
from gofish_core.locale import speaking
from gofish_core.render.narration import NAMES, Narrator
from tests.playing import SHORT_VARIANT_TABLES

YOU, BO = 0, 1
COURT, FOUR = Rules(ranks="J Q K"), Rules(ranks="A J Q K")


def after(game, *asks):
    for wanted in asks:
        game = game.ask(1 - game.turn, wanted)
    return game.as_scripted().view(YOU)


def court(hands, ocean="...", asks="", **more):
    return after(Game.arrange(hands, ocean, COURT, **more), *asks)


SHIPPED = {
    "sure-catch": (
        after(
            Game.arrange(["K K", "J J Q Q K"], "J Q Q J K", FOUR, books=["A", ""], first=BO),
            *"QKKJ",
        ),
        "sure",
    ),
    "ask-again": (
        after(Game.arrange(["J Q Q", "Q"], "K J ...", FOUR, books=["A", ""]), *"JQQ"),
        "again",
    ),
    "likeliest-loses": (court(["Q K K K", "Q"], books=["", "J"]), "book"),
    "from-odds": (court(["J J Q K K K", "J Q"]), "book"),
    "three-ways": (court(["J Q K K", "J J J K"], "Q ...", "KQ"), "sure"),
    "long-shot": (court(["J J K", "Q Q Q"], "K K K ...", "KJQ"), "miss"),
    "two to draw": (court(["Q K K K", "Q Q"], books=["J", ""]), "sure"),
    "one short": (court(["Q Q K K K", "Q"], books=["J", ""]), "turn"),
    "your move": (court(["J J Q Q K", "K K"], "J Q ...", "KKJ", first=BO), "miss"),
}


def chance_in_tree(view, ask, happens):
    branches = analysis.tree(view, ask).branches
    return sum((it.chance for it in branches if happens(it.seen[0])), Fraction(0))


def wins_if(view, ask, caught):
    these = [it for it in analysis.tree(view, ask).branches if bool(it.seen[0].caught) == caught]
    return sum(it.share for it in these) / sum(it.chance for it in these)


def assert_true_of_the_tree(view, ground):
    pair = ground.ask, ground.rival
    if ground.key == "sure":
        assert chance_in_tree(view, ground.ask, lambda it: it.caught) == 1
    elif ground.key == "book":
        assert ground.chances == tuple(chance_in_tree(view, it, lambda s: s.book) for it in pair)
    elif ground.key == "turn":
        again = [chance_in_tree(view, it, lambda s: s.caught or s.lucky) for it in pair]
        assert list(ground.chances) == again
    elif ground.key == "miss":
        assert ground.chances == (wins_if(view, pair[0], False), wins_if(view, pair[1], True))
    if ground.chances:
        assert (ground.chances[0] > ground.chances[1]) != (ground.key == "risk")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_position_has_one_plain_reason_that_its_tree_bears_out(name):
    view, key = SHIPPED[name]
    solved = analysis.solved(view)
    for ask in solved.asks:
        (ground,) = grounds(solved, ask)
        assert (ground.key, ground.ask) == (key, solved.best[0])
        assert_true_of_the_tree(view, ground)


def test_the_secret_is_the_reason_only_because_bo_listens():
    view, _ = SHIPPED["ask-again"]
    deaf = analysis.solved(view, against=bots.random)
    assert deaf.wins(Ask(BO, "J")) == deaf.wins(Ask(BO, "K"))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_found_puzzles_have_true_reasons(level):
    for seed in range(2):
        puzzle = find_best_ask(level, seed)
        for ask in puzzle.wins:
            assert_true_of_the_tree(puzzle.view, grounds(analysis.solved(puzzle.view), ask)[0])


def test_a_wrong_ask_gets_the_idea_and_not_the_answer():
    view, _ = SHIPPED["from-odds"]
    judged = analysis.solved(view), Ask(BO, "Q"), Narrator(COURT, NAMES[:2])
    assert "Go for the book" in judge_ask(*judged).reply
    assert "King" not in judge_ask(*judged).reply
    assert "It is to ask Bo for Kings" in judge_ask(*judged, tell=True).reply


def assert_true_of_the_cards(game, ground):
    called = game.rules.asking.called
    holds = any(called(card) == ground.ask.wanted for card in game.hands[ground.ask.target])
    if ground.key in ("sure", "wait"):
        assert holds
    elif ground.key in ("no", "no_catch", "must_fish"):
        assert not holds
    elif ground.key == "collector":
        shown = game.rules.asking.shown_by(ground.ask.wanted)
        assert holds or any(called(card) in shown for card in game.hands[ground.ask.target])
    if ground.key == "must_fish":
        assert any(called(card) == ground.ask.wanted for card in game.ocean)
    if ground.key in ("sure", "wait", "again") and ground.moves:
        made = [it for it in game.events if isinstance(it, Moved)][ground.moves[-1] - 1]
        assert made.player == (game.turn if ground.key == "again" else ground.ask.target)


@pytest.mark.slow
@pytest.mark.parametrize("table", [(2, Rules()), (4, Rules()), *SHORT_VARIANT_TABLES], ids=str)
def test_reasons_are_true_of_the_real_cards_in_every_variant(table):
    players, rules = table
    rng, narrator = Random(1), Narrator(rules, NAMES[:players])
    game = Game.deal(players, 1, rules)
    while not game.over and len(game.moves) < 50:
        view = game.view(game.turn)
        if asks := tuple(view.legal_asks()):
            level = Analysis(view, Method.UNKNOWN, asks)
            ask = suggested_ask(level)
            for ground in grounds(level, ask):
                assert_true_of_the_cards(game, ground)
            with speaking(rng.choice(["en", "es"])):
                assert all(it.name and it.moral and it.text for it in explain(level, ask, narrator))
        game = game.play(bots.memory(view, rng))
