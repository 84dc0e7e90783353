import json
import re
from dataclasses import replace
from random import Random

import pytest

from gofish_core import Refusal, Rules, bots
from gofish_core.engine import saves
from gofish_core.engine.rules import VARIANTS
from gofish_core.rooms.friends.room import Friends
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import HOST, Invite
from gofish_core.rooms.shared_game import Seat, SharedGame
from tests.browser.learner import actions_for
from tests.playing import SHORT_VARIANT_TABLES, TABLES, look_alikes

INVITE = Invite("ABCDEF", "http://127.0.0.1/gofish/join/ABCDEF", "<svg/>", True)
SHORT = Rules(ranks="A 2 3 4 5 6", hand_size=3)


def lobby(*names, rules=SHORT, players=3):
    wishes = {"players": players, "bot": "memory", "wording": "ocean"}
    room = Friends.opened({**wishes, "rules": json.loads(json.dumps(rules.changes()))})
    for name in names:
        room, _ = room.joined(name)
    return room


def acting(room, member, *actions):
    page = page_for(room, member, INVITE)
    for action in actions:
        page = page.act({"do": action} if isinstance(action, str) else action)
    return page


def history(room):
    """The room after each move, people tapping and bots on their timers."""
    rng = Random(0)
    while not (game := room.shared_game.game).over:
        yield room
        if timers := room.timers():
            [timer] = timers.values()
            room = timer.think()(room)
        else:
            view = game.view(game.turn)
            taps = actions_for(view, bots.memory(view, rng))
            room = acting(room, room.shared_game.seats[game.turn].member, *taps).room
        assert len(room.shared_game.game.moves) == len(game.moves) + 1
    yield room


@pytest.fixture
def playing():
    return acting(lobby("Mia"), HOST, "start").room


def test_guests_take_the_free_seats_and_the_rest_watch():
    room = lobby("Mia", "Bo", "Zed")
    assert room.places == (0, 1, 2)
    assert "Watching: Zed" in page_for(room, 3, INVITE).html()
    assert acting(room.stood(1), 3, {"do": "sit", "seat": 1}).room.places == (0, 3, 2)
    with pytest.raises(Refusal, match="just taken"):
        acting(room, 3, {"do": "sit", "seat": 1})


def test_a_bot_is_never_named_like_a_guest():
    assert [seat.name for seat in lobby("Bo").started().shared_game.seats] == ["Host", "Bo", "Cy"]


@pytest.mark.parametrize("name", VARIANTS)
def test_the_host_can_choose_any_variant(name):
    page = acting(lobby("Mia"), HOST, {"do": "variant", "value": name})
    assert page.html()
    assert page.on_start().room.shared_game.game.rules == Rules.named(name)


@pytest.mark.parametrize(("players", "rules"), SHORT_VARIANT_TABLES)
def test_a_game_is_played_to_its_end_and_is_stored_whole_at_every_move(players, rules):
    for room in history(lobby("Mia", rules=rules, players=players).started()):
        assert Friends.from_data(saves.loads(saves.dumps(room.to_data()))) == room


def test_hidden_cards_change_nothing_that_a_member_is_sent():
    for game, twin, seat in look_alikes(tables=[*TABLES[:3], *SHORT_VARIANT_TABLES]):
        seats = tuple(Seat(f"P{at}", 1 if at == seat else None) for at in range(game.players))
        for tab in ("State", "Log", "Raw"):
            rooms = (
                replace(lobby("Mia"), shared_game=SharedGame(seats, it, 0)) for it in (game, twin)
            )
            one, other = (acting(room, 1, {"do": "tab", "name": tab}) for room in rooms)
            assert one.html() == other.html()
            assert one.bookmark() == {}


@pytest.mark.parametrize("viewer", ["everything", "0", "2"])
def test_other_hands_can_be_seen_only_once_the_game_is_over(playing, viewer):
    look = {"do": "see", "value": viewer}
    with pytest.raises(Refusal):
        acting(playing, 1, look)
    *_, ended = history(playing)
    peeking = acting(ended, 1, look)
    again = acting(ended, HOST, "play_again").room
    assert peeking.seeing(again, frozenset()).board.viewer == 1
    assert again.shared_game.earlier == ended.shared_game.game.scores
    assert again.shared_game.game.start.first == 1


def test_review_waits_for_the_end_and_offers_no_retry(playing):
    with pytest.raises(Refusal, match="once it is over"):
        acting(playing, 1, "review")
    *_, ended = history(playing)
    assert "Try again" not in acting(ended, 1, "review", "next").html()


