import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gofish_core import Ask, Game, Refusal, bots
from gofish_core.bots.guard import guarded_move
from gofish_core.bots.mistakes import BotFault

GAME = Game.arrange(["3 7 K", "2 9 10"], "...")


def cheats(view, rng):
    if view.count("2"):
        return Ask(1, "3")
    return Ask(1, "2")


def crashes(view, rng):
    return view.hand[99]


def spins(view, rng):
    while True: pass  # noqa: E701  # fmt: skip


def retries(view, rng):
    while True:
        try:
            while True:
                try:
                    return bots.memory(view, rng)[9]
                except:  # noqa: E722
                    pass
        except:  # noqa: E722
            continue


def chatters(view, rng):
    while True:
        print("hmm")


def fault_of(bot):
    before = signal.getsignal(signal.SIGALRM), sys.gettrace(), sys.getprofile(), sys.stdout
    with pytest.raises(BotFault) as caught:
        guarded_move(bot, GAME, random.Random(0), "Nemo", 0.1 if bot in (spins, retries) else 5)
    assert before == (
        signal.getsignal(signal.SIGALRM),
        sys.gettrace(),
        sys.getprofile(),
        sys.stdout,
    )
    return caught.value


@pytest.mark.parametrize("threaded", [False, True])
@pytest.mark.parametrize(
    ("bot", "kind", "words"),
    [
        (cheats, "illegal", 'in cheats: return Ask(1, "2")'),
        (crashes, "error", "in crashes: return view.hand[99]"),
        (spins, "timeout", "in spins: while True"),
        (retries, "timeout", "in retries"),
        (chatters, "flood", 'in chatters: print("hmm")'),
    ],
)
def test_a_fault_names_the_bot_and_its_line_on_any_thread(bot, kind, words, threaded):
    with ThreadPoolExecutor() as thread:
        fault = thread.submit(fault_of, bot).result() if threaded else fault_of(bot)
    assert isinstance(fault, Refusal)
    assert fault.kind == kind
    assert str(fault).startswith("Nemo ")
    assert words in str(fault)


def test_a_sound_bot_moves_as_it_would_unguarded_and_is_heard(capsys):
    def mine(view, rng):
        print("hello")
        return rng.choice(view.legal_asks())

    for seed in range(5):
        move = guarded_move(mine, GAME, random.Random(seed))
        assert move == random.Random(seed).choice(GAME.legal_asks())
    assert capsys.readouterr().out == "hello\n" * 5


def test_a_bot_that_uses_the_random_module_varies_with_the_seed_alone():
    def mine(view, rng):
        return random.choice(view.legal_asks())

    def moves():
        return [guarded_move(mine, GAME, random.Random(seed)) for seed in range(20)]

    assert moves() == moves()
    assert set(moves()) == set(GAME.legal_asks())
