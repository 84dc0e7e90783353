"""The notebook's puzzles and the finder's: their answers, their page and their links."""

import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from html import unescape
from random import Random

import pytest

from gofish_core import Ask, DamagedSave, Game, IllegalMove, ImpossibleGame, Refusal, Rules, events
from gofish_core.activities.puzzles import finder
from gofish_core.activities.puzzles.finder import HUNTS, KINDS, find_puzzle
from gofish_core.activities.puzzles.kinds import (
    AskPuzzle,
    LikeliestAsk,
    SureAsk,
    WhatChance,
    WhoMustHold,
)
from gofish_core.activities.puzzles.page import puzzles
from gofish_core.activities.puzzles.puzzle import LEVELS, story
from gofish_core.activities.questions.certain import NOBODY
from gofish_core.bots.recall import recall
from gofish_core.deduction import certainties
from gofish_core.render.narration import NAMES
from tests.notebook_cells import activities
from tests.playing import look_alike

(PAGE,) = activities("08_puzzles")
SEEDS = [(level, seed) for level in LEVELS for seed in range(len(HUNTS[level]))]
DEDUCTIONS = [puzzle for puzzle in PAGE.written if not puzzle.about_choosing]
EACH = [*range(len(DEDUCTIONS)), *SEEDS]  # best asks have their own tests


@cache
def opened(which):
    if isinstance(which, int):
        return PAGE.on_puzzle(which)
    return replace(PAGE, next_seed=which[1]).on_new(which[0])


def titled(title):
    return opened([puzzle.title for puzzle in PAGE.written].index(title))


def words(page):
    return unescape(str(page.html()))


def holds(game, seat, rank):
    return any(card.rank == rank for card in game.hands[seat])


def claim(puzzle, answer):
    if isinstance(puzzle, AskPuzzle):
        return puzzle.asks[answer]
    return NAMES.index(answer), puzzle.rank


def witnessed(game):
    """What seat 0 saw, suits aside."""
    for event in game.view(0).events:
        cards = getattr(event, "cards", None) or filter(None, [getattr(event, "card", None)])
        yield type(event), getattr(event, "player", None), [card.rank for card in cards]


def fitting_games(game):
    """By brute force: every order of the hidden ranks that replays alike, with its weight."""
    deck, record = game.start.deck, list(witnessed(game))
    takers = [it.player for it in game.events if isinstance(it, events.Dealt | events.Drew)]
    hidden = [place for place, seat in enumerate(takers) if seat != 0]
    own = {place: deck[place] for place, seat in enumerate(takers) if seat == 0}

    def orders(placed, left, weight):
        if len(placed) == len(hidden):
            top = own | dict(zip(hidden, placed, strict=True))
            yield (*(top[place] for place in range(len(takers))), *left), weight
            return
        for rank, copies in Counter(card.rank for card in left).items():
            card = next(card for card in left if card.rank == rank)
            yield from orders([*placed, card], [it for it in left if it != card], weight * copies)

    for order, weight in orders([], [card for card in deck if card not in own.values()], 1):
        try:
            twin = Game.begin(game.rules, replace(game.start, deck=order)).play(*game.moves)
        except IllegalMove:
            continue
        if list(witnessed(twin)) == record:
            yield twin, weight


def test_the_notebook_has_every_kind_and_level():
    levels = [puzzle.level for puzzle in PAGE.written]
    assert levels == [1] * 5 + [2] * 5 + [3] * 6 + [1, 2, 3, 3]
    assert {puzzle.kind for puzzle in PAGE.written} == set(KINDS)


@pytest.mark.parametrize("which", EACH, ids=str)
def test_each_right_answer_solves_and_each_wrong_one_has_its_own_reason(which):
    page = opened(which)
    puzzle, question = page.puzzle, page.question
    assert 2 <= len(question.choices) <= 4
    assert set() < question.right < set(question.choices)
    assert not question.revealed
    reasons = set()
    for answer in puzzle.answers:
        after, right = page.on_choose(answer), answer in puzzle.right
        assert after.question.revealed == right
        assert len(after.solved) + after.new_solved == right
        tone, reason, aside = after.reply()
        assert tone == ("right" if right else "wrong")
        assert "best" not in f"{reason} {aside}"
        reasons.add(reason)
        if isinstance(puzzle, AskPuzzle):
            target, rank = puzzle.asks[answer]
            assert page.forward("pick", rank).forward("ask", target) == after
    assert len(reasons) == len(puzzle.answers)
    assert reason in words(after)


