"""A stored link to each step of the course. Those in the first file hold only step numbers."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from gofish_core.activities import links
from gofish_core.notebook import lesson
from tests.notebook_cells import activities


def stored(version):
    items = json.loads((Path(__file__).parent / f"lesson_links_{version}.json").read_bytes())
    return [pytest.param(it, id=f"{version}-{it['notebook']}-{it['step']}") for it in items]


def assert_same_moment(opened, item):
    hands = " / ".join(" ".join(map(str, hand)) for hand in opened.line.game.hands)
    assert (hands, opened.line.shown) == (item["hands"], item["shown"])
    assert opened.choice == item["choice"]


@pytest.mark.parametrize("item", [*stored(1), *stored(2)])
def test_a_link_opens_its_step_whole(item):
    [start] = activities(item["notebook"])
    opened = start.resume(links.unpack(item["link"]))
    assert opened.step.name == item["step"]
    assert sorted(opened.steps[at].name for at in opened.solved) == item["solved"].split()
    assert_same_moment(opened, item)


@pytest.mark.parametrize("item", [it for it in stored(1) + stored(2) if it.id[2:4] <= "04"])
def test_a_link_opens_in_a_copy_from_before_steps_had_names(item):
    [named] = activities(item["notebook"])
    steps = [replace(named.steps[at], name="", title="") for at in named.outline.numbered]
    copy = lesson(named.title, steps)
    opened = copy.resume(links.unpack(item["link"]))
    assert_same_moment(opened, item)
    assert copy.resume(opened.bookmark()) == opened
