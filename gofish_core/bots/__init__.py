"""Computer players. A bot is a function `(view, rng) -> move`, and sees nothing but its view."""

from .expert.policy import expert, expert_choices, expert_think
from .simple import forgetful, likeliest, memory, random
from .thought import Bot

__all__ = [
    "Bot",
    "expert",
    "expert_choices",
    "expert_think",
    "forgetful",
    "likeliest",
    "memory",
    "random",
]
