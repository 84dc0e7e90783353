"""What a review opens on: one thing done well, one habit to change, and its drill."""

from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from gofish_core import Game, Rules, bots
from gofish_core.activities.play.play import play
from gofish_core.activities.questions import words
from gofish_core.activities.questions.best import right_asks
from gofish_core.activities.questions.grounds import from_evidence
from gofish_core.activities.review import guess, tab
from gofish_core.activities.review.habits import Habits
from gofish_core.activities.review.weighed import WeighedAsk
from gofish_core.analysis import Analysis, Method
from gofish_core.bots import coaching
from gofish_core.bots.coaching.clues import Clues
from gofish_core.render.narration import NAMES
from tests.activities.test_review_choices import opened, played
from tests.playing import finish
from tests.pressing import Page

SHORT = Rules(ranks="A 2 3 4 5 6 7")


def until_open(page):
    while page.study.opening is None:
        page.study._next_work(None)()
    return page


@cache
def reviewed(bot, players=2, seed=1, rules=SHORT):
    return until_open(opened(played(Game.deal(players, seed, rules), bot, seed)))


def titles(page):
    return [note.title for note in tab.opening(until_open(page).study, page.narrator)]


@cache
def with_a_habit():
    pages = (reviewed(bots.random, seed=seed) for seed in range(1, 20))
    return next(page for page in pages if page.habit)


def check_the_habit(page):
    """Each move goes against the idea, and the drill's answers keep to it and aren't beaten."""
    for own, moment in page.habit.moments.items():
        choice = page.study.choices[own]
        view, analysis = choice.analysis.view, choice.analysis
        assert coaching.judge(view, own.ask).against.idea == page.habit.idea
        assert analysis.wins(moment.better) > analysis.wins(own.ask)
        question = guess.question(choice, page.habit, page.narrator)
        right = [
            it for it in analysis.asks if words.named(it, view, page.narrator) in question.right
        ]
        assert moment.better in right
        assert own.ask not in right
        assert set(right) <= set(right_asks(analysis))
        broken = [coaching.judge(view, ask).against for ask in right]
        assert page.habit.idea not in [it.idea for it in broken if it]


def test_a_habit_rests_on_moves_that_the_analysis_bears_out():
    assert len(with_a_habit().habit.moments) >= 2
    check_the_habit(with_a_habit())


def test_no_habit_is_claimed_where_the_analysis_prefers_the_asks_made():
    study = with_a_habit().study
    choices = {}
    for own in study.asks:
        view = study.view.at(own.start)
        wins = {ask: 0.6 if ask == own.ask else 0.5 for ask in view.legal_asks()}
        choices[own] = WeighedAsk(own, Analysis(view, Method.PLAYED_OUT, (own.ask,), wins))
    assert Habits(study.view, study.asks).opening(choices).to_change is None


def test_the_coach_has_no_habit_to_change():
    page = reviewed(bots.coach)
    assert titles(page) == [page.study.opening.done_well.idea.name, "No habit to change"]


def test_games_that_can_show_no_habit_say_why():
    forced = Game.arrange(["K K K", "K"], rules=Rules(ranks="Q K", hand_size=1), ocean="Q Q Q Q")
    assert titles(opened(finish(forced))) == ["You caught cards once.", "Nothing to choose"]
    brief = finish(Game.arrange(["Q K K K", "Q Q Q K"], rules=Rules(ranks="Q K", hand_size=1)))
    assert titles(opened(brief))[1] == "Too soon to tell"
    pairs = finish(Game.deal(2, 1, Rules.named("pairs", ranks="A 2 3 4 5")))
    assert titles(opened(pairs))[1] == "Different rules"


def test_a_move_shows_its_evidence_and_the_drill_hides_it():
    review = with_a_habit()
    habit, people = review.habit, [(NAMES[0], "person"), (NAMES[1], "memory")]
    page = Page(play(people, game=review.line.game))
    page.press("Review").activity.review.studies.update(review.studies)
    page.press("Summary").press(f"Move {min(habit.moments).move}")
    assert "the idea says to ask" in page.text
    page.press("Summary").press("Practise")
    for own, moment in habit.moments.items():
        while not page.activity.review.may_ask:
            page.work()
        assert habit.idea.sentence in page.text
        assert "the idea says" not in page.text
        assert f"Think of “{habit.idea.name}”" in page.press(wanted=own.ask.wanted).text
        assert "follows the idea" in page.press(wanted=moment.better.wanted).text
        page.press("Next")
    assert "A look back" in page.text


def test_a_reload_returns_to_the_drill():
    drill = with_a_habit().on_puzzle()
    reloaded = opened(drill.line.game).resume(drill.bookmark())
    while not reloaded.may_ask:
        reloaded.chore()()
    assert reloaded.drilled == drill.habit


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_openings_differ_as_the_players_do(players):
    def pages(bot):
        return [reviewed(bot, players, seed, Rules()) for seed in (1, 2)]

    assert all(page.habit for page in pages(bots.random))
    assert all(page.study.opening.done_well and not page.habit for page in pages(bots.coach))
    for page in pages(bots.memory):
        assert not page.habit or page.habit.idea.key != "sure"  # it takes every sure catch
    for page in (*pages(bots.random), *pages(bots.memory)):
        if page.habit:
            check_the_habit(page)


def test_keeping_secrets_is_no_reason_once_nobody_listens():
    kept = set()
    for seed in range(2):
        rng, game = Random(seed), Game.deal(4, seed)
        while not game.over:
            view = game.view(game.turn)
            for seen in coaching.judge(view, coaching.advise(view)[0]).follows:
                if seen.idea.key == "again":
                    is_reason = bool(from_evidence(SimpleNamespace(view=view), seen))
                    kept.add((Clues(view).someone_listens, is_reason))
            game = game.play(bots.random(view, rng))
    assert kept == {(True, True), (False, False)}
