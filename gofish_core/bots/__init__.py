"""Computer players. A bot is a function `(view, rng) -> move`, and sees nothing but its view."""

from .simple import forgetful, likeliest, memory, random
from .thought import Bot

__all__ = ["Bot", "forgetful", "likeliest", "memory", "random"]
