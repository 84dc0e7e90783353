"""Which records a browser holds for an activity, and which of them a press has changed.

Lessons, hand-ins and pupils' answers are records of text in `localStorage`, each under
`gofish work ACTIVITY RECORD`. A press writes only the records that it changed, and writes all of
them or none. A record that can't be read is never deleted or overwritten, and the page says that it
is there. A second version of a record has `~` and more after its key. The first release kept a
page's work under one key that ends in ` private`, which goes once its records are written.

When storage is full, places are dropped to make room, the longest unused first. Work never is. If
that is not enough, or storage is blocked, the work lasts as long as the page, which says so and
offers a backup. A table's place is under `gofish place NOTEBOOK ACTIVITY`, with at most 10 earlier
places and the places in 20 teachers' lessons in its `notes`. A page's records travel to Python in
one message, so a visitor to a shared server can have 2 MB on each page.

These are the records' formats, with the device that keeps each:

- `gofish-work` (a pupil's device): One pupil's go at a lesson: the `sitting`, `name`, `lesson` and
  `place`. The highest `order` was worked on last. The address has the `sitting` and no `place`.
- `gofish-homework` (a pupil's device, from the first release): `works`, each
  `[sitting, name, lesson, place]`. Each becomes a `gofish-work`.
- `gofish-draft` (the teacher's): One `lesson`, packed as a link's data is, any step's unsaved
  `form`, and for the list its `title`, `steps` and `about`. Its key is a hash of the lesson and the
  form, so two versions never overwrite each other.
- `gofish-draft-order` (the teacher's): The drafts' `keys`, the latest first
- `gofish-drafts` (the teacher's, from the first release): The open `lesson`, its `form`, and the
  `others`, each `[title, number of steps, text]`. Each becomes a `gofish-draft`.

The teacher's hand-ins are described in `activities/homework/__init__.py`. Only the script
reads `pupils address`, which is an address as in `web/js/links/where.js`, or `here`.
"""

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
