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
    (Kind.OWN_HAND, play(THREE, "..."), 0, "7",
     "You can see your own hand. You have one 7."),
    (Kind.ASKED, play(THREE, "3 ...", "27", first=1), 1, "7",
     "Bo asked for 7s on move 1, and needed a 7 to do that. Bo hasn't given any away since. So "
     "Bo must have a 7."),
    (Kind.ASKED, play(["K 2", "9 9", "4 5"], "3 K 6 8 10 J ...", "1K 09 04 12 2K"), 1, "K",
     "Bo asked for Kings on move 5, and needed a King to do that. Bo hasn't given any away "
     "since. That makes one King, but could there be more? Bo had no Kings after move 1. If Bo "
     "had drawn a King on move 5, it would have been shown. Since then, only one secret card "
     "could be a King: the one drawn on move 2. So Bo must have exactly one King."),
    (Kind.REFUSED, play(THREE, "3 ...", "27"), 2, "7",
     "Cy said “Go fish” to 7s on move 1. Cy hasn't drawn a card since. So Cy can't have any 7s."),
    (Kind.REFUSED, play(THREE, "3 9 ...", "1K 29"), 1, "K",
     "Bo said “Go fish” to Kings on move 1. Everyone saw what Bo drew after that, on move 2, and "
     "it wasn't a King. So Bo can't have any Kings."),
    (Kind.UNCERTAIN, play(THREE, "3 6 ...", "1K 29"), 1, "K",
     "Of the four Kings, you have one. We don't know where the other three are. Bo said “Go "
     "fish” to Kings on move 1. But Bo could have drawn a King after that, on move 2. So Bo "
     "might have a King."),
    (Kind.UNCERTAIN, play(THREE, "3 ...", "29", first=1), 1, "7",
     "Of the four 7s, you have one. We don't know where the other three are. Bo could have been "
     "dealt a 7, or drawn one on move 1. So Bo might have a 7."),
    (Kind.GAVE_AWAY, play(THREE, "...", "17"), 1, "7",
     "Bo handed over all their 7s on move 1. Bo hasn't drawn a card since. So Bo can't have any "
     "7s."),
    (Kind.WAS_GIVEN, play(THREE, "...", "07", first=1), 1, "7",
     "Bo needed a 7 to ask for 7s. Then Bo got one more on move 1. Bo hasn't given any away "
     "since. So Bo must have at least two 7s."),
    (Kind.LUCKY_DRAW, play(THREE, "9 ...", "29", first=1), 1, "9",
     "Bo needed a 9 to ask for 9s. Then Bo got another in a lucky draw on move 1. Bo hasn't "
     "given any away since. So Bo must have at least two 9s."),
    (Kind.BOOKED, play(["7 7 K", "7 7 9"], "...", "17"), 1, "7",
     "All four 7s went down in a book on move 1. So Bo can't have any 7s."),
    (Kind.PAIRED, play(["7 K", "7 9 2"], "...", "07", PAIRS, first=1), 1, "7",
     "Bo laid down a pair of 7s on move 1. Bo hasn't drawn a card since. So Bo can't have any "
     "7s."),
    (Kind.EMPTY_HAND, play(["7 K", "7", "2 3"], "...", "17"), 1, "K",
     "Bo ran out of cards on move 1. So Bo can't have any Kings."),
    (Kind.RANK_ACCOUNTED, play(["7 7 K", "7 9", "7 5", "2 3"], "3 ...", "27", first=1), 3, "7",
     "We know where all four 7s are: you have two and Bo has two (move 1). So Di can't have any "
     "7s."),
    (Kind.HAND_ACCOUNTED, play(["7 K", "7", "4 5"], "...", "07", first=1), 1, "K",
     "We know both of Bo's cards: two 7s (move 1). So Bo can't have any Kings."),
    (Kind.NOWHERE_ELSE, play(["A A K K", "A A K Q", "K Q Q Q"], "", "2A", SMALL), 1, "A",
     "There are four Aces in all, and the ocean is empty. You have two Aces. Cy has no Aces "
     "(move 1). That leaves two Aces, with nowhere else to be. So Bo must have two Aces."),
    (Kind.ONLY_RANK_LEFT, play(["A A A A K", "Q Q Q Q K"], "K K", "", SMALL), 1, "K",
     "Apart from the Kings, every card is down in books. That leaves one card in Bo's hand, and "
     "it can only be a King. So Bo must have one King."),
    (Kind.DRAW_KNOWN, play(["7 K 2", "7 9 9"], "3 K 4 ...", "17 1K 09 1K"), 1, "7",
     "Bo handed over all their 7s on move 1. Since then, Bo has drawn just one secret card, on "
     "move 3. Bo had no Kings after move 2, but handed one over on move 4. That means the secret "
     "card was a King. So Bo can't have any 7s."),
    (Kind.LEFT_OVER,
     play(["A A K", "A J", "J Q Q"], "K A ...", "1Q 1K", Rules(ranks="A J Q K"), first=2), 1, "J",
     "Bo has no Queens (move 1) and no Kings (move 2). Of the four Aces, you have three. That "
     "leaves at most one Ace for Bo. Bo holds two cards, and only one of them can be an Ace. The "
     "rest can only be Jacks. So Bo must have a Jack."),
    (Kind.LEFT_OVER, play(["A A K", "Q Q K", "A K Q"], "...", "1A 2Q", SMALL), 1, "K",
     "Bo has no Aces (move 1). Four would make a book, so Bo has at most three Queens. Bo holds "
     "four cards, and only three of them can be Queens. The rest can only be Kings. So Bo must "
     "have a King."),
    (Kind.DRAW_LEFT, play(["9 9 J K", "9 9 10 K", "J J Q K"], "K J 10 10 Q Q 10 Q",
                          "29 0J 1J 0K 1K 0Q 19", TIGHT, first=1), 2, "10",
     "Cy still holds the card drawn on move 6. If it were a Queen, Cy would have shown it. The "
     "9s, Jacks and Kings have all been laid down. That card can only be a 10. That makes one "
     "10, but could there be more? We know the rest of Cy's hand: a Queen (move 6). So Cy must "
     "have exactly one 10."),
    (Kind.RANK_ACCOUNTED, play(["10 J Q K", "9 9 Q K", "9 10 J J"], "Q 10 10 J K K 9 Q",
                               "09 19 0J 1J 1K 2K 2Q 0J", TIGHT, first=1), 1, "10",
     "Cy had no Kings after move 6 and no Queens after move 7. Since then, only the card drawn "
     "on move 8 could be a Queen or a King. Four would make a book, so Cy has at most three 9s "
     "and at most three Jacks. Cy holds 9 cards, and only 7 of them can be 9s, Jacks, Queens or "
     "Kings. The rest can only be 10s. So Cy must have at least two 10s. We know where all four "
     "10s are: you have two and Cy has two. So Bo can't have any 10s."),
    (Kind.WHOLE_COUNT, play(["9 J J K", "9 9 J K", "10 Q Q Q"], "9 10 10 K K 10 J Q",
                            "1Q 2J 0J 29 09 2K 1Q 1K 2K 110", TIGHT, first=2), 2, "10",
     "No single clue settles this, so try every way to place the hidden cards. Every way that "
     "fits the moves gives Cy a 10. So Cy must have a 10."),
]
# fmt: on


