"""Play, the variants, the Strategy lesson and the sheets, in languages other than English."""

import base64
import re
from dataclasses import replace
from random import Random

import pytest
from bs4 import BeautifulSoup

from gofish_core import Game, Refusal, Rules
from gofish_core.activities.play.table_links import usual_players
from gofish_core.activities.sheets.page import GAMES, sheets
from gofish_core.activities.sheets.pages import pages, worksheet_puzzles
from gofish_core.activities.sheets.sheet import KINDS, Sheet
from gofish_core.activities.variants.house_rules import house_rules
from gofish_core.activities.variants.words import word_deck
from gofish_core.engine.rules import VARIANTS
from gofish_core.locale import speaking
from gofish_core.notebook import Predict, play
from tests.activities import test_lesson_exports as exports
from tests.browser.learner import solution
from tests.clicker import beats_of, drawn
from tests.made_up import english_in, speaking_made_up
from tests.notebook_cells import activities
from tests.playing import random_move

SHORT = Rules("A 2 3", hand_size=3)
PUZZLE_SHEETS = ("worksheet", "key", "trees", "tree_key")


def act(state, do, **arguments):
    return state.act({"do": do, **arguments})


def text_of(html):
    return " ".join(BeautifulSoup(str(html), "html.parser").get_text(" ").split())


def english_on(states, allowed=()):
    """They are drawn in English first, as they are before a page's language is known."""
    states = list(states)
    for state in states:
        drawn(state)
    with speaking_made_up():
        return {text for state in states for text in english_in(drawn(state), allowed)}


def played(players, rules, moves=10_000):
    game, rng = Game.deal(players, 1, rules), Random(1)
    while not game.over and len(game.moves) < moves:
        game = game.play(random_move(game, rng))
    return game


def tables():
    table = act(act(activities("05_play")[0], "against", bot="expert"), "panel", name="")
    yield table
    for panel in "new", "setup", "save", "rules":
        yield act(table, "panel", name=panel)
    yield act(table, "quick_game")
    for name in VARIANTS:
        rules = Rules.named(name)
        players = usual_players(rules)
        table = play(players, game=played(len(players), rules, 3))
        yield act(table, "panel", name="new")
    pair = [("You", "person"), ("Dizzy clownfish", "random")]
    for deals in 1, 2:
        yield (ended := play(pair, game=played(2, SHORT), deals=deals))
    yield act(ended, "next_deal")
    yield act(act(ended, "new_deal"), "panel", name="earlier")
    yield (shared := play([("Ann", "person"), ("Bo", "person")], seed=1))
    yield act(act(shared, "uncover"), "see", value="everything")


def forms():
    yield activities("11_variants")[0]
    for name in "House rules", "Word decks":
        yield act(activities("11_variants")[0], "variants_mode", name=name)
    for name in VARIANTS:
        yield (form := act(house_rules(), "start_from", value=name))
    yield act(form, "edit", form={"players": "2"})
    for words in "", "1\n1", "猫\t🐱\n犬\t🐶\n魚\t🐟\n鳥\t🐦":
        yield word_deck(words, "…?")


def variant_lessons():
    (page,) = activities("11_variants")
    for row in page.current.rows:
        opened = act(page, "variants_mode", name=row.lesson.title)
        yield from (opened.showing(lesson) for _, lesson in solution(row.lesson))
        for index, step in enumerate(row.lesson.steps):
            for label in step.choices if isinstance(step, Predict) else ():
                yield opened.showing(act(row.lesson.on_step(index), "choose", label=label))


def every_sheet():
    for kind in KINDS:
        page = act(sheets(), "kind", name=kind)
        if kind in PUZZLE_SHEETS:
            yield from (act(page, "level", value=level) for level in "123")
        else:
            yield from (act(page, "game", value=game) for game in GAMES)


def test_the_play_page_has_no_english():
    assert english_on(tables()) == set()


def test_the_comparison_and_the_forms_have_no_english():
    assert english_on(forms()) == set()


@pytest.mark.slow
def test_the_variants_lessons_have_no_english():
    assert english_on(variant_lessons()) == set()


@pytest.mark.slow
def test_the_strategy_lesson_has_no_english():
    assert english_on(beats_of("09_strategy")) == set()


