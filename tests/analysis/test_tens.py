"""The chance of a catch in make-ten."""

from fractions import Fraction

import pytest

from gofish_core import Game, Rules, analyse
from gofish_core.analysis import tens
from tests.deduction.oracle import truths
from tests.playing import finish, positions

SHORT = Rules.named("make-ten", ranks="3 5 7", hand_size=2)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, SHORT.but(hand_size=3)),
        (3, SHORT),
        (3, SHORT.but(lucky_draw="secret", empty_hand="at once")),
        (2, SHORT.but(refill="fresh hand")),
        (2, SHORT.but(ranks="2 3 7 8")),
    ],
)
def test_it_is_the_oracles(players, rules):
    uncertain = 0
    for seed in range(3):
        for view, truth in truths(finish(Game.deal(players, seed, rules), seed), 0):
            for ask in view.legal_asks():
                chance = analyse(view).catches(ask)
                assert type(chance) is Fraction
                assert chance == 1 - truth.counts(*ask).get(0, 0)
                uncertain += 0 < chance < 1
    assert uncertain


@pytest.mark.parametrize(("players", "changes"), [(4, {"hand_size": 3}), (5, {"deal": "all"})])
def test_a_sample_comes_close_to_the_full_count(monkeypatch, players, changes):
    game = list(positions(Game.deal(players, 2, Rules(cards="tens", **changes))))[2]
    view = game.view(game.turn)
    monkeypatch.setattr(tens, "MAX_PAIRS", 0)
    about = tens._holdings.__wrapped__(view)
    monkeypatch.setattr(tens, "MAX_PAIRS", 10**9)
    exact = tens._holdings.__wrapped__(view)
    assert any(0 < exact[target][wanted] < 1 for target, wanted in view.legal_asks())
    for target, wanted in view.legal_asks():
        assert (type(about[target][wanted]), type(exact[target][wanted])) == (float, Fraction)
        assert abs(about[target][wanted] - exact[target][wanted]) < 0.04
