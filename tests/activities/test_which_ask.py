"""The desk's "Which ask?", on the teacher's screen and on a pupil's."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest

from gofish_core import Game, ImpossibleGame, Refusal, analyse
from gofish_core.activities import links
from gofish_core.activities.advice import figures
from gofish_core.activities.board.timeline import Timeline
from gofish_core.activities.builder.desk import desk
from gofish_core.activities.desk.position import position
from gofish_core.render.templating import stills
from gofish_core.rooms.room import HOST
from tests.notebook_cells import activities
from tests.rooms.class_driving import Class

(DESK,) = activities("classroom")


def do(state, action, **arguments):
    state = state.act({"do": action, **arguments})
    while chore := state.chore():
        chore()
    return state


def asking(index):
    state = do(DESK, "open", value=str(index))
    while not state.question:
        state = do(state, "next")
    return state


def sent(state):
    with stills():
        return state.audience().action()


def face_up(page):
    return set(re.findall(r'data-card="([^"]+)"', str(page)))


@pytest.mark.parametrize(("index", "best"), [(4, "Jacks"), (5, "Kings")])
def test_a_clicker_asks_reveals_and_covers_again(index, best):
    asked = asking(index)
    shown = do(asked, "next")
    assert analyse(asked.current.asker).exact
    assert shown.question.right == {best}
    for page in (shown.html(), sent(shown)["html"]):
        assert "%" in re.sub("<[^>]+>", "", str(page))
    covered = do(shown, "back")
    assert (covered.html(), sent(covered)) == (asked.html(), sent(asked))
    assert not face_up(do(covered, "back").html())


def test_before_the_reveal_there_is_one_hand_and_no_figure():
    asked = do(do(do(asking(5), "hands"), "which_ask"), "guess", label="Jacks")
    assert figures.ready(asked.current.asker).final
    for page in (asked.html(), sent(asked)["html"]):
        assert face_up(page) == set(map(str, asked.current.line.game.hands[0]))
        assert "Bo asks Ann for Queens: go fish" in page
        assert not re.search(r"%|\d/\d", re.sub("<[^>]+>", "", str(page)))
    question = json.loads(sent(asked)["question"])
    assert (question["choices"], question["right"], question["reason"]) == (
        ["Jacks", "Kings"],
        [],
        "",
    )
    with pytest.raises(Refusal):
        do(asked, "guess", label="Queens")


def test_another_hidden_card_changes_nothing_for_pupils():
    real = asking(5).current
    twin = Game.arrange(["J J K", "Q Q Q"], "K K J Q K J", real.line.game.rules)
    for move in real.line.game.moves:
        twin = twin.play(move)
    assert twin.hands[1] != real.line.game.hands[1]
    other = replace(real, line=Timeline.at_end(twin))
    assert sent(other) == sent(real)
    assert sent(other.on_reveal()) == sent(real.on_reveal())


def test_a_room_votes_and_is_marked_at_the_reveal():
    group, asked = Class(2), asking(5)
    group.act(HOST, **sent(asked))
    group.answer(1, 0)
    group.answer(2, 1)
    shown = do(asked, "show_answer")
    assert shown.question.reason not in unescape(group.html(1))
    group.act(HOST, **sent(shown))
    assert "Not this time." in group.html(1)
    assert "You got it!" in group.html(2)
    for member, choice in enumerate(shown.question.choices, 1):
        assert shown.question.reply(choice) in unescape(group.html(member))


def test_asks_that_cannot_be_separated_are_all_right():
    even = position("Even", ranks="J Q K", hands={"Ann": "J Q K", "Bo": "J Q K"}, which_ask=True)
    shown = do(do(desk(even), "next"), "next")
    assert len(analyse(shown.current.asker).best) == 3
    assert shown.question.right == {"Jacks", "Queens", "Kings"}
    assert shown.question.reason in unescape(shown.html())


def test_why_looks_back_at_an_ask_that_was_played_on():
    asked = asking(4)
    assert "Why that ask?" not in do(asked, "back").html()
    played = do(do(do(asked, "next"), "play_any"), "next")
    why = do(played, "why")
    assert why.current.asker == asked.current.asker
    assert why.current.which.ask == played.current.line.game.moves[-1]
    assert "Ann: “" in why.html()
    assert face_up(why.html()) == face_up(asked.html())
    assert not sent(why)["question"]
    assert do(why, "back").current.line == played.current.line
    assert not face_up(DESK.resume(links.unpack(links.pack(why.bookmark()))).html())


def test_a_reload_keeps_the_reveal_and_a_shared_link_covers_it():
    asked = asking(5)
    shown = do(do(asked, "guess", label="Jacks"), "reveal")
    assert DESK.resume(links.unpack(links.pack(shown.bookmark()))).html() == shown.html()
    assert DESK.resume(links.unpack(links.pack(shown.shared()))).html() == asked.html()


def test_a_finished_game_has_no_ask_to_choose():
    with pytest.raises(ImpossibleGame, match="no ask to choose"):
        position("Over", ranks="J Q", hands={"Ann": "J J J J", "Bo": "Q Q Q Q"}, which_ask=True)
