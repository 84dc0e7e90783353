import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gofish_core import Game, Rules, events
from gofish_core.deduction.reasons import Kind, Reasons, reason
from gofish_core.engine import Refusal, View
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.reasons import cases_html, explain, worded
from tests.deduction.citations import Citations
from tests.playing import look_alikes, random_games

STANDARD, SMALL, PAIRS = Rules(), Rules(ranks="A K Q"), Rules(book_size=2)
TIGHT = Rules(ranks="9 10 J Q K")
THREE = ["7 K 2", "7 9 9", "4 5 Q"]


def play(hands, ocean, asks="", rules=STANDARD, first=0):
    """Each ask is a seat and a rank: "1K" asks seat 1 for Kings."""
    game = Game.arrange(hands, ocean, rules, first=first)
    for ask in asks.split():
        game = game.ask(int(ask[0]), ask[1:])
    return game


# fmt: off
NAMED = [
    (Kind.OWN_HAND, play(THREE, "..."), 0, "7", "You have one 7. You can see your own hand."),
    (Kind.ASKED, play(THREE, "3 ...", "27", first=1), 1, "7",
     "Bo has a 7: they asked for 7s on move 1 and haven't given any away since."),
    (Kind.ASKED, play(["K 2", "9 9", "4 5"], "3 K 6 8 10 J ...", "1K 09 04 12 2K"), 1, "K",
     "Bo has one King: they asked for Kings on move 5 and haven't given any away since. "
     "There are no more: Bo had none after move 1, and only one secret draw since, on move 2, "
     "could be a King (on move 5 it would have been shown)."),
    (Kind.REFUSED, play(THREE, "3 ...", "27"), 2, "7",
     "Cy has no 7s: they said “Go fish” to 7s on move 1, and haven't drawn a card since."),
    (Kind.REFUSED, play(THREE, "3 9 ...", "1K 29"), 1, "K",
     "Bo has no Kings: they said “Go fish” to Kings on move 1. "
     "Everyone saw what they have drawn since, on move 2, and it wasn't a King."),
    (Kind.UNCERTAIN, play(THREE, "3 6 ...", "1K 29"), 1, "K",
     "Three Kings are still unseen, since you have one. Bo said “Go fish” to Kings on move 1, "
     "but has drawn since: the card drawn on move 2 could be one."),
    (Kind.UNCERTAIN, play(THREE, "3 ...", "29", first=1), 1, "7",
     "Three 7s are still unseen, since you have one. "
     "A card that Bo was dealt, or drew on move 1, could be one."),
    (Kind.GAVE_AWAY, play(THREE, "...", "17"), 1, "7",
     "Bo has no 7s: they handed over all their 7s on move 1, and haven't drawn a card since."),
    (Kind.WAS_GIVEN, play(THREE, "...", "07", first=1), 1, "7",
     "Bo has at least two 7s: they needed one to ask, then got one more on move 1, "
     "and haven't given any away since."),
    (Kind.LUCKY_DRAW, play(THREE, "9 ...", "29", first=1), 1, "9",
     "Bo has at least two 9s: they needed one to ask, then got another in a lucky draw on move 1, "
     "and haven't given any away since."),
    (Kind.BOOKED, play(["7 7 K", "7 7 9"], "...", "17"), 1, "7",
     "Nobody has any 7s: all four went down in a book on move 1."),
    (Kind.PAIRED, play(["7 K", "7 9 2"], "...", "07", PAIRS, first=1), 1, "7",
     "Bo has no 7s: they laid down a pair of 7s on move 1, and haven't drawn a card since."),
    (Kind.EMPTY_HAND, play(["7 K", "7", "2 3"], "...", "17"), 1, "K",
     "Bo has no Kings, and no cards at all: the last of them left on move 1."),
    (Kind.RANK_ACCOUNTED, play(["7 7 K", "7 9", "7 5", "2 3"], "3 ...", "27", first=1), 3, "7",
     "Di has no 7s. All four are somewhere else: you have two and Bo has two (move 1)."),
    (Kind.HAND_ACCOUNTED, play(["7 K", "7", "4 5"], "...", "07", first=1), 1, "K",
     "Bo has no Kings. We know both of their cards: two 7s (move 1)."),
    (Kind.NOWHERE_ELSE, play(["A A K K", "A A K Q", "K Q Q Q"], "", "2A", SMALL), 1, "A",
     "Bo has two Aces. There is nowhere else for them to be: the ocean is empty, you have two "
     "and Cy has none (move 1)."),
    (Kind.ONLY_RANK_LEFT, play(["A A A A K", "Q Q Q Q K"], "K K", "", SMALL), 1, "K",
     "Bo has one King. Every other rank is down in books, "
     "so the one card left in that hand must be a King."),
    (Kind.DRAW_KNOWN, play(["7 K 2", "7 9 9"], "3 K 4 ...", "17 1K 09 1K"), 1, "7",
     "Bo has no 7s: they handed over all their 7s on move 1, and have drawn just one secret card "
     "since, on move 3. That card was a King, because Bo had no Kings after move 2 but handed "
     "one over on move 4."),
    (Kind.LEFT_OVER,
     play(["A A K", "A J", "J Q Q"], "K A ...", "1Q 1K", Rules(ranks="A J Q K"), first=2), 1, "J",
     "Bo has a Jack. Bo holds two cards, and at most one can be anything else. "
     "Bo has no Queens (move 1) and no Kings (move 2). "
     "Bo has at most one Ace, since you have three."),
    (Kind.LEFT_OVER, play(["A A K", "Q Q K", "A K Q"], "...", "1A 2Q", SMALL), 1, "K",
     "Bo has a King. Bo holds four cards, and at most three can be anything else. "
     "Bo has no Aces (move 1). Bo has at most three Queens, since four would be a book."),
    (Kind.DRAW_LEFT, play(["9 9 J K", "9 9 10 K", "J J Q K"], "K J 10 10 Q Q 10 Q",
                          "29 0J 1J 0K 1K 0Q 19", TIGHT, first=1), 2, "10",
     "Cy has one 10. Cy still holds the card drawn on move 6, and it can't be anything else. "
     "If it were a Queen, Cy would have shown it. The 9s, Jacks and Kings have all been laid "
     "down. Why no more 10s? There is no room for more, because the rest of Cy's hand is a Queen "
     "(move 6)."),
    (Kind.RANK_ACCOUNTED, play(["10 J Q K", "9 9 Q K", "9 10 J J"], "Q 10 10 J K K 9 Q",
                               "09 19 0J 1J 1K 2K 2Q 0J", TIGHT, first=1), 1, "10",
     "Bo has no 10s. All four are somewhere else: you have two and Cy has two. "
     "Why must Cy have at least two 10s? Cy holds 9 cards, and at most 7 can be anything else. "
     "Cy had no Kings after move 6 and no Queens after move 7. So only one card, drawn on move 8, "
     "could be a Queen or a King. Cy has at most three 9s and at most three Jacks, since four "
     "would be a book."),
    (Kind.WHOLE_COUNT, play(["9 J J K", "9 9 J K", "10 Q Q Q"], "9 10 10 K K 10 J Q",
                            "1Q 2J 0J 29 09 2K 1Q 1K 2K 110", TIGHT, first=2), 2, "10",
     "Cy has a 10. This follows only from the whole count: with none, no way of placing the "
     "hidden cards fits every move."),
]
# fmt: on


