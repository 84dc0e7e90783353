import html
import json
import random
import re
from dataclasses import replace

import pytest

from gofish_core import DamagedSave, ImpossibleGame, Refusal
from gofish_core.activities import links
from gofish_core.activities.builder.desk import desk
from gofish_core.activities.desk.desk import DEMONSTRATE, FOLLOW, SET_UP
from gofish_core.activities.desk.position import MAX_DRAFT, Draft, position, read
from gofish_core.activities.desk.setup import STARTER
from gofish_core.activities.play.play import play
from gofish_core.hosts.session import Session
from tests.notebook_cells import activities

(DESK,) = activities("classroom")
POSITIONS = DESK.current.ready_made
DRAFT = Draft(
    ("Ann", "Bo"),
    ("A 7 7", "7 Q K"),
    ranks="A 7 J Q K",
    ocean="J K",
    moves="Ann asks Bo for 7s\nAnn asks Bo for Aces",
)


def do(state, action, **arguments):
    return state.act({"do": action, **arguments})


def edit(state, then="", **fields):
    return do(state, "edit", form={**fields, "then": then})


def editing(draft=DRAFT):
    return edit(do(DESK, "desk_mode", name=SET_UP), **draft.fields())


def reopened(state):
    return DESK.resume(links.unpack(links.pack(state.bookmark())))


def page(state):
    return html.unescape(state.html())


def face_up(state):
    return set(re.findall(r'data-card="([^"]+)"', state.html()))


def until(state, upcoming):
    while state.current.upcoming != upcoming:
        state = do(state, "next")
    return state


@pytest.mark.parametrize(
    ("index", "expected"),
    list(enumerate(["Must Can't Maybe", "Must Can't Maybe", "Must Can't", "Must Can't Maybe"])),
)
def test_a_clicker_runs_each_position_forwards_and_back(index, expected):
    states = [do(DESK, "open", value=str(index))]
    while states[-1].current.upcoming != "play":
        states.append(do(states[-1], "next"))
    asked = [state.question for state in states if state.question and not state.current.clue]
    assert [min(it.right) for it in asked if it.revealed] == expected.split()
    assert [it.revealed for it in asked] == [False, True] * len(expected.split())
    assert not states[-2].current.veiled
    assert face_up(states[-2]) == set()
    assert face_up(states[-1]) == {str(c) for hand in POSITIONS[index].game.hands for c in hand}
    state = states.pop()
    for earlier in reversed(states):
        state = do(state, "back")
        assert state.html() == earlier.html()


def test_an_answer_is_absent_until_revealed():
    held = do(do(until(DESK, "reveal"), "guess", label="Maybe"), "tab", name="Knowledge")
    assert held.question.text == "Does Ann have a 7?"
    assert not re.search("gf-(has|lacks|maybe|right|wrong|lit)", held.html())
    assert held.question.reason not in page(held)
    assert held.chore() is None
    shown = do(held, "reveal")
    assert "move 1" in shown.question.reason
    assert shown.question.reason in page(shown)
    assert re.findall("gf-(?:has|lacks|maybe)", shown.html()) == ["gf-has"]
    assert re.findall(r'gf-(right|wrong)" data-key="(\w+)', shown.html()) == [
        ("right", "Must"),
        ("wrong", "Maybe"),
    ]


@pytest.mark.parametrize("tab", ["State", "Knowledge", "Log", "Raw"])
def test_hidden_cards_leave_no_trace_on_the_page(tab):
    twins = DRAFT, replace(DRAFT, hands=("A 7 7", "7 J J"), ocean="Q Q")
    states = [edit(editing(draft), "show") for draft in twins]
    for action, arguments in [("back", {}), ("next", {}), ("next", {}), ("reveal", {})]:
        states = [do(state, action, **arguments) for state in states]
        looks = [do(do(state, "tab", name=tab), "panel", name="play") for state in states]
        assert looks[0].html() == looks[1].html()
    assert len({do(state, "hand", seat=1).html() for state in states}) == 2


def test_the_moves_stay_up_while_the_class_thinks():
    held = until(do(DESK, "open", value="1"), "reveal")
    assert re.findall(r"<li[^>]*><b>(\d)</b> (.*)</li>", page(held)) == [
        ("1", "Ann asks Bo for Kings: go fish, lucky"),
        ("2", "Ann asks Bo for Queens: go fish"),
    ]


