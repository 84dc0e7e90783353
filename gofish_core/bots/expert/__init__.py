"""The strongest bot. Start reading at `policy.py`.

`bots.expert_think(view, rng)` gives its ask with its reason, and `bots.expert_choices(view)` the
set of asks that it might make. The `rng` only breaks ties.

1. It takes notes (`notes.py`): the cards that each player must hold, and about how many of their
   hidden cards could be of each rank. It suspects that a player who guesses had no sure catch,
   until it sees them pass one over.
2. It describes each ask (`features.py`) with 20 numbers: the chance of a hit, the cards it holds,
   what the table already knows about them, where the rest may be, and whom it would ask. Another 18
   describe the table, such as the size of the ocean and the score. These odds are quick estimates,
   not the exact ones of `deduce`.
3. A network scores each ask (`policy.py`), and the highest score is played. There is one network
   for two players and one for more, each with 32 hidden units.

It may miss on purpose while there are cards to draw. Once the ocean is empty it never makes an ask
that it knows will miss, so every ask either gathers cards or rules out a place, and experts can't
go round in circles.

Its reason comes from comparing the move with its second choice. One topic at a time (the chance,
the cards held, what is already known, ...) is given the second choice's numbers, and the topic that
costs the move most is the reason. This can give its hand away, so it is never said aloud to an
opponent during a game.

`training/fit_expert.py` fits it again.
"""
