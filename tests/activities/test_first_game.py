"""The children's games, played by pressing what the page draws."""

import json
import re
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from bs4 import BeautifulSoup

from gofish_core import events
from gofish_core.activities import links
from gofish_core.activities.first_game import deals
from gofish_core.activities.first_game.games import FIRST, GAMES
from gofish_core.engine import Refusal
from gofish_core.hosts.session import Session
from gofish_core.notebook import first_game

TAP, LONGEST_WAIT, LONGEST_GAME = 2_000, 6_000, 240_000
each_game = pytest.mark.parametrize("short", GAMES, ids=lambda it: it.key)


def soup(state):
    return BeautifulSoup(str(state.html()), "html.parser")


def opened(link):
    return first_game().opened(link.partition("=")[2])


def pressed(state, button):
    return state.act(json.loads(button["data-do"]))


def walk(state, rng=None):
    """Each state and its page, for a child who follows the hand or, with `rng`, picks any card."""
    while True:
        yield state, (page := soup(state))
        if state.sight.view.over:
            return
        cards = page.select(".gf-mine button.gf-group") if rng and not state.choosing.begun else []
        button = rng.choice(cards) if cards else page.select_one(".gf-guided, [data-after]")
        state = pressed(state, button)


@cache
def guided(short):
    return list(walk(opened(short.link)))


@each_game
def test_a_first_deal_is_good_and_the_hand_leads_to_its_star(short):
    assert deals.is_good(short.first_deal(), short.idea)
    stars = [it["data-id"] for _, page in guided(short) for it in page.select("[data-earned=star]")]
    assert stars == [short.star]
    end, page = guided(short)[-1]
    assert end.sight.view.winners == (0,)
    assert (
        len(page.select("[data-earned=book]")) == len(end.line.game.books[0]) or short.key == "ten"
    )


@each_game
def test_no_wait_is_over_six_seconds_and_no_game_over_four_minutes(short):
    rng = Random(short.key)
    dealt = short.fresh_deal(rng)
    saved = {"key": short.key, "game": dealt.game.to_data(), "luck": dealt.luck, "shown": 0}
    for path in guided(short), walk(first_game().resume(first_game().bookmark() | saved), rng):
        wait = length = 0
        for _, page in path:
            timer = page.select_one("[data-after]")
            assert len(page.select("button > .gf-pointer")) == (not timer)
            wait = wait + int(timer["data-latest"]) if timer else 0
            length += int(timer["data-latest"]) if timer else TAP
            assert wait <= LONGEST_WAIT
        assert length < LONGEST_GAME


@each_game
def test_the_childs_cards_move_only_at_the_childs_tap(short):
    own = events.HandedOver | events.ToldToFish | events.Drew | events.Showed | events.Booked
    path = guided(short)
    for (before, page), (after, _) in pairwise(path):
        happened = after.sight.events[len(before.sight.events) :]
        if any(isinstance(it, own) and it.player == 0 for it in happened):
            assert isinstance(happened[0], own)
            assert not page.select("[data-after]")


@each_game
def test_a_stale_tap_is_never_refused_and_hurrying_takes_no_turn(short):
    picking = "ask_for" if len(short.opponents) == 1 else "pick"
    stale = {"do": picking, "wanted": short.rules.ranks[0]}, {"do": "ask", "target": 1}
    for state, page in guided(short)[:16]:
        assert (state.on_hurry() != state) == bool(page.select("[data-after]"))
        for action in stale:
            reply = Session(state).receive({"action": action, "moment": -1})
            assert "notice" not in reply
            assert "gf-wrong" not in reply["html"]


@each_game
def test_back_returns_to_the_last_tap_and_a_link_to_the_same_moment(short):
    last_tap = guided(short)[0][0]
    for state, page in guided(short):
        if state.choosing.begun:
            continue
        assert state.on_back() == last_tap
        assert first_game().opened(links.pack(state.bookmark())) == state
        last_tap = last_tap if page.select("[data-after]") else state


def test_each_game_leads_to_the_next_and_a_replay_is_a_new_deal():
    for short, following in pairwise(GAMES):
        end, page = guided(short)[-1]
        assert pressed(end, page.select_one(".gf-primary")) == opened(following.link)
    end, _ = guided(GAMES[1])[-1]
    replays = end.on_again(), opened(GAMES[1].replay_link)
    assert len({it.line.game.start for it in (end, *replays)}) == 3
    assert {it.short for it in replays} == {GAMES[1]}


def test_a_lost_game_ends_kindly_with_no_star_and_both_ways_on():
    ends = (list(walk(opened(GAMES[1].link), Random(seed)))[-1] for seed in range(40))
    page = next(page for end, page in ends if 0 not in end.sight.view.winners)
    assert page.select_one("[role=status]").text.strip() == "Good game! Bo wins this time."
    assert not page.select("[data-earned=star]")
    assert [it["data-key"] for it in page.select(".gf-onward button")] == ["again", "next game"]


def test_the_first_game_meets_each_rule_in_few_words():
    met = {(type(it), it.player) for it in guided(FIRST)[-1][0].sight.events[:-1]}
    assert {
        (kind, seat) for kind in (events.HandedOver, events.ToldToFish) for seat in (0, 1)
    } <= met
    assert {(events.Showed, 0), (events.Booked, 0)} <= met
    spoken = " ".join(page.select_one("[data-speak]").text for _, page in guided(FIRST))
    assert len(re.findall(r"[\w']+", spoken)) <= 150


@each_game
def test_a_game_opens_by_saying_its_idea_once(short):
    (state, _), *_ = guided(short)
    opening = state.narrator.say(f"first_openings.{short.key}", None, 1)
    says = [opening in page.select_one("[data-speak]").text for _, page in guided(short)]
    assert says[0]
    assert sum(says) == 1


def test_the_go_fish_button_pictures_the_card_that_the_child_lacks():
    state, page = next(it for it in guided(FIRST) if it[1].select("[data-key='go fish']"))
    assert page.select(f"[data-key='go fish'] .gf-lacked .gf-art-rank-{state.sight.last.wanted}")


def test_a_ten_is_said_as_its_two_numbers():
    said = {state.beat.caption for state, _ in guided(GAMES[-1])}
    assert {"2 and 8 make ten!", "1 and 9 make ten!"} <= said


def test_the_hand_comes_later_as_the_run_goes_on():
    delays = {it.key: max(state.hand_delay for state, _ in guided(it)) for it in GAMES}
    assert 0 == delays["first"] < delays["choose"] < delays["remember"] < delays["whole"]


def released(asks, shown):
    return {"format": "gofish-first-game", "version": 1, "asks": asks, "shown": shown}


def test_a_link_that_holds_only_the_asks_opens_the_same_moment():
    for state, _ in guided(FIRST):
        asks = [it.wanted for it in state.line.game.moves if it.target]
        assert first_game().resume(released(asks, state.line.shown)) == state


@pytest.mark.parametrize("asks", [[], ["8"], 5])
def test_a_damaged_link_is_refused(asks):
    with pytest.raises(Refusal, match="damaged"):
        first_game().resume(released(asks, 30))
    with pytest.raises(Refusal, match="damaged"):
        first_game().resume(first_game().bookmark() | {"key": "three"})
