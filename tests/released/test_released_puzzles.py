"""A puzzle's link holds its answers' English labels, and opens whole in every language."""

import json
from pathlib import Path

import pytest

from gofish_core.activities import links
from gofish_core.locale import languages, speaking
from tests.notebook_cells import activities

STORED = json.loads(Path(__file__).with_name("puzzle_links_1.json").read_bytes())


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("item", STORED, ids=lambda item: item["tried"][0])
def test_a_link_keeps_the_answers_that_were_tried(item, code):
    with speaking(code):
        page = activities("08_puzzles")[0].resume(links.unpack(item["link"]))
        assert (list(page.tried), page.settled) == (item["tried"], True)
        assert page.reply()[0] == "right"
        assert (
            links.unpack(links.pack(page.bookmark())).items() >= links.unpack(item["link"]).items()
        )
