"""Solved positions, and the diagrams that a reader can open in them."""

from random import Random

from gofish_core import Game, Rules, analysis, bots
from gofish_core.activities.advice.tree import nodes_along


def solved_view(seed):
    """Some way into a small game between memory bots, with a choice to make."""
    rng = Random(seed)
    while True:
        game = Game.deal(2, rng.randrange(10**6), Rules(ranks="A J Q K", hand_size=4))
        views = []
        while not game.over:
            view = game.view(game.turn)
            if view.ocean_size in (2, 3, 4) and len(view.legal_asks()) > 1:
                views.append(view)
            game = game.play(bots.memory(view, rng))
        if views and analysis.solved(views[0]):
            return views[0]


def long_fractions_view():
    """Late in a full game, where each choice that Bo made has reweighed his possible hands."""
    for seed in range(20):
        game, rng = Game.deal(2, seed), Random(seed)
        while not game.over:
            view = game.view(game.turn)
            if 0 < view.ocean_size < 6 and analysis.solved(view):
                root = analysis.tree(view, view.legal_asks()[0])
                if root.wins.denominator > 10**5 and len(root.branches) > 2:
                    return view
            game = game.play(bots.memory(view, rng))
    raise AssertionError("No such position.")


def wander(view, seed):
    """The paths of one reader, who opens branches until there are none."""
    rng, path = Random(seed), ()
    yield path
    while openings := nodes_along(view, path)[-1].openings():
        path = (*path, rng.randrange(len(openings)))
        yield path
