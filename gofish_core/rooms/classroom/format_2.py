"""Brings a class room that was stored in format 2 up to date."""

from typing import Any


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """Right answers were kept by their labels, and nobody's name was asked for."""
    answer, duel = data["answer"], data["duel"]
    choices = {key: poll[2] for key, poll in data["polls"]}.get(data["asking"], [])
    return {
        **data,
        "polls": [(key, _poll(poll)) for key, poll in data["polls"]],
        "answer": answer and (_indexes(answer[0], choices), answer[1]),
        "duel": duel and [duel[0], duel[1] and _poll(duel[1])],
        "named": False,
    }


def _poll(data: list[Any]) -> list[Any]:
    number, text, choices, ballots, counts, right, reason, source = data
    return [number, text, choices, ballots, counts, _indexes(right, choices), reason, source, False]


def _indexes(right: list[str], choices: list[str]) -> list[int]:
    return [at for at, label in enumerate(choices) if label in right]
