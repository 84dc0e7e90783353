"""How soon 200 guests see a move, with plain WebSocket clients against `gofish serve`.

    uv run python -m benchmarks.rooms [class] [tables] [rooms] [odds]

The clients do what the page's script does: step through events, and ask for slow work.
Every guest at a table has Clues on cards on.
In `odds`, one guest at each table keeps the Knowledge tab open, so the server is always counting.
"""

import asyncio
import re
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from random import Random
from statistics import median, quantiles
from time import perf_counter

import psutil

from gofish_core.locale import ENGLISH, languages, speaking
from gofish_core.notebook import play
from tests.browser import harness
from tests.room_client import FRIENDS, Client, open_room

GUESTS, TABLES = 200, 50
SHOWS = 30
SECONDS_AT_TABLES = 15
MB = 1_000_000
CLUES_ON = re.compile(r'data-kept-switch="clues"[^>]*aria-pressed="true"')


async def hosted(url: str, kind: str, wishes: object = None) -> tuple[str, Client]:
    room = await open_room(url, kind, wishes)
    return room["code"], await Client.enter(url, room["code"], secret=room["secret"])


async def guests(url: str, code: str, count: int) -> list[Client]:
    return await asyncio.gather(*(Client.enter(url, code, name=f"G{n}") for n in range(count)))


async def one_class(url: str) -> list[float]:
    """The teacher steps through a game, and each step goes to every pupil. Half read Spanish."""
    code, teacher = await hosted(url, "class")
    pupils, delays = await guests(url, code, GUESTS), []

    await asyncio.gather(*(it.ask({"open": "", "language": "es"}) for it in pupils[::2]))

    async def arrival(pupil: Client, text: str) -> float:
        await pupil.sees(text)
        return perf_counter()

    game = play([("", "memory")] * 4, seed=1)
    for step in range(SHOWS):
        game = game.on_next()
        pages = {it: f"{speaking(it)(game.html)()}<p>Step {step}.</p>" for it in languages()}
        start = perf_counter()
        seen = asyncio.gather(*(arrival(pupil, f"Step {step}.") for pupil in pupils))
        await teacher.do("show", html=pages.pop(ENGLISH), question="", other_pages=pages)
        delays += [at - start for at in await seen]
        await asyncio.sleep(0.1)

    await teacher.do("duel", form={"length": "short", "bot": "memory"})
    await asyncio.gather(*(pupil.sees("&#34;answer&#34;") for pupil in pupils))
    ballot, start = pupils[0].offers("answer")[0], perf_counter()
    replies = await asyncio.gather(*(pupil.do("answer", **ballot) for pupil in pupils))
    assert not any("notice" in reply for reply in replies)
    print(f"{GUESTS} votes in one instant were all stored in {perf_counter() - start:.2f} s")
    return delays


async def playing(tables: list[list[Client]]) -> list[float]:
    """Everyone asks at random, after half a second to two seconds of thought."""
    dice, delays, asked_at = Random(1), [], {}

    async def later(seconds: float, client: Client, table: int, action: dict[str, object]) -> None:
        await asyncio.sleep(seconds)
        if action["do"] == "ask":
            asked_at[table] = perf_counter()
        await client.send({"action": action, "moment": client.moment})

    def next_click(client: Client) -> tuple[float, dict[str, object]] | None:
        if pause := re.search(r'data-after="(\d+)"', client.html):
            return int(pause[1]) / 1000, {"do": "next"}
        if "gf-inviting" in client.html:
            return 0.3, {"do": "ask", **dice.choice(client.offers("ask"))}
        if "&#34;pick&#34;" in client.html:
            return dice.uniform(0.2, 1.7), {"do": "pick", **dice.choice(client.offers("pick"))}
        return None

    async def sit(client: Client, table: int) -> None:
        reply, working, click = await client.ask({"open": ""}), False, None
        while True:
            assert "notice" not in reply, reply["notice"]
            working &= "worked" not in reply
            if reply.get("chore") and not working:
                working = True
                await client.send({"chore": True})
            if "worked" not in reply:
                if click:
                    click.cancel()
                if due := next_click(client):
                    click = asyncio.create_task(later(due[0], client, table, due[1]))
            moment = client.moment
            reply = await client.next()
            if client.moment != moment:
                delays.append(perf_counter() - asked_at[table])

    for clients in tables:
        for client in clients:
            await client.sees("gf-hand")
            await client.do("known_cards")
            assert CLUES_ON.search(client.html), "Clues on cards is off."
    seats = [sit(client, table) for table, clients in enumerate(tables) for client in clients]
    try:
        await asyncio.wait_for(asyncio.gather(*seats), SECONDS_AT_TABLES)
    except TimeoutError:
        assert len(asked_at) == TABLES, "A table made no move."
    return delays


async def class_at_tables(url: str) -> list[float]:
    code, teacher = await hosted(url, "class")
    pupils, tables = await guests(url, code, GUESTS), defaultdict(list)
    form = {"variant": "standard", "size": str(GUESTS // TABLES), "bot": "memory"}
    await teacher.do("split", form=form)
    for pupil in pupils:
        await pupil.sees("gf-hand")
        tables[re.findall(r"Table (\d+)", pupil.html)[0]].append(pupil)
    return await playing(list(tables.values()))


async def separate_rooms(url: str, tab: str = "State") -> list[float]:
    tables = []
    for _ in range(TABLES):
        code, host = await hosted(url, "friends", {**FRIENDS, "players": GUESTS // TABLES})
        tables.append([host, *await guests(url, code, GUESTS // TABLES - 1)])
        await host.do("start")
        assert "notice" not in await host.do("tab", name=tab)
    return await playing(tables)


SCENES: dict[str, Callable[[str], Awaitable[list[float]]]] = {
    "class": one_class,
    "tables": class_at_tables,
    "rooms": separate_rooms,
    "odds": lambda url: separate_rooms(url, "Knowledge"),
}


async def measure(name: str, server: harness.Server) -> bool:
    process, memory = psutil.Process(server.process.pid), 0
    scene = asyncio.ensure_future(SCENES[name](server.url))
    while not scene.done():
        await asyncio.wait([scene], timeout=0.25)
        memory = max(memory, process.memory_info().rss / MB)
    delays = [seconds * 1000 for seconds in scene.result()]
    p95 = quantiles(delays, n=20)[-1]
    met = p95 <= 200 and memory <= 300
    print(
        f"{name:7} {len(delays):5} sightings: median {median(delays):.0f} ms, p95 {p95:.0f} ms "
        f"(at most 200), server {memory:.0f} MB (at most 300) {'ok' if met else 'MISSED'}"
    )
    return met


def main() -> int:
    print(f"{psutil.cpu_count()} CPUs, load {psutil.getloadavg()[0]:.1f} at the start")
    results = []
    for name in sys.argv[1:] or SCENES:
        with harness.serve() as server:
            results.append(asyncio.run(measure(name, server)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
