"""The bots as characters to play against."""

from typing import NamedTuple

from . import simple


class Character(NamedTuple):
    title: str
    thinking: str  # how it plays, in a line
    face: str
    bot: simple.Bot


CAST = {
    "random": Character("Random bot", "asks for anything", "random", simple.random),
    "memory": Character("Memory bot", "remembers every ask", "memory", simple.memory),
}