@pytest.mark.parametrize("which", EACH, ids=str)
def test_certain_answers_come_true_however_the_hidden_cards_lie(which):
    puzzle = opened(which).puzzle
    twins = [look_alike(puzzle.game, 0, seed, tries=10) for seed in range(3)]
    for game in [puzzle.game, *filter(None, twins)]:
        posed = replace(puzzle, start=game, moves=())
        assert posed.right == puzzle.right
        if not isinstance(puzzle, LikeliestAsk | WhatChance):
            for answer in set(puzzle.right) - {NOBODY}:
                assert holds(game, *claim(puzzle, answer)) == puzzle.hopes_for_a_card


@pytest.mark.parametrize(
    "page",
    [
        *map(titled, ["What is left?", "The last Ace", "Dry ocean", "Not a word", "A surprise"]),
        *map(opened, [(2, 5), (3, 5)]),
    ],
    ids=lambda page: page.puzzle.title,
)
def test_small_puzzles_agree_with_brute_force(page):
    puzzle = page.puzzle
    games = list(fitting_games(puzzle.game))

    def share(seat, rank):
        hits = sum(weight for game, weight in games if holds(game, seat, rank))
        return Fraction(hits, sum(weight for _, weight in games))

    if isinstance(puzzle, WhatChance):
        (answer,) = puzzle.right
        assert Fraction(answer.split()[0]) == share(puzzle.player, puzzle.rank)
        return
    shares = {it: share(*claim(puzzle, it)) for it in puzzle.answers if it != NOBODY}
    wanted = max(shares.values()) if isinstance(puzzle, LikeliestAsk) else puzzle.hopes_for_a_card
    assert set(puzzle.right) == {answer for answer in shares if shares[answer] == wanted}


def test_answers_worked_out_from_the_story():
    assert titled("Two ways").puzzle.right == ("Bo for 6s", "Cy for Jacks")
    assert titled("Old news").puzzle.right == ("Bo for 9s",)
    assert titled("A new card").puzzle.right == (NOBODY,)
    assert titled("Room for one?").puzzle.right == ("Bo",)
    assert titled("A surprise").puzzle.right == ("6/13 (46%)",)


def test_the_decision_is_marked_and_not_the_luck():
    lucky = titled("Two ways").forward("pick", "3").forward("ask", 2)
    assert holds(lucky.puzzle.game, 2, "3")
    assert not lucky.solved
    assert "lucky guess" in words(lucky)

    unlucky = titled("What is left?").on_choose("Bo for Queens")
    assert not holds(unlucky.puzzle.game, 1, "Q")
    assert unlucky.solved
    assert "still right" in words(unlucky)


@pytest.mark.parametrize(("level", "seed"), SEEDS)
def test_found_puzzles_are_reproducible_and_of_their_level(level, seed):
    puzzle = opened((level, seed)).puzzle
    assert find_puzzle(level, seed) == puzzle
    assert (puzzle.level, type(puzzle)) == (level, HUNTS[level][seed].kind)
    if not isinstance(puzzle, LikeliestAsk | WhatChance):
        heard = recall(puzzle.view)[0 if puzzle.hopes_for_a_card else 1]
        claims = [claim(puzzle, answer) for answer in puzzle.right]
        assert any(rank in heard[seat] for seat, rank in claims) == (level < 3)
        assert level == 3 or (len(puzzle.game.moves) <= 3) == (level == 1)


