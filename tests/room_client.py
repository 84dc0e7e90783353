"""A room's member without a browser, for the protocol tests and the benchmark."""

import asyncio
import html
import json
import re

from tornado.httpclient import AsyncHTTPClient
from websockets.asyncio.client import connect

FRIENDS = {"rules": {}, "players": 2, "bot": "memory", "wording": "ocean"}


async def fetch(url, **options):
    return await AsyncHTTPClient().fetch(url, raise_error=False, follow_redirects=False, **options)


async def open_room(url, kind, wishes=None, **options):
    """The server's answer: a code and a secret, or a notice."""
    body = json.dumps({"kind": kind, "wishes": wishes})
    return json.loads((await fetch(f"{url}gofish/rooms", method="POST", body=body, **options)).body)


class Client:
    def __init__(self, socket):
        self.socket, self.html, self.moment, self.greeting = socket, "", 0, {}

    @classmethod
    async def knock(cls, url, code, **options):
        address = f"{url.replace('http', 'ws', 1)}gofish/rooms/{code}/socket"
        return cls(await connect(address, proxy=None, max_size=None, close_timeout=1, **options))

    @classmethod
    async def enter(cls, url, code, options=None, **who):
        """Give a `name` or a `secret`. If that is welcome, the page is opened too."""
        client = await cls.knock(url, code, **(options or {}))
        client.greeting = await client.ask(who)
        if "welcome" in client.greeting:
            await client.ask({"open": ""})
        return client

    async def next(self):
        async with asyncio.timeout(20):
            reply = json.loads(await self.socket.recv())
        self.html, self.moment = reply.get("html", self.html), reply.get("moment", self.moment)
        return reply

    async def until(self, test):
        while not test(reply := await self.next()):
            pass
        return reply

    async def sees(self, text):
        while text not in self.html:
            await self.next()

    async def send(self, message):
        await self.socket.send(json.dumps(message))

    async def reply(self):
        return await self.until(lambda reply: "pushed" not in reply)

    async def ask(self, message):
        await self.send(message)
        return await self.reply()

    async def do(self, name, /, **arguments):
        return await self.ask({"action": {"do": name, **arguments}, "moment": self.moment})

    def offers(self, name):
        """The arguments of each action of this name on the page."""
        found = (json.loads(html.unescape(it)) for it in re.findall('data-do="(.*?)"', self.html))
        return [action for action in found if action.pop("do") == name]