def test_one_hand_is_revealed_and_covered_again():
    shown = do(DESK, "hand", seat=1)
    assert face_up(shown) == set(map(str, POSITIONS[0].game.rewind(0).hands[1]))
    assert face_up(do(shown, "hand", seat=1)) == set()


def test_the_teacher_picks_a_cell_or_takes_suggestions():
    end = until(DESK, "predict")
    assert do(end, "cell", player=2, rank="K").question.text == "Does Cy have a King?"
    first = do(end, "predict")
    assert {first.question.text, do(first, "predict").question.text} == {
        "Does Ann have an Ace?",
        "Does Cy have an Ace?",
    }
    chosen = do(do(do(end, "grid"), "cell", player=1, rank="Q"), "predict")
    assert (chosen.question.text, chosen.current.veiled) == ("Does Bo have a Queen?", True)
    assert do(first, "back").question is None


def test_the_grid_gets_its_odds_from_a_chore():
    state = do(do(until(DESK, "predict"), "grid"), "cell", player=0, rank="7")
    while chore := state.chore():
        chore()
    assert "gf-maybe" in state.html()
    assert "move 1" in page(state)


def test_playing_on_to_the_end_shows_no_hand():
    state = until(DESK, "predict")
    refused = do(state, "play", target=0, wanted="Q")
    assert "Cy can't make that ask" in page(refused)
    assert refused.current.line == state.current.line
    state = do(state, "play", target=1, wanted="J")
    while state.current.upcoming != "none":
        assert set(state.current.sight.hands) == {None}
        state = do(state, "next")
    assert state.current.line.game.over
    assert reopened(state).current.line == state.current.line


def test_clicking_and_typing_edit_the_same_fields():
    state = edit(do(editing(), "start_from", value="An empty table"), hand0="a")
    clicks = "card 7,card 7,card 2,erase,aim hand1,card 7,card Q,card K,aim ocean,card J,card K"
    for click in clicks.split(","):
        state = edit(state, click)
    state = edit(state, "aim ranks", ranks="ace 2 7 J Q")
    state = edit(edit(edit(state, "card K"), "card 2"), "aim moves")
    for line in DRAFT.moves.splitlines():
        assert f'value="move {line}"' in state.html()
        state = edit(state, f"move {line}")
    assert state.current.draft == replace(DRAFT, hands=("a 7 7", "7 Q K"))
    assert edit(state, "erase").current.draft.moves == "Ann asks Bo for 7s"


def test_a_double_click_picks_two_cards():
    state = editing()
    form = {**DRAFT.fields(), "rewrites": str(state.current.rewrites)}
    assert (
        edit(edit(state, "card J", **form), "card J", **form).current.draft.hands[0] == "A 7 7 J J"
    )


def test_a_click_that_sweeps_typing_away_can_be_undone():
    three = edit(edit(editing(), "add"), hand2="J J")
    assert three.current.draft.names == ("Ann", "Bo", "Cy")
    for swept in edit(three, "remove"), do(three, "start_from", value="Count to four"):
        assert swept.current.draft != three.current.draft
        assert edit(swept, "undo").current.draft == three.current.draft


@pytest.mark.parametrize(
    "fields",
    [
        {"moves": "\ufeff\r\n  ANN  asks bo for sevens\r\n\r\nann asks BO for an ace.\r\n"},
        {"moves": "1. Ann asks Bo for 7's: gives 1\n2. Ann asks Bo for A: go fish, draws a Jack"},
        {"hand0": " ace, Seven;7 ", "ocean": "jack king ...", "ranks": "kings queens j 7s aces"},
    ],
)
def test_untidy_typing_means_the_same(fields):
    assert read(DRAFT.with_fields(fields)) == read(DRAFT)
    assert len(read(DRAFT).game.moves) == 2


def test_whoever_asks_first_goes_first():
    assert read(replace(DRAFT, moves="Bo asks Ann for 7s")).game.start.first == 1


