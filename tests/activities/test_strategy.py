import re
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from gofish_core import Ask, Game, bots, tournament
from gofish_core.bots import tips
from gofish_core.bots.coaching import IDEAS
from gofish_core.engine import ImpossibleGame, Refusal
from gofish_core.engine.events import Asked
from gofish_core.notebook import Example, Experiment, TenGames, Trial, lesson
from tests.notebook_cells import activities

AIMING = {"Aimer": bots.memory, "Guesser": bots.random}
EQUALS = {"Blue": bots.random, "Gold": bots.random}


def experiment(entries=AIMING, players=4, games=24, kind=Experiment):
    step = kind("Does it help?", trial=Trial(entries, players, games), setup="Who plays.")
    return lesson("Test", step, replace(step))


def run(page):
    while "data-after" in page.html():
        page = page.act({"do": "mark", "index": 0})
    return page


def buttons(page):
    return [choice.label for choice in page.cue().choices]


@pytest.mark.parametrize(
    ("bot", "asks"),
    [
        (tips.listens, {"2"}),
        (tips.tries_neighbours, {"8"}),
        (tips.chases_threes, {"K"}),
        (tips.careful_then_threes, {"2"}),
        (tips.checks_books, {"2", "7", "8", "K"}),
    ],
)
def test_each_bot_follows_its_tip(bot, asks):
    # Bo asks for 2s, you draw one, and later you catch Bo's 7.
    game = Game.arrange(["7 8 K K K", "2 7 4"], "9 2 J ...", first=1)
    view = game.play(Ask(0, "2"), Ask(1, "8"), Ask(0, "4"), Ask(1, "7")).view(0)
    assert {bot(view, Random(seed)).wanted for seed in range(40)} == asks


def test_a_run_in_slices_is_the_tournament_and_settles_the_bet():
    start = experiment()
    assert not start.question.revealed
    page = run(start.on_choose("It helps"))
    whole = tournament([bots.memory, *[bots.random] * 3], games=24, progress=False).standings[0]
    for figure in (whole.share, whole.low, whole.high):
        assert f"{figure:.1%}" in page.cue().text
    assert page.question.right == {"It helps"}
    assert page.solved == {0}
    lost = run(start.on_choose("It hurts"))
    assert (lost.solved, lost.cue().tone) == (frozenset(), "wrong")


def test_a_bet_is_asked_for_only_while_it_can_be_placed():
    start = experiment()
    skipped = start.on_next()
    assert "Place your bet" in start.html()
    assert (buttons(skipped), "Press Run" in skipped.html()) == (["Run"], True)
    for page in (skipped, skipped.on_choose("Run"), start.on_choose("It helps")):
        assert "Place your bet" not in page.html()
    (strategy,) = activities("09_strategy")
    assert not [step for step in strategy.steps if "your bet" in step.text]


def test_the_other_findings():
    worse = experiment({"Guesser": bots.random, "Aimer": bots.memory}, games=100)
    assert run(worse.on_choose("It helps")).question.right == {"It hurts"}
    equal = experiment(EQUALS, players=2, games=10)
    assert run(equal.on_choose("It helps")).question.right == {"No clear difference"}


def test_stop_carry_on_and_run_more_up_to_the_cap():
    stopped = experiment().on_choose("It helps").on_mark(0).on_choose("Stop")
    assert stopped.on_mark(0).notes == stopped.notes == (1, 1)
    assert not stopped.question.revealed
    page = run(stopped.on_choose("Carry on"))
    for _ in range(2):
        page = run(page.on_choose("Run more"))
    assert buttons(page) == []
    assert page.on_choose("Run more").notes == (12, 12)
    assert "stops at 48 games" in page.html()
    assert page.on_next().on_back().cue().text == page.cue().text
    with pytest.raises(Refusal):
        page.on_choose("Run for ever")


@pytest.mark.parametrize("notes", [[3, 6], [10**9, 10**12], [-4, 2], [5], [], [1, 2, 3]])
def test_a_link_starts_nothing_and_shows_no_unplayed_games(notes):
    start = experiment()
    page = start.resume({**start.bookmark(), "choice": "It helps", "notes": notes})
    assert "data-after" not in page.html()
    assert (page.step.trial.played, page.notes, buttons(page)) == (0, (0, 0), ["Run"])