@pytest.mark.parametrize(
    ("kind", "game", "player", "rank", "text"), NAMED, ids=[n[0].value for n in NAMED]
)
def test_named_positions(kind, game, player, rank, text):
    view = game.view(0)
    assert reason(view, player, rank).kind is kind
    said = explain(view, player, rank, Narrator(game.rules, NAMES))
    assert (said.text, said.moves) == (text, mentioned(text))


def test_a_seat_that_was_not_told_its_draw_still_knows_its_dealt_cards():
    game = play(THREE, "3 ...", "27")
    told = [replace(e, card=None) if type(e) is events.Drew else e for e in game.events]
    view = View.before_the_deal(STANDARD, 3, 0).after(told)
    assert reason(view, 0, "K").kind is Kind.SEEN
    assert explain(view, 0, "K", Narrator(STANDARD, NAMES)).text == (
        "We saw a King go into your hand. You haven't given any away since. "
        "So you must have a King."
    )


def test_pond_words_and_names_as_typed():
    narrator = Narrator(SMALL, ("ann", "{bo}", "Cy"), "pond")
    game = play(["A A K K", "A A K Q", "K Q Q Q"], "", "2A", SMALL)
    assert explain(game.view(0), 1, "aces", narrator).text == (
        "There are four Aces in all, and the pond is empty. ann has two Aces. "
        "Cy has no Aces (move 1). That leaves two Aces, with nowhere else to be. "
        "So {bo} must have two Aces."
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
        said = worded(why, Narrator(view.rules, NAMES, wording))
        text, moves = said.text, said.moves
        assert moves == why.moves, text
        assert not re.search(stray, text), text
        assert re.fullmatch(r"[A-Z].*\.", text), text
        assert wording == "ocean" or not re.search("ocean|book|rank", text), text
        assert why.player or not re.search("[Tt]hey|their", text), text
        assert "moves from" in text or mentioned(text) == moves, text


def test_each_step_is_one_sentence_with_its_own_moves_and_the_conclusion_is_last():
    for view, _, why in cells()[::3]:
        said = worded(why, Narrator(view.rules, NAMES))
        assert " ".join(step.text for step in said.steps) == said.text
        for text, moves, *_ in said.steps:
            assert re.fullmatch(r"[A-Z][^.?]*[.?]", text), text
            assert "moves from" in text or mentioned(text) == moves, text
        verb = "must" if why.least else "might" if why.most else "can't"
        if why.kind is not Kind.OWN_HAND:
            assert re.match(rf"So \w+ {verb} have ", said.steps[-1].text), said.text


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
