"""Teachers' lessons for tests: one with every kind of step, and seeded ones."""

from random import Random

from gofish_core import Game, Rules
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, Option, OwnStep, Shipped
from gofish_core.engine.cards import RANKS
from gofish_core.render.sight import viewers

NAMES = ("Mohammed", "Zoë", "Ann", "Jonas", "Priya", "Oluwaseun")
_GAME = Game.arrange(["K Q Q J", "K J J Q"], "K ...", Rules("K Q J")).ask(1, "K")
SMALL = StepPosition(_GAME, NAMES[:2], len(_GAME.events))
OPTIONS = (Option("Yes", True, "An ask gives it away."), Option("No", False, "Look at move 1."))
EVERY_KIND = OwnLesson(
    "Year 5: clues",
    (
        OwnStep("1", SMALL, name="The first ask", notes="Ask Sam first.\nHe is shy.", start=9),
        OwnStep("2", SMALL, Kind.MUST, words="Listen to the ask.", spot=(0, "K")),
        OwnStep("3", SMALL, Kind.LIKELY, spot=(1, "Q"), hint="Count the Queens."),
        OwnStep("4", SMALL, Kind.WHICH_ASK),
        OwnStep("5", SMALL, Kind.CHOICES, words="Did we learn anything?", choices=OPTIONS),
        OwnStep("6", Shipped("08_puzzles", "handed-over")),
    ),
)


def played(rng, players, ranks, moves):
    game = Game.deal(players, rng.random().hex(), Rules(RANKS[-ranks:]), rng.randrange(players))
    for _ in range(moves):
        if not game.over:
            game = game.play(rng.choice(game.legal_asks()))
    return game


def moment(seed):
    """Any event of a small game, seen by anyone."""
    rng = Random(seed)
    players = rng.choice([2, 2, 3])
    game = played(rng, players, 2 * players + rng.randrange(2), rng.randrange(8))
    shown = rng.choice([len(game.events)] * 3 + [rng.randint(0, len(game.events))])
    return StepPosition(game, NAMES[:players], shown, rng.choice(viewers(players)))


def spot(at, seed):
    rng = Random(seed)
    return rng.randrange(at.game.players), rng.choice(at.game.rules.ranks)
