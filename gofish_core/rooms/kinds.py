"""The kinds of room that can be opened, and the page that each gives a member."""

from functools import singledispatch

from .classroom.pupil import PupilPage
from .classroom.room import Classroom
from .classroom.teacher import TeacherPanel
from .friends.page import FriendsPage
from .friends.room import Friends
from .room import HOST, Invite, Page, Room

KINDS: dict[str, type[Room]] = {kind.kind: kind for kind in (Friends, Classroom)}


@singledispatch
def page_for(room: Room, member: int, invite: Invite) -> Page:
    """What one browser shows, starting from nothing."""
    raise NotImplementedError


@page_for.register
def _among_friends(room: Friends, member: int, invite: Invite) -> Page:
    return FriendsPage(room=room, member=member, invite=invite).seeing(room, frozenset())


@page_for.register
def _in_class(room: Classroom, member: int, invite: Invite) -> Page:
    if member != HOST:
        return PupilPage(room=room, member=member).seeing(room, frozenset())
    panel = "game" if room.duel else "" if room.introduced else "invite"
    return TeacherPanel(room=room, invite=invite, panel=panel)
