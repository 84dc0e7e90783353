"""An author's moves are no evidence, and those played on from them are."""

from fractions import Fraction

from gofish_core import Ask, Game, Rules, analyse
from gofish_core.activities.desk.demonstration import demonstration
from gofish_core.activities.desk.position import Draft, Position
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.notebook import Choose

START = Game.arrange(["K K", "J J Q Q K"], "J Q Q J K", Rules("A J Q K"), books=["A", ""], first=1)
LATE = START.ask(0, "Q").ask(1, "K").ask(1, "K").ask(0, "J")
QUEENS = Ask(1, "Q")


def test_a_step_keeps_the_figures_of_the_count():
    stored = StepPosition(LATE, ("You", "Bo"), len(LATE.events), 0).to_data()
    assert Choose("Which?", LATE).worth.wins(QUEENS) == Fraction(15, 19)
    assert analyse(StepPosition.from_data(stored).view).wins(QUEENS) == Fraction(15, 19)
    assert analyse(LATE.view(0)).wins(QUEENS) == Fraction(3, 4)


def test_the_desk_weighs_only_the_moves_played_on_even_after_a_reload():
    draft = Draft(
        names=("Al", "Bo"), hands=("7 K", "2 9"), ocean="3 4 5", moves="Al asks Bo for 7s"
    )
    desk = demonstration([Position.of("Two", draft)])
    own_move = desk.on_play(1, "7")
    assert own_move.line.game.scripted == 1
    later = desk.on_jump(desk.line.reached).on_play(0, "2")
    for state in (later, desk.resume(later.bookmark())):
        assert (len(state.line.game.moves), state.line.game.scripted) == (2, 1)
