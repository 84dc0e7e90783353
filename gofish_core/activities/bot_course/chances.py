"""The exercises of Deduction and Odds, each with its likely wrong answers.

A student's function gets plain lists, so it can't call the solver that marks it.
"""

from collections.abc import Callable
from fractions import Fraction
from math import comb
from random import Random
from typing import NamedTuple

from ...deduction import deduce
from ...engine import Game, Rules, View

YOU, BO = range(2)
RULES = Rules(ranks="A J Q K")


class Case(NamedTuple):
    """One call of a student's function. An exercise names the fields that are its arguments."""

    view: View
    hand: list[str]
    books: list[str]
    cards: list[str]  # all that are out of your sight
    size: int  # of Bo's hand
    asked: str
    rank: str
    rng: Random

    @property
    def copies(self) -> int:
        return self.cards.count(self.rank)

    @property
    def bo_holds(self) -> Fraction | float:
        return deduce(self.view).holds(BO, self.rank)

    @property
    def on_top(self) -> Fraction | float:
        return deduce(self.view).next_card(self.rank)

    def without_clues(self, rank: str, set_aside: int = 0) -> float:
        """The chance that Bo has the rank, once some other cards of the hand are set aside."""
        cards, size = len(self.cards) - set_aside, self.size - set_aside
        return 1 - comb(cards - self.cards.count(rank), size) / comb(cards, size)


Answer = Callable[[Case], Fraction | float]


class Problem(NamedTuple):
    arguments: str
    asker: int | None  # who has just asked, if anyone has
    right: Answer
    slips: dict[str, Answer]  # what to say to a function that gives these answers in every case
    hint: str  # for any other wrong answer
    tolerance: float = 1e-9
    tries: int = 40

    def cases(self) -> list[Case]:
        return [_case(Random(seed), self.asker) for seed in range(self.tries)]


def _case(rng: Random, asker: int | None) -> Case:
    while True:
        books = rng.choice([["A", ""], ["", "A"], ["", ""]])
        deck = [card.rank for card in RULES.deck if card.rank not in books]
        rng.shuffle(deck)
        size, rank = rng.randint(2, 3), rng.choice(RULES.ranks)
        hand, bos = sorted(deck[:5]), deck[5 : 5 + size]
        asked = rng.choice(bos if asker == BO else hand)
        if max(map(hand.count, hand)) < 4 and (asker == BO or asked not in bos):
            break
    hands = [" ".join(hand), " ".join(bos)]
    game = Game.arrange(hands, "...", RULES, books=books, first=asker or YOU)
    view = game.view(YOU)
    if asker is not None:  # Stop after Bo's own words, before any card moves.
        heard = 1 if asker == BO else 2
        view = game.ask(1 - asker, asked).view(YOU, at=len(game.events) + heard)
    return Case(view, hand, list(filter(None, books)), sorted(deck[5:]), size, asked, rank, rng)


NO_CLUE = "That is the chance before Bo spoke. Keep only the deals in which Bo could have asked."
OUT_OF_ALL = "You divided by all the deals. Divide by those that fit the clue."

PROBLEMS = {
    1: Problem(
        "hand books rank",
        None,
        lambda it: it.copies,
        {
            "Those are the cards that you can see. Count the others.": (
                lambda it: it.hand.count(it.rank)
            ),
            "A book is face up, so none of its cards is hidden.": (
                lambda it: 4 - it.hand.count(it.rank)
            ),
            "Each rank in books stands for a whole book, and not for one card.": (
                lambda it: 4 - (it.hand + it.books).count(it.rank)
            ),
        },
        "Where can each card of that rank be?",
    ),
    2: Problem(
        "cards size asked rank",
        YOU,
        lambda it: deduce(it.view).least(BO, it.rank),
        {
            "That is the most that Bo might have. How few could Bo have?": (
                lambda it: deduce(it.view).most(BO, it.rank)
            ),
            "That is the chance of having one. Return a number of cards.": lambda it: it.bo_holds,
            "That says whether Bo must have one. Bo may have to hold more than one.": (
                lambda it: it.bo_holds == 1
            ),
        },
        "Bo said “Go fish”. Print the hands that fit that, and look at each.",
        tries=120,  # Few hands are forced to hold anything.
    ),
    3: Problem(
        "cards size rank",
        None,
        lambda it: it.bo_holds,
        {
            "That is the chance for one card, but Bo holds more than one.": (
                lambda it: it.copies / len(it.cards)
            ),
            "Adding up a chance for each card counts a hand with two of them twice.": (
                lambda it: it.size * it.copies / len(it.cards)
            ),
            "That lets Bo be dealt the very same card twice.": (
                lambda it: 1 - (1 - it.copies / len(it.cards)) ** it.size
            ),
            "That is the chance that Bo has none.": lambda it: 1 - it.bo_holds,
            "That is the chance of exactly one. A hand with more counts too.": (
                lambda it: deduce(it.view).count(BO, it.rank, 1)
            ),
            "That is a number of hands. Out of how many?": (
                lambda it: it.bo_holds * comb(len(it.cards), it.size)
            ),
        },
        "Two Jacks are different cards, so hands that look alike must each be counted.",
    ),
    4: Problem(
        "cards size asked rank",
        BO,
        lambda it: it.bo_holds,
        {
            NO_CLUE: lambda it: it.without_clues(it.rank),
            OUT_OF_ALL: lambda it: it.bo_holds * it.without_clues(it.asked),
            "You gave Bo one card and dealt the rest. That favours hands with two of its rank. "
            "List whole hands, then cross some out.": (
                lambda it: it.rank == it.asked or it.without_clues(it.rank, set_aside=1)
            ),
        },
        "An ask shows that Bo has at least one of that rank. Print the hands that you keep.",
    ),
    5: Problem(
        "cards size asked rank rng",
        BO,
        lambda it: it.on_top,
        {
            NO_CLUE: lambda it: it.copies / len(it.cards),
            OUT_OF_ALL: lambda it: it.on_top * it.without_clues(it.asked),
            "That is the chance that Bo has one. Look at the card after Bo's.": (
                lambda it: it.bo_holds
            ),
        },
        "Shuffle afresh for each of 10,000 deals. The ocean starts where Bo's cards end.",
        tolerance=0.035,  # Over four standard errors of 10,000 deals, in each case.
        tries=12,
    ),
}
