"""Deduction for games where an ask names a rank. Start reading at `ledger.py`.

In the example in docs/api.md, it is tempting to count the hands that Bo could hold now, which gives
6/11 for an Ace. That is wrong, because his cards came at different times and faced different
questions. His deal was two Queens (6 ways) or a Queen and a King (12). His draw then had 5 or 4
choices. That makes 78 cases, 36 with an Ace.

So the method follows each card that entered a hand unseen, called a *slot*.

- Ledger (`ledger.py`): For each hand and rank: the cards known to be there, and the *window* of
  slots that could be more. An ask pins one card in the window. An answer or a book says exactly how
  many it held, and starts a new one. A draw joins every window but that of the rank just asked for.
- Certainties (`placing.py`, `certain.py`): Slots and ocean cards flow to ranks through those
  limits. The least and the greatest flow through a pipe are the fewest and the most cards. If there
  is no full flow, the history is impossible.
- One hand (`automaton.py`): Counts the ways to give a hand's slots ranks, one rank at a time. Slots
  that the remaining ranks treat alike are only counted, not told apart.
- All hands (`joining.py`): Runs the hands together. Taking c of a rank's u unplaced copies has
  `u! / (u - c)!` ways. A pass forward and one back give every fraction.

In the middle of a move, the ledger allows for what has not been announced: a card just drawn may be
lucky, and a card just received may complete a book.

When it says "about"
--------------------

`position.py` chooses by the number of steps, never by a clock, so a view always gets the same
answer.

- If joining the hands takes over 400,000 multiplications, `beliefs.py` counts each hand against an
  estimate of the others (belief propagation), then corrects that by joining pairs of hands exactly.
- If building the automata takes over 650,000 steps, or the beliefs don't settle, `sampling.py`
  starts from one fitting deal, tries 800,000 seeded trades of unseen cards, and counts what it
  sees.

The second is rare, and the less accurate. Both aim to be within 0.03, which is not proved:
benchmarks/README.md has the errors and the times.
"""
