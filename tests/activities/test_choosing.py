"""The Choosing lesson: each step's moral is true, and its two kinds of step behave."""

import html
import re
from fractions import Fraction
from random import Random

import pytest

from gofish_core import Ask, Game, ImpossibleGame, Refusal, Rules, analyse, analysis, bots, deduce
from gofish_core.notebook import AddUp, Choose, lesson
from gofish_core.render.templating import stills
from tests.notebook_cells import COURSE, activities

(LESSON,) = activities("choosing")
SURE, AGAIN, FORGETFUL, SECRET, GROWN, TREE, LIKELIEST, ODDS, OPENING = LESSON.steps
CHOICES = [at for at, step in enumerate(LESSON.steps) if isinstance(step, Choose)]
JACKS, QUEENS, KINGS = (Ask(1, rank) for rank in "JQK")


def solved(step):
    found = analyse(step.now)
    assert found.exact
    return found


def text_of(state):
    while work := state.chore():
        work()
    return " ".join(html.unescape(state.html()).split())


def test_it_comes_between_odds_and_puzzles():
    files = [it.file for it in COURSE.lessons]
    at = files.index("choosing.ipynb")
    assert files[at - 1 : at + 2] == ["unasked.ipynb", "choosing.ipynb", "08_puzzles.ipynb"]
    assert activities("unasked")[0].then[1] == "choosing.ipynb"


def test_the_sure_catch_beats_the_try_for_a_book():
    found = solved(SURE)
    assert SURE.now.count("K") == 3
    assert found.catches(QUEENS) == 1 > found.catches(KINGS) > 0
    assert found.best == (QUEENS,)
    assert found.cost(KINGS) > Fraction(1, 10)
    after = SURE.game.play(QUEENS)
    assert (after.turn, KINGS in after.legal_asks()) == (0, True)


def test_asking_again_wins_only_because_bo_listens():
    found, view = solved(AGAIN), AGAIN.now
    assert view.count("J") == view.count("K") == 1
    told = deduce(AGAIN.game.view(1))
    assert told.holds(0, "J") == 1 > told.holds(0, "K")
    assert found.catches(JACKS) == found.catches(KINGS) > 0
    assert [past.wanted for past in view.history if past.asker == 0] == ["J"]
    assert found.best == (JACKS,)
    assert FORGETFUL.game == AGAIN.game
    assert set(analysis.solved(view, bots.random).best) == {JACKS, KINGS}
    assert FORGETFUL.right == {"Neither"}


def test_a_miss_tells_of_one_king_and_a_listener_takes_both():
    ask, reply = SECRET.moves
    missed = SECRET.position.play(ask)
    assert deduce(SECRET.position.view(1)).holds(0, "K") < 1
    known = deduce(missed.view(1))
    assert known.holds(0, "K") == 1 < known.expected(0, "K") < 2
    assert {bots.memory(missed.view(1), Random(seed)) for seed in range(10)} == {reply}
    assert [past.got for past in SECRET.game.view(0).history] == [0, 2]
    assert SECRET.right == {"You hold a King"}


def test_the_tree_is_as_its_replies_say_and_hides_its_sum():
    catch, lucky, long_way = TREE.tree.branches
    assert (str(catch.share), str(catch.share + lucky.share)) == ("1/4", "1/2")
    assert sorted(it.wins for it in long_way.node.branches) == [0, 1]
    assert TREE.right == {str(solved(TREE).wins(KINGS))} == {"3/4"}
    asking = LESSON.on_step(LESSON.steps.index(TREE))
    assert set(re.findall("<mark.*?>(.*?)</mark>", TREE.stage(asking))) == {"?"}
    worked = asking.on_choose("1/2").on_next().on_next().on_next()
    assert "3/4 × 2/3 × 1/2 = 1/4" in worked.cue().text
    assert "1/4 + 1/4 + 1/4 = 3/4" in worked.on_next().cue().text


def test_the_first_tree_hides_the_cards_that_it_says():
    hidden = sorted(card.rank for card in (*GROWN.game.hands[1], *GROWN.game.ocean))
    assert (hidden, GROWN.now.hand_sizes[1]) == (["K", "Q", "Q"], 1)


@pytest.mark.parametrize("step", [LIKELIEST, ODDS], ids=["behind", "from Odds"])
def test_the_likeliest_ask_is_the_worst_and_the_least_likely_is_best(step):
    found = solved(step)
    assert list(found.ranked) == sorted(found.asks, key=found.catches)
    assert (found.best, found.ranked[-1]) == ((KINGS,), QUEENS)
    assert found.catches(QUEENS) > Fraction(1, 2)
    assert found.cost(QUEENS) > Fraction(1, 10)
    assert step.now.count("K") == 3