def test_runs_of_ten_are_the_games_of_the_long_run():
    page = run(experiment(EQUALS, 2, 30, TenGames).on_choose("7–3"))
    result = page.step.trial.results[-1]
    tens = [sum(number // 10 == ten for number in result.wins(0)) for ten in range(3)]
    assert page.step.tens(15) == tens
    widest = max(max(wins, 10 - wins) for wins in tens)
    assert f"was {widest}–{10 - widest}," in page.cue().text


def test_every_run_of_ten_is_drawn():
    page = run(experiment(EQUALS, 2, 120, TenGames).on_choose("7–3"))
    rows = re.findall(r"<li><b>(\d+)–\d+</b><span>(.*?)</span>", page.html())
    drawn = [int(score) for score, dots in rows for _ in range(dots.count("<i>"))]
    assert drawn == sorted(max(wins, 10 - wins) for wins in page.step.tens(60))
    assert len(drawn) == 12
    assert f"was {max(drawn)}–" in page.cue().text


def test_back_covers_a_run_and_asks_for_the_bet_again():
    start = experiment()
    covered = run(start.on_choose("It hurts")).on_back()
    assert covered.html() == start.html()
    assert covered.audience() == start.audience()


def test_a_broken_bot_is_reported_on_the_page():
    page = run(experiment({"Broken": lambda *_: 1 / 0, "Gold": bots.random}).on_choose("It helps"))
    assert "ZeroDivisionError" in page.html()


def test_a_trial_over_the_cap_is_refused():
    with pytest.raises(ImpossibleGame, match="2,000"):
        Trial(EQUALS, games=10**6)


def test_every_example_opens_on_an_ask_from_its_own_run():
    (strategy,) = activities("09_strategy")
    examples = [at for at, step in enumerate(strategy.steps) if isinstance(step, Example)]
    assert len(examples) == 12
    for at in examples:
        page = strategy.on_step(at)
        found = page.step.found
        assert page.sight.last == Asked(*found.moment.ask[:3])
        assert page.line.game == page.step.trial.schedule.replay(found.number)
        assert found.sentence in page.cue().text
        assert strategy.resume(page.on_next().bookmark()).line == page.on_next().line


def test_an_idea_on_trial_is_shown_before_and_after_the_bet():
    (strategy,) = activities("09_strategy")
    page = strategy.on_step(strategy.outline.find("lie-in-wait"))
    idea = IDEAS["wait"]
    assert page.step.title == idea.name
    for html in page.html(), page.on_choose("It helps").html(), page.slide().paper[0]:
        for shown in idea.name, idea.sentence, f"gf-art-{idea.picture}", "For 3 to 6 players":
            assert shown in html


def test_an_idea_is_not_tried_at_a_table_where_it_is_not_used():
    with pytest.raises(ImpossibleGame, match="Lie in wait is not used with 2 players"):
        Experiment("Does it help?", trial=Trial(EQUALS), ideas=[IDEAS["wait"]])


CLAIMS = {
    "luck": "8–2 or more",
    "tip-1": "It helps",
    "tip-2": "No clear difference",
    "tip-3": "It hurts",
    "biggest-group": "It helps",
    "low-tide": "It helps",
    "lie-in-wait": "It helps",
    "fullest-net": "It helps",
    "all-together": "It helps",
    "tip-3-again": "It helps",
    "tip-4": "It helps",
    "tip-5": "No clear difference",
    "our-tip": "It hurts",
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "claim"), CLAIMS.items())
def test_each_claim_comes_true_in_its_run(name, claim):
    (strategy,) = activities("09_strategy")
    assert [it.name for it in strategy.steps if isinstance(it, Experiment)] == list(CLAIMS)
    step = strategy.steps[strategy.outline.find(name)]
    trial = copy(step.trial)  # other tests expect the notebook's own to be unplayed
    trial.results = trial.results[:1]
    page = run(lesson("Test", replace(step, trial=trial)).on_choose(claim))
    assert page.question.right == {claim}, page.cue().text
    print(name, page.cue().text)
