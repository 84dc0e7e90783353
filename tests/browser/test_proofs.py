"""Proofs from real games, at tables of every size, on a projector and on a small phone."""

from functools import cache

import pytest

from gofish_core import Game, Rules
from gofish_core.activities.questions.certain import argument_for
from gofish_core.locale import languages, speaking
from gofish_core.notebook import lesson, solved_step
from gofish_core.render.narration import NAMES, Narrator
from tests import clicker
from tests.browser import screens
from tests.browser.test_present import MEASURE
from tests.playing import finish

pytestmark = pytest.mark.slow

TIGHT = Rules(ranks="9 10 J Q K")
MIDDLING = Rules(ranks="8 9 10 J Q K")
TABLES = [(2, Rules()), (3, MIDDLING), (2, TIGHT), (4, Rules()), (6, Rules())]
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".gf-told li, .gf-slide-reply")]
  .filter((it) => it.checkVisibility()).map((it) => getComputedStyle(it))
  .map((it) => parseFloat(it.fontSize) * it.getPropertyValue("--scale")))"""


@cache
def beats():
    """Each press of the longest proof at two moments of a game at each table."""
    found = []
    for seed, (players, rules) in enumerate(TABLES):
        whole = finish(Game.deal(players, seed, rules), seed)
        narrator = Narrator(rules, NAMES[:players])
        for moves in (min(len(whole.moves), 40) // 3, min(len(whole.moves) - 3, 40)):
            game = whole.rewind(moves)
            spots = ((seat, rank) for seat in range(1, players) for rank in rules.ranks)
            arguments = filter(None, (argument_for(game.view(0), it, narrator) for it in spots))
            if longest := max(arguments, key=lambda it: len(it.clues), default=None):
                about = longest.player, longest.wanted
                step = solved_step("", game, kind="must", about=about, seen_by=0)
                found += clicker.beats(lesson("A proof", step))[1:]
    assert len(found) > 20
    return found


@pytest.mark.parametrize("language", languages())
def test_every_clue_fits_a_projector_in_large_type_and_a_small_phone(new_page, language):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "classroom")
    with speaking(language):
        slides = list(map(clicker.drawn, beats()))
        alone = {at: str(it.activity.html()) for at, it in enumerate(beats())}
    page.set_viewport_size({"width": 1024, "height": 768})
    for at, slide in enumerate(slides):
        ((_, off, _),) = page.evaluate(MEASURE, [slide])
        assert (off, page.evaluate(SMALLEST_TYPE) >= 24) == (0, True), at
    page.set_viewport_size({"width": 360, "height": 640})
    assert not screens.faults(page, alone)
