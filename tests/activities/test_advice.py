import subprocess
import sys
from fractions import Fraction
from html import unescape

import pytest
from bs4 import BeautifulSoup

from gofish_core import Game, Rules, analyse, analysis
from gofish_core.activities.advice import figures, pictures, trials
from gofish_core.activities.advice.comparison import PAGES, Comparison
from gofish_core.activities.play.play import play
from gofish_core.activities.questions import words
from gofish_core.activities.questions.grounds import good_asks
from gofish_core.activities.result_cache import ResultCache
from gofish_core.bots import coaching
from gofish_core.engine import Refusal
from gofish_core.hosts.session import Session
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.templating import stills
from tests.playing import SHORT_VARIANT_TABLES, TABLES, look_alikes, random_positions

SMALL = Rules(ranks="J Q K")
KINGS_WIN = Game.arrange(["J J Q K K K", "J Q"], rules=SMALL)
VIEW = KINGS_WIN.view(0)
JACKS, QUEENS, KINGS = VIEW.legal_asks()
NARRATOR = Narrator(SMALL, NAMES[:2])


def page(activity):
    while chore := activity.chore():
        chore()
    return unescape(str(activity.html()))


def seated(game):
    kinds = ["person" if seat == game.turn else "memory" for seat in range(game.players)]
    return play([("", kind) for kind in kinds], game=game)


@pytest.fixture
def hinted():
    return play([("You", "person"), ("Bo", "memory")], game=KINGS_WIN).on_hint()


def test_the_hint_is_the_ask_that_wins_and_not_the_likeliest(hinted):
    html = page(hinted)
    assert ">Ask Bo for Kings</h3>" in html
    assert "Go for the book" in html
    assert "your chance of a book at once is 50%. With Jacks, it is 12%." in html
    assert "Usually you would ask Bo for Jacks." in html
    assert "hardly matters" not in html


def test_only_the_picture_that_explains_the_verdict_is_shown(hinted):
    html = page(hinted.forward("compare"))
    assert "Instant book" in html
    assert not [it for it in ("Catch", "Tells", "At risk") if f"<b>{it}</b>" in html]


def test_the_hint_lights_up_its_player_and_cards_and_cites_its_move():
    game = Game.arrange(["2 7 7 7 9", "3 4 5", "7 8 8"], "K Q ...", first=2).ask(1, "7")
    html = BeautifulSoup(page(seated(game).on_hint()), "html.parser")
    player, cards = html.select(".gf-table .gf-evidence")
    assert (player["data-seat"], cards["data-rank"]) == ("2", "7")
    assert "Move 1 showed that Cy has a 7." in html.dialog.text
    assert "Cy asks Bo for 7s" in html.select_one(".gf-cited-moves").text


def test_taking_the_hint_makes_the_ask_and_closes_it(hinted):
    after = hinted.act({"do": "take_hint", "target": 1, "wanted": "K"})
    assert (after.line.game.moves, after.panel, after.chore()) == ((KINGS,), "", None)
    assert not hinted.on_take_hint(0, "K").line.game.moves
    assert after.on_hint().remark == "Hints come when it's your turn."


def test_where_the_figures_cannot_choose_the_coach_does():
    table = play(seed=3).on_hint()
    html, view = page(table), table.chooser
    advice = coaching.advise(view)
    assert figures.ready(view) == analyse(view)
    assert "hardly matters" in html
    assert coaching.judge(view, advice[0]).follows[-1].idea.name in html
    assert any(words.about("advice.ask", it, view, table.narrator) in html for it in advice)
    compared = page(table.forward("compare"))
    assert "no choice is clearly better" in compared
    assert "★" not in compared


def test_first_figures_name_no_winner():
    view = play(seed=3).chooser
    first = analysis.begin(view)
    assert not first.final
    assert good_asks(first) == first.asks


def test_only_a_chore_analyses(hinted, monkeypatch):
    monkeypatch.setattr(figures, "_latest", ResultCache(4))
    monkeypatch.setattr(pictures, "_stakes", ResultCache(4))
    first = Session(hinted).receive({"open": ""})
    assert first["chore"]
    assert "Working it out" in first["html"]
    assert (figures.ready(VIEW), pictures.ready(VIEW)) == (None, None)


