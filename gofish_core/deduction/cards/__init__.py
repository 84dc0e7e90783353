"""Deduction for games where an ask names one exact card. Start reading at `ledger.py`.

In Go Fish with suits, Authors, Happy Families and Literature, `deduce` and `certainties` take a
card where they would take a rank: `odds.holds(1, "7♥")`. A claim shows where its cards were. What
the player believed is no evidence. This package also has two answers that are quick enough for a
bot to call on every move:

- `owners(view)`: for each card in play, the seats that may hold it, and `OCEAN` if it may be there
- `clues(view)`: each `Clue(player, cards, move)`: that player holds at least one of those cards

The method has these stages:

- Ledger (`ledger.py`): A card moves only in the open, so until it is seen it lies in one slot or in
  the ocean. An ask bars it from the asker's slots so far, and needs another of its book among them.
  A "no" bars it from the other player's. No hand keeps a whole book, except in Literature.
- Plain inferences (`inferences.py`): What a person could work out, each with its reason. `owners`
  stops here.
- One book (`layouts.py`): Every way to put a book's cards into *piles* of like slots. A flow drops
  those that leave the other books no way to fit.
- All books (`counting.py`): Counts book by book, keeping the room left in each pile.
- "About" (`beliefs.py`): Belief propagation between books and piles, if the count takes over
  300,000 steps. A deck of up to 32 cards is allowed 4 times that, or 16 times for a spectator.

Every certainty is sound. Where the odds are "about", a rare certainty may be missed and show as <1%
or >99%.
"""

from .chances import Whereabouts, whereabouts
from .inferences import OCEAN, Clue, clues, owners

__all__ = ["OCEAN", "Clue", "Whereabouts", "clues", "owners", "whereabouts"]
