"""Computer players. A bot is a function `(view, rng) -> move`, and sees nothing but its view."""

from .simple import Bot, memory, random

__all__ = ["Bot", "memory", "random"]