def test_the_positions_that_are_said_to_come_again_do():
    assert ODDS.game == activities("07_odds")[0].steps[0].game
    assert (LIKELIEST.now.hand, LIKELIEST.now.books) == (TREE.now.hand, TREE.now.books[::-1])
    assert LIKELIEST.now.hand_sizes[1] == 1


def test_the_first_ask_of_a_full_game_hardly_matters():
    found = analyse(OPENING.now)
    assert (OPENING.game.rules, OPENING.game.moves) == (Rules(), ())
    assert set(found.best) == set(found.asks)
    assert max(map(found.cost, found.asks)) < 0.03
    assert set(OPENING.right) == set(OPENING.asks)


@pytest.mark.parametrize("at", CHOICES)
def test_each_ask_gets_its_own_reply_and_only_then_the_comparison(at):
    asking = LESSON.on_step(at)
    step = asking.step
    assert "gf-advice" not in text_of(asking) + asking.audience().action()["html"]
    with pytest.raises(Refusal):
        asking.act({"do": "advice_page", "name": "all"})
    chosen = {label: asking.on_choose(label) for label in step.asks}
    assert len({(after.cue().text, after.cue().reply) for after in chosen.values()}) == len(chosen)
    for label, after in chosen.items():
        best = step.asks[label] in analyse(step.now).best
        assert (after.cue().tone, at in after.solved) == ("right" if best else "wrong", best)
        assert text_of(LESSON.resume(after.bookmark())) == text_of(after)
        with stills():
            watched = after.audience().action()["html"]
        assert "gf-gauge" in watched
        assert "<button" not in watched


def test_the_comparison_opens_its_tree_and_starts_afresh_with_each_answer():
    answered = LESSON.on_step(LESSON.steps.index(LIKELIEST)).on_choose("Queens")
    opened = answered.act({"do": "advice_page", "name": "tree"})
    opened = opened.act({"do": "advice_open", "index": 0})
    assert "gf-climb" in text_of(opened)
    assert opened.on_back().on_choose("Queens") == answered
    assert "gf-tree" not in text_of(opened.on_next().on_next())


@pytest.mark.parametrize("written", ["K", "k", "Kings", KINGS, ("Bo", "kings")])
def test_a_reply_may_name_its_ask_in_any_usual_way(written):
    page = lesson("Mine", Choose("Which?", ODDS.game, replies={written: "Mine."}))
    cue = page.on_choose("Kings").cue()
    assert (cue.text, cue.reply) == ("Kings: 33% to catch, 70% to win.", "Mine.")


def test_a_choice_among_several_players_and_under_rules_with_no_winning_chance():
    game = Game.arrange(["K", "2 K", "3"], rules=Rules(ranks="2 3 K"))
    page = lesson("Mine", Choose("Which?", game, replies={Ask(2, "K"): "Mine."}))
    assert page.on_choose("Cy for Kings").cue().reply == "Mine."
    page = lesson(
        "Mine", Choose("Which?", Game.arrange(["2 3", "7 9"], rules=Rules.named("make-ten")))
    )
    assert "to win" not in page.on_next().cue().text
    assert "not the chance of winning" in text_of(page.on_next())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Choose("?", ODDS.game, KINGS), "must be on turn"),
        (lambda: Choose("?", ODDS.game, seen_by="spectator"), "must be on turn"),
        (lambda: Choose("?", TREE.game, replies={"J": ""}), "not an ask that can be made"),
        (lambda: Choose("?", SECRET.position, replies={"K": ""}), "write each ask in full"),
        (lambda: AddUp("?", OPENING.game, ask="Q", choices=["1/2"]), "isn't solved"),
        (lambda: AddUp("?", TREE.game, ask="K", choices=["1/2"]), "“3/4” is not a choice"),
    ],
)
def test_a_step_that_cannot_work_says_why(make, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        make()


def test_strategy_opens_on_the_players_and_charts_only_a_run():
    (strategy,) = activities("09_strategy")
    opening = text_of(strategy)
    assert "gf-chart" not in opening
    assert "par" not in opening.lower().replace(".", " ").split()
    assert strategy.step.setup in opening
    assert "gf-chart" in strategy.on_choose("7–3").html()