@pytest.mark.slow
def test_the_sheets_have_no_english():
    assert english_on(every_sheet()) == set()


@pytest.mark.parametrize("key", [False, True])
def test_a_lesson_on_paper_has_no_english(key):
    own = replace(exports.one_of_each_kind(), title="1")
    assert english_on([exports.sheet(own, key)]) == set()


@pytest.mark.parametrize(
    ("page", "action"),
    [
        (play(seed=1), {"do": "retry"}),
        (play(seed=1), {"do": "open", "value": base64.b64encode(b"[]").decode()}),
        (play(seed=1), {"do": "setup", "form": {"deals": "0"}}),
        (play(seed=1), {"do": "setup", "form": {"deals": "1", "wording": "pond"}}),
        (sheets(), {"do": "seed", "form": {"seed": "-1"}}),
        (sheets(), {"do": "title", "form": {"title": "1" * 50}}),
        (sheets(), {"do": "faces", "value": "?"}),
    ],
)
def test_a_refusal_has_no_english(page, action):
    with speaking_made_up(), pytest.raises(Refusal) as refusal:
        page.act(action)
    assert english_in(refusal.value) == set()


@pytest.mark.parametrize(("saver", "opener"), [("es", "en"), ("en", "es")])
def test_a_match_saved_in_one_language_opens_in_the_other(saver, opener):
    pair = [("You", "person"), ("Dizzy clownfish", "random")]
    with speaking(saver):
        table = act(play(pair, game=played(2, SHORT), deals=3), "next_deal")
        file = table.on_save().text
    with speaking(opener):
        opened = act(play(), "open", value=base64.b64encode(file.encode()).decode())
        assert opened.on_save().text == file
        assert (opened.line, opened.match, opened.players) == (
            table.line,
            table.match,
            table.players,
        )
        assert {"es": "Ronda 2 de 3", "en": "Deal 2 of 3"}[opener] in opened.html()
        assert ("Dizzy clownfish" in text_of(opened.html())) == (opener == "en")


def test_a_new_game_stores_the_same_names_in_every_language():
    with speaking("es"):
        table = act(play(), "against", bot="memory")
        rows = BeautifulSoup(act(table, "panel", name="setup").html(), "html.parser")
        form = {it["name"]: it["value"] for it in rows.select(".gf-seating input")}
        assert form["name0"] == "Tú"
        form |= {"kind0": "person", "kind1": "memory", "deals": "1", "wording": "ocean"}
        kept = act(table, "setup", form=form)
        swapped = act(table, "setup", form=form | {"kind1": "random"})
    assert table.players == kept.players == (("You", "person"), ("Sharp otter", "memory"))
    assert swapped.players[1] == ("Bo", "random")


@pytest.mark.parametrize("kind", PUZZLE_SHEETS)
@pytest.mark.slow
def test_a_seed_gives_the_same_sheet_in_both_languages(kind):
    def cards_and_fractions(language):
        worksheet_puzzles.cache_clear()
        with speaking(language):
            html = "".join(pages(Sheet(kind, level=2, seed=38)))
        cards = BeautifulSoup(html, "html.parser").select(".gf-card")
        return [it.text for it in cards], re.findall(r"\d+/\d+|\d+(?=\s?%)", text_of(html))

    assert any(cards_and_fractions("en"))
    assert cards_and_fractions("es") == cards_and_fractions("en")


def test_the_example_deck_follows_the_language_and_a_teachers_words_do_not():
    example = word_deck()
    own = act(example, "edit", form=example.form)
    with speaking("es"):
        assert "¿Tienes un 🐱 gato ?" in text_of(example.html())
        assert "Do you have a 🐱 cat ?" in text_of(example.resume(own.bookmark()).html())


@pytest.mark.parametrize(
    ("game", "caption"),
    [("standard", "Un cuarteto:"), ("pairs", "Una pareja:"), ("literature", "Un grupo:")],
)
def test_a_rule_card_calls_only_four_cards_a_cuarteto(game, caption):
    with speaking("es"):
        card = text_of(pages(Sheet("rules", GAMES[game]))[0])
    assert caption in card
    assert ("cuarteto" in card) == (game == "standard")
