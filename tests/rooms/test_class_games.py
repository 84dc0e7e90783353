import random
import re

import pytest

from gofish_core.engine import Refusal, Rules
from gofish_core.engine.rules import VARIANTS
from gofish_core.render.narration import phrases
from gofish_core.rooms.room import HOST
from tests.rooms.class_driving import Class, question


def in_a_duel(pupils):
    while True:  # A deal that leaves only one ask has nothing to vote on.
        group = Class(pupils)
        group.act(HOST, "duel", form={"bot": "memory", "length": "short"})
        group.let_bots_play()
        if group.room.poll and len(group.room.poll.choices) > 1:
            return group


def close_vote(group):
    group.act(HOST, "close_vote", poll=group.room.poll.number)


def test_the_class_plays_a_whole_game_by_vote_and_never_sees_the_bots_hand():
    dice, group = random.Random(1), in_a_duel(5)
    while not (game := group.room.duel.shared_game.game).over:
        for member in (HOST, 1):
            shown = set(re.findall(r'data-card="([^"]+)"', group.html(member)))
            assert shown >= set(map(str, game.hands[0]))
            assert not shown & set(map(str, (*game.hands[1], *game.ocean)))
        votes = [dice.randrange(len(group.room.poll.choices)) for _ in range(5)]
        for pupil, vote in enumerate(votes, 1):
            assert group.answer(pupil, vote) == {HOST}
        close_vote(group)
        winner = max(sorted(votes), key=votes.count)
        assert group.room.duel.shared_game.game.moves[-1] == game.legal_asks()[winner]
        assert group.restarted().to_data() == group.room.to_data()
        group.let_bots_play()
    assert "Back to the lesson" in group.html(HOST)
    assert group.room.poll is None


def test_a_vote_needs_a_voter_closes_once_and_says_when_it_was_a_tie():
    group = in_a_duel(2)
    poll = group.room.poll
    with pytest.raises(Refusal, match="Nobody has voted"):
        close_vote(group)
    group.answer(1, 1)
    group.answer(2, 0)
    close_vote(group)
    assert f"the first on the list wins: {poll.choices[0]}." in group.html(HOST)
    with pytest.raises(Refusal, match="closed already"):
        group.act(HOST, "close_vote", poll=poll.number)


def test_calling_back_returns_to_the_question_and_drops_a_bots_late_move():
    group = Class(1)
    group.show(question())
    group.split(2)
    group.act(HOST, "to_bot", member=1)
    (timer,) = group.room.timers().values()
    late = timer.think()
    group.act(HOST, "call_back")
    assert late(group.room) is group.room
    assert "What will Bo say?" in group.html(1)
    group.split(2)
    assert late(group.room) is group.room


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_seats_everyone_evenly(variant):
    group, size = Class(13), Rules.named(variant).player_counts[0]
    group.split(size, variant)
    people = [[it.member for it in table.seats if it.member] for table in group.room.shared_games]
    assert sorted(it for table in people for it in table) == list(range(1, 14))
    assert max(map(len, people)) - min(map(len, people)) <= 1
    assert variant in phrases()["class_variants"]
    assert "Table " in group.html(1)
    assert group.restarted().to_data() == group.room.to_data()


def test_a_table_that_cant_be_dealt_is_refused():
    with pytest.raises(Refusal, match="needs 6 or 8 players"):
        Class(3).split(4, "literature")
    with pytest.raises(Refusal, match="Nobody is here"):
        Class(0).split(4)


def test_a_move_reaches_only_its_own_table_and_only_in_turn():
    group = Class(12)
    group.split(4)
    table = group.room.tables[1]
    mover, ask = table.seats[table.game.turn].member, table.game.legal_asks()[0]
    others = {seat.member for seat in table.seats} - {mover}
    before = group.room
    group.act(min(others), "ask", target=table.game.turn)
    assert group.room is before
    assert group.act(mover, "pick", wanted=ask.wanted) == set()
    assert group.act(mover, "ask", target=ask.target) == others | {HOST}
    assert group.room.tables[1].game.moves == (ask,)


def test_latecomers_take_a_bots_seat_or_else_start_a_table():
    group = Class(3)
    group.split(4)
    first, second = group.join("Late"), group.join("Later")
    assert (group.room.tables.places[first], group.room.tables.places[second]) == (0, 1)
    assert "Table 2" in group.html(second)


def test_a_seat_that_went_to_a_bot_is_kept_for_its_pupil_unless_they_are_removed():
    group = Class(5)
    group.away = {5}
    group.share(group.room)
    group.split(4)
    seats = group.room.tables[0].seats
    group.act(HOST, "to_bot", member=2)
    assert all("Take a seat" in group.html(member) for member in (2, 5))
    group.act(5, "sit")
    group.act(2, "sit")
    assert group.room.tables[0].seats == seats
    assert group.room.tables.places[5] == 1
    group.act(HOST, "remove", member=2)
    assert "Pupil 2" not in group.html(HOST) + group.html(1)
    assert group.room.tables.places.get(2) is None


@pytest.mark.parametrize("name", ["Ann", "Bo", "Zed"])
def test_a_kept_seat_waits_for_its_pupil_whatever_they_are_called(name):
    group = Class(1)
    pupil = group.join(name)
    group.split(2)
    seats = group.room.tables[0].seats
    group.act(HOST, "to_bot", member=pupil)
    group.share(group.restarted())
    late = group.join("Late")
    assert group.room.tables.places[late] == 1
    group.act(pupil, "sit")
    assert group.room.tables[0].seats == seats


def test_a_latecomer_with_a_bots_name_takes_a_seat_and_the_bot_another_name():
    group = Class(1)
    group.split(8, "literature")
    name = group.room.tables[0].seats[-1].name
    late = group.join(name)
    seats = group.room.tables[0].seats
    assert seats[1][:2] == (name, late)
    assert len({seat.name for seat in seats}) == 8


def test_the_teacher_sees_a_table_finish_and_deals_again():
    group = Class(1)
    group.split(2)
    with pytest.raises(Refusal, match="isn't over"):
        group.act(HOST, "again", table=0)
    group.act(HOST, "to_bot", member=1)
    group.let_bots_play()
    assert "Finished" in group.html(HOST)
    group.act(HOST, "again", table=0)
    assert "Finished" not in group.html(HOST)
    assert sum(group.room.tables[0].earlier) == 13
