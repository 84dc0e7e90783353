"""A class room's windows, through the real sockets and the real file."""

from gofish_core.hosts.rooms.store import default_path
from tests.hosts.rooms.serving import Server, on_a_loop
from tests.room_client import Client, open_room
from tests.rooms.class_driving import question


def is_on_disk(text):
    return any(text in it.read_bytes() for it in default_path().parent.iterdir())


@on_a_loop
async def test_a_teacher_who_opens_the_invite_sees_the_pupils_view_and_casts_no_vote():
    async with Server() as server:
        room = await open_room(server.url, "class")
        teacher = await server.enter(room["code"], secret=room["secret"])
        watching = await server.enter(room["code"], secret=room["secret"], invited=True)
        await teacher.do("show", html="<p>The table</p>", question=question())
        await watching.sees("The table")
        assert "your own invite" in watching.html
        assert "Only pupils" in (await watching.do("answer", poll=1, choice=0))["notice"]
        assert "0 joined · 0 answered" in (await teacher.do("panel", name=""))["html"]


@on_a_loop
async def test_the_panel_is_as_it_was_after_a_restart_and_undoes_nothing():
    async with Server() as server:
        room = await open_room(server.url, "class")
        teacher = await server.enter(room["code"], secret=room["secret"])
        link = (await teacher.do("panel", name="tables"))["link"]
    async with Server() as server:
        server.clients.append(teacher := await Client.knock(server.url, room["code"]))
        await teacher.ask({"secret": room["secret"]})
        ada = await server.enter(room["code"], name="Ada")
        await teacher.ask({"open": link})
        assert "Split into tables" in teacher.html
        assert "1 joined" in teacher.html
        assert "notice" not in await ada.ask({"open": (await ada.ask({"open": ""}))["link"]})


@on_a_loop
async def test_deleted_answers_and_removed_names_leave_the_disk():
    async with Server() as server:
        code, teacher = await server.hosted("class")
        pupil = await server.enter(code, name="Zephyrine")
        await teacher.do("names", on=True)
        await teacher.do("show", html="", question=question())
        await pupil.do("answer", poll=1, choice=1, named=True)
        await teacher.do("show", html="", question=question(True))
        await teacher.do("show", html="", question="")
        ballot = b'"Go fish"], [[1, 1]]'
        assert is_on_disk(ballot)
        await teacher.do("erase")
        assert not is_on_disk(ballot)
        assert is_on_disk(b"Zephyrine")
        await teacher.do("remove", member=1)
        assert not is_on_disk(b"Zephyrine")


@on_a_loop
async def test_a_removed_friends_name_is_nowhere_on_disk():
    wishes = {"players": 3, "bot": "memory", "wording": "ocean", "rules": {}}
    async with Server() as server:
        code, host = await server.hosted("friends", **wishes)
        await server.enter(code, name="Wilhelmina")
        await host.do("start")
        assert is_on_disk(b"Wilhelmina")
        await host.do("remove", member=1)
        assert not is_on_disk(b"Wilhelmina")
