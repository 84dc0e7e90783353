"""What is known about a hand, drawn on its cards."""

import random
from collections import Counter

import pytest

from gofish_core.activities.board.knowledge import on_cards
from gofish_core.deduction import certainties, evident
from gofish_core.engine import Game, Rules
from gofish_core.engine.rules import VARIANTS
from gofish_core.notebook import play
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.sight import EVERYTHING, SPECTATOR, Sight
from gofish_core.render.table import place_at, table_html
from tests.notebook_cells import activities
from tests.playing import look_alikes

CLUES = ("gf-deduced", "gf-ruled-out", "gf-given-away")


def played(rules, moves):
    game, rng = Game.deal(max(3, min(rules.player_counts)), 3, rules), random.Random(1)
    while len(game.moves) < moves and game.legal_asks():
        game = game.play(rng.choice(game.legal_asks()))
    return game


def has_clues(page):
    return any(it in page.html() for it in CLUES)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_clue_is_true_and_the_cards_add_up(variant):
    game, seen = played(Rules.named(variant), 24), Counter()
    called = game.rules.asking.called
    for shown in range(0, len(game.events), 3):
        viewer = shown // 3 % game.players
        sight = Sight.at(game, viewer, shown)
        for seat, known in enumerate(on_cards(sight)):
            hand = game.view(seat, shown).hand
            held, place = Counter(map(called, hand)), place_at(sight, seat, "", "")
            face_up = Counter(called(card) for _, cards in place.groups for card in cards)
            for sure in known.face_down(place.groups):
                assert sure.copies <= held[sure.ask] - face_up[sure.ask]
            assert not any(held[ask] for ask in known.lacks)
            assert known.told <= set(hand if seat == viewer else ())
            seen.update(sure=len(known.sure), lacks=len(known.lacks), told=len(known.told))
    assert seen["sure"]
    assert seen["told"]


def test_the_quick_answer_never_says_more_than_the_full_one():
    view = played(Rules.named("authors"), 20).view(0)
    quick, full = evident(view), certainties(view)
    spans = [(seat, ask) for seat in range(3) for ask in full.ranks]
    assert all(set(full.possible(*it)) <= set(quick.possible(*it)) for it in spans)
    assert any(quick.least(seat, ask) for seat, ask in spans if seat)


def test_deals_that_differ_only_in_hidden_cards_are_drawn_alike():
    def picture(game, seat):
        sight = Sight.at(game, SPECTATOR if seat is None else seat, len(game.events))
        narrator = Narrator(game.rules, NAMES[: game.players])
        return table_html(sight, narrator, known=on_cards(sight))

    pairs = [(picture(game, seat), picture(twin, seat)) for game, twin, seat in look_alikes()]
    assert all(one == other for one, other in pairs)
    assert all(any(clue in one for one, _ in pairs) for clue in CLUES)


def test_open_hands_show_only_what_they_have_given_away():
    game = played(Rules(), 8)
    known = on_cards(Sight.at(game, EVERYTHING, len(game.events)))
    public = certainties(game.view(None))
    for seat, hand in enumerate(known):
        assert not hand.sure
        assert Counter(it.rank for it in hand.told) == +Counter(
            {rank: public.least(seat, rank) for rank in public.ranks}
        )


def test_clues_come_with_the_grid_until_the_player_chooses():
    page = play([("You", "person"), ("Bo", "memory"), ("Cy", "memory")], game=played(Rules(), 8))
    grid, switch = page.forward("tab", "Knowledge"), {"do": "known_cards"}
    assert not has_clues(page)
    assert "Clues on cards" in page.html()
    assert has_clues(grid)
    assert not has_clues(grid.act(switch))
    assert has_clues(page.act(switch).forward("tab", "Log"))


@pytest.mark.parametrize("notebook", ["06_deduction", "07_odds", "08_puzzles", "classroom"])
def test_clues_give_no_answer_away(notebook):
    page = activities(notebook)[0]
    steps = (
        [page.on_step(at) for at in range(len(page.steps))] if hasattr(page, "steps") else [page]
    )
    boards = [getattr(it, "current", it).act({"do": "known_cards"}) for it in steps]
    veiled = [it for it in boards if it.veiled]
    assert veiled
    assert not any(has_clues(it) or "Clues on cards" in it.html() for it in veiled)


def test_the_desk_shows_clues_once_its_grid_is_uncovered():
    desk = activities("classroom")[0]
    for _ in range(4):
        desk = desk.act({"do": "next"})
    assert not has_clues(desk)
    assert has_clues(desk.act({"do": "grid"}))