@pytest.mark.parametrize(
    ("kind", "game", "player", "rank", "text"), NAMED, ids=[n[0].value for n in NAMED]
)
def test_named_positions(kind, game, player, rank, text):
    view = game.view(0)
    assert reason(view, player, rank).kind is kind
    assert explain(view, player, rank, Narrator(game.rules, NAMES)) == (text, mentioned(text))


def test_a_seat_that_was_not_told_its_draw_still_knows_its_dealt_cards():
    game = play(THREE, "3 ...", "27")
    told = [replace(e, card=None) if type(e) is events.Drew else e for e in game.events]
    view = View.before_the_deal(STANDARD, 3, 0).after(told)
    assert reason(view, 0, "K").kind is Kind.SEEN
    assert explain(view, 0, "K", Narrator(STANDARD, NAMES)).text == (
        "You have a King: we saw one go into your hand, and none has left."
    )


def test_pond_words_and_names_as_typed():
    narrator = Narrator(SMALL, ("ann", "{bo}", "Cy"), "pond")
    game = play(["A A K K", "A A K Q", "K Q Q Q"], "", "2A", SMALL)
    assert explain(game.view(0), 1, "aces", narrator).text == (
        "{bo} has two Aces. There is nowhere else for them to be: the pond is empty, "
        "ann has two and Cy has none (move 1)."
    )


@pytest.mark.parametrize(("player", "rank"), [(2, "A"), (-1, "A"), (1, "7"), (1, "fish")])
def test_a_cell_that_is_not_on_the_grid_is_refused(player, rank):
    with pytest.raises(Refusal):
        reason(play(["A A", "Q K"], "...", "", SMALL).view(0), player, rank)


def mentioned(text):
    lists = re.findall(r"moves? (\d+(?:(?:, | and | or )\d+\b(?!s))*)", text)
    return tuple(sorted({int(move) for moves in lists for move in re.findall(r"\d+", moves)}))


def real_hands(game, at):
    return [Counter(card.rank for card in game.view(seat, at).hand) for seat in range(game.players)]


def cells_at(game, seat, at):
    hands, view = real_hands(game, at), game.view(seat, at)
    reasons = Reasons(view)
    return [
        (view, hands[player][rank], reasons.of(player, rank))
        for player in range(game.players)
        for rank in game.rules.ranks
    ]


