"""The rooms' server on a loopback socket, and a room that only counts."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import wraps

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from gofish_core.hosts.rooms.handler import Hosting
from gofish_core.hosts.rooms.hub import Hub
from gofish_core.hosts.rooms.routes import routes
from gofish_core.hosts.rooms.store import Store, default_path
from gofish_core.rooms import room as rooms
from gofish_core.rooms.kinds import page_for
from tests.room_client import Client, open_room

THOUGHT_ENDS = threading.Event()


@dataclass(frozen=True, kw_only=True)
class Counter(rooms.Room):
    kind = "counter"
    count: int = 0
    padding: int = 0

    @classmethod
    def opened(cls, wishes):
        return cls(**(wishes or {}))

    def timers(self):
        def think():
            THOUGHT_ENDS.wait(20)
            return lambda room: replace(room, count=100)

        return {"negative": rooms.Timer(0, think)} if self.count < 0 else {}

    def to_data(self):
        return {**super().to_data(), "count": self.count, "padding": self.padding}

    @classmethod
    def from_data(cls, data):
        return cls(**cls.membership(data), count=data["count"], padding=data["padding"])


@dataclass(frozen=True)
class CounterPage(rooms.Page):
    moves = frozenset({"add"})
    room: Counter
    member: int
    invite: rooms.Invite

    position = looks = property(lambda self: self.room.count)

    def seeing(self, room, online):
        return replace(self, room=room)

    def chore(self):
        return None if THOUGHT_ENDS.is_set() else lambda: THOUGHT_ENDS.wait(20)

    def on_add(self, note: str = ""):
        return replace(self, room=replace(self.room, count=self.room.count + 1))

    def on_remove(self, member: int):
        return replace(self, room=self.room.without(member))

    def on_break(self):
        raise KeyError("the queen of spades")

    def html(self):
        link, local = self.invite.link, self.invite.local_only
        return f"[{self.room.count}] #{self.member} {link} {local} {'x' * self.room.padding}"


page_for.register(Counter, CounterPage)


class Server:
    def __init__(self, may_host=lambda request: True, public_address=None):
        self.hub = Hub(Store(default_path()))
        hosting = Hosting(self.hub, "/a+b/", may_host, public_address)
        self.app = Application(routes(hosting), last_activity_times={})
        self.http = HTTPServer(self.app)
        [socket] = bind_sockets(0, "127.0.0.1")
        self.http.add_socket(socket)
        self.origin = f"http://127.0.0.1:{socket.getsockname()[1]}"
        self.url = f"{self.origin}/a+b/"
        self.clients = []

    async def enter(self, code, options=None, **who):
        self.clients.append(client := await Client.enter(self.url, code, options, **who))
        return client

    async def hosted(self, kind="counter", **wishes):
        opened = await open_room(self.url, kind, wishes)
        return opened["code"], await self.enter(opened["code"], secret=opened["secret"])

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        THOUGHT_ENDS.set()
        self.http.stop()
        for client in self.clients:
            client.socket.transport.abort()
        await eventually(lambda: not self.hub.connections)
        await self.http.close_all_connections()
        self.hub.store.close()


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        # Once a browser test has run, Playwright's loop occupies the main thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


def sql(statement):
    with closing(sqlite3.connect(default_path(), isolation_level=None)) as database:
        return database.execute(statement).fetchall()
