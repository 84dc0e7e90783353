"""The sentences of homework, which are about no game in particular."""

from ...render.direction import filled
from ...render.narration import PHRASES


def say(key: str, /, **facts: object) -> str:
    section, name = key.split(".")
    return filled(PHRASES[section][name], facts)
