"""A class room and its pages, kept in step as the server keeps them."""

import json

from gofish_core.activities.activity import Download
from gofish_core.rooms.classroom.room import Classroom
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import HOST, Invite

INVITE = Invite("ABC123", "http://school.test/gofish/join/ABC123", "<svg></svg>", False)


def question(revealed=False, **changes):
    asked = {
        "id": "one",
        "text": "What will Bo say?",
        "choices": ["Here you are", "Go fish"],
        "right": [1],
        "reason": "Bo has no sevens.",
        "revealed": revealed,
    }
    return json.dumps(asked | changes)


class Class:
    def __init__(self, pupils):
        self.room, self.pages, self.away = Classroom.opened({}), {}, set()
        self.pages[HOST] = page_for(self.room, HOST, INVITE)
        for number in range(1, pupils + 1):
            self.join(f"Pupil {number}")

    def join(self, name):
        room, member = self.room.joined(name)
        self.pages[member] = page_for(room, member, INVITE)
        self.share(room)
        return member

    def share(self, room):
        """The members whose pages have to be sent again."""
        online = frozenset(filter(room.has, self.pages)) - self.away
        before, self.room = self.pages, room
        self.pages = {it: page.seeing(room, online) for it, page in before.items() if room.has(it)}
        return {it for it, page in self.pages.items() if page.looks != before[it].looks}

    def act(self, who, do, **arguments):
        result = self.pages[who].act({"do": do, **arguments})
        if isinstance(result, Download):
            return result
        self.pages[who] = result
        return self.share(result.room) - {who}

    def show(self, asked="", html="<p>The table</p>"):
        return self.act(HOST, "show", html=html, question=asked)

    def answer(self, member, choice):
        poll = self.room.poll
        return self.act(member, "answer", poll=poll.number, choice=choice, named=poll.named)

    def split(self, size, variant="standard"):
        self.act(HOST, "split", form={"variant": variant, "size": str(size), "bot": "memory"})

    def let_bots_play(self):
        while timers := self.room.timers():
            self.share(next(iter(timers.values())).think()(self.room))

    def html(self, member):
        return str(self.pages[member].html())

    def restarted(self):
        return Classroom.from_data(json.loads(json.dumps(self.room.to_data())))
