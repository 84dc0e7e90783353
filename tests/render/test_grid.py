from html import unescape

from gofish_core import Game, Rules, deduce
from gofish_core.render.knowledge import cells, grid_html
from gofish_core.render.narration import Narrator


def test_a_chance_is_drawn_as_its_figure_and_a_small_sign():
    game = Game.arrange(["A A", "Q K"], "K A A K K Q Q Q", Rules(ranks="A K Q"))
    view = game.ask(1, "A").ask(0, "Q").view(0)
    row, narrator = cells(deduce(view), view, [1]), Narrator(game.rules, ("You", "Bo"))
    assert ">46<small>%</small><" in unescape(grid_html(row, narrator))
    assert "<small>≈</small>46<small>%</small>" in unescape(grid_html(row, narrator, exact=False))
