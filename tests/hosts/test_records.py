"""A press sends only the records that it changed, and never touches one that wasn't read."""

import random
from dataclasses import dataclass, field, replace

from gofish_core.activities.activity import Activity
from gofish_core.engine import Refusal
from gofish_core.hosts.session import Session
from gofish_core.notebook import play


@dataclass(frozen=True, kw_only=True)
class Jotter(Activity):
    """Reads texts that begin "v1". Its released slot was "v0" and a list of words."""

    notes: dict = field(default_factory=dict)

    def on_write(self, name: str, text: str):
        return replace(self, notes={**self.notes, name: text})

    def on_clear(self):
        return replace(self, notes={})

    def html(self):
        return "<p></p>"

    def bookmark(self):
        return {}

    def private(self):
        return self.notes

    def recall(self, records):
        version, *words = records.get("", "v0").split()
        if version != "v0":
            raise Refusal("Unreadable")
        read = {key: text for key, text in records.items() if text.startswith("v1")}
        return replace(self, notes={it: f"v1 {it}" for it in words} | read)


def opened(stored, activity=None):
    session = Session(activity or Jotter())
    return session, session.receive({"open": "", "private": stored})


def press(session, do, **arguments):
    return session.receive({"action": {"do": do, **arguments}, "moment": session.moment})


def test_a_press_sends_only_what_it_changed():
    session, reply = opened({str(it): "v1" for it in range(6000)})
    assert "private" not in reply
    assert press(session, "write", name="7", text="v1 seven")["private"] == {"7": "v1 seven"}
    assert "private" not in press(session, "write", name="7", text="v1 seven")


def test_no_press_touches_an_unread_record_and_no_new_work_is_lost():
    rng = random.Random(1)
    unread = {"a": "v2", "a~": "damaged", "": "v9 newer"}
    stored = {**unread, "b": "v1"}
    session, reply = opened(dict(stored))
    assert reply["unread"] == sorted(unread)
    for turn in range(200):
        name = rng.choice(["a", "a~", "a~~", "b", "c", None])
        reply = (
            press(session, "write", name=name, text=f"v1 {turn}")
            if name
            else press(session, "clear")
        )
        stored = {key: it for key, it in (stored | reply.get("private", {})).items() if it}
        assert unread.items() <= stored.items()
        assert sorted(stored.values()) == sorted(
            [*unread.values(), *session.activity.notes.values()]
        )


def test_the_released_slot_goes_in_the_reply_that_holds_its_successors():
    _, reply = opened({"": "v0 cod", "eel": "v1"})
    assert reply["private"] == {"": None, "cod": "v1 cod"}


def test_a_link_that_fails_deletes_nothing():
    session = Session(Jotter())
    assert session.receive({"open": "damaged", "private": {"a": "v1"}})["notice"]
    assert press(session, "write", name="b", text="v1")["private"] == {"b": "v1"}


def test_a_page_that_keeps_no_work_ignores_the_records_of_a_namesake():
    _, reply = opened({"a": "v1"}, play(seed=1))
    assert not {"private", "unread"} & reply.keys()
