import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gofish_core import Ask, Refusal, bots, deduce, tournament
from gofish_core.activities.bot_course.exercises import exercises
from gofish_core.bots.coaching import IDEAS
from gofish_core.notebook import check, lab_notice
from tests.notebook_cells import cells, tags

COURSE = cells("10_write_a_bot")
STEPS = {1: "listener", 2: "careful", 3: "sly", 4: "angler"}
SOLUTIONS = [
    cell.source.partition("\n\n\ncheck(")[0]
    for cell in cells("teachers/solutions")
    if cell.id.startswith("step-")
]


def student(solved):
    """The notebook's functions, once its first few solutions have been pasted in."""
    namespace = {"Ask": Ask}
    for cell in COURSE:
        if cell.cell_type == "code" and cell.source.startswith("def "):
            exec(cell.source.partition("\n\n\nguesser(")[0], namespace)
    for solution in SOLUTIONS[:solved]:
        exec(solution, namespace)
    return namespace


@pytest.mark.parametrize(("step", "name"), STEPS.items())
def test_each_starter_fails_on_its_own_idea_and_its_solution_passes(step, name):
    starter = student(step - 1)[name]
    assert check(starter, step - 1)
    verdict = check(starter, step)
    assert not verdict
    assert any(e.step == step and e.seated(0).hint in verdict.message for e in exercises())
    assert check(student(step)[name], step)


def test_the_finished_bot_beats_the_first():
    done = student(4)
    result = tournament([done["angler"], done["guesser"], done["guesser"]], 60, workers=1)
    assert not result.faults
    assert result.standings[0].low > 1 / 3


def test_the_steps_are_ideas_of_the_coach():
    headings = re.findall(r"## Step \d: (.*)", "\n".join(cell.source for cell in COURSE))
    assert headings == [IDEAS[key].name for key in ("sure", "no", "again", "drawn")]


def test_counting_a_catch_as_a_draw_is_caught():
    done = student(4)
    exec(SOLUTIONS[3].replace(" and past.got == 0", ""), done)
    assert "look at past.got" in check(done["angler"], 4).message


def test_other_right_solutions_pass():
    assert all(check(bots.memory, step) for step in range(3))
    assert check(lambda view, rng: Ask(view.opponents[0], view.ranks[0].lower()))


def test_the_answers_agree_with_the_exact_odds():
    seatings = [(it, seat) for it in exercises() for seat in range(it.game.players)]
    for exercise, seat in seatings:
        step, game, right, *_ = exercise.seated(seat)
        assert game.turn == seat
        assert game.hands[seat] == exercise.game.hands[0]
        odds = deduce(game.view(seat))
        sure = {ask for ask in game.legal_asks() if odds.holds(*ask) == 1}
        possible = {ask for ask in game.legal_asks() if odds.holds(*ask) > 0}
        told = {past.wanted for past in game.view(seat).history if past.asker == seat}
        quiet = {ask for ask in possible if ask.wanted in told} or possible
        best = max(odds.holds(*ask) for ask in quiet or game.legal_asks())
        fullest = {ask for ask in quiet if odds.holds(*ask) == best}
        assert right == [set(game.legal_asks()), sure, possible, quiet, fullest][step]
        assert bool(sure) == (step == 1)


def picks_from_nothing(view, rng):
    print("<b>thinking</b>")
    return rng.choice([])


def never_forgets(view, rng):
    heard = [Ask(past.asker, past.wanted) for past in view.history]
    return rng.choice([ask for ask in view.legal_asks() if ask in heard] or view.legal_asks())


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (None, "isn't a function"),
        (lambda view: None, "def f(view, rng):"),
        (lambda view, rng: None, "returned None"),
        (lambda view, rng: view.legal_asks(), "Pick one ask"),
        (lambda view, rng: (1, "K"), "isn't an Ask"),
        (lambda view, rng: Ask("K", 1), "seat comes first"),
        (lambda view, rng: Ask(1, "Q"), "You have no Queens"),
        (lambda view, rng: Ask(0, "K"), "can't ask yourself"),
        (lambda view, rng: Ask(1, view.ranks), "breaks a rule"),
        (lambda view, rng: Ask(view.opponents, "K"), "breaks a rule"),
        (lambda view, rng: Ask(1, "K"), "has no cards"),
        (lambda view, rng: sys.exit(), "SystemExit"),
        (picks_from_nothing, "in picks_from_nothing: return rng.choice([])"),
        (never_forgets, "had to hand them over"),
    ],
)
def test_a_mistake_gets_its_own_message(bot, words):
    verdict = check(bot, step=1)
    assert not verdict
    assert words in repr(verdict)


def test_a_failure_shows_the_position_and_what_was_printed_as_text(capsys):
    verdict = check(picks_from_nothing)
    html = verdict._repr_html_()
    assert verdict.view._repr_html_() in html
    assert html.count("&lt;b&gt;thinking") == 1
    assert not capsys.readouterr().out


def test_there_are_only_five_steps():
    with pytest.raises(Refusal, match="0 to 4"):
        check(bots.memory, step=5)


def test_voila_shows_only_the_way_to_lab(monkeypatch):
    _, notice, onward = [cell for cell in COURSE if "coders" not in tags(cell)]
    assert tags(onward) == ["next"]
    assert notice.source.endswith("lab_notice()")
    assert lab_notice() is None
    monkeypatch.setenv(
        "VOILA_REQUEST_URL", "http://localhost/user/x/voila/render/a.ipynb?token=t0p"
    )
    for inside in (False, True):
        monkeypatch.setattr("gofish_core.hosts.lab_notice._inside_jupyter_server", inside.__bool__)
        html = lab_notice().html
        assert "uv run gofish lab" in html
        assert re.findall('href="(.*?)"', html) == ["/user/x/lab/tree/a.ipynb"] * inside


def test_a_rank_without_its_quotes_is_explained():
    def unquoted(view, rng):
        return Ask(1, Q)  # noqa: F821

    def misspelt(view, rng):
        return Ask(1, wnated)  # noqa: F821

    assert 'needs quotes: "Q"' in check(unquoted).message
    assert "Check the spelling" in check(misspelt).message


def test_an_endless_loop_is_stopped_with_its_line_on_any_thread():
    def waits(view, rng):
        while view.ranks:
            pass

    with ThreadPoolExecutor() as thread:
        verdicts = check(waits, 0, 0.1), thread.submit(check, waits, 0, 0.1).result()
    for verdict in verdicts:
        assert not verdict
        assert re.search(r"Is a loop endless\?\nLine \d+, in waits", verdict.message)


def test_an_illegal_ask_is_shown_with_its_line():
    def queens(view, rng):
        return Ask(1, "Q")

    assert 'in queens: return Ask(1, "Q")' in check(queens).message
