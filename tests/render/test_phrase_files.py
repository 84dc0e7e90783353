"""Phrases are found by their files' headers, and parsed on demand."""

import tomllib

from gofish_core.locale import speaking
from gofish_core.locale.phrases import translated
from gofish_core.render.phrase_files import phrases
from gofish_core.render.resources import resources


def test_they_are_all_that_the_files_hold_in_the_language_that_they_were_asked_for_in():
    whole = {}
    for file in resources(".toml").values():
        whole |= tomllib.loads(file.read_text("utf-8"))
    with speaking("es"):
        spanish, wanted = phrases(), translated(whole)
    assert dict(spanish) == wanted != dict(phrases())
