"""Links to the desk with "Which ask?" open, as they were first written."""

import json
from pathlib import Path

import pytest

from gofish_core.activities import links
from tests.notebook_cells import activities

STORED = json.loads(Path(__file__).with_name("which_ask_1.json").read_bytes())


@pytest.mark.parametrize("item", STORED, ids=["shared", "revealed"])
def test_the_question_opens_as_it_was_left(item):
    (desk,) = activities("classroom")
    opened = desk.resume(links.unpack(item["link"]))
    assert opened.question.choices == ("Jacks", "Kings")
    assert opened.question.revealed == item["revealed"]
    assert opened.current.which.ask == (item["ask"] and tuple(item["ask"]))
