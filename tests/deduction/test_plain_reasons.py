"""Reasons on small decks, where counting decides most: each is sound, and has nothing to spare."""

import re
from functools import cache
from random import Random

import pytest

from gofish_core import Game, Rules
from gofish_core.deduction.reasons import Kind, Reasons
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.reasons import worded
from tests.deduction.citations import Citations
from tests.deduction.oracle import truths
from tests.deduction.test_reasons import mentioned
from tests.playing import finish

TIGHT = Rules(ranks="9 10 J Q K", hand_size=4)
TABLES = [
    *[(3, TIGHT)] * 4,
    (2, TIGHT),
    (3, TIGHT.but(lucky_draw="secret")),
    (3, TIGHT.but(book_size=2, hand_size=3)),
    (4, TIGHT.but(hand_size=3)),
]
HEARD = Kind.ASKED, Kind.WAS_GIVEN, Kind.LUCKY_DRAW


def certain_cells(view):
    reasons = Reasons(view)
    for player in range(1, view.players):
        for rank in view.rules.ranks:
            if (why := reasons.of(player, rank)).certain:
                yield why, reasons.whether(player, rank)


@cache
def cells():
    """(view, the reason for the count, the reason for whether) all through seeded games."""
    rng, found = Random(0), []
    for seed, (players, rules) in enumerate(TABLES * 8):
        game = finish(Game.deal(players, seed, rules), seed)
        for at in rng.sample(range(1, len(game.events)), 12):
            view = game.view(0, at)
            found += [(view, *pair) for pair in certain_cells(view)]
    return found


@cache
def argued():
    both = ((view, why) for view, *pair in cells() for why in dict.fromkeys(pair))
    return [(view, why) for view, why in both if why.kind is not Kind.WHOLE_COUNT]


def parts(why):
    yield why
    for part in filter(None, (*why.others, why.step, why.limit)):
        yield from parts(part)


def proves(view, moves, why):
    log = Citations(view, moves)
    if why.kind is Kind.ASKED and not why.limit:  # the same move may show more cards
        return log._held(why.player, why.rank) >= why.least == 1
    return log.prove(why)


def test_the_games_reach_every_argument_from_room():
    every = [part for _, why in argued() for part in parts(why)]
    assert {Kind.LEFT_OVER, Kind.DRAW_LEFT, Kind.FEW_DRAWS} <= {part.kind for part in every}
    assert any(part.kind is Kind.FEW_DRAWS and part.others for part in every)
    assert any(part.step and part.least for part in every)
    assert any(part.step and not part.most for part in every)


def test_cited_moves_prove_each_reason_and_no_more_than_is_so():
    for view, why in argued():
        assert proves(view, why.moves, why), why
    for view, why, _ in cells():
        if why.kind is Kind.LEFT_OVER:
            every_move = Citations(view, range(len(view.events)))
            assert every_move.least_left_over(why.player, why.rank) <= why.least


@pytest.mark.parametrize("seed", range(4))
def test_reasons_claim_what_brute_force_finds(seed):
    game = finish(Game.deal(2, seed, Rules(ranks="J Q K", hand_size=4)), seed)
    for view, truth in list(truths(game, 0))[1:]:
        for why, whether in certain_cells(view):
            counts = truth.counts(why.player, why.rank)
            assert (why.least, why.most) == (min(counts), max(counts))
            assert bool(whether.least) == (0 not in counts)
            for claim in (*parts(why), *parts(whether)):
                if claim.kind is not Kind.FEW_DRAWS:
                    counts = truth.counts(claim.player, claim.rank)
                    assert claim.least <= min(counts) <= max(counts) <= claim.most, claim


def test_no_cited_fact_can_be_left_out():
    for view, why in argued():
        # What a player has shown of one rank is one fact, however many moves it took.
        holdings = [set(holding.moves) for part in parts(why) for holding in part.held]
        for move in why.moves:
            fact = {move}.union(*(moves for moves in holdings if move in moves))
            assert not proves(view, set(why.moves) - fact, why), (move, why)


def test_no_sentence_bounds_a_count_that_is_not_claimed():
    for view, why in argued():
        text = worded(why, Narrator(view.rules, NAMES)).text
        assert not why.limit or why.least == why.most, text
        if why.kind in HEARD:
            assert ("could there be more?" in text) == ("exactly" in text) == bool(why.limit), text
    for _, why, whether in cells():
        assert not whether.limit
        assert whether.plain or not why.plain


def test_sentences_are_whole_and_name_the_moves_that_they_light():
    for view, why in argued():
        said = worded(why, Narrator(view.rules, NAMES, "pond"))
        text, moves = said.text, said.moves
        assert re.fullmatch(r"[A-Z].*\.", text), text
        assert not re.search(r"[{}]|None|  | [.,]|\(\)|move 0|You has|ocean|book|rank", text), text
        assert mentioned(text) == moves, text


def test_few_certainties_are_left_to_the_whole_count():
    counted = [whether for _, _, whether in cells() if whether.kind not in (*HEARD, Kind.BOOKED)]
    assert sum(not why.plain for why in counted) < len(counted) / 50