@cache
def cells():
    """(view, real count, reason) for every cell, at seeded moments of whole games."""
    rng, found = Random(0), []
    for game in random_games(2):
        for at in sorted(rng.sample(range(len(game.events) + 1), 7)):
            found += cells_at(game, rng.choice([0, 1, None]), at)
    return found


def argued():
    no_argument = Kind.UNCERTAIN, Kind.WHOLE_COUNT
    return [(view, why) for view, _, why in cells() if why.kind not in no_argument]


def test_the_games_reach_every_kind():
    reached = {part.kind for _, _, why in cells() for part in (why, why.limit) if part}
    reached |= {part.kind for _, _, why in cells() for part in why.others}
    reached |= {kind for kind, *_ in NAMED if kind is Kind.DRAW_LEFT}  # rare in a whole game
    assert reached == set(Kind) - {Kind.SEEN, Kind.HAS_PARTNER, Kind.GAVE_PARTNER}


def test_claims_are_true_of_the_real_hands():
    for _, real, why in cells():
        assert why.least <= real <= why.most
        assert why.certain == (why.least > 0 or why.most == 0)


def test_cited_moves_prove_their_reasons():
    for view, why in argued():
        assert Citations(view, why.moves).prove(why), why


def test_wrong_moves_prove_nothing():
    cited = [(view, why) for view, why in argued() if why.moves]
    assert len(cited) > 1000
    for view, why in cited[::5]:
        assert not Citations(view, ()).prove(why), why
        asks = [event for event in view.events if type(event) is events.Asked]
        about_other_ranks = [move for move, ask in enumerate(asks, 1) if ask.wanted != why.rank]
        if why.kind in (Kind.ASKED, Kind.REFUSED, Kind.GAVE_AWAY, Kind.WAS_GIVEN, Kind.LUCKY_DRAW):
            assert not Citations(view, about_other_ranks).prove(why), why


def test_uncertain_cells_count_the_unseen_and_cite_real_draws():
    for view, _, why in cells()[::5]:
        if not why.certain:
            log = Citations(view, why.suspects.drawn)
            draws = [
                e.player
                for e, cited in zip(view.events, log.cited, strict=True)
                if cited and type(e) is events.Drew
            ]
            assert draws.count(why.player) >= len(why.suspects.drawn)
            assert why.suspects.drawn or why.suspects.dealt
            assert Citations(view, why.moves).rank_accounted(why.player, why.rank, why.unseen)


@pytest.mark.parametrize("wording", ["ocean", "pond"])
def test_sentences_are_whole_and_name_the_moves_that_they_light(wording):
    stray = r"[{}]|None|  | [.,]|\(\)|move 0|[Yy]ou (has|was)|[Yy]ou's|\b(he|she|his|her)\b"
    for view, _, why in cells():
        text, moves = worded(why, Narrator(view.rules, NAMES, wording))
        assert not re.search(stray, text), text
        assert re.fullmatch(r"[A-Z].*\.", text), text
        assert wording == "ocean" or not re.search("ocean|book|rank", text), text
        assert why.player or not re.search("[Tt]hey|their", text), text
        assert "moves from" in text or mentioned(text) == moves, text


def test_look_alike_deals_get_equal_explanations():
    compared = 0
    for game, twin, seat in look_alikes():
        narrator = Narrator(game.rules, NAMES)
        for rank in game.rules.ranks:
            one, other = (explain(deal.view(seat), 1, rank, narrator) for deal in (game, twin))
            assert one == other
            compared += 1
    assert compared > 100


def test_the_cases_add_up_to_six_thirteenths():
    view = play(["A A", "Q K"], "K K ...", "1A 0Q", SMALL).view(0)
    html = cases_html(view, 1, "A", Narrator(SMALL, ("Ann", "<Bo>")))
    assert "36 of 78 = 6/13" in html
    assert "&lt;Bo&gt;" in html
    cases = re.findall(r"<li(.*?)(\d+) ways?\s*</li>", html, re.DOTALL)
    assert sum(int(ways) for _, ways in cases) == 78
    assert sum(int(ways) for hand, ways in cases if "✓" in hand) == 36
    assert all(("✓" in hand) == (">A<" in hand) for hand, _ in cases)


def test_a_large_position_lists_no_cases():
    assert cases_html(Game.deal(2, seed=1).view(0), 1, "A", Narrator(STANDARD, NAMES)) == ""


def test_cases_that_are_no_count_are_shown_as_chances():
    rules = Rules(ranks="A J Q K")
    start = Game.arrange(["A K K", "A J Q", "J Q Q"], "...", rules, first=1)
    view, narrator = start.ask(2, "Q").view(0, len(start.events) + 1), Narrator(rules, NAMES)
    assert "102 of 202" in cases_html(view, 1, "A", narrator)
    of_cy = cases_html(view, 2, "Q", narrator)
    assert "%" in of_cy
    assert not re.search(r"\bways?\b|\d of \d", of_cy)
