"""A parent holds its children's states, and forwards their actions."""

from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import Parameter

import pytest

from gofish_core.activities.activity import Activity, Child, Download, Part, overrides_child
from gofish_core.activities.lessons.lesson import lesson
from gofish_core.activities.lessons.task import Do
from gofish_core.engine import Ask, Game, Refusal
from tests.pressing import Page
from tests.walking import Walk


@dataclass(frozen=True)
class Counter(Part):
    count: int = 0

    def on_add(self, most: int, /, value: int):
        return Counter(min(self.count + value, most))

    def on_name(self, most: int, /):
        return Counter(-1)

    def on_save(self, most: int, /):
        return Download("count.txt", str(self.count))


@dataclass(frozen=True)
class Box(Part):
    inside: Part
    given: tuple = ()
    name: str = ""

    def children(self):
        yield Child(self.inside, lambda inside: replace(self, inside=inside), self.given)

    @overrides_child
    def on_name(self):
        return replace(self, name="mine")


NESTED = Box(Box(Counter(), given=(5,)))


def test_an_action_reaches_a_grandchild_with_what_its_parent_gives_it():
    assert NESTED.act({"do": "add", "value": 9}) == Box(Box(Counter(5), given=(5,)))
    assert NESTED.forward("add", 2).inside.inside == Counter(2)
    assert NESTED.forward("add", 2).act({"do": "save"}) == Download("count.txt", "2")


@dataclass(frozen=True)
class Shelf(Activity):
    parts: tuple = ()

    def children(self):
        return [Child(it, lambda _: self, (5,)) for it in self.parts]

    def html(self):
        return "<p>No button at all</p>"

    def bookmark(self):
        return {}


class Saver(Shelf):
    def on_save(self):
        return self


class Keeper(Part):
    def on_save(self, most: int, /):
        return self


@pytest.mark.parametrize(
    ("page", "named"),
    [
        (Saver((Counter(),)), "Saver.on_save and Counter.on_save"),
        (Saver((Shelf((Counter(),)),)), "Saver.on_save and Counter.on_save"),
        (Shelf((Shelf((Counter(),)), Keeper())), "Counter.on_save and Keeper.on_save"),
    ],
)
def test_two_handlers_of_one_name_are_refused_by_a_press_and_by_the_walk(page, named):
    with pytest.raises(TypeError, match=named):
        page.act({"do": "save"})
    with pytest.raises(TypeError, match=named):
        Walk("en", 0).explore(Page(page))


def test_a_parent_that_says_so_answers_first_and_may_forward():
    assert NESTED.act({"do": "name"}) == replace(NESTED, name="mine")
    assert NESTED.inside.forward("name").inside == Counter(-1)


@pytest.mark.parametrize(
    "action",
    [{}, {"do": "sing"}, {"do": "add"}, {"do": "add", "value": "1"}]
    + [{"do": "add", "value": 1, extra: 9} for extra in ("most", "self")],
)
def test_a_child_checks_an_action_as_its_parent_would(action):
    with pytest.raises(Refusal, match="doesn't understand"):
        NESTED.act(action)


def test_a_refused_tap_that_replaces_the_warning_about_skipping_brings_it_back():
    task = Do("Ask Bo for 7s.", Game.arrange(["7 K", "7 2"]), won=Ask(1, "7"))
    warned = lesson("Two tasks", task, task).on_next()
    assert (warned.index, warned.on_next().index) == (0, 1)
    refused = warned.act({"do": "ask", "target": 1})
    assert refused.remark != warned.remark
    assert (refused.on_next().index, refused.on_next().remark) == (0, warned.remark)


def taking(annotation):
    class Taker(Part):
        def on_take(self, value: annotation):
            return value

    return Taker()


VALUES = [None, True, 0, 1.5, "1", [1], ["1"], {"a": "1"}, {"a": 1}]


@pytest.mark.parametrize(
    ("annotation", "fitting"),
    [
        (int, [0]),
        (bool, [True]),
        (str, ["1"]),
        (bool | None, [None, True]),
        (int | str, [0, "1"]),
        (list[int], [[1]]),
        (dict[str, str], [{"a": "1"}]),
        (dict[str, int] | None, [None, {"a": 1}]),
    ],
)
def test_a_handler_takes_just_what_its_annotation_says(annotation, fitting):
    taken = []
    for value in VALUES:
        with suppress(Refusal):
            taken.append(taking(annotation).act({"do": "take", "value": value}))
    assert taken == fitting


@pytest.mark.parametrize(
    "annotation", [Game, "int", Parameter.empty, tuple[int, int], dict[int, str], Game | None, dict]
)
def test_an_annotation_that_no_action_can_fit_is_an_error_where_the_class_is_defined(annotation):
    with pytest.raises(TypeError, match=r"No page can send `value.*Taker\.on_take"):
        taking(annotation)
