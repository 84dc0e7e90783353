"""A teacher's saved lesson names shipped steps, and homework codes hold their choices' places."""

import json
from pathlib import Path

import pytest

from gofish_core.activities.lessons.lesson import lesson
from gofish_core.activities.library.shipped import shipped

SAMPLE = json.loads(Path(__file__).with_name("library_1.json").read_text("utf-8"))


@pytest.mark.parametrize("notebook", SAMPLE)
def test_every_reference_still_opens_with_its_choices_in_their_places(notebook):
    for name, pinned in SAMPLE[notebook].items():
        assert shipped().item(notebook, name), f"Saved lessons refer to {name}. Keep that name."
        asked = lesson("", shipped().step(notebook, name)).question
        marks = "".join("+" if it in asked.right else "-" for it in asked.choices) if asked else ""
        assert marks == pinned, name