@pytest.mark.parametrize(
    ("field", "text", "problem"),
    [
        ("ranks", "A 7 X", "Ranks in the deck: “x” is not a rank"),
        ("name1", " ann", "Name of player 2: Two players are called ann"),
        ("name0", "", "Name of player 1: It is empty"),
        ("hand0", "A 5", "Cards dealt to Ann: This deck has no 5s"),
        ("hand1", "7 7 7", "Cards dealt to Bo: That makes 5 7s"),
        ("hand1", "", "Cards dealt to Bo: There are none yet"),
        ("hand1", '"><b>', 'Cards dealt to Bo: “"><b>” is not one card'),
        ("ocean", "7 7", "Top of the ocean: That makes 5 7s"),
        ("moves", "\n\nAnn asks Zed for 7s", "line 3: Who is “zed”?"),
        ("moves", "Ann asks Bo for Kings", "line 1: Ann has no Kings"),
        ("moves", "Ann asks Ann for 7s", "line 1: Ann must ask another player"),
        ("moves", "Ann asks Bo for 7s\nBo asks Ann for Kings", "line 2: It is Ann's turn"),
        ("moves", "Ann asks Bo for 7s: go fish", "Bo has one 7"),
        ("moves", "Ann asks Bo for Aces: go fish, lucky", "draws a Jack on that move, not an Ace"),
        ("moves", "Ann asks Bo for 7s: gives 1, books 7s", "doesn't give Ann a book of 7s"),
    ],
)
def test_a_problem_is_named_and_nothing_typed_is_lost(field, text, problem):
    state = edit(editing(), "show", **{field: text})
    assert state.mode == SET_UP
    assert problem in page(state)
    assert '"><b>”' not in state.html()
    assert re.search(f'name="{field}"[^>]*aria-invalid', state.html())
    away_and_back = do(do(state, "desk_mode", name=FOLLOW), "desk_mode", name=SET_UP)
    for later in reopened(state), away_and_back:
        assert later.current.draft == DRAFT.with_fields({field: text})


def test_too_much_text_is_refused():
    with pytest.raises(Refusal, match="20,000 characters"):
        edit(editing(), moves="x" * MAX_DRAFT)


def test_a_shared_position_reopens_with_hands_hidden():
    shared = edit(editing(), "share")
    assert "data-link" in shared.html()
    shown = do(do(shared, "hands"), "see", value="everything")
    again = reopened(shown)
    assert again.mode == DEMONSTRATE
    assert again.current.line.game == read(DRAFT).game
    assert face_up(shown)
    assert not face_up(again)


def test_a_link_outlives_edits_to_the_notebook():
    saved = do(until(DESK, "reveal"), "next").bookmark()
    hands = {"Ann": "A", "Bo": "K"}
    assert "no longer" in page(desk(position("Another", hands=hands)).resume(saved))
    edited = desk(position(POSITIONS[0].title, hands=hands, ranks="A K")).resume(saved)
    assert edited.current.line.game.players == 2


def test_a_ready_made_position_names_its_mistake():
    hands = {"Ann": "A", "Bo": "K"}
    with pytest.raises(ImpossibleGame, match="In “Mine”: Moves so far, line 1"):
        position("Mine", hands=hands, moves=["Ann asks Bo for 7s"])
    with pytest.raises(ImpossibleGame, match="no cell for Cy"):
        position("Mine", hands=hands, predict=[("Cy", "A")])


def test_any_activity_can_be_a_mode():
    bigger = desk(*POSITIONS, more={"Play": play(seed=1)})
    state = do(do(bigger, "desk_mode", name="Play"), "pace", value="slow")
    assert state.question is None
    assert bigger.resume(state.bookmark()).current.options.pace == "slow"


def test_a_stale_move_is_left_out():
    session = Session(until(DESK, "predict"))
    click = {"action": {"do": "play", "target": 1, "wanted": "J"}, "moment": 0}
    assert "notice" not in session.receive(click)
    assert "moved on" in session.receive(click)["notice"]


@pytest.mark.parametrize("damage", [{"modes": 3}, {"mode": []}, {"modes": {SET_UP: {}}}])
def test_a_damaged_link_is_refused(damage):
    with pytest.raises(DamagedSave):
        DESK.resume(DESK.bookmark() | damage)


LEAVING = {"desk_mode", "save_as_step", "present"}  # each has walks of its own


@pytest.mark.parametrize("seed", range(3))
def test_any_clicks_work_and_survive_a_reload(seed):
    rng, state = random.Random(seed), DESK
    for _ in range(60):
        found = re.findall(r'<button[^>]* data-do="([^"]+)"', state.html())
        offered = [json.loads(html.unescape(action)) for action in found]
        name = rng.choice(sorted({it["do"] for it in offered} - LEAVING) + ["next"] * 6)
        state = state.act(rng.choice([it for it in offered if it["do"] == name]))
        again = reopened(state)
        assert (again.current.line, again.question) == (state.current.line, state.question)
        showing = {seat for seat, hand in enumerate(again.current.sight.hands) if hand is not None}
        choosing = state.current.which and state.question  # which needs the hand on turn
        assert showing == ({state.current.line.due} if choosing else set())


