"""No press destroys play, and whatever was played can be reopened."""

import base64
from dataclasses import replace
from random import Random

import pytest

from gofish_core import DamagedSave, Game, Match, Refusal, Rules
from gofish_core.activities import links
from gofish_core.activities.play.play import play
from gofish_core.activities.play.table_links import quick_game_link
from gofish_core.activities.shelf import MOST
from gofish_core.engine import saves
from tests.activities.test_play import ONE_PERSON, SHORT, TWO_PEOPLE, finished, opened, states
from tests.playing import finish
from tests.pressing import Page


def reloaded(table):
    return play().resume(links.unpack(links.pack(table.bookmark())))


def ask_last(table):
    target, wanted = table.sight.legal_asks[-1]
    return table.on_pick(wanted).forward("ask", target)


def holds(table, game):
    return any(
        it.line.game.start == game.start and it.line.game.moves[: len(game.moves)] == game.moves
        for it in (table, *table.earlier)
    )


@pytest.fixture(scope="module")
def end():
    return finished(play(ONE_PERSON, seed=3))


PRESSES = {
    "undo from event 40": lambda end: end.on_jump(40).on_undo(),
    "undo again and again": lambda end: end.on_undo().on_undo().on_undo(),
    "a new line": lambda end: ask_last(end.on_jump(15)),
    "play on from here": lambda end: end.on_jump(15).on_resume_here(),
    "try again": lambda end: end.on_review().act({"do": "next"}).on_retry(),
    "new deal": lambda end: end.forward("new_deal"),
    "same deal": lambda end: end.forward("same_deal"),
    "a face": lambda end: end.forward("against", "expert"),
    "quick game": lambda end: end.forward("quick_game"),
    "open": lambda end: opened(end, Game.deal(2, 9).to_json().encode()),
}


@pytest.mark.parametrize("press", PRESSES)
def test_what_a_press_drops_comes_back_after_a_reload(end, press):
    after = reloaded(PRESSES[press](end))
    assert after.line.game != end.line.game
    assert [it.line.game for it in after.earlier] == [end.line.game]
    assert f"You and Bo · {len(end.line.game.moves)} moves" in after.on_panel("earlier").html()
    back = after.on_panel("earlier").on_bring_back(0)
    assert (back.line.game, back.line.reached, back.panel) == (end.line.game, end.line.reached, "")
    assert holds(back, after.line.game)


def test_undo_before_a_deals_first_ask_leaves_the_deal_alone():
    second = finished(play(ONE_PERSON, seed=4, rules=SHORT, deals=2)).forward("next_deal")
    for table in (second, play(seed=1).forward("new_deal")):
        assert not table.can_undo
        assert table.on_undo() == table


@pytest.mark.parametrize("seed", range(6))
def test_no_press_loses_the_game_before_it(seed):
    rng, table = Random(seed), play((ONE_PERSON, TWO_PEOPLE)[seed % 2], seed=seed, rules=SHORT)
    presses = [
        lambda it: list(states(it, seed))[:30][-1],
        lambda it: it.on_jump(rng.randrange(it.line.reached + 1)),
        lambda it: ask_last(it) if it.may_ask else it.on_resume_here(),
        lambda it: it.on_bring_back(rng.randrange(len(it.earlier))) if it.earlier else it,
        lambda it: it.on_undo(),
        lambda it: it.forward("same_deal"),
        lambda it: it.forward("new_deal"),
        reloaded,
    ]
    for _ in range(40):
        before, table = table, rng.choice(presses[1:] if table.earlier[9:] else presses)(table)
        assert holds(table, before.line.game) or not before.line.game.moves
        if len(table.earlier) < MOST:
            assert all(holds(table, it.line.game) for it in before.earlier)


def test_untouched_deals_go_first_and_then_the_oldest(end):
    table = end
    for _ in range(MOST + 3):
        table = table.forward("new_deal")
    assert len(table.earlier) == MOST
    assert holds(reloaded(table), end.line.game)
    for _ in range(MOST):
        table = ask_last(table).forward("new_deal")
    assert not holds(table, end.line.game)


def test_a_shared_link_and_a_file_hold_only_the_game_on_the_table(end):
    table = end.forward("new_deal")
    assert not play().resume(table.shared()).earlier
    assert saves.loads(table.on_save().text) == saves.loads(saves.dumps(table.shared()))


def test_the_list_spoils_nothing_that_was_not_yet_shown():
    last_ask = next(it for it in states(play(ONE_PERSON, seed=3, rules=SHORT)) if it.line.game.over)
    assert "last book" not in last_ask.forward("new_deal").on_panel("earlier").html()
    assert "last book" in finished(last_ask).forward("new_deal").on_panel("earlier").html()


