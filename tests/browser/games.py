"""Moments of whole games that must fit a phone: on the play page, in a room and as homework."""

from dataclasses import replace
from itertools import count
from random import Random
from unittest.mock import patch

from gofish_core import Game, Rules, bots
from gofish_core.activities.homework.pupil import own_lesson
from gofish_core.activities.play.table_links import usual_players
from gofish_core.engine import Match
from gofish_core.notebook import play
from gofish_core.rooms.friends.room import Friends
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import Invite
from gofish_core.rooms.shared_game import Seat, SharedGame
from tests.activities.own_lessons import EVERY_KIND

LONG_NAME = "Maximiliana Victoria"
SAMPLES = 8  # of the events of each game, besides its end


def _presses(table):
    """The table after each press, to the end of the deal."""
    for press in count():
        yield table
        if table.line.public.over:
            return
        if table.may_ask:
            table = table.made(bots.memory(table.chooser, Random(press)))
        else:
            table = table.on_next()


def _some(moments, how_many):
    return moments[:: len(moments) // how_many + 1]


def _played(rules, seats=None, deals=1):
    (_, person), *others = usual_players(rules, seats)
    table = play([(LONG_NAME, person), *others], seed=1, rules=rules, deals=deals, inspector=None)
    for deal in range(1, deals + 1):
        tables = list(_presses(table))
        turns = _some([it for it in tables if it.may_ask], 2)
        for it in (*_some(tables, SAMPLES // deals), *turns, tables[-1]):
            yield f"deal {deal}, event {it.line.shown}", it
        if deal == 1:
            yield from ((f"hint at event {it.line.shown}", it.on_hint()) for it in turns)
        if deal < deals:
            seeded = Game.deal(len(others) + 1, deal + 1, rules)
            with patch.object(Match, "next_deal", return_value=seeded):
                table = replace(tables[-1].act({"do": "next_deal"}), luck=deal)


def _in_a_room():
    wishes = {"players": 3, "bot": "memory", "wording": "ocean", "rules": {}}
    room, member = Friends.opened(wishes).joined(LONG_NAME)
    seats = Seat(LONG_NAME, member), Seat("Bo"), Seat("Cy")
    invite = Invite("ABCDEF", "http://127.0.0.1/gofish/join/ABCDEF", "<svg/>", True)
    games = [Game.deal(3, 1)]
    while not (game := games[-1]).over:
        games.append(game.play(bots.memory(game.view(game.turn), Random(len(games)))))
    for game in (*_some(games, SAMPLES), games[-1]):
        at_move = replace(room, shared_game=SharedGame(seats, game, 0))
        yield f"move {len(game.moves)}", page_for(at_move, member, invite)


def _as_homework():
    page = own_lesson().playing(EVERY_KIND).act({"do": "sign", "form": {"name": LONG_NAME}})
    for index in range(len(EVERY_KIND.steps)):
        yield f"step {index + 1}", page.act({"do": "step", "index": index})


MOMENTS = {
    "two players": lambda: _played(Rules(), 2),
    "a match of four": lambda: _played(Rules(), 4, deals=2),
    "a match of six": lambda: _played(Rules(), 6, deals=2),
    "literature": lambda: _played(Rules.named("literature")),
    "a room": _in_a_room,
    "homework": _as_homework,
}
