"""The kinds of room that can be opened."""

from .classroom import Classroom
from .friends.room import Friends
from .room import Room

KINDS: dict[str, type[Room]] = {kind.kind: kind for kind in (Friends, Classroom)}
