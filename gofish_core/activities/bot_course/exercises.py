"""The positions on which a student's bot is checked. They are written for a bot in seat 0."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ...engine import Ask, Game, Rules

PAIRS = Rules.named("pairs")


class Exercise(NamedTuple):
    step: int  # the first step of the course that has to get it right
    game: Game
    right: frozenset[Ask]
    hint: str  # with each seat's number in braces
    excused: Ask | None = None  # wrong only for a reason that the course doesn't teach

    def seated(self, seat: int) -> "Exercise":
        """The same position, with the table turned so that the bot sits here."""
        game, players = self.game, self.game.players
        seats = [(it + seat) % players for it in range(players)]

        def turned(ask: Ask) -> Ask:
            return Ask(seats[ask.target], ask.wanted)

        sizes = game.start.hand_sizes
        deal = replace(
            game.start, hand_sizes=sizes[-seat:] + sizes[:-seat], first=seats[game.start.first]
        )
        moves = (turned(move) for move in game.moves if isinstance(move, Ask))
        return Exercise(
            self.step,
            Game.begin(game.rules, deal).play(*moves),
            frozenset(map(turned, self.right)),
            self.hint.format(*seats),
            self.excused and turned(self.excused),
        )


def _exercise(
    step: int,
    game: Game,
    hint: str = "",
    *,
    choose: Sequence[Ask] = (),
    avoid: Sequence[Ask] = (),
    excused: Ask | None = None,
) -> Exercise:
    right = frozenset(choose or game.legal_asks()) - set(avoid)
    return Exercise(step, game, right, hint, excused)


def _table(*hands: str, ocean: str = "6 8 A ...", first: int = 0) -> Game:
    return Game.arrange(hands, ocean, first=first)


def _after_two_noes() -> Game:
    """Two rounds of misses, in which seat 1 and then seat 2 have no 7s."""
    game = _table("7 K", "2 3 9", "4 5 Q", ocean="6 10 J 8 10 J A 10 J ...")
    return game.ask(1, "7").ask(2, "2").ask(1, "4").ask(2, "7").ask(2, "3").ask(1, "5")


@cache
def exercises() -> tuple[Exercise, ...]:
    """Each has one clear lesson, so that a cleverer bot than the step asks for passes too."""
    return (
        _exercise(0, _table("3 7 K", "2 9 10")),
        # Seat 1 is left without cards, and so can't be asked.
        _exercise(0, _table("7 K", "7", "2 4 K").ask(1, "7")),
        # Every ask has been tried already, but a bot still has to make one.
        _exercise(0, _table("7 K", "2 7 K").ask(1, "7").ask(1, "K")),
        _exercise(
            1,
            _table("3 7 J K", "2 9 10", "4 Q K", first=2).ask(1, "K"),
            "Seat {2} asked for Kings, so seat {2} holds one. Ask({2}, 'K') is a sure catch.",
            choose=[Ask(2, "K")],
        ),
        _exercise(
            1,
            _table("3 7 J J", "2 7 9", "4 5 Q").ask(1, "J").ask(2, "7").ask(0, "4"),
            "Two asks ago, seat {1} asked for 7s, and still holds one. "
            "Look through the whole history, and take a sure catch before any guess.",
            choose=[Ask(1, "7")],
        ),
        _exercise(
            1,
            _table("3 7 K", "2 7 9", "4 7 Q", "5 10 J", first=1)
            .ask(3, "7")
            .ask(1, "7")
            .ask(0, "4")
            .ask(0, "5"),
            "Seat {1} asked for 7s, but then had to hand them over. Seat {2} has them now.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            1,
            _table("3 7 J K", "2 7 9 J", "4 5 Q K", ocean="6 8 7 ...", first=1)
            .ask(2, "7")
            .ask(1, "4")
            .ask(1, "J")
            .ask(2, "K")
            .ask(2, "7"),
            "Seat {1} asked for 7s long ago. Nobody has asked seat {1} for 7s since, "
            "so it still holds one.",
            choose=[Ask(1, "7")],
        ),
        _exercise(
            1,
            _table("3 7 K", "2 9 10", "4 5 Q", ocean="6 7 A 8 J 2 ...")
            .ask(1, "7")
            .ask(2, "2")
            .ask(0, "4")
            .ask(2, "K")
            .ask(2, "7")
            .ask(0, "5"),
            "Seat {1} had no 7s at first, but has asked for them since. "
            "The newer clue wins, and a sure catch comes before any guess.",
            choose=[Ask(1, "7")],
        ),
        _exercise(
            2,
            _table("7 K", "2 7 9", "4 5 Q").ask(1, "7"),
            "Seat {1} has just handed over every 7 that it had, so that ask must miss.",
            avoid=[Ask(1, "7")],
        ),
        _exercise(
            2,
            _table("7 K", "2 5 9", "4 5 Q", ocean="K ...").ask(2, "K"),
            "Seat {2} has just said “Go fish” to Kings and has drawn nothing since, "
            "so that ask must miss.",
            avoid=[Ask(2, "K")],
        ),
        _exercise(
            2,
            _table("7 K", "2 7 9", "4 Q K").ask(1, "7").ask(2, "K"),
            "Seat {1} has no 7s left, and seat {2} has no Kings. Look through the whole history.",
            avoid=[Ask(1, "7"), Ask(2, "K")],
        ),
        _exercise(
            2,
            _table("7", "2 7 9", "4 5 Q").ask(1, "7"),
            "Seat {1} has no 7s left, but nobody has asked seat {2} for them.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            2,
            _table("7", "2 5 9", "4 10 Q", "7 J K", first=3).ask(1, "7").ask(3, "7"),
            "Seat {1} told seat {3} that it has no 7s, and seat {3} then gave you its own. "
            "Other players' asks count too.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            3,
            _table("3 7 K", "2 7 9", "4 5 Q").ask(1, "7"),
            "That gives away a secret. Everyone knows that you hold 7s, so ask seat {2} for those.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            3,
            _table("3 9 Q", "2 5 10", "4 5 J").ask(2, "Q").ask(2, "2").ask(1, "4"),
            "That gives away a secret. You asked for Queens last turn, so those are no secret.",
            choose=[Ask(1, "Q"), Ask(2, "Q")],
        ),
        _exercise(
            3,
            _table("3 7 K", "2 7 9").ask(1, "7"),
            "Seat {1} has no 7s left. This time, you have to give away another rank.",
            avoid=[Ask(1, "7")],
        ),
        _exercise(
            3,
            _table("3 7 Q K", "2 7 Q K", "4 7 Q")
            .ask(1, "7")
            .ask(2, "7")
            .ask(1, "K")
            .ask(1, "Q")
            .ask(2, "Q"),
            "You have asked for 7s, Kings and Queens. Of those, only Kings from seat {2} are "
            "still worth a try. Look at all of your own asks.",
            choose=[Ask(2, "K")],
        ),
        # In the standard game, a rank that another player asked for last is always a sure catch.
        # Only with pairs can it be a guess, and so show whether a bot minds who asked.
        _exercise(
            3,
            Game.arrange(["3 Q", "7", "2 4 7 8 9", "5 10 J"], "4 A 6 7 8 K 9 ...", PAIRS, first=1)
            .ask(0, "7")
            .ask(0, "2")
            .ask(0, "5")
            .ask(1, "Q")
            .ask(2, "7")
            .ask(0, "4")
            .ask(1, "4")
            .ask(1, "8")
            .ask(0, "2")
            .ask(0, "5"),
            "You have asked only for Queens. It was seat {1} that asked for 7s, and it has laid "
            "them down, since this table collects pairs. Your own 7 is still a secret: "
            "does your bot check who asked?",
            choose=[Ask(2, "Q"), Ask(3, "Q")],
            excused=Ask(1, "7"),
        ),
        _exercise(
            4,
            _after_two_noes(),
            "You have shown only 7s, and both seats had none. Since then, seat {1} has drawn two "
            "cards and seat {2} only one, so ask seat {1} again.",
            choose=[Ask(1, "7")],
        ),
        _exercise(
            4,
            _after_two_noes().ask(1, "7").ask(2, "9").ask(1, "Q"),
            "Seat {1} has said no to 7s twice, and has drawn one card since the second time. "
            "Seat {2} has drawn two. Count from the latest no.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            4,
            _table("7 K", "2 3 9", "2 3 4 5", ocean="6 10 J 8 10 J ...")
            .ask(2, "7")
            .ask(2, "9")
            .ask(1, "4")
            .ask(1, "7")
            .ask(2, "2")
            .ask(2, "3")
            .ask(2, "9")
            .ask(1, "5"),
            "Since each said no to 7s, seat {2} has drawn two cards and seat {1} only one. "
            "A player who catches doesn't draw: look at past.got.",
            choose=[Ask(2, "7")],
        ),
    )
