import base64
import itertools
import json
import re
from dataclasses import replace
from random import Random

import pytest

from gofish_core import DamagedSave, Game, Refusal, Rules
from gofish_core.activities import links
from gofish_core.activities.play.play import play
from tests.playing import look_alikes

SHORT = Rules(ranks="A 2 3 4 5 6", hand_size=3)
ONE_PERSON = [("You", "person"), ("Bo", "memory")]
TWO_PEOPLE = [("Ann", "person"), ("Bo", "person"), ("Cy", "random")]


def states(table, seed=0):
    """Every state on the way to the end of the deal, as a person clicking would reach them."""
    rng = Random(seed)
    while True:
        yield table
        if table.line.public.over:
            return
        if table.covered:
            table = table.on_uncover()
        elif table.may_ask:
            target, wanted = rng.choice(table.sight.legal_asks)
            table = table.on_pick(wanted).forward("ask", target)
        else:
            table = table.on_next()


def finished(table):
    *_, last = states(table)
    return last


def setup_form(*players, **fields):
    form = {"deals": "1", "wording": "ocean", "then": "deal", **fields}
    for row, (name, kind) in enumerate(players):
        form |= {f"name{row}": name, f"kind{row}": kind}
    return form


def opened(table, data):
    return table.on_open(base64.b64encode(data).decode())


@pytest.mark.parametrize("bots", range(1, 6))
def test_a_game_can_be_played_to_its_end_at_every_table_size(bots):
    players = [("You", "person"), *[("", "memory")] * bots]
    end = finished(play(players, seed=bots))
    assert sum(end.line.game.scores) == 13
    assert "Play again" in end.html()


@pytest.mark.parametrize("tab", ["State", "Log", "Raw"])
def test_hidden_cards_change_nothing_in_the_page(tab):
    for game, twin, seat in look_alikes():
        players = [("", "person" if it == seat else "random") for it in range(game.players)]
        one, other = (play(players, game=it).forward("tab", tab) for it in (game, twin))
        for shown in range(0, len(game.events) + 1, 7):
            assert one.on_jump(shown).html() == other.on_jump(shown).html()
        if game.hands != twin.hands:
            assert one.on_see("everything").html() != other.on_see("everything").html()


def test_a_hand_never_shows_to_the_next_person_without_the_cover_between():
    history = list(states(play(TWO_PEOPLE, seed=1, rules=SHORT)))
    assert sum(state.covered for state in history) > 2
    for before, after in itertools.pairwise(history):
        assert before.seat == after.seat or before.covered or after.covered
    for state in history:
        if state.covered:
            assert not any(repr(card) in state.html() for card in sum(state.line.game.hands, ()))
            assert state.on_back().sight.hands == (None,) * 3


def test_the_cover_ends_looking_at_everything():
    table = play(TWO_PEOPLE, seed=1, rules=SHORT).on_uncover().on_see("everything").on_peek()
    assert table.viewer == "everything"
    assert next(state for state in states(table) if state.covered).viewer == "spectator"


def test_a_link_reopens_every_moment():
    for state in states(play(ONE_PERSON, seed=2, rules=SHORT, wording="pond", deals=2)):
        reopened = play().resume(links.unpack(links.pack(state.bookmark())))
        assert reopened.html() == replace(state, spent=state.finished).html()


def test_a_link_opens_on_the_players_own_seat_or_behind_the_cover():
    peeking = play(ONE_PERSON, seed=2).on_see("everything")
    assert play().resume(peeking.bookmark()).viewer == 0
    assert play().resume(play(TWO_PEOPLE, seed=2).on_uncover().bookmark()).covered


def test_undo_takes_back_the_persons_last_ask_and_the_bots_do_not_change_their_minds():
    waits = [state for state in states(play(ONE_PERSON, seed=3)) if state.may_ask]
    for before, after in itertools.pairwise(waits):
        undone = after.on_undo()
        assert undone.line.game == before.line.game
        target, wanted = after.line.game.moves[len(before.line.game.moves)]
        again = states(undone.on_pick(wanted).forward("ask", target))
        assert next(state for state in again if state.may_ask).line == after.line


def test_a_game_that_a_new_deal_swept_away_can_be_brought_back():
    middle = list(states(play(ONE_PERSON, seed=3)))[40]
    fresh = middle.forward("new_deal")
    assert fresh.line.game.start != middle.line.game.start
    assert fresh.on_bring_back(0).line == middle.line


def test_a_card_can_be_picked_as_soon_as_it_is_clear_that_you_go_again():
    table = play(ONE_PERSON, game=Game.arrange(["7 K", "7 2"])).on_pick("7").forward("ask", 1)
    assert table.on_pick("K").remark
    assert table.on_next().on_pick("K").choosing.picked == "K"


def test_nobody_is_called_you_on_a_shared_device():
    assert play([("You", "person"), ("Bo", "person")]).narrator.names == ("Ann", "Bo")


def test_the_same_deal_again():
    start = play(ONE_PERSON, seed=3, rules=SHORT)
    assert finished(start).forward("same_deal").line == start.line


