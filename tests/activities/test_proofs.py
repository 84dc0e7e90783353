"""A long reason builds one clue a press, wherever it is given, and each of its marks is true."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from bs4 import BeautifulSoup

from gofish_core import Ask, Game, Rules
from gofish_core.activities.audience import for_the_class
from gofish_core.activities.builder.desk import desk
from gofish_core.activities.desk.position import position
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, OwnStep
from gofish_core.activities.proofs.showing import presses
from gofish_core.activities.puzzles.kinds import WhoMustHold
from gofish_core.activities.questions.argument import argued
from gofish_core.activities.sheets.lesson_steps import printed_step
from gofish_core.engine.events import Booked
from gofish_core.notebook import Fill, Watch, lesson, puzzles, solved_step
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.reasons import LAID_DOWN, explain_cell, explain_whether
from gofish_core.render.sight import EVERYTHING, Sight
from gofish_core.rooms.room import HOST
from tests.playing import finish
from tests.pressing import Page, words
from tests.rooms.class_driving import Class

TIGHT = Rules(ranks="9 10 J Q K", hand_size=4)
TABLES = [
    *[(3, TIGHT)] * 3,
    (2, TIGHT),
    (3, TIGHT.but(lucky_draw="secret")),
    (3, TIGHT.but(book_size=2, hand_size=3)),
    (4, TIGHT.but(hand_size=3)),
    (2, Rules()),
    (3, Rules.named("authors", ranks="A K Q")),
]


@cache
def proofs():
    """(game, view, narrator, square, proof) at the ends of moves of seeded games."""
    rng, found = Random(0), []
    for seed, (players, rules) in enumerate(TABLES * 2):
        whole, narrator = (
            finish(Game.deal(players, seed, rules), seed),
            Narrator(rules, NAMES[:players]),
        )
        for moves in rng.sample(range(len(whole.moves)), min(4, len(whole.moves))):
            game = whole.rewind(moves)
            view = game.view(rng.choice([0, None]))
            for spot in ((seat, it) for seat in range(players) for it in rules.asking.asks):
                explain = rng.choice([explain_cell, explain_whether])
                found.append((game, view, narrator, spot, explain(view, *spot, narrator)))
    return found


def held(game, place, wanted):
    laid = (card for it in game.events if isinstance(it, Booked) for card in it.cards)
    cards = laid if place == LAID_DOWN else game.hands[place]
    return sum(game.rules.asking.called(card) == wanted for card in cards)


def held_now(game, bound):
    return held(game, bound.place, bound.wanted)


def fewest_during(game, bound):
    """A player who is left with none may draw again within the same move."""
    start, end = (len(game.rewind(it).events) for it in (bound.after - 1, bound.after))
    hands = (Sight.at(game, EVERYTHING, at + 1).hands[bound.place] for at in range(start, end))
    return min(sum(card.rank == bound.wanted for card in hand) for hand in hands)


def test_whatever_a_sentence_settles_is_true_of_the_real_hands():
    seen = Counter()
    for game, *_, proof in proofs():
        for step in proof.steps:
            for bound in step.settles:
                count = (fewest_during if bound.after else held_now)(game, bound)
                assert bound.least <= count <= bound.most, step
                seen[bound.place == LAID_DOWN, bool(bound.after), bool(bound.least)] += 1
    assert len(seen) >= 4


def test_each_picture_is_true_and_shows_nothing_before_its_press():
    long = 0
    for game, view, _, spot, proof in proofs():
        argument = argued(view, spot, proof.steps)
        long += bool(argument)
        said = set()
        for showing in presses(argument):
            said |= {bound[:2] for bound in showing.clue.settles}
            for column in showing.columns():
                for seat, square in enumerate(column.squares):
                    assert square.least <= held(game, seat, column.wanted) <= square.most
                    is_answer = showing.concluded and (seat, column.wanted) == spot
                    assert square.kind == "blank" or is_answer or (seat, column.wanted) in said
                    assert square.kind != "blank" or not is_answer
                fates = Counter(fate for fate, _ in column.cards)
                count = held(game, spot[0], column.wanted)
                assert fates["held"] <= count <= len(column.cards) - fates["out"]
                assert fates["open"] == len(column.cards) or column.wanted in {it for _, it in said}
        if argument:
            assert argument.clues[-1].text.endswith(proof.steps[-1].text)
            assert {move for clue in argument.clues for move in clue.moves} == set(proof.moves)
    assert long > 100


SHORT = Rules(ranks="A J Q K")
START = Game.arrange(["A A K", "A J", "J Q Q"], "K A ...", SHORT, first=2)
MYSTERY = START.ask(1, "Q").ask(1, "K")
CLUES = [  # a few words of each, its lit moves, and how many cards are crossed out
    ("Bo has no Queens (move 1).", [1], 4),
    ("Bo has no Kings (move 2).", [2], 8),
    ("Of the four Aces", [], 11),
    ("That leaves at most one Ace for Bo.", [], 11),
    ("So Bo must have a Jack.", [1, 2], 11),
]
END = Watch("That is all.", MYSTERY)
FILL = lesson("Ours", Fill("What is left?", MYSTERY, cells={1: "J"}), END)
BUILT = lesson("Ours", solved_step("", MYSTERY, kind="must", about=(1, "J"), seen_by=0), END)
PUZZLES = puzzles(WhoMustHold("Mystery", MYSTERY, rank="J"), seed=1)


def on_show(page):
    lit = [int(it["data-key"]) for it in page.soup.select(".gf-proof .gf-cited")]
    told = [words for words, *_ in CLUES if words in page.text]
    return *told, lit, len(page.soup.select(".gf-proof-out"))


@pytest.mark.parametrize("activity", [FILL, BUILT, PUZZLES], ids=["fill", "built", "puzzle"])
@pytest.mark.parametrize(("forward", "back"), [("advance", "retreat"), ("next", "back")])
def test_one_clue_a_press_which_a_reload_keeps_and_back_takes_away(activity, forward, back):
    page = Page(activity).press(do="present") if forward == "advance" else Page(activity)
    assert on_show(page) == ([], 0)
    for clue in CLUES:
        page = page.press(do=forward).reloaded()
        assert on_show(page) == clue
        assert bool(page.soup.select(".gf-right")) <= (clue == CLUES[-1])
    for clue in reversed(CLUES[:-1]):
        assert on_show(page.press(do=back)) == clue
    assert not page.press(do=back).soup.select(".gf-proof")


def test_a_learners_own_answer_is_judged_before_the_proof():
    page = Page(BUILT).press("Can't have")
    assert "Not quite" in page.text
    assert on_show(page) == ([], 0)
    assert [on_show(page.press("Next")) for _ in CLUES] == CLUES


def test_whoever_solves_a_puzzle_may_ask_for_its_clues():
    page = Page(PUZZLES).press(do="choose", label="Bo")
    assert on_show(page.press("Clue by clue")) == CLUES[0]


@pytest.mark.parametrize(("forward", "back"), [("advance", "retreat"), ("next", "back")])
def test_a_teachers_own_position_builds_at_the_desk(forward, back):
    own = position(
        "Ours",
        hands={"Ann": "2 5 9 K", "Bo": "3 4 8 Q"},
        moves=["Ann asks Bo for 5s", "Bo asks Ann for 3s"],
        predict=[("Bo", "5")],
    )
    page = Page(desk(own))
    page = page.press("Present") if forward == "advance" else page
    while not page.soup.select(".gf-proof"):
        page.press(do=forward)
    seen = []
    while page.soup.select(".gf-proof"):
        seen.append(words(page.soup.select_one("[role=status]")))
        page = page.press(do=forward).reloaded()
    assert len(seen) > 2
    assert ["So Bo might have a 5." in it for it in seen] == [False] * (len(seen) - 1) + [True]
    for said in reversed(seen):
        assert words(page.press(do=back).soup.select_one("[role=status]")) == said


def phones(activity):
    """What a pupil who voted sees after each press."""
    wall, group = Page(activity).press(do="present"), Class(1)
    group.act(HOST, **for_the_class(wall.activity.audience))
    group.answer(1, 0)
    while True:
        group.act(HOST, **for_the_class(wall.press(do="advance").activity.audience))
        yield Page(group.pages[1])


@pytest.mark.parametrize("activity", [FILL, BUILT, PUZZLES], ids=["fill", "built", "puzzle"])
def test_a_phone_follows_the_wall_and_ends_with_the_whole_reason(activity):
    screens = phones(activity)
    assert [on_show(next(screens)) for _ in CLUES[:-1]] == CLUES[:-1]
    last = next(screens).text
    assert last.count("So Bo must have a Jack.") == last.count("Of the four Aces") == 1


def test_a_one_clue_reason_takes_no_extra_press_and_a_phone_shows_it_once():
    short = lesson("Ours", Fill("And Cy?", START, [Ask(1, "Q")], cells={2: "Q"}), END)
    assert next(phones(short)).text.count("So Cy must have a Queen.") == 1
    assert "That is all." in Page(short).press("Next").press("Next").text


def test_the_key_prints_the_whole_proof():
    at = StepPosition(MYSTERY, NAMES[:3], len(MYSTERY.events), 0)
    printed = printed_step(OwnLesson("Ours", (OwnStep("1", at, Kind.MUST, spot=(1, "J")),)), 0)
    assert explain_whether(at.view, 1, "J", at.narrator).text in printed.answers[0].reason
    assert not BeautifulSoup(printed.position, "html.parser").select(".gf-proof")


@pytest.mark.parametrize("activity", [FILL, BUILT, PUZZLES], ids=["fill", "built", "puzzle"])
def test_a_class_is_told_the_right_answer_only_at_the_conclusion(activity):
    wall, group = Page(activity).press(do="present"), Class(1)
    group.act(HOST, **for_the_class(wall.activity.audience))
    group.answer(1, 0)
    for clue in CLUES:
        group.act(HOST, **for_the_class(wall.press(do="advance").activity.audience))
        assert group.room.poll.revealed
        for member in (HOST, 1):
            assert ("Right answer" in group.html(member)) == (clue == CLUES[-1])
    group.act(HOST, **for_the_class(wall.press(do="retreat").activity.audience))
    assert group.room.poll.answer.right
