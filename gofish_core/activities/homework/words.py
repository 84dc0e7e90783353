"""The sentences of homework, which are about no game in particular."""

from ...render.narration import phrases


def say(key: str, /, **facts: object) -> str:
    section, name = key.split(".")
    return str(phrases()[section][name].format_map(facts))
