"""Which records a browser holds for an activity, and which of them a press has changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from ..activities.activity import Activity
from ..engine import Refusal

RELEASED = ""  # the key of the one slot in which the first release kept everything


@dataclass(frozen=True)
class Records:
    read: Mapping[str, str] = field(default_factory=dict)
    unread: frozenset[str] = frozenset()  # never deleted, and never written over

    @classmethod
    def recalled(cls, activity: Activity, stored: Mapping[str, str]) -> tuple[Self, Activity]:
        """A record has been read if the activity gives back its key. The released slot has
        been read if, alone, it gives the activity something to keep."""
        if type(activity).recall is Activity.recall:  # It shares only its key with the owner.
            return cls(), activity
        migrates = RELEASED in stored and _reads(activity, {RELEASED: stored[RELEASED]})
        offered = {key: text for key, text in stored.items() if migrates or key != RELEASED}
        try:
            activity = activity.recall(offered)
        except Refusal:
            return cls(unread=frozenset(stored)), activity
        known = activity.private()
        read = {key: text for key, text in offered.items() if key in known or key == RELEASED}
        return cls(read, frozenset(stored.keys() - read.keys())), activity

    def after(self, private: Mapping[str, str]) -> tuple[Self, dict[str, str | None]]:
        """What the browser will hold, and the changes that get it there. None deletes."""
        if private is self.read:
            return self, {}
        if any(key in private for key in self.unread):
            private = self._beside_unread(private)
        changes: dict[str, str | None] = dict.fromkeys(self.read.keys() - private.keys())
        changes |= {key: text for key, text in private.items() if self.read.get(key) != text}
        return type(self)(private, self.unread), changes

    def _beside_unread(self, private: Mapping[str, str]) -> dict[str, str]:
        """New work goes beside an unread record that has its key, as a second version."""
        moved = dict(private)
        for key in sorted(self.unread & private.keys()):
            free = key
            while free in self.unread or free in moved:
                free += "~"
            moved[free] = moved.pop(key)
        return moved


def _reads(activity: Activity, stored: Mapping[str, str]) -> bool:
    try:
        return bool(activity.recall(stored).private())
    except Refusal:
        return False
