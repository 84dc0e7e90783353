"""What can only mean one thing works, and any other slip gets one sentence."""

from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gofish_core import Ask, Booked, Game, HandedOver, Refusal, Rules, deduce
from gofish_core.hosts.site import kernel
from gofish_core.notebook import (
    Clues,
    Do,
    Predict,
    Sample,
    SureAsk,
    Watch,
    desk,
    lesson,
    one,
    play,
    plural,
    position,
    puzzles,
    replay,
    show,
)

GAME = Game.arrange(["4 7 K", "2 4 K"], ocean="9 5 ...")
WATCH = Watch("Look", GAME, Ask(1, "7"))
THREE = Game.arrange(["4 7 K", "2 5 9", "7 10 Q"], ocean="3 ...", first=2)
SETUP = "from gofish_core import *\nfrom gofish_core.notebook import *\ngame = Game.deal(2, 1)"


@pytest.fixture
def run():
    """Runs a cell in IPython, and gives the lines of the traceback that it would show."""
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shown = []
    shell._showtraceback = lambda kind, error, lines: shown.extend("\n".join(lines).splitlines())
    shell.run_cell(SETUP)
    yield lambda cell: (shell.run_cell(cell), shown)[1]
    InteractiveShell.clear_instance()


def test_a_refusal_shows_only_the_authors_line_and_the_cause(run):
    where, cause = run('x = 1\nWatch("Look", game, Ask("Cy", "7"))')
    assert where == 'Line 2: Watch("Look", game, Ask("Cy", "7"))'
    assert "“Look”: 'Cy' is not at this table. The players are You, Bo." in cause


def test_a_refusal_in_a_students_bot_keeps_each_of_their_lines(run):
    *where, cause = run("def bot(view):\n    deduce(view).holds(9, 'K')\nbot(game.view(0))")
    assert where == ["Line 3: bot(game.view(0))", "Line 2, in bot: deduce(view).holds(9, 'K')"]
    assert "no seat 9" in cause


def test_a_bug_in_the_authors_own_function_keeps_its_traceback(run):
    shown = "\n".join(run('Do("Win", game, won=lambda game: game.hand)'))
    assert "AttributeError" in shown
    assert "Traceback" in shown


def test_a_seat_may_be_a_name_wherever_it_may_be_a_number():
    named, numbered = [Ask("Bo", "Sevens"), Ask("you", "kings")], [Ask(1, "7"), Ask(0, "K")]
    assert Watch("Look", GAME, named).game == GAME.play(*named) == GAME.play(*numbered)
    assert GAME.play(*named).to_json() == GAME.play(*numbered).to_json()
    for asks in 1, 2:
        step = Do("Win", GAME, won=Ask("Bo", "Kings"), guide=Ask("bo", "k"), asks=asks)
        assert (step.won, step.guide) == ([Ask(1, "K")], Ask(1, "K"))
    assert GAME.view("Bo") == GAME.view(1)
    assert Game.deal(first="Bo").turn == Game.arrange(["7", "K"], first="Bo").turn == 1
    odds = deduce(GAME.view(0))
    assert odds.holds("Bo", "K") == odds.holds(1, "K")
    assert replay(GAME, seen_by="Bo").viewer == 1
    assert SureAsk("Listen", THREE, Ask("Bo", 7)).game == THREE.ask(1, "7")


def test_a_rank_is_worded_from_its_number():
    assert (plural(7), one(8)) == ("7s", "an 8")


def test_a_steps_own_names_come_before_the_usual_ones():
    step = Watch("Look", GAME, Ask("Al", "7"), names=["Bo", "Al"], seen_by="Bo")
    assert (step.moves, step.seen_by) == ([Ask(1, "7")], 0)


@pytest.mark.parametrize(("answer", "label"), [("K", "Kings"), (7, "7s"), ("seven", "7s")])
def test_an_answer_may_name_a_rank_in_another_way(answer, label):
    assert Predict("Which?", GAME, choices=["7s", "Kings"], answer=answer).right == {label}


@pytest.mark.parametrize(
    ("then", "label"),
    [
        ("05_play.ipynb", "Next"),
        (("Play", "05_play.ipynb"), "Play"),
        (["05_play.ipynb", "Go"], "Go"),
    ],
)
def test_the_way_on_has_a_label(then, label):
    ended = lesson("Mine", Watch("Look", GAME), then=then).on_next()
    link = BeautifulSoup(ended.html(), "html.parser").select_one("a[rel=next]")
    assert (link.text, link["href"]) == (f"{label} →", "05_play.ipynb")