def test_a_table_does_not_load_the_analysis():
    code = (
        "import sys; from gofish_core.activities.play.play import play; play(seed=1).html();"
        "sys.exit('gofish_core.analysis' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_hidden_cards_change_no_hint(monkeypatch):
    pairs = [
        (game, twin)
        for game, twin, seat in look_alikes(6, TABLES[5:9])
        if seat == game.turn and not game.over
    ]
    assert pairs
    for pair in pairs:
        pages = set()
        for game in pair:
            monkeypatch.setattr(figures, "_latest", ResultCache(4))
            pages.add(page(seated(game).on_hint().forward("compare")))
        assert len(pages) == 1


def test_what_an_ask_tells_and_risks():
    fresh = pictures.stakes(VIEW)[KINGS]
    assert (fresh.catches, fresh.is_news, len(fresh.at_risk)) == (Fraction(1, 3), True, 3)
    # You miss with Jacks and draw a King. Bo misses with Queens.
    game = Game.arrange(["J J K", "Q K"], "K J J K Q Q Q A A A A", Rules(ranks="J Q K A"))
    stakes = pictures.stakes(game.ask(1, "J").ask(0, "Q").view(0))
    assert (stakes[JACKS].is_news, stakes[KINGS].is_news) == (False, True)


def test_branches_open_one_at_a_time_and_close_again(hinted):
    tree = hinted.forward("compare").forward("advice_page", "tree")
    opened = tree.forward("advice_open", 0)
    assert "Wins 11/16" in page(opened)
    assert page(opened.forward("advice_climb", 0)) == page(tree)
    for index in (-1, 2, 9):  # one of its three branches has ended
        with pytest.raises(Refusal):
            opened.forward("advice_open", index)


def test_any_two_asks_go_side_by_side():
    final = figures.final(VIEW)
    assert Comparison().pair(final) == (KINGS, QUEENS)
    assert Comparison().on_advice_second(VIEW, "0").pair(final) == (KINGS, JACKS)
    assert Comparison().on_advice_first(VIEW, "1").pair(final) == (QUEENS, KINGS)
    assert Comparison().on_advice_look(VIEW, "0").pair(final) == (JACKS, KINGS)
    with pytest.raises(Refusal):
        Comparison().on_advice_first(VIEW, "3")


def still(comparison, view=VIEW, narrator=NARRATOR):
    while work := comparison.chore(view):
        work()
    with stills():
        return comparison.html(view, narrator)


def test_trials_come_near_the_figure_and_differ_each_time():
    once = Comparison(page="trials").on_advice_play(VIEW, 1000)
    html = still(once)
    tally = trials.tally(trials.Run(VIEW, KINGS, 1000, once.runs))
    assert sum(tally.counts.values()) == 1000
    assert tally.share == pytest.approx(0.7, abs=0.05)
    assert f"{tally.counts['won']} won" in html
    assert still(once.on_advice_play(VIEW, 1000)) != html


@pytest.mark.parametrize("name", PAGES)
def test_a_still_has_no_controls(name):
    html = still(Comparison(page=name, path=(0,), games=100))
    assert "Exact, if you play your best" in html
    assert not [it for it in ("<button", "<select", "data-do") if it in html]


@pytest.mark.parametrize("seats_and_rules", SHORT_VARIANT_TABLES, ids=str)
def test_every_variant_has_a_hint(seats_and_rules):
    for game in random_positions(3, [seats_and_rules]):
        table = seated(game).on_hint()
        assert "gf-suggestion" in page(table)
        if not table.chooser.legal_asks():
            continue
        for name in PAGES:
            html = page(table.forward("compare").forward("advice_page", name))
            is_known = figures.final(table.chooser).top is not None
            assert ("but not the chance of winning" in html) != is_known
            assert "<b>&" not in str(table.forward("compare").forward("advice_page", name).html())


def test_the_least_recently_used_result_goes():
    kept = ResultCache(2)
    kept.put("a", 1), kept.put("b", 2), kept.get("a"), kept.put("c", 3)
    assert [kept.get(key) for key in "abc"] == [1, None, 3]