@pytest.mark.parametrize("junk", [None, 3, "x", {}, [3], [{}], [[]]])
def test_junk_among_the_games_set_aside_is_damage(end, junk):
    with pytest.raises(DamagedSave):
        play().resume({**end.bookmark(), "earlier": junk})


def test_the_longest_match_with_the_longest_words_can_be_saved_linked_and_reopened():
    rng = Random(1)
    words = ["".join(chr(0x1F400 + rng.randrange(60)) for _ in range(30)) for _ in range(20)]
    games = [finish(Game.deal(6, it, Rules(cards="words", ranks=words)), it) for it in range(12)]
    table = play([("", "random")] * 6, game=games[-1].rewind(-1), deals=12)
    table = replace(table, match=Match(12, tuple(games[:-1])))
    table = table.made(games[-1].moves[-1])
    file = table.on_save().text.encode()
    assert len(file.decode().encode("ascii", "backslashreplace")) > 900_000
    for again in (play().on_open(base64.b64encode(file).decode()), reloaded(table)):
        assert (again.match, again.line) == (table.match, table.line)


@pytest.mark.parametrize(("module", "limit"), [(links, "MAX_LINK"), (saves, "MAX_BYTES")])
def test_play_stops_before_a_moment_that_could_not_be_reopened(monkeypatch, module, limit):
    monkeypatch.setattr(links, "MAX_LINK", 4_600)
    monkeypatch.setattr(module, limit, 4_900 if module is links else 7_000)
    table = play([("", "random")] * 3, seed=1, deals=12)
    with pytest.raises(Refusal, match="as long as a save can hold"):  # noqa: PT012
        while True:
            table = table.forward("next_deal") if table.line.public.over else table.on_next()
    assert table.match.finished
    assert reloaded(table).line == opened(play(), table.on_save().text.encode()).line == table.line
    assert reloaded(table.forward("new_deal")).line.game.moves == ()


def test_a_save_with_names_that_look_alike_opens():
    saved = play(TWO_PEOPLE, seed=1).bookmark()
    players = [["Ada", "person"], ["Ada\u200b", "person"], ["Cy", "random"]]
    table = play().resume({**saved, "table": {**saved["table"], "players": players}})
    assert table.narrator.names == ("Ada", "Ada 2", "Cy")


WAY_BACK = "Back to my last game"


def ask_on(page):
    page.let_run()
    if any(it.name == "ask_for" for it in page.controls):
        return page.press(do="ask_for").let_run()
    return page.press(do="pick").press(do="ask", target=1).let_run()


def link_to(table):
    return links.pack(table.shared())


REPLACEMENTS = {
    "a face": lambda page: page.press("New game").press("Wise walrus"),
    "the same deal": lambda page: (
        page.press("New game").press("Seats and rules").press("Same deal again")
    ),
    "a file": lambda page: page.press("Save or share").upload(
        "Open a file", finish(Game.deal(2, 9)).rewind(3).to_json().encode()
    ),
    "the map": lambda page: page.open(quick_game_link().split("=")[1]),
    "a link to a finished game": lambda page: page.open(link_to(finished(play(rules=SHORT)))),
    "start again": lambda page: page.open(link_to(page.first)),
}


@pytest.mark.parametrize("replacement", REPLACEMENTS)
def test_one_button_brings_back_a_game_in_progress_whatever_replaced_it(replacement):
    page = ask_on(Page(play(seed=3)))
    mine = page.activity.line
    page = REPLACEMENTS[replacement](page).reloaded()
    assert page.activity.line.game != mine.game
    assert len(page.soup.select("[data-way-back]")) == 1
    assert page.press(WAY_BACK).activity.line == mine
    assert not page.offers(WAY_BACK)


def test_the_way_back_outlasts_a_second_slip_and_then_moves_to_the_list():
    page = ask_on(Page(play(seed=3)))
    mine = page.activity.line
    for _ in range(2):
        assert REPLACEMENTS["the map"](page).reply["set_aside"]
    assert page.reloaded().press(WAY_BACK).activity.line == mine
    assert not ask_on(page).offers(WAY_BACK)
    assert page.press("Bring back").press("You, Bo and Cy").activity.line == mine


def test_what_the_table_cannot_bring_back_is_left_to_the_browser(end):
    page = ask_on(Page(play(seed=3)))
    assert "set_aside" not in page.open(link_to(end.on_review())).reply
    page.link = "damaged"
    assert "set_aside" not in page.open(link_to(end)).reply
    assert page.activity.line == end.line


def test_the_next_deal_of_a_match_cuts_nothing_short():
    assert finished(play(seed=4, rules=SHORT, deals=2)).forward("next_deal").interrupted is None