@pytest.mark.parametrize("show", [show, kernel.show])
def test_show_takes_whatever_has_a_page(show):
    def page(*shown):
        table = show(*shown)
        return getattr(table, "session", table).activity

    assert page(WATCH).steps == (WATCH,)
    assert page(WATCH, WATCH).steps == page([WATCH, WATCH]).steps == (WATCH, WATCH)
    later = GAME.ask(1, "K")
    assert (page(later).line.game, page(later).line.all_shown) == (later, True)
    puzzle = SureAsk("Listen", THREE, [Ask(1, "7")])
    assert page(puzzle).written == puzzles([puzzle]).written == (puzzle,)
    sevens = position("Sevens", hands={"Ann": "7 7 K", "Bo": "Q K"})
    assert page(sevens).html() == desk([sevens]).html()


def test_a_page_on_a_last_line_needs_no_show():
    data, metadata = lesson("Mine", WATCH)._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert metadata["gofish"]["key"] == "mine"
    site = kernel.Kernel.__new__(kernel.Kernel)  # Its __init__ needs a site's archive.
    site.tables, site._on_display = [], lambda value: None
    site._display(lesson("Mine", WATCH))
    assert [it.activity.key for it in site.tables] == ["mine"]


def test_a_game_to_play_on_brings_its_players_and_keeps_its_scripted_asks():
    table = play(game=GAME.ask(1, "K").as_scripted().ask(1, "4"))
    assert len(table.players) == 2
    assert play().resume(table.bookmark()).line.game.scripted == 1


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: Do("Win", GAME, won=Booked), "“Win”: nobody can win it"),
        (lambda: Do("Win", GAME, won=Ask("Bo", "Queens"), asks=2), "nobody can win it"),
        (lambda: Do("Win", GAME, won=lambda game: False, asks=3), "nobody can win it"),
        (lambda: Do("Win", GAME, won=[]), "nobody can win it"),
        (lambda: Do("Win", GAME, won=HandedOver, asks=0), "1 or more"),
        (lambda: Do("Win", GAME, won=HandedOver, asks=[Ask(1, 7)]), "asks should be a whole"),
        (lambda: Do("Win", GAME, won=HandedOver, praise=["Yes"]), "praise should be text"),
        (lambda: Do("Win", GAME, won=Ask), "won should be .* not Ask"),
        (lambda: Watch("Look", GAME, [Ask(1, 7), Ask(1, "K")]), "move 2, .* made by Bo"),
        (lambda: Watch("Look", GAME, Ask("Kings", "Bo")), "'Kings' is not at this table"),
        (lambda: Watch("Look", GAME, Ask(1, "K"), Ask(1, 7)), "one list of asks"),
        (lambda: Watch("Look", GAME, [(1, "7")]), "each of moves should be an ask"),
        (lambda: Do("Win", GAME, win=Ask(1, "7")), "Do: missing a required .* 'won'"),
        (lambda: Watch("Look", GAME, titel="A"), "Watch: .* unexpected keyword argument 'titel'"),
        (lambda: Watch("Look", GAME, names="Al"), "names should be a list"),
        (lambda: Watch("Look", GAME, picture=Clues), r"such as Clues\(\), not Clues"),
        (lambda: Watch("Look", GAME, stop=2.5), "stop should be a whole number"),
        (lambda: Predict("Which?", GAME, choices=["Aces", "2s"], answer=1), "not a choice"),
        (lambda: Predict("Which?", GAME, choices={"Yes": True}, answer="Yes"), "should be text"),
        (lambda: Sample("Deal", GAME, player=1, rank=7, rivals=[Fraction(1, 2)]), "be a dict"),
        (lambda: lesson("Mine", WATCH, then="Play a game"), "a label and a notebook"),
        (lambda: show(lesson), "show takes a game"),
        (lambda: puzzles(WATCH), "should be a puzzle, not this Watch"),
        (lambda: SureAsk(THREE, [Ask(1, "7")]), "its title, then a game"),
        (lambda: position("Sevens", hands=["7", "K"]), "hands should be a dict"),
        (lambda: play(GAME), "players should be a list"),
        (lambda: replay(GAME.view(0)), "game should be a game"),
        (lambda: deduce(GAME), r"game.view\(0\), not this Game"),
        (lambda: Game.deal(2, Rules()), "seed should be"),
        (lambda: Game.deal(player=3), "unexpected keyword argument 'player'"),
        (lambda: Game.arrange(["A", "K"], rules="pairs"), "Rules.named"),
        (lambda: Game.arrange({"You": "A", "Bo": "K"}), "one text for each hand"),
    ],
)
def test_a_slip_is_named_in_one_line(write, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        write()
    assert len(str(caught.value).splitlines()) == 1