def test_a_move_out_of_turn_or_from_the_past_changes_nothing(playing):
    game = playing.shared_game.game
    taps = actions_for(game.view(0), game.legal_asks()[0])
    assert acting(playing, 1, *taps).room is playing
    later = list(history(playing))[5]
    assert acting(later, HOST, {"do": "jump", "value": len(game.events)}, *taps).room is later


@pytest.mark.parametrize(
    "action",
    [
        "start",
        "play_again",
        "lobby",
        "lock",
        {"do": "give_to_bot", "seat": 0},
        {"do": "give_back", "member": 1},
        {"do": "remove", "member": 1},
        {"do": "seats", "value": "2"},
        {"do": "variant", "value": "pairs"},
        {"do": "bot", "value": "random"},
    ],
)
def test_a_guest_cannot_do_what_is_the_hosts(playing, action):
    for room in (playing, lobby("Mia")):
        with pytest.raises(Refusal, match="Only the host"):
            acting(room, 1, action)


def test_a_bot_plays_on_for_someone_who_has_left(playing):
    room = acting(playing, HOST, {"do": "give_to_bot", "seat": 1}).room
    assert page_for(room, 1, INVITE).board.sight.hands == (None,) * 3
    assert list(history(room))[-1].shared_game.game.over


def test_the_host_can_give_a_seat_back_but_only_to_its_own_player():
    room = acting(lobby("Mia", "Bo", "Zed"), HOST, "start", {"do": "give_to_bot", "seat": 1}).room
    assert "A bot has your seat" in page_for(room, 1, INVITE).html()
    assert "Give Mia the seat back" in page_for(room, HOST, INVITE).seeing(room, {0, 1}).html()
    for table, member in ((room, 2), (room, 3), (room.without(1), 1)):
        with pytest.raises(Refusal):
            acting(table, HOST, {"do": "give_back", "member": member})
    back = acting(room, HOST, {"do": "give_back", "member": 1}).room
    assert [seat.member for seat in back.shared_game.seats] == [0, 1, 2]


def test_everyone_is_told_when_the_player_on_turn_is_away():
    room = acting(lobby("Mia", "Bo"), HOST, "start").room
    due = room.shared_game.game.turn
    page = page_for(room, (due + 1) % 3, INVITE)
    assert "is away." in page.seeing(room, {0, 1, 2} - {due}).html()
    assert "is away" not in page.seeing(room, {0, 1, 2}).html()


def test_a_bots_move_that_is_out_of_date_is_dropped(playing):
    rooms = list(history(playing.given_to_bot(0)))
    [timer] = rooms[0].timers().values()
    assert timer.think()(rooms[2]) == rooms[2]


def test_names_stay_text():
    room = lobby("<i x>")
    for page in (page_for(room, 0, INVITE), acting(room.started(), HOST, "who")):
        assert "<i x>" not in page.html()
        assert "&lt;i x&gt;" in page.html()


def among(room, member, *online):
    return page_for(room, member, INVITE).seeing(room, frozenset({member, *online}))


@pytest.mark.parametrize("typed", ["Mia\u200b", "M\u0456a", "\u3164", "\u200d", "You\u2060"])
def test_a_name_that_looks_blank_or_taken_is_refused(typed):
    with pytest.raises(Refusal, match=r"called M.a already|Type a name"):
        lobby("Mia", typed)


def test_the_players_carry_on_without_the_host_who_can_come_back(playing):
    room = next(it for it in history(playing) if it.shared_game.game.turn == HOST)
    assert "Host is away: give the seat to a bot" in among(room, 1).html()
    room = among(room, 1).on_give_to_bot(HOST).room
    assert "Take your seat back" in among(room, HOST, 1).html()
    assert among(room, HOST, 1).on_give_back(HOST).room.shared_game.seat_of(HOST) == 0
    *_, over = history(room)
    assert not among(over, 1).on_play_again().room.shared_game.game.over
    page = among(over, 1).on_lobby()
    assert "Start without the host" in page.html()
    assert page.on_start().room.places == (None, 1, None)
    assert among(lobby("Mia"), 1).on_free_seat(HOST).room.places == (None, 1, None)


def test_only_a_player_stands_in_and_only_for_those_who_are_away():
    room, watcher = lobby("Mia", "Bo").started().joined("Zed")
    for page, seat in (
        (among(room, 1, HOST), 2),
        (among(room, watcher, 1), 0),
        (among(room, 1, 2), 2),
    ):
        with pytest.raises(Refusal, match="Only the host"):
            page.on_give_to_bot(seat)
    assert among(room, watcher).on_give_to_bot(0).room.replaced_by_bots == [HOST]