def as_released(state):
    """Share's link as the first release made it: the one mode, with nothing covered."""
    saved = state.current.bookmark()
    del saved["shelf"]
    return state.bookmark() | {"modes": {DEMONSTRATE: saved}}


@pytest.mark.parametrize("link", [lambda state: state.shared(), as_released])
@pytest.mark.parametrize("played_on", [False, True])
@pytest.mark.parametrize("start", [DESK, edit(editing(), "show")])
def test_set_up_holds_a_shared_position(start, played_on, link):
    state = do(until(start, "predict"), "play_any") if played_on else start
    opened = do(DESK.resume(link(state)), "desk_mode", name=SET_UP)
    assert played_on or opened.current.draft == start.current.script.draft
    assert edit(opened, "show").current.line.game == state.current.line.game


def test_an_address_with_the_starter_beside_an_own_position_opens_with_that_position():
    saved = edit(editing(), "show").bookmark()
    saved["modes"][SET_UP] = DESK.modes[SET_UP].bookmark()
    assert DESK.resume(saved).modes[SET_UP].draft == DRAFT
    assert reopened(DESK).modes[SET_UP].draft == STARTER


@pytest.mark.parametrize("link", [lambda state: state.shared(), as_released])
def test_a_shared_link_opens_covered_from_every_step(link):
    state = do(DESK, "grid")
    while state.current.upcoming != "play":
        state = do(state, "next")
        opened = DESK.resume(link(state))
        assert opened.current.line == state.current.line
        assert not re.search("gf-(has|lacks|maybe|right|wrong|answer)", opened.html())
        assert set(opened.current.sight.hands) == {None}
    assert opened.current.upcoming == "predict"


def test_a_shared_link_holds_no_other_position():
    state = do(edit(editing(replace(DRAFT, names=("Zed", "Bo"), moves="")), "show"), "play_any")
    state = do(state, "open", value="0")
    assert "Zed" in repr(state.bookmark())
    assert "Zed" not in repr(state.shared())


@pytest.mark.parametrize("viewer", ["spectator", "0", "1"])
@pytest.mark.parametrize("tab", ["State", "Knowledge", "Log", "Raw"])
def test_nothing_unplayed_shows(tab, viewer):
    pages = []
    for ocean, last in ("J Q", "Bo asks Ann for Kings"), ("J A", "Bo asks Ann for Queens"):
        hands = {"Ann": "A 7 7", "Bo": "7 Q K"}
        moves = ["Ann asks Bo for Aces", last]
        state = desk(position("Twin", ranks="A 7 J Q K", hands=hands, ocean=ocean, moves=moves))
        state = do(do(state, "see", value=viewer), "tab", name=tab)
        pages.append([(state := do(state, "next")).html() for _ in range(5)])
    assert pages[0][:4] == pages[1][:4]
    assert pages[0][4] != pages[1][4]


REVEALS = [
    {"do": "hands"},
    {"do": "hand", "seat": 1},
    {"do": "grid"},
    {"do": "see", "value": "1"},
    {"do": "see", "value": "everything"},
]


def on_show(state):
    demo = state.current
    return demo.line.shown, demo.sight.hands, demo.veiled, demo.viewer


@pytest.mark.parametrize("reveal", REVEALS)
def test_back_covers_what_was_just_revealed_at_every_step(reveal):
    state = DESK
    for _ in range(26):
        revealed = state.act(reveal)
        hid = revealed.current.veiled > state.current.veiled or face_up(state) - face_up(revealed)
        if not hid and on_show(revealed) != on_show(state):
            assert on_show(do(revealed, "back")) == on_show(state)
        state = do(state, "next")


@pytest.mark.parametrize("seed", range(10))
def test_going_back_to_the_start_covers_everything(seed):
    rng, state = random.Random(seed), DESK
    for _ in range(rng.randrange(5, 50)):
        state = state.act(rng.choice([*REVEALS, {"do": "predict"}, *[{"do": "next"}] * 14]))
    while state.current.line.shown >= DESK.current.line.shown:
        state = do(state, "back")
    assert on_show(state) == on_show(do(DESK, "back"))


