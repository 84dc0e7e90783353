"""Each step's check fails the plausible slips in that step, and passes other right answers."""

import pytest

from gofish_core import Ask, bots, deduce
from gofish_core.notebook import check
from tests.activities.test_checks import SOLUTIONS, STEPS, student

ADD = "known.add(Ask(past.asker, past.wanted))"
DISCARD = "known.discard(Ask(past.target, past.wanted))"
TRIED = "tried.add(Ask(past.target, past.wanted))"
MINE = " if past.asker == view.seat]"
HISTORY = "in view.history"

# A step, a piece of its solution, and what a student wrote instead.
SLIPS = [
    (1, DISCARD, "pass"),
    (1, ADD, "known.add(Ask(past.target, past.wanted))"),
    (1, ADD, "known |= {Ask(seat, past.wanted) for seat in view.opponents}"),
    (1, ADD, f"past.got and {ADD}"),
    (1, ADD, f"past.got or {ADD}"),
    (1, ADD, "known = {Ask(past.asker, past.wanted)}"),
    (1, DISCARD, "known = {ask for ask in known if ask.target != past.target}"),
    (1, DISCARD, "known = {ask for ask in known if ask.wanted != past.wanted}"),
    (1, HISTORY, "in view.history[-3:]"),
    (1, HISTORY, "in view.history[:1]"),
    (1, HISTORY, "in reversed(view.history)"),
    (1, "sure_asks(view) or view", "sure_asks(view) + view"),
    (1, " or view.legal_asks()", ""),
    (2, TRIED, "tried.add(Ask(past.asker, past.wanted))"),
    (2, TRIED, f"past.asker == view.seat and {TRIED}"),
    (2, TRIED, f"past.asker != view.seat and {TRIED}"),
    (2, TRIED, f"past.got and {TRIED}"),
    (2, TRIED, f"past.got or {TRIED}"),
    (2, TRIED, "tried |= {Ask(seat, past.wanted) for seat in view.opponents}"),
    (2, TRIED, "tried |= {Ask(past.target, rank) for rank in view.ranks}"),
    (2, HISTORY, "in view.history[-1:]"),
    (2, "not in tried", "in tried"),
    (2, "sure_asks(view) or fresh_asks(view)", "fresh_asks(view) or sure_asks(view)"),
    (2, "sure_asks(view) or", "[it for it in sure_asks(view) if it in fresh_asks(view)] or"),
    (2, " or view.legal_asks()", ""),
    (3, MINE, "]"),
    (3, MINE, " if past.asker == 0]"),
    (3, MINE, " if past.asker != view.seat]"),
    (3, MINE, " if past.target == view.seat]"),
    (3, MINE, " if view.seat in (past.asker, past.target)]"),
    (3, MINE, " if past.asker == view.seat and past.got]"),
    (3, MINE, " if past.asker == view.seat and not past.got]"),
    (3, MINE, f"{MINE}[-1:]"),
    (3, MINE, f"{MINE}[:1]"),
    (3, "ask.wanted in told", "ask.wanted not in told"),
    (3, "ask.wanted in told", "view.count(ask.wanted) > 1"),
    (3, "quiet(view, guesses)", "quiet(view, view.legal_asks())"),
    (3, "sure_asks(view) or quiet(view, guesses)", "quiet(view, guesses) or sure_asks(view)"),
    (3, " or guesses)", ")"),
]


@pytest.mark.parametrize(("step", "right", "wrong"), SLIPS)
def test_a_slip_fails_its_step(step, right, wrong):
    assert right in SOLUTIONS[step - 1]
    namespace = student(step)
    exec(SOLUTIONS[step - 1].replace(right, wrong), namespace)
    assert not check(namespace[STEPS[step]], step)


def by_hand(view, rng):
    """Builds its own asks, newest clue first, and never uses its dice."""
    asked = []
    for past in reversed(view.history):
        theirs = past.asker != view.seat and past.wanted in view.ranks
        if theirs and (past.asker, past.wanted) not in asked:
            return Ask(past.asker, past.wanted)
        asked.append((past.target, past.wanted))
    told = {past.wanted for past in view.history if past.asker == view.seat}
    asks = [Ask(seat, rank) for seat in view.opponents for rank in view.ranks]
    return max(asks, key=lambda ask: (ask not in asked, ask.wanted in told, view.count(ask.wanted)))


def by_odds(view, rng):
    odds = deduce(view)
    told = {past.wanted for past in view.history if past.asker == view.seat}

    def worth(ask):
        chance = odds.holds(*ask)
        return chance == 1, chance > 0, ask.wanted in told, chance

    return max(view.legal_asks(), key=worth)


def by_size(view, rng):
    solved = student(3)
    guesses = solved["fresh_asks"](view) or view.legal_asks()
    asks = solved["sure_asks"](view) or solved["quiet"](view, guesses) or guesses
    return max(asks, key=lambda ask: view.hand_sizes[ask.target])


@pytest.mark.parametrize(
    ("bot", "step"), [(by_hand, 3), (by_odds, 3), (by_size, 3), (bots.likeliest, 2)]
)
def test_another_right_answer_passes(bot, step):
    verdict = check(bot, step)
    assert verdict, verdict.message


def test_a_bot_that_only_works_from_seat_0_is_told_so():
    namespace = student(3)
    exec(SOLUTIONS[2].replace("== view.seat", "== 0"), namespace)
    verdict = check(namespace["sly"], 3)
    assert "Does it use view.seat?" in verdict.message
    assert f"Your bot is seat {verdict.view.seat} " in verdict._repr_html_()
    assert verdict.view.seat != 0