@pytest.mark.parametrize("bot_has_it", [False, True])
def test_the_host_hands_a_seat_to_its_player_in_another_browser(playing, bot_has_it):
    with pytest.raises(Refusal, match="the host can then give you your seat"):
        playing.joined("Mia")
    room, new = (playing.given_to_bot(1) if bot_has_it else playing).joined("Mia 2")
    assert among(room, new).board.seat is None
    with pytest.raises(Refusal, match="Only the host"):
        among(room, new).on_hand_over(1, new)
    with pytest.raises(Refusal, match="who is away"):
        among(room, HOST, 1, new).on_hand_over(1, new)
    after = among(room, HOST, new).on_hand_over(1, new).room
    assert (among(after, new).board.seat, after.name_of(new), after.has(1)) == (1, "Mia", False)
    assert (after.places, after.shared_game.game) == ((HOST, new, None), playing.shared_game.game)


def typing(name):
    return {"do": "rename", "form": {"name": name}}


def test_changing_seats_frees_those_of_whoever_has_left():
    *_, over = history(lobby("Mia", "Bo").started().given_to_bot(1).given_to_bot(2))
    page = page_for(over, HOST, INVITE).seeing(over, frozenset({HOST, 2})).act({"do": "lobby"})
    assert page.room.places == (HOST, None, 2)
    assert "Mia" not in page.html()
    assert acting(page.room, 1, {"do": "sit", "seat": 1}).room.places == (HOST, 1, 2)


def test_the_host_can_lock_the_lobby():
    room = lobby("Mia")
    assert "Lock the room" in acting(room, HOST).html()
    assert "Lock the room" not in acting(room, 1).html()
    locked = acting(room, HOST, "lock").room
    assert "nobody new can join" in acting(locked, 1).html()
    with pytest.raises(Refusal, match="locked"):
        locked.joined("Zed")


def test_a_name_counts_as_it_is_typed_and_a_bad_one_holds_up_the_start():
    page = acting(lobby("Mia"), HOST, typing(""), typing("Mia"))
    assert "called Mia already" in page.html()
    with pytest.raises(Refusal, match="called Mia already"):
        page.act({"do": "start"})
    page = page.act(typing("Mia "))
    assert 'value="Mia "' in page.html()
    assert page.act(typing("Mia B")).act({"do": "start"}).room.shared_game.seats[0].name == "Mia B"


def test_a_name_that_arrives_after_the_start_still_counts(playing):
    host = page_for(playing, HOST, INVITE)
    room = acting(playing, 1, typing("Miriam")).room
    assert host.seeing(room, frozenset()).board.narrator.names[1] == room.name_of(1) == "Miriam"
    assert room.shared_game.game is playing.shared_game.game
    assert acting(room, 1, typing(room.shared_game.seats[2].name)).room is room


@pytest.mark.parametrize("name", ["Miriam", "Bo"])
@pytest.mark.parametrize("bot_has_it", [False, True])
def test_a_removed_friends_name_leaves_every_page_and_the_record(name, bot_has_it):
    *_, over = history(lobby(name).started())
    over = over.given_to_bot(1) if bot_has_it else over
    pages = acting(over, HOST), acting(over, HOST, "review")
    room = acting(over, HOST, {"do": "remove", "member": 1}).room
    named = re.compile(rf"\b{name}\b").search
    for page in pages:
        assert named(page.html())
        assert not named(page.seeing(room, frozenset()).html())
    assert not named(json.dumps(room.to_data()))
    assert len({seat.name for seat in room.shared_game.seats}) == 3


def test_without_the_host_the_players_who_are_here_hand_a_seat_over_together():
    room, new = lobby("Mia", "Bo", "Zed", players=4).started().joined("Mia 2")
    for page in (among(room, new, 2), among(room, 2, HOST, new)):
        with pytest.raises(Refusal, match="Only the host"):
            page.on_hand_over(1, new)
    for player in (HOST, 3):
        with pytest.raises(Refusal, match="who is away"):
            among(room, 2, 3, new).on_hand_over(player, new)
    page = among(room, 2, 3, new).on_who().on_hand_over(1, new).on_hand_over(1, new)
    assert among(page.room, new).board.seat is None
    assert "Still to press: Zed." in page.html()
    other = among(page.room, 3, 2, new)
    assert "Back in another browser?" in other.html()
    for after in (other.on_hand_over(1, new).room, among(room, 2, new).on_hand_over(1, new).room):
        assert (among(after, new).board.seat, after.name_of(new), after.has(1)) == (1, "Mia", False)
        assert after.shared_game.game is room.shared_game.game


def test_without_the_host_a_player_can_unlock_the_room_for_a_friend(playing):
    page = among(replace(playing, locked=True), 1).on_who()
    assert "Unlock the room" in page.html()
    assert page.on_lock().room.joined("Zed")
