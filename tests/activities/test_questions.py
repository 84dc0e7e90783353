"""One question: every page that poses it gives the same verdict."""

from fractions import Fraction
from random import Random

import pytest

from gofish_core import Ask, Game, Refusal, Rules, analyse, bots
from gofish_core.activities.questions.certain import CANT, MAYBE, MUST, holds, sure_ask
from gofish_core.activities.questions.chances import chance_of, spelled
from gofish_core.activities.questions.words import labelled
from gofish_core.activities.review.review import review
from gofish_core.deduction import deduce
from gofish_core.notebook import BestAsk, Choose, Question, desk, lesson, position
from gofish_core.render.narration import NAMES, Narrator, say
from gofish_core.rooms.classroom.duel import Duel
from gofish_core.rooms.room import HOST
from gofish_core.rooms.shared_game import Seat, SharedGame
from tests.playing import finish
from tests.pressing import Page
from tests.rooms.class_driving import Class


def posed(ranks, ann, bo, ocean="", moves=()):
    hands = {"Ann": ann, "Bo": bo}
    return position("Which?", hands=hands, ranks=ranks, ocean=ocean, moves=moves, which_ask=True)


STORY = ["Ann asks Bo for Kings", "Ann asks Bo for Jacks", "Bo asks Ann for Queens"]
CLEAR = posed("J Q K", "J J K", "Q Q Q", "K K K Q J J", STORY)  # Kings win 4/9, and Jacks 1/3
CLOSE = posed("10 J Q K", "J J Q K K K", "10 10 J Q Q K")  # Kings are one point behind Jacks
LEVEL = posed("J Q K", "J J Q Q K K", "J Q")
PLAYED_OUT = posed("A 2 3 4 5", "2 2 2 3 5 5", "A A 3 3 4")


def label_of(game, ask):
    labels = labelled(game.view(0), Narrator(game.rules, NAMES[:2]))
    return next(label for label in labels if labels[label] == ask)


def in_a_lesson(at, ask):
    page = Page(lesson("Mine", Choose("Which?", at.game))).press(label_of(at.game, ask))
    return 0 in page.activity.solved, page.activity.cue().reply


def in_a_puzzle(at, ask):
    puzzle = BestAsk("Mine", at.game)
    return puzzle.label(ask) in puzzle.right, puzzle.why(puzzle.label(ask)).text


def at_the_desk(at, ask):
    page = Page(desk(at))
    while not (page.activity.question and page.activity.question.revealed):
        page.press("Next").finish_chores()
    return page.activity.question.judge(label_of(at.game, ask))


def in_the_review(at, ask):
    opened = review(finish(at.game.play(ask)), NAMES[:2], 0)
    page = Page(opened.on_jump(len(at.game.events)).on_puzzle()).finish_chores()
    page.press(wanted=ask.wanted)
    return not page.activity.hiding, page.text


def in_a_class(at, ask):
    group = Class(1)
    seats = Seat("The class", HOST), Seat("Otter")
    group.share(group.room.playing(Duel(SharedGame(seats, at.game, 1))))
    group.act(HOST, "panel", name="game")
    group.answer(1, at.game.legal_asks().index(ask))
    group.act(HOST, "close_vote", poll=group.room.poll.number)
    verdict = Page(group.pages[HOST]).finish_chores().soup.select_one('[data-key="verdict"]')
    return "gf-right" in verdict["class"], verdict.get_text()


@pytest.mark.parametrize(
    ("at", "exact", "standings"),
    [
        (CLEAR, True, {"J": "best_ask.beaten", "K": "best_ask.best"}),
        (CLOSE, True, {"J": "best_ask.best", "Q": "best_ask.beaten", "K": "best_ask.beaten"}),
        (LEVEL, True, dict.fromkeys("JQK", "advice.all_solved")),
        (PLAYED_OUT, False, dict.fromkeys("25", "best_ask.among_best") | {"3": "best_ask.beaten"}),
    ],
    ids=["clear", "close", "level", "played out"],
)
def test_an_ask_gets_the_same_verdict_wherever_it_is_judged(at, exact, standings):
    assert analyse(at.game.view(0)).exact == exact
    assert {ask.wanted for ask in at.game.legal_asks()} == set(standings)
    places = [in_a_lesson, at_the_desk, in_the_review, in_a_class]
    if at is CLEAR:  # No other has the lead that a puzzle needs.
        places.append(in_a_puzzle)
    for rank, standing in standings.items():
        for place in places:
            right, reply = place(at, Ask(1, rank))
            assert right == (standing != "best_ask.beaten"), (place.__name__, rank)
            assert say(standing) in reply, (place.__name__, rank)


def test_a_question_with_only_its_documented_parts_gives_every_choice_its_reason():
    asked = Question("Who?", ("Bo", "Cy"), frozenset({"Cy"}), "Cy asked.", False)
    assert [asked.judge(it) for it in asked.choices] == [(False, "Cy asked."), (True, "Cy asked.")]
    assert asked._replace(right=frozenset()).judge("Bo").tone == "plain"


@pytest.mark.parametrize("seed", range(6))
def test_the_questions_about_a_view_agree_with_its_chances_and_the_real_cards(seed):
    rng, game = Random(seed), Game.deal(2, seed, Rules("9 10 J Q K", hand_size=4))
    while game.turn != 0 or len(game.moves) < 2:
        game = game.play(bots.random(game.view(game.turn), rng))
    view, narrator = game.view(0), Narrator(game.rules, NAMES[:2])
    chances = {rank: Fraction(deduce(view).holds(1, rank)) for rank in game.rules.ranks}
    for rank, chance in chances.items():
        assert holds(view, (1, rank), narrator).right == {{0: CANT, 1: MUST}.get(chance, MAYBE)}
        if chance in (0, 1):
            assert any(card.rank == rank for card in game.hands[1]) == chance
            with pytest.raises(Refusal):
                chance_of(view, (1, rank), narrator)
        else:
            asked = chance_of(view, (1, rank), narrator)
            assert asked.right == {spelled(chance)}
            assert len(set(asked.replies)) == len(asked.choices) > 1
    sure = sure_ask(view, narrator)
    for choice, ask in zip(sure.choices, view.legal_asks(), strict=True):
        assert (choice in sure.right) == (chances[ask.wanted] == 1)
