"""Computer players. A bot is a function `(view, rng) -> move`, and sees nothing but its view.

The bots play every variant and every mix of house rules, with these changes:

- `forgetful`, `memory`: In make-ten, an ask for a 4 shows a 6. With exact cards they follow each
  card that changes hands, and guess first at someone who has asked in that book.
- `likeliest`: Plays as `memory` in make-ten, which has no odds.
- `coach`: Follows its ideas where `expert` uses its network, except with pairs. Elsewhere it plays
  as `memory`.
- `expert`: Uses its network where a turn goes as in the standard game: with any ranks, words or
  hand size, and with pairs. With exact cards, in make-ten, or with a house rule about turns, draws
  or the ending, it plays as `memory`.
"""

from .coaching import coach
from .expert.policy import expert, expert_choices, expert_think
from .simple import forgetful, likeliest, memory, random
from .thought import Bot

__all__ = [
    "Bot",
    "coach",
    "expert",
    "expert_choices",
    "expert_think",
    "forgetful",
    "likeliest",
    "memory",
    "random",
]