def test_hands_stay_open_until_back_reaches_where_they_were_opened():
    opened = do(DESK, "hands")
    assert do(do(opened, "next"), "back").html() == opened.html()


@pytest.mark.parametrize(
    "press",
    [
        lambda state: do(state, "open", value="1"),
        lambda state: do(state, "play", target=1, wanted="A"),
        lambda state: edit(do(state, "desk_mode", name=SET_UP), "show"),
        lambda state: edit(do(state, "desk_mode", name=SET_UP), "show", **STARTER.fields()),
    ],
)
def test_play_that_a_press_drops_is_brought_back_after_a_reload(press):
    state = do(edit(editing(), "show"), "play_any")
    state = do(state, "jump", value=7)
    after = reopened(press(state))
    assert after.current.line.game != state.current.line.game
    assert "Ann and Bo (moves: 3)" in page(after)
    assert do(after, "bring_back", value="0").current.line.game == state.current.line.game


def test_an_own_position_that_another_replaces_is_brought_back():
    state = do(do(edit(editing(), "show"), "open", value="0"), "desk_mode", name=SET_UP)
    state = reopened(edit(do(state, "start_from", value="Count to four"), "show"))
    assert do(state, "bring_back", value="0").current.script.draft == DRAFT


@pytest.mark.parametrize(
    "press",
    [
        lambda state: do(do(state, "start_from", value="A lucky draw"), "start_from", value=""),
        lambda state: edit(edit(state, "erase"), "erase"),
        lambda state: edit(state, moves=""),
        lambda state: do(state.resume(DESK.shared()), "desk_mode", name=SET_UP),
    ],
)
def test_typing_that_a_press_drops_is_brought_back_after_a_reload(press):
    after = reopened(press(editing()))
    assert after.current.draft != DRAFT
    assert do(after, "bring_back", value="0").current.draft == DRAFT


def test_set_up_reads_moves_as_follow_does():
    moves = "Our game\nAnn: Bo, do you have any sevens?\nBo: Yes, one\nAnn: Any Aces?"
    assert read(replace(DRAFT, moves=moves)).game == read(DRAFT).game
    assert "“Our game” is taken as a title" in page(edit(editing(), moves=moves))


@pytest.mark.parametrize("names", [("#1", "Miss Lee"), ("7", "Go fish"), ("Bo for 7s", "Bo")])
def test_the_moves_that_set_up_writes_read_back_for_any_name(names):
    state = edit(editing(replace(DRAFT, names=names, moves="")), "aim moves")
    for made in range(1, 6):
        state = edit(state, re.findall('value="(move [^"]+)"', page(state))[0])
        assert len(state.current.reading.game.moves) == made


def test_names_that_look_alike_are_refused_but_an_old_link_with_them_opens():
    twins = replace(DRAFT, names=("Ada", "\u0410da"), moves="Ada asks \u0410da for 7s")
    assert "Two players are called" in page(edit(editing(twins), "show"))
    assert "It is empty" in page(edit(editing(), "show", name1="\u3164"))
    saved = edit(editing(), "show").shared()
    saved["modes"][DEMONSTRATE]["own"] |= {"names": twins.names, "moves": twins.moves}
    assert DESK.resume(saved).current.script.draft == twins


@pytest.mark.parametrize(
    ("field", "typed", "left", "what"),
    [
        ("moves", "Ann asks Bo for 7s\nAnn asks Bo for Aces\n", "Ann asks Bo for 7s", "move"),
        ("hand1", "7,Q,J", "7 Q", "card"),
        ("ocean", "J K ...", "J", "card"),
        ("ranks", "A 7 J Q K 2", "A 7 J Q K", "rank"),
    ],
)
def test_taking_back_follows_the_typing(field, typed, left, what):
    state = edit(edit(editing(STARTER), **{field: typed}), name0="Mia")
    assert f"Take back the last {what}" in page(state)
    assert edit(state, "erase").current.draft == STARTER.with_fields({field: left, "name0": "Mia"})


def test_taking_back_the_moves_of_an_opened_position_never_goes_on_to_its_cards():
    state = reopened(editing())
    for _ in range(3):
        state = edit(state, "erase")
    assert state.current.draft == replace(DRAFT, moves="")
    assert edit(edit(state, "card J"), "erase").current.draft == state.current.draft
