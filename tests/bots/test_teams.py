"""Bots at Literature, alone and in tournaments."""

from random import Random

import pytest

from gofish_core import Ask, Game, Rules, bots, tournament
from gofish_core.bots import teams
from gofish_core.engine import Claim, Pass
from gofish_core.engine import events as ev
from gofish_core.engine.rule_names import Rule

LITERATURE = Rules.named("literature")
SHORT = Rules.named("literature", ranks="2 3 4")


def thought(game, seed=0):
    return teams.memory(game.view(game.turn), Random(seed))


def test_a_team_of_memory_bots_beats_a_random_team():
    result = tournament([bots.memory, bots.random] * 3, 18, 1, LITERATURE, 1, progress=False)
    assert (result.faults, result.par) == ((), 0.5)
    assert result.standings[0].share >= 0.95


def test_claims_said_to_be_sure_are_right_and_every_reason_comes_up():
    reasons = set()
    for seed in range(40):
        game = Game.deal(6, seed, SHORT)
        while not game.over:
            move, reason, _ = thought(game, seed)
            reasons.add(reason.removeprefix("thought."))
            before, game = len(game.events), game.play(move)
            answer = game.events[before + 1]
            if reason in ("thought.claim_sure", "thought.claim_held"):
                assert answer.rule is Rule.RIGHT_CLAIM
            elif reason == "thought.worked_out":
                assert type(answer) is ev.HandedOver
            elif reason == "thought.telling":
                assert type(answer) is ev.ToldToFish
    assert reasons >= {"claim_sure", "claim_held", "worked_out", "hunch", "telling", "pass_most"}


def test_with_a_set_inside_the_team_it_tells_and_then_guesses():
    hands = ["2♠", "2♥ 2♦", "3♠ 2♣", "3♥ 3♦", "4♠ 3♣", "4♥ 4♦ 4♣"]
    game = Game.arrange(hands, rules=SHORT)
    for opponent, wanted in ((1, "2♦"), (3, "3♦"), (5, "4♦")):
        for card in ("3♠", "4♠"):
            game = game.ask(opponent, card).ask(0, "3♦" if wanted == "2♦" else "2♦")
    move, reason, _ = thought(game)
    assert (type(move), move.book, reason) == (Claim, "low ♠", "thought.claim_guess")
    assert move.holders[0] == 0


def test_it_claims_a_set_in_hand_and_passes_to_the_teammate_with_most():
    hands = ["2♠ 3♠ 4♠", "2♥ 2♦", "2♣", "3♥ 3♦", "3♣ 4♣", "4♥ 4♦"]
    game = Game.arrange(hands, rules=SHORT)
    for bot in (bots.random, bots.forgetful, bots.memory):
        assert bot(game.view(0), Random(0)) == Claim("low ♠", (0, 0, 0))
    assert thought(game.claim("low ♠", (0, 0, 0))).move == Pass(4)


def test_teammates_share_their_result_at_eight_seats():
    result = tournament([bots.memory, bots.random] * 4, 16, 1, SHORT, 1, progress=False)
    ours, theirs = ({it.share for it in result.standings[side::2]} for side in (0, 1))
    assert len(ours) == len(theirs) == 1
    assert ours.pop() + theirs.pop() == pytest.approx(1)
    for number in result.wins(0):
        names = result.names(number)
        assert {names[seat].split()[0] for seat in result.game(number).winners} == {"memory"}
    assert result.wins(0)


def test_a_broken_bot_forfeits_for_its_team():
    def broken(view, rng):
        return Ask(view.seat, "2♠")

    result = tournament([broken, *[bots.random] * 5], 6, 1, LITERATURE, 1, progress=False)
    assert [it.share for it in result.standings] == [0, 1] * 3