@pytest.mark.parametrize("which", EACH[::3], ids=str)
def test_nothing_gives_the_answer_away_early(which):
    page = opened(which)
    puzzle = page.puzzle
    for early in page, page.on_hint().on_hint():
        for tab in page.tabs:
            html = words(early.forward("tab", tab))
            assert puzzle.reason.text not in html
            assert "gf-right" not in html
            assert "everything" not in html
    assert page.narrator.say("knowledge.veiled") in words(page.forward("tab", "Knowledge"))
    assert page.narrator.say("knowledge.veiled") not in words(
        page.on_next().forward("tab", "Knowledge")
    )
    assert "gf-lit" not in words(page.on_hint())
    for viewer in "everything", "1":
        with pytest.raises(Refusal):
            page.on_see(viewer)
    assert page.on_next().on_see("everything").on_next().viewer == 0


def test_the_page_is_the_same_whatever_is_hidden():
    for puzzle in PAGE.written[::4]:
        twin = replace(puzzle, start=look_alike(puzzle.game, 0), moves=())
        for tab in PAGE.tabs:
            assert (
                puzzles(twin).forward("tab", tab).html()
                == puzzles(puzzle).forward("tab", tab).html()
            )


def test_hints_come_in_stages():
    where = titled("Listen").forward("tab", "State").on_hint()
    assert "move 1" not in where.reply()[1]
    which = where.on_hint()
    assert "move 1" in which.reply()[1]
    assert words(which).count("gf-lit") == 1
    assert which.on_hint().reply()[1] == which.puzzle.reason.text


@pytest.mark.parametrize("which", [*EACH, *((3, seed) for seed in (8, 19, 38, 463, 516))], ids=str)
def test_every_answer_has_a_plain_reason_and_hints_point_to_the_moves(which):
    puzzle = opened(which).puzzle
    for answer in puzzle.answers:
        assert "No single clue" not in puzzle.why(answer).text
    assert set(puzzle.reason.moves) <= set(puzzle.clues)
    assert bool(puzzle.clues) == ("Look at move" in puzzle.hints[1])
    if puzzle.level == 3 and puzzle.game.moves:
        assert puzzle.clues


def test_a_stored_puzzle_with_no_plain_reason_still_opens_and_names_the_deciding_move():
    puzzle = find_puzzle(3, 558, lambda _: True, placed=False)
    assert not puzzle.is_plain(puzzle.right[0])
    page = PAGE.resume(PAGE._opening(puzzle, None).bookmark())
    assert page.puzzle == puzzle != find_puzzle(3, 558)
    (move,) = puzzle.clues
    before, after = (certainties(puzzle.game.rewind(it).view(0)) for it in (move - 1, move))
    assert (before.least(2, "10"), after.least(2, "10")) == (0, 1)
    assert f"Look at move {move}." in words(page.on_hint().on_hint())


def test_a_reason_for_holding_one_says_nothing_of_how_many():
    assert titled("Handed over").puzzle.reason.text == (
        "Yes, Bo must have one. Bo asked for 9s on move 1, and needed a 9 to do that. "
        "Bo hasn't given any away since. So Bo must have a 9."
    )


@pytest.mark.parametrize("which", EACH, ids=str)
def test_the_solver_and_the_pupils_have_every_clue(which):
    page = opened(which)
    view, stepped_back = page.puzzle.view, page.on_jump(1).forward("tab", "State")
    assert stepped_back.audience() == page.audience()
    for html in words(page), unescape(page.audience().html):
        text = " ".join(re.sub("<[^>]*>", " ", html).split())
        for move in story(view.events, page.narrator):
            assert f"{move.number} {move.ask} {move.outcome}" in text
        assert ", ".join(view.rules.ranks) in text or "a full deck" in text
        shown = re.findall(r"<b>(\w+)</b><i>(.)</i>", html)
        assert {rank + suit for rank, suit in shown} >= set(map(repr, view.hand))
        for size in view.hand_sizes[1:]:
            assert not size or re.search(rf"\b{size} cards?\b", html)
        assert f"Ocean {view.ocean_size or 'empty'}" in text


def test_the_next_puzzle_opens_with_its_log():
    assert PAGE.forward("inspector").on_puzzle(1) == PAGE.on_puzzle(1)


