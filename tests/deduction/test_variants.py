"""House rules, Pairs, word decks and make-ten: against brute force, and against the real hands."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gofish_core import Game, Rules, deduce, events
from gofish_core.deduction import cases, certainties, fitting_deals, has_odds
from gofish_core.deduction.ranks import joining_dense
from gofish_core.deduction.ranks.position import RankPosition
from gofish_core.deduction.reasons import Kind, Reasons
from gofish_core.deduction.stories import stories
from gofish_core.engine import ImpossibleGame, Refusal, Rule
from gofish_core.engine.rules import CHOICES
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.reasons import explain, worded
from tests.deduction.citations import Citations, TensCitations
from tests.deduction.oracle import truths
from tests.deduction.test_against_oracle import assert_agrees
from tests.deduction.test_reasons import cells_at, mentioned, play
from tests.playing import VARIANT_TABLES, finish, random_games

AKQ, TENS = Rules(ranks="A K Q", hand_size=2), Rules.named("make-ten")
WORDS = Rules(
    cards="words", ranks=["{chat}", "<b>", "猫", "King", *(f"w{n}" for n in "abcdefghijklmnop")]
)
FRESH = {"refill": "fresh hand"}
SMALL = {
    "secret draws": (2, AKQ.but(lucky_draw="secret")),
    "secret pairs": (2, AKQ.but(lucky_draw="secret", book_size=2)),
    "turn to the player asked": (3, AKQ.but(after_miss="asked", hand_size=1)),
    "draw at once": (3, AKQ.but(empty_hand="at once", hand_size=1)),
    "fresh hands": (2, AKQ.but(**FRESH)),
    "fresh pairs at once": (2, AKQ.but(book_size=2, hand_size=3, empty_hand="at once", **FRESH)),
    "first empty": (2, AKQ.but(ends="first empty")),
    "no ocean": (3, Rules(ranks="A K", deal="all")),
    "no ocean, pairs": (3, Rules(ranks="A K", deal="all", book_size=2)),
    "words": (2, Rules(cards="words", ranks=["K", "{chat}", "猫"], hand_size=2)),
}
HOUSE_RULES = ("after_miss", "lucky_draw", "empty_hand", "refill", "ends")


def house_rules(rules, seed):
    rng = Random(seed)
    while True:
        try:
            return rules.but(**{name: rng.choice([*CHOICES[name]]) for name in HOUSE_RULES})
        except ImpossibleGame:
            continue


@pytest.mark.parametrize("name", SMALL)
def test_each_rule_against_brute_force(name):
    players, rules = SMALL[name]
    for seat in (0, None):
        for view, expected in truths(finish(Game.deal(players, name, rules)), seat):
            assert_agrees(view, expected)


@pytest.mark.parametrize("seed", range(12))
def test_random_house_rules_against_brute_force(seed):
    rules = house_rules(AKQ.but(book_size=(2, 4)[seed % 2]), seed)
    for view, expected in truths(finish(Game.deal(2 + seed % 3 // 2, seed, rules), seed), 0):
        assert_agrees(view, expected)


@pytest.mark.parametrize(
    ("hands", "ocean", "rules"),
    [
        (["A", "A"], "K K K K Q ...", Rules(ranks="A K Q", hand_size=4, empty_hand="at once")),
        (["A", "A"], "K K K Q A ...", Rules(ranks="A K Q", hand_size=3, book_size=2)),
        (["A Q", "A"], "K K Q ...", AKQ.but(book_size=2, empty_hand="at once")),
    ],
)
def test_a_fresh_hand_with_a_book_in_it(hands, ocean, rules):
    game = finish(play(hands, ocean, "1A", rules.but(**FRESH)))
    assert any(event.rule is Rule.DEALT_BOOK for event in game.events)
    for seat in (0, 1, None):
        for view, expected in truths(game, seat):
            assert_agrees(view, expected)


@pytest.mark.parametrize("seed", range(8))
def test_make_ten_allows_all_that_brute_force_finds_and_little_else(seed):
    rules = house_rules(TENS.but(ranks="4 5 6", hand_size=2 + seed % 2), seed)
    tight = Counter()
    for view, expected in truths(finish(Game.deal(2, seed, rules), seed), (0, None)[seed > 5]):
        for player in range(view.players):
            for rank in rules.ranks:
                real = set(expected.counts(player, rank))
                possible = set(certainties(view).possible(player, rank))
                assert real <= possible
                tight[real == possible] += 1
    assert tight[True] > 0.8 * tight.total()


@cache
def cells():
    """(view, real count, reason) at seeded moments of whole games, and at every fresh book."""
    tables = [table for table in VARIANT_TABLES if not table[1].exact]
    tables += [(2 + seed % 4, house_rules(TENS, seed)) for seed in range(8)]
    tables += [(3, WORDS), (4, Rules(deal="all")), (3, TENS.but(deal="all", hand_size=None))]
    tables += [(3, Rules(book_size=2, **FRESH)), (3, Rules(lucky_draw="secret"))]
    rng, found = Random(0), []
    for game in random_games(1, tables):
        log = list(enumerate(game.events, 1))
        books = [at for at, event in log if event.rule is Rule.DEALT_BOOK][-2:]
        for at in (*rng.sample(range(1, len(log) + 1), 8), *books, len(log)):
            found += cells_at(game, rng.choice([0, 1, None]), at)
    return found


def test_claims_are_true_of_the_real_hands():
    assert {Kind.HAS_PARTNER, Kind.GAVE_PARTNER} <= {why.kind for _, _, why in cells()}
    for view, real, why in cells():
        assert why.least <= real <= why.most, (view.rules, why)


def test_cited_moves_prove_their_reasons():
    for view, _, why in cells():
        if why.kind not in (Kind.UNCERTAIN, Kind.WHOLE_COUNT):
            citations = Citations if has_odds(view.rules) else TensCitations
            assert citations(view, why.moves).prove(why), (view.rules, why)
            if why.kind in (Kind.HAS_PARTNER, Kind.GAVE_PARTNER, Kind.ASKED, Kind.REFUSED):
                assert not citations(view, ()).prove(why), (view.rules, why)


def test_sentences_speak_only_of_the_rules_in_force():
    for view, _, why in cells():
        said = worded(why, Narrator(view.rules, NAMES))
        text, moves = said.text, said.moves
        assert moves == why.moves, text
        assert re.fullmatch(r"[A-Z].*\.", text), text
        assert not re.search(r"None|  |\(\)|move 0|[Yy]ou (has|was)", text), text
        assert "moves from" in text or mentioned(text) == moves, text
        if view.rules.lucky_draw == "secret":
            assert not re.search("would have (been )?shown|lucky", text), text
        if view.rules.deal == "all":
            assert not re.search("Go fish|ocean|drew|drawn", text), text
        if view.rules.cards == "tens":
            assert "Ace" not in text, text
        if view.rules is WORDS:
            assert f"“{why.rank}”" in text, text


@pytest.mark.parametrize(
    ("asks", "rank", "text"),
    [
        ("04", "6", "Bo asked for a 4 on move 1, to make ten with a 6. No 6s have left"),
        ("04", "4", "Bo asked for a 4 on move 1, so Bo has a 6. A 4 and a 6 in one hand"),
        ("04 19", "A", "Bo handed over a 9 on move 2, which would have made ten with a 1."),
    ],
)
def test_make_ten_reasons(asks, rank, text):
    view = play(["A 2 2", "6 9 3"], "3 ...", asks, TENS, first=1).view(0)
    said = explain(view, 1, rank, Narrator(TENS, NAMES)).text
    assert said.startswith(text), said


def test_a_partner_is_not_worded_as_a_copy_of_the_rank():
    rules = TENS.but(ranks="4 5 6")
    view = play(["5 5 5 5 6", "4 4", "6 6 6"], "4 4", "06", rules, first=1).view(2)
    early = view.at(next(at for at, it in enumerate(view.events, 1) if type(it) is events.Asked))
    other = Reasons(early).of(1, "6")
    why = replace(Reasons(early).of(1, "4"), kind=Kind.LEFT_OVER, others=(other,), size=2)
    assert other.kind is Kind.HAS_PARTNER
    assert "Bo has no 6s (move 1)." in worded(why, Narrator(rules, NAMES)).text


def test_make_ten_gives_no_odds():
    view = Game.deal(2, 1, TENS.but(hand_size=1)).view(0)
    assert cases(view, 1) is None
    for counting in (deduce, lambda view: fitting_deals(view, Random(0))):
        with pytest.raises(Refusal, match="no odds for make-ten"):
            counting(view)


@pytest.mark.parametrize("lucky_draw", CHOICES["lucky_draw"])
def test_stories_and_odds_agree_under_either_rule_for_lucky_draws(lucky_draw):
    view = play(["A A", "Q K"], "K A ...", "1A 0Q", AKQ.but(lucky_draw=lucky_draw)).view(0)
    told = stories(view)
    assert deduce(view).holds(1, "A") * len(told) == sum(story.has("A") for story in told)
    assert any(story.drawn[0].rank == "Q" for story in told) == (lucky_draw == "secret")


def test_twenty_words_fill_an_ocean_of_more_than_64_cards():
    view = Game.deal(2, 1, WORDS.but(hand_size=1)).view(None)
    odds = deduce(view)
    assert odds.holds(1, "king") * 20 == odds.next_card("猫") * 20 == 1
    with pytest.raises(Refusal, match="not one of this deck's words"):
        odds.holds(1, "K")


def test_pairs_is_exact_at_a_full_table():
    game = finish(Game.deal(6, 2, Rules.named("pairs")))
    assert all(deduce(game.rewind(moves).view(0)).exact for moves in range(0, 30, 5))


def test_both_joins_give_the_same_counts():
    for game in random_games(1, [(4, Rules.named("pairs")), (3, Rules())]):
        turns = [at for at, it in enumerate(game.events) if type(it) in (events.Drew, events.Asked)]
        for at in turns[:30:6]:
            position = RankPosition(game.view(0, at + 1))
            join = position.join(10**7)
            assert joining_dense.count(position.automata, position._takings) == (
                join.counts,
                join.total,
            )
