"""Brings a class room that was stored in format 1 up to format 2."""

from typing import Any


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    polls = [(key, [*poll, ""]) for key, poll in data["polls"]]  # They had no source.
    *_, counts, right, reason, _ = dict(polls).get(data["asking"], [None] * 4)
    duel = data["duel"]
    return {
        **data,
        "polls": polls,
        "answer": (right, reason) if counts else None,
        "unanswered": "",
        "duel": duel and [duel[0], duel[1] and [*duel[1], ""]],
        "tables": data["tables"] and {"sittings": data["tables"], "kept": _kept_seats(data)},
    }


def _kept_seats(data: dict[str, Any]) -> list[tuple[int, int, int]]:
    """A kept seat was known only by the pupil's name on it."""
    seats = [
        (index, at, name, member)
        for index, sitting in enumerate(data["tables"])
        for at, (name, member, _) in enumerate(sitting["seats"])
    ]
    seated = {member for *_, member in seats}
    away = {name: pupil for pupil, name in data["members"] if pupil not in seated}
    return [
        (away.pop(name), index, at)
        for index, at, name, member in seats
        if member is None and name in away
    ]