def test_asking_from_an_earlier_event_starts_a_new_line():
    start = play(ONE_PERSON, seed=3, rules=SHORT)
    target, wanted = start.line.game.legal_asks()[-1]
    branch = finished(start).on_jump(start.line.shown).on_pick(wanted).forward("ask", target)
    assert branch.line.game == start.line.game.ask(target, wanted)
    assert branch.line.reached == start.line.shown + 1


def test_the_timeline_stops_at_what_has_been_shown():
    table = play(ONE_PERSON, seed=3)
    asked = table.on_pick(table.sight.view.hand[0].rank).forward("ask", 1)
    assert asked.on_jump(999).line.shown == asked.line.shown < len(asked.line.game.events)


def test_a_match_moves_the_start_and_adds_up_the_books():
    table = play(ONE_PERSON, seed=4, rules=SHORT, deals=3)
    games = []
    for _ in range(3):
        table = finished(table.forward("next_deal") if games else table)
        games.append(table.line.game)
    assert [game.start.first for game in games] == [0, 1, 0]
    best = max(sum(game.scores[seat] for game in games) for seat in (0, 1))
    assert f"the match with {best} books" in table.html()
    assert play().resume(table.bookmark()).html() == replace(table, spent=True).html()


def test_a_deal_cannot_be_skipped():
    with pytest.raises(Refusal, match="played to its end"):
        play(ONE_PERSON, deals=2).forward("next_deal")


def test_the_pace_runs_bots_but_waits_for_people_and_for_someone_looking_back():
    for state in states(play(ONE_PERSON, seed=3, rules=SHORT)):
        assert bool(state.delay) != (state.may_ask or state.line.public.over)
        assert not state.on_back().delay
        assert not state.forward("pace", "step").delay


@pytest.mark.parametrize(
    ("wanted", "target", "reason"),
    [
        ("K", 1, "You have no Kings"),
        ("7", 0, "can't ask yourself"),
        ("7", 2, "Cy has no cards"),
        ("7", 9, "no player 9"),
    ],
)
def test_an_illegal_ask_gets_its_reason_and_changes_nothing(wanted, target, reason):
    table = play([*ONE_PERSON, ("Cy", "random")], game=Game.arrange(["7", "2", ""]))
    refused = table.on_pick(wanted).forward("ask", target)
    assert reason in refused.remark
    assert refused.line == table.line


def test_pond_wording_leaves_no_ocean_or_book_on_the_page():
    for state in states(play(ONE_PERSON, seed=3, rules=SHORT, wording="pond")):
        assert not re.search(r"(?i)ocean|book|rank", re.sub(r"<[^>]*>", "", state.html()))


def test_names_stay_text():
    name = "<b x='\"'>{0}{player}"
    table = play().forward("setup", setup_form((name, "person"), ("Zoë 🐟", "random")))
    for state in list(states(table))[:12]:
        for page in (state, state.forward("tab", "Log"), state.on_panel("setup")):
            assert "<b x=" not in page.html()
            assert "&lt;b x=" in page.html()


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ([("Ann", "person"), (" ann ", "random")], "Two players are called Ann"),
        ([("x" * 21, "person"), ("Bo", "random")], "limit is 20"),
        ([("Ann", "person"), ("Bo", "")], "2 to 6 players"),
        ([("Ann", "person"), ("Bo", "wizard")], "no bot called"),
    ],
)
def test_a_table_that_cannot_be_set_is_refused_with_the_cause(players, cause):
    with pytest.raises(Refusal, match=cause):
        play().forward("setup", setup_form(*players))


def test_names_and_words_can_change_in_the_middle_of_a_game():
    middle = list(states(play(ONE_PERSON, seed=3)))[20]
    form = setup_form(("Mia", "person"), ("", "random"), then="keep", wording="pond")
    renamed = middle.forward("setup", form)
    assert (renamed.line, renamed.narrator.names) == (middle.line, ("Mia", "Bo"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_file_opens_after_a_windows_editor(encoding):
    table = finished(play([("Zoë", "person"), ("李", "random")], seed=5, rules=SHORT))
    text = json.dumps(json.loads(table.on_save().text), indent=2, ensure_ascii=False)
    assert opened(play(), text.replace("\n", "\r\n").encode(encoding)).html().count("李") > 1
    assert Game.from_json(text) == table.line.game


def test_a_game_saved_from_python_opens_on_the_table():
    game = Game.deal(4, seed=1)
    assert opened(play(), game.to_json().encode()).line.game == game


@pytest.mark.parametrize("junk", [None, -1, 1e999, "x", [], {}, [[]], [["a"]], [[1, 2], [3, 4]]])
def test_junk_in_any_field_of_a_save_is_damage_or_harmless(junk):
    saved = play(ONE_PERSON, seed=1).bookmark()
    for field in saved["table"]:
        try:
            table = play().resume({**saved, "table": {**saved["table"], field: junk}})
        except DamagedSave:
            continue
        assert table.html()
        assert table.line.game == Game.from_data(saved)
