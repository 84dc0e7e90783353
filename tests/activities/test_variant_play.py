import re
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from gofish_core import Game, Refusal, Rules, bots
from gofish_core.activities import links
from gofish_core.activities.board.timeline import Timeline
from gofish_core.activities.play.play import play
from gofish_core.activities.play.table_links import quick_game_link, table_link, usual_players
from gofish_core.engine.rules import VARIANTS
from tests.browser.learner import actions_for
from tests.playing import VARIANT_TABLES, look_alikes, random_positions

SHORT = {
    "happy-families": "Crab, Squid, Snail",
    "literature": "2 3 4",
    "literature-54": "8 2 3 4 5 6 7",
    "make-ten": "A 9 5",
}
WORDS = ["<b x='1'>", "{player}", "K", "crème brûlée", "🐟", "قطة"]


def opened(link):
    return play().resume(links.unpack(link.partition("=")[2]))


def states(table):
    rng = Random(0)
    yield table
    while not table.line.public.over:
        view = table.chooser
        for action in actions_for(view, bots.memory(view, rng)) if view else [{"do": "next"}]:
            table = table.act(action)
            assert not table.remark
            yield table


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_can_be_tapped_to_its_end_and_reopened(name):
    rules = Rules.named(name, ranks=SHORT.get(name, "A 2 3 4 5 6 7"))
    rules = rules if rules.deal == "all" else rules.but(hand_size=3)
    for count, state in enumerate(states(play(usual_players(rules), seed=1, rules=rules))):
        if count % 5 == 0:
            assert "gf-table" in state.html()
    assert "Play again" in state.html()
    reopened = play().resume(links.unpack(links.pack(state.bookmark())))
    assert reopened.html() == replace(state, spent=True).html()


def test_hidden_cards_change_nothing_in_any_variants_page():
    for game, twin, seat in look_alikes(tables=VARIANT_TABLES):
        players = [("", "person" if it == seat else "memory") for it in range(game.players)]
        one, other = (play(players, game=it) for it in (game, twin))
        assert one.html() == other.html()
        assert (
            one.forward("tab", "Log").on_back().html()
            == other.forward("tab", "Log").on_back().html()
        )


def test_games_and_events_of_every_variant_show_in_a_notebook():
    for game in random_positions(each=1, tables=VARIANT_TABLES):
        for value in (game, game.view(0), *game.events[-6:]):
            assert 'src="data:image/svg+xml,' in value._repr_html_()
            assert "{" not in str(value) or game.rules.cards == "words"


def test_words_stay_text_and_are_asked_for_with_the_teachers_question():
    rules = Rules(WORDS, 2, 3, cards="words", question="<i>As-tu ... ?")
    pages = [str(state.html()) for state in states(play(usual_players(rules), seed=1, rules=rules))]
    assert not any("<b x=" in page or "<i>As-tu" in page or "King" in page for page in pages)
    assert any("<i>As-tu " in unescape(page) for page in pages)


def test_make_ten_shows_each_sum_and_says_why_a_wrong_one_is_wrong():
    game = Game.arrange(["6 2", "4 A"], rules=Rules.named("make-ten"))
    table = play([("You", "person"), ("Bo", "memory")], game=game).on_hold("6")
    assert table.prompt == "6 and what make 10?"
    assert table.on_pick("3").remark == "6 + 3 = 9. Try again to make 10."
    assert (
        "You make ten: 4 + 6 = 10!"
        in table.on_pick("4").forward("ask", 1).on_next().on_next().html()
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_quick_game_is_short_gentle_and_says_little(seed):
    table = opened(quick_game_link())
    game = Game.deal(2, seed, table.line.game.rules)
    table = replace(table, luck=seed, line=Timeline.at_end(game))
    assert (table.options.wording, table.players[1].kind) == ("ocean", "forgetful")
    assert "gf-pointer" in table.html()
    for state in states(table):
        told = f"{state.beat.quote} {state.beat.caption}"
        assert len(told.split()) <= 10, told
    assert len(state.line.game.moves) < 40


def test_the_quick_game_starts_with_full_hands_however_it_is_reached():
    usual = play(seed=1)
    for _ in range(5):
        quick = usual.act({"do": "panel", "name": "new"}).act({"do": "quick_game"})
        for table in (quick, quick.act({"do": "new_deal"}), opened(quick_game_link())):
            assert (table.is_small, table.options.wording, table.panel) == (True, "ocean", "")
            assert table.line.public.hand_sizes == (4, 4)
            assert not any(table.line.game.books)
    back = quick.act({"do": "bring_back", "index": 0})
    assert (back.line.game, back.is_small) == (usual.line.game, False)


def test_bots_of_one_kind_look_different():
    rules = Rules.named("literature")
    page = play(usual_players(rules), seed=1, rules=rules).html()
    faces = re.findall(r"gf-art-face-\w+", page)
    assert len(set(faces)) == len(faces) == 6


def test_a_link_to_rules_deals_afresh_each_time():
    link = table_link(Rules.named("authors", after_miss="asked"))
    one, other = (opened(link).line.game for _ in range(2))
    assert one.rules == other.rules == Rules.named("authors", after_miss="asked")
    assert one.start != other.start


def test_choosing_literature_fills_the_empty_seats():
    form = {"name0": "You", "kind0": "person", "deals": "1", "wording": "ocean", "then": "deal"}
    assert play().forward("setup", {**form, "variant": "literature"}).line.game.players == 6
    with pytest.raises(Refusal, match="new deal"):
        play().forward("setup", {**form, "variant": "pairs", "then": "keep"})


@pytest.mark.parametrize(("variant", "then"), [("authors", "deal"), ("", "deal"), ("", "again")])
def test_after_the_setup_form_the_table_can_be_brought_back_as_it_was(variant, then):
    quick = opened(quick_game_link())
    form = {"name0": "You", "kind0": "person", "kind1": "memory", "deals": "1", "wording": "ocean"}
    back = quick.forward("setup", {**form, "variant": variant, "then": then}).on_bring_back(0)
    assert replace(back, earlier=()).html() == quick.html()
