"""Links into a review or a replay, as the first release wrote them."""

import json
from html import unescape
from pathlib import Path

import pytest

from gofish_core import Game
from gofish_core.activities import links
from gofish_core.notebook import play, replay

STORED = json.loads(Path(__file__).with_name("review_and_replay_1.json").read_bytes())


@pytest.mark.parametrize("item", STORED["reviews"], ids=lambda item: item["shows"])
def test_a_review_opens_at_its_ask(item):
    opened = play().resume(links.unpack(item["link"]))
    assert opened.bookmark()["review"] == item["review"]
    assert item["shows"] in unescape(str(opened.html()))


@pytest.mark.parametrize("item", STORED["replays"], ids=lambda item: item["shows"])
def test_a_replay_opens_at_its_event(item):
    opened = replay(Game.from_json(item["game"])).resume(links.unpack(item["link"]))
    assert opened.line.shown == item["shown"]
    assert item["shows"] in unescape(str(opened.html()))
