"""A book and a win are celebrated without getting in the way."""

import pytest

from gofish_core import Ask, Game, Rules, events
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.sight import Sight
from gofish_core.render.style import stylesheet
from gofish_core.render.table import table_html

GAME = Game.arrange(["J J J Q", "J Q Q Q"], rules=Rules(ranks="J Q")).play(Ask(1, "J"), Ask(1, "Q"))
BOOKED = [type(event) for event in GAME.events].index(events.Booked) + 1
# Part-way through the animation, then at rest.
IN_THE_WAY = """() => [600, 9000].flatMap((time) => {
  for (const it of document.getAnimations()) it.currentTime = time;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tapped = all(".gf-sparkle i, .gf-leaper")
    .filter((it) => getComputedStyle(it).pointerEvents !== "none");
  const book = time > 600 && document.querySelector(".gf-booked")?.getBoundingClientRect();
  const covered = all(".gf-hand, .gf-ocean, .gf-player, .gf-books").filter((it) => {
    const box = it.getBoundingClientRect();
    const under = book && box.left < book.right && box.right > book.left
      && box.top < book.bottom && box.bottom > book.top;
    return under || box.left < 0 || book?.right > innerWidth;
  });
  return [...tapped, ...covered].map((it) => it.className);
})"""


def show(page, shown, seat=0):
    narrator = Narrator(GAME.rules, NAMES[:2])
    table = table_html(Sight.at(GAME, seat, shown), narrator, seat)
    page.set_content(f"<style>{stylesheet()}</style><div class='gf'>{table}</div>")
    return page.evaluate("document.getAnimations().map((it) => it.animationName)")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_book_and_a_win_move_but_cover_nothing_and_a_loss_has_no_confetti(new_page, width):
    page = new_page(viewport={"width": width, "height": 640})
    assert "gf-leap" in show(page, BOOKED)
    assert page.evaluate(IN_THE_WAY) == []
    assert {"gf-fall", "gf-crowning"} <= set(show(page, len(GAME.events)))
    assert page.evaluate(IN_THE_WAY) == []
    assert "gf-fall" not in show(page, len(GAME.events), seat=1)


def test_reduced_motion_keeps_the_creature_and_the_crown_still(new_page):
    page = new_page(reduced_motion="reduce")
    for shown, kept in (BOOKED, ".gf-leaper"), (len(GAME.events), ".gf-crown"):
        assert show(page, shown) == []
        assert page.locator(kept).is_visible()