def test_a_puzzle_states_its_house_rules():
    game = Game.arrange(["7 K", "7 9"], "3 ...", Rules(lucky_draw="secret"), first=1)
    page = puzzles(WhoMustHold("T", game, [Ask(0, "9")], rank="9"))
    (rule,) = page.puzzle.house_rules
    assert rule in words(page)
    assert rule in unescape(page.audience().html)
    assert not any(puzzle.house_rules for puzzle in PAGE.written)


def test_a_bookmark_holds_all_progress_after_every_press():
    page, rng = replace(PAGE, next_seed=0), Random(1)
    for _ in range(80):
        press, *given = rng.choice(
            [
                ("on_choose", rng.choice(page.puzzle.answers)),
                ("on_choose", page.puzzle.right[0]),
                ("on_puzzle", rng.randrange(len(PAGE.written))),
                ("on_new", rng.choice(list(LEVELS))),
                *[(name,) for name in ("on_hint", "on_next", "on_back")],
            ]
        )
        page = getattr(page, press)(*given)
        assert PAGE.resume(json.loads(json.dumps(page.bookmark()))) == page
    assert page.solved
    assert page.new_solved


def test_a_clicker_reveals_and_then_moves_on_for_ever():
    page = PAGE
    for puzzle in PAGE.written:
        assert (page.puzzle, page.settled) == (puzzle, False)
        page = page.on_next()
        while page.proof and not page.proof.concluded:
            page = page.on_next()
        argument = puzzle.question.argument
        assert page.reply()[:2] == (
            "right",
            (argument.clues[-1] if argument else puzzle.reason).text,
        )
        page = page.on_choose(puzzle.right[0]).on_next()
    assert (page.index, page.puzzle.level, page.solved) == (None, 3, set())


def test_stepping_through_the_moves_reveals_nothing():
    page = titled("Old news")
    assert page.on_back().on_back().on_next().on_next() == page
    assert page.on_jump(0).on_back().index == page.index - 1


def test_an_illegal_ask_is_explained_and_not_marked():
    after = PAGE.forward("pick", "7").forward("ask", 0)
    assert "can't ask yourself" in words(after)
    assert not after.tried


@pytest.mark.parametrize("seed", [0, 2, 5])
def test_a_link_keeps_progress_and_needs_no_finder(seed, monkeypatch):
    page = replace(PAGE.on_choose(PAGE.puzzle.right[0]), next_seed=seed).on_new(3).on_hint()
    wrong = next(it for it in page.puzzle.answers if it not in page.puzzle.right)
    page = page.on_choose(wrong).on_back()
    monkeypatch.setattr(finder, "HUNTS", {})
    resumed = PAGE.resume(json.loads(json.dumps(page.bookmark())))
    assert resumed == page
    assert (resumed.solved, resumed.puzzle.seed) == ({0}, seed)


def test_a_junk_bookmark_is_refused_or_opens_a_working_page():
    junk = [None, True, -1, 10**30, 1.5, float("inf"), "x", "<b>", [], [[]], [0.0], {}, {"a": 1}]
    good, rng, refused = opened((3, 5)).bookmark(), Random(0), 0
    for _ in range(150):
        data = json.loads(json.dumps(good))
        part = rng.choice([data, data["puzzle"], data["puzzle"]["about"]])
        part[rng.choice(sorted(part))] = rng.choice(junk)
        try:
            page = PAGE.resume(data)
        except DamagedSave:
            refused += 1
        else:
            assert all(it.puzzle.text in words(it) for it in (page, page.on_next()))
    assert 50 < refused < 150


def test_a_flawed_puzzle_says_what_is_wrong():
    game = Game.arrange(["2 3", "4 5"], ocean="9 ...")
    flaws = {
        "no right answer": lambda: SureAsk("T", game),
        "it is Bo's": lambda: SureAsk("T", game, [Ask(1, "2")]),
        "deck has none": lambda: WhoMustHold("T", Game.deal(2, 0, Rules("2 3", 4, 2)), rank="K"),
        "seat from 1 to 1": lambda: WhatChance("T", game, player=0, rank="2"),
        "certain": lambda: WhatChance("T", game, [Ask(1, "2")], player=1, rank="2"),
        "at least one": puzzles,
    }
    for message, build in flaws.items():
        with pytest.raises(ImpossibleGame, match=message):
            build()
