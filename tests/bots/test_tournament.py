import csv
import io
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from gofish_core import Ask, Refusal, Rule, Rules, bots, tournament
from gofish_core.bots.tournament import Result, Schedule, progress, running
from gofish_core.bots.tournament.tally import KEPT_GAMES, WIN, Score

SHORT = Rules(ranks="A K Q J 10", hand_size=3)
PAIR = [bots.memory, bots.random]


def crashes(view, rng):
    return view.hand[99]


def exits(view, rng):
    sys.exit(3)


def floods(view, rng):
    while True:
        print("thinking")


def spins(view, rng):
    while True:
        pass


def swallows(view, rng):
    while True:
        try:  # noqa: SIM105
            spins(view, rng)
        except BaseException:
            pass


def stubborn(view, rng):
    return view.legal_asks()[0]


@pytest.mark.parametrize("seats", range(2, 7))
def test_shares_are_the_replayed_games_with_seats_rotated_and_ties_split(seats):
    result = tournament([bots.memory, *[bots.random] * (seats - 1)], 6 * seats, seed=seats)
    wins = dict.fromkeys(result.names(0), 0)
    for number in range(result.games):
        game = result.game(number)
        assert game.start == result.game(number - number % seats).start
        assert result.names(number).index("memory") == number % seats
        assert (number in result.losses("memory")) == (number % seats not in game.winners)
        for seat in game.winners:
            wins[result.names(number)[seat]] += 1 / len(game.winners) / result.games
    assert {bot.name: bot.share for bot in result.standings} == pytest.approx(wins)
    assert result.game(0).start != result.game(seats).start


@pytest.mark.parametrize("deals", [5, 20, 200])
@pytest.mark.parametrize("chances", [(1, 2, 1), (0, 1, 9), (1, 0, 1), (1, 8, 2), (30, 1, 0)])
def test_intervals_cover_the_truth_however_a_deals_games_hang_together(deals, chances):
    rng, truth, covered = random.Random(1), (chances[1] / 2 + chances[2]) / sum(chances), 0
    for _ in range(500):
        points = rng.choices([0, WIN, 2 * WIN], chances, k=deals)
        _, low, high = Score(sum(points), sum(p * p for p in points)).estimate(deals, 2)
        covered += low <= truth <= high
    assert covered >= 0.92 * 500


def test_ten_wins_in_ten_is_still_unsure_and_pairing_narrows_a_long_run():
    assert tournament([bots.memory, crashes], 10).standings[0][1:4] == pytest.approx(
        (1, 0.51, 1), abs=0.01
    )
    _, low, high = Score(500 * WIN, 500 * WIN**2).estimate(500, 2)
    assert high - low < 0.01


def test_an_odd_number_of_games_is_rounded_up_and_says_so():
    result = tournament([bots.random] * 3, 10)
    assert result.games == 12
    assert "Rounded up from 10" in str(result)


def test_workers_and_small_steps_give_the_same_result():
    here = os.getpid()

    def flaky(view, rng):
        print("hello")
        return random.choice(view.legal_asks()) if rng.random() < 0.99 else 1 / 0

    def stays_home(view, rng):
        return view.legal_asks()[0 if os.getpid() == here else -1]

    lock = threading.Lock()
    for bot in (flaky, stays_home, lambda view, rng: lock and bots.random(view, rng)):
        alone = tournament([bot, bots.memory], 60, workers=1)
        assert tournament([bot, bots.memory], 60, workers=2).tally == alone.tally
        assert Result.before(Schedule.of([bot, bots.memory])).more(7).more(23) == alone


@pytest.mark.parametrize(
    ("bot", "kind", "rule", "words"),
    [
        (crashes, "error", None, "in crashes: return view.hand[99]"),
        (exits, "error", None, "SystemExit: 3"),
        (floods, "flood", None, 'print("thinking")'),
        (lambda view: None, "error", None, "takes 1 positional argument"),
        (lambda view, rng: None, "illegal", Rule.ASK, "`return` missing"),
        (lambda view, rng: "K" * 10**6, "illegal", Rule.ASK, "A move looks like"),
        (lambda view, rng: Ask(1, []), "illegal", Rule.ASK, "returned Ask("),
        (lambda view, rng: Ask(view.seat, "K"), "illegal", Rule.ASK_ANOTHER, "ask yourself"),
    ],
)
def test_a_broken_bot_is_reported_and_wins_nothing(bot, kind, rule, words, capsys):
    result = tournament([bot, bots.memory], 6, seed=4)
    (fault,) = result.faults
    assert (fault.kind, fault.rule, fault.seed, fault.count) == (kind, rule, 4, 6)
    assert words in str(fault)
    assert result.names(fault.number)[fault.game.turn] == fault.name
    assert fault.game == result.schedule.replay(fault.number)
    assert [bot.share for bot in result.standings] == [0, 1]
    assert len(str(result)) < 3000
    assert capsys.readouterr() == ("", "")


def test_a_broken_bot_gains_nothing_from_another():
    result = tournament([crashes, exits, bots.random], 9)
    assert [bot.share for bot in result.standings] == [0, 0, 1]


def test_a_stalled_game_is_unfinished_and_won_by_nobody():
    result = tournament([stubborn] * 4, 40)
    assert result.unfinished == sum(not result.game(number).over for number in range(40)) > 0
    assert sum(bot.share for bot in result.standings) == pytest.approx(1 - result.unfinished / 40)
    assert {fault.kind for fault in result.faults} == {"stall"}


@pytest.mark.parametrize("bot", [spins, swallows, lambda view, rng: threading.Event().wait()])
def test_a_bot_that_never_returns_ends_the_run(bot):
    before = signal.getsignal(signal.SIGALRM), sys.gettrace(), random.getstate()
    result = tournament([bot, bots.memory], move_seconds=0.1)
    assert (result.games, result.stopped, result.faults[0].kind) == (0, True, "timeout")
    assert result.game(0).turn == 0
    assert "did not move" in result._repr_html_()
    assert before == (signal.getsignal(signal.SIGALRM), sys.gettrace(), random.getstate())


def test_it_is_stopped_without_signals_too():
    with ThreadPoolExecutor() as thread:
        result = thread.submit(tournament, [spins, bots.memory], move_seconds=0.1).result()
    assert "in spins" in result.faults[0].line


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupt_gives_the_results_so_far(workers):
    def interrupt(done, games):
        if done >= 10:
            raise KeyboardInterrupt

    result = tournament(PAIR, 100_000, workers=workers, progress=interrupt)
    assert result.stopped
    assert "Stopped early" in str(result)
    assert result.tally == tournament(PAIR, result.games, workers=1).tally


def test_a_notebooks_bot_plays_in_workers_and_cannot_close_the_kernel():
    source = """
import os
from gofish_core import bots, tournament
here = os.getpid()
def mine(view, rng):
    if os.getpid() != here:
        print("away")
    if rng.random() < 0.01:
        1 / 0
    return bots.random(view, rng)
result = tournament([mine, bots.memory], 40, workers=2)
assert tournament([lambda view, rng: quit(), mine], 4, progress=False).faults[0].kind == "error"
"""
    cells = [nbformat.v4.new_code_cell(code) for code in (source, "result")]
    ran = NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=60).execute()
    cells = [cell.outputs for cell in ran.cells]
    assert [output.data for output in cells[0]] == [{"text/plain": ""}]
    for words in ("away", "Line 8, in mine: 1 / 0", "<svg"):
        assert words in cells[1][0].data["text/html"]


def test_progress_shows_only_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0)
    tournament(PAIR, 4)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    tournament(PAIR, 4)
    assert "2 of 4 games" in capsys.readouterr().err


def test_a_visitor_is_capped(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://localhost/")
    monkeypatch.setattr(running, "VISITOR_GAMES", 20)
    seen = []

    def counted(view, rng):
        seen.append(view)
        return stubborn(view, rng)

    result = tournament([counted] * 2, 5000, rules=SHORT, workers=2)
    moves_here = len(seen)
    assert result.games == 20
    assert moves_here == sum(len(result.game(number).moves) for number in range(20))
    assert "one core and at most 20 games" in str(result)


def test_what_is_kept_does_not_grow():
    assert len(tournament(PAIR, 600, rules=SHORT, workers=1).losses(1)) == KEPT_GAMES


def test_names_are_distinct_and_stay_text():
    taken = ("lambda 1", bots.random)
    assert Schedule.of([lambda: 1, lambda: 2, taken]).labels == ("lambda 2", "lambda 3", "lambda 1")
    result = tournament({'=1+1,"x"': bots.memory, "<img src=x>": bots.random}, 2)
    assert [row["bot"] for row in csv.DictReader(io.StringIO(result.to_csv()))] == [
        '\'=1+1,"x"',
        "<img src=x>",
    ]
    assert "<img" not in result._repr_html_()
    assert "a;'=1+1;b" in tournament({"a;=1+1;b": bots.memory, "c": bots.random}, 2).to_csv()


@pytest.mark.parametrize(
    "bad",
    [
        {"bots": bots.memory},
        {"bots": [bots.memory]},
        {"bots": ["memory", "random"]},
        {"games": 0},
        {"games": 10**9},
        {"seed": None},
        {"workers": 0},
        {"rules": "short"},
    ],
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(Refusal):
        tournament(**{"bots": PAIR, **bad})


def test_it_needs_only_the_standard_library():
    code = "from gofish_core import *; print(tournament([bots.random] * 2, 8, workers=2).games)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=root).strip() == b"8"
