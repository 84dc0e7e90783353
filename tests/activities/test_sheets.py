import hashlib
import html
import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from gofish_core.activities import links
from gofish_core.activities.puzzles.puzzle import LEVELS, story
from gofish_core.activities.sheets.page import GAMES, sheets
from gofish_core.activities.sheets.pages import pages, worksheet_puzzles
from gofish_core.activities.sheets.sheet import KINDS, Sheet, sheet_link
from gofish_core.activities.variants.house_rules import house_rules
from gofish_core.activities.variants.words import word_deck
from gofish_core.deduction import deduce
from gofish_core.engine import Refusal, Rules
from gofish_core.render.looks import look_of
from gofish_core.render.rule_text import rule_sentences
from gofish_core.render.templating import ENVIRONMENT
from tests.pressing import Page

WORDS = Rules("<b>thé</b>\n🐱 cat\nla pomme", cards="words", hand_size=2)
DECKS = {**GAMES, "words": WORDS}
WORKSHEETS = [(level, seed) for level in LEVELS for seed in (0, 7, 999_999)]


def printed(kind, **choices):
    return "".join(pages(Sheet(kind, **choices)))


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def opened(link):
    return sheets().resume(links.unpack(link.removeprefix("sheets.ipynb#sheets=")))


@pytest.mark.parametrize("wording", ["ocean", "pond"])
@pytest.mark.parametrize("rules", DECKS.values(), ids=DECKS)
def test_a_rule_card_has_every_rule_and_one_whole_book(rules, wording):
    (card,) = pages(Sheet("rules", rules, wording=wording))
    for heading, sentence in rule_sentences(rules, wording):
        assert f"{heading} {sentence}" in words(card)
    assert card.count('class="gf-card') == rules.book_size


@pytest.mark.parametrize("young", [False, True])
@pytest.mark.parametrize("rules", DECKS.values(), ids=DECKS)
def test_cut_outs_hold_each_card_once(rules, young):
    draw = ENVIRONMENT.get_template("parts.html").module.card
    faces = Counter(draw(card, look=look_of(rules, young), named=False) for card in rules.deck)
    paper = printed("cards", rules=rules, young=young)
    assert paper.count('class="gf-card') == len(rules.deck)
    assert {face: paper.count(face) for face in faces} == faces


@pytest.mark.parametrize("name", ["standard", "happy-families", "literature-54"])
def test_cut_outs_are_named_in_words_so_that_colour_is_not_needed(name):
    captions = re.findall("<p>(.*?)</p>", printed("cards", rules=GAMES[name]))
    assert len(set(captions)) == len(GAMES[name].deck)


@pytest.mark.parametrize("rules", DECKS.values(), ids=DECKS)
def test_a_grid_has_a_place_for_everything_that_anyone_could_hold(rules):
    for players in rules.dealable_counts:
        table = re.search("<table.*</table>", printed("grid", rules=rules, players=players), re.S)
        places = players + (rules.deal != "all")
        if rules.exact:
            cells = [re.findall("<span>(.*?)<", it) for it in table[0].split("<td>")]
            assert sum(len(set(cell)) for cell in cells) == places * len(rules.deck)
        else:
            assert table[0].count("<td></td>") == 1 + places * len(rules.ranks)


@pytest.mark.parametrize(("level", "seed"), WORKSHEETS)
@pytest.mark.slow
def test_the_key_gives_the_answers_that_the_odds_bear_out(level, seed):
    entries = printed("key", level=level, seed=seed).split("<section")[1:]
    for puzzle, entry in zip(worksheet_puzzles(level, seed), entries, strict=True):
        given = [words(it) for it in re.findall("<strong[^>]*>(.*?)</strong>", entry)]
        assert given
        assert given == [it for it in puzzle.choices if it in puzzle.right]
        odds = deduce(puzzle.view)
        for answer in given:
            assert puzzle.why(answer).text in words(entry)
            chance = odds.holds(*puzzle.claim(answer))
            if puzzle.kind == "chance":
                assert answer.startswith(f"{chance} ")
            elif puzzle.kind == "likeliest":
                assert chance == max(odds.holds(*ask) for ask in puzzle.view.legal_asks())
            else:
                assert chance == (puzzle.kind in ("sure", "must"))


@pytest.mark.parametrize(("level", "seed"), WORKSHEETS)
def test_a_worksheet_tells_the_whole_story_and_no_answer(level, seed):
    page = opened(sheet_link("worksheet", level=level, seed=seed)).html()
    sections = page.split('<section class="gf-printed-puzzle">')[1:]
    for puzzle, section in zip(worksheet_puzzles(level, seed), sections, strict=True):
        assert puzzle.level == level
        assert puzzle.text in words(section)
        for move in story(puzzle.view.events, puzzle.narrator):
            assert f"{move.number} {move.ask} {move.outcome}" in words(section)
        shown = [rank + suit for rank, suit in re.findall(r"<b>(\w+)</b><i>(.)</i>", section)]
        assert shown == list(map(repr, puzzle.view.hand))
        boxes = re.findall('<li class="gf-printed-choice"[^>]*>([^<]*)</li>', section)
        assert tuple(map(words, boxes)) == puzzle.choices
        assert not any(puzzle.why(it).text in words(page) for it in puzzle.choices)


@pytest.mark.parametrize("kind", ["worksheet", "key"])
def test_a_seed_gives_the_same_sheet_and_is_on_every_page(kind):
    sheet = Sheet(kind, level=2, seed=41)
    first = pages(sheet)
    worksheet_puzzles.cache_clear()
    assert pages(sheet) == first
    assert all("Medium · Seed 41" in page for page in first)
    assert pages(replace(sheet, seed=42))[0].replace("Seed 42", "Seed 41") != first[0]


@pytest.mark.parametrize("kind", KINDS)
def test_the_link_holds_every_option_and_text_stays_text(kind):
    choices = {"rules": WORDS, "players": 3, "wording": "pond", "title": "<u>4B", "level": 3}
    page = opened(sheet_link(kind, **choices))
    assert page.sheet == Sheet(kind, **choices)
    assert sheets().resume(links.unpack(links.pack(page.bookmark()))) == page
    assert "<u>" not in page.html()
    assert "<b>thé" not in page.html()


def test_trying_another_game_keeps_the_rules_that_came_in_the_link():
    page = opened(sheet_link("grid", rules=WORDS, players=3)).on_game("literature")
    assert page.sheet.players is None
    assert page.on_game("own").sheet.rules == WORDS


@pytest.mark.parametrize(
    "junk",
    [
        *({"kind": it} for it in ("poster", [], None)),
        *({"seed": it} for it in (-1, 1_000_000, 1.0, True, "1")),
        *({"players": it} for it in (0, 7, 10**9, "3")),
        *({"title": it} for it in ("x" * 41, 5, "\ud800")),
        *({"rules": it} for it in ("pairs", {"ranks": "A"}, {"colour": "red"})),
        *({"level": 4}, {"level": 1.0}, {"wording": "lake"}, {"young": "no"}, {"pages": 99}),
    ],
    ids=ascii,
)
def test_junk_in_a_link_is_refused(junk):
    saved = Sheet().saved()
    with pytest.raises(Refusal):
        sheets().resume({**saved, "sheet": saved["sheet"] | junk})


def test_a_rule_card_never_seats_more_players_than_the_deck_can_deal_to():
    small = Rules("2 3 4 5", hand_size=5)
    assert "Players 3 players." in words(printed("rules", rules=small))
    assert '<option value="4"' not in opened(sheet_link("rules", rules=small)).html()
    with pytest.raises(Refusal):
        sheet_link("rules", rules=small, players=4)


def test_a_typed_seed_is_read_or_refused():
    assert sheets().on_seed({"seed": " 042 "}).sheet.seed == 42
    assert sheets().on_seed({"seed": ""}) == sheets()
    for typed in ("-1", "1.5", "fish", "²", "9" * 5000):
        with pytest.raises(Refusal, match="whole number"):
            sheets().on_seed({"seed": typed})


@pytest.mark.parametrize("form", [house_rules(Rules.named("pairs", hand_size=3)), word_deck()])
def test_both_forms_lead_to_their_own_rule_card_and_cards(form):
    def offered(page):
        return [opened(it).sheet for it in re.findall(r'href="(sheets\.[^"]+)"', page.html())]

    named = form.on_edit(dict(form.draft) | {"title": "Class 4B"})
    rules, players, _ = named.reading
    expected = [Sheet(kind, rules, players, title="Class 4B") for kind in ("rules", "cards")]
    assert offered(named) == expected
    assert offered(form.on_edit({})) == []


@pytest.mark.parametrize("seed", [*range(1, 11), 77, 86, 93])
@pytest.mark.slow
def test_every_hard_key_has_plain_reasons(seed):
    assert "No single clue" not in printed("key", level=3, seed=seed)


def first_release_link(**choices):
    saved = Sheet("key", **choices).saved()
    del saved["sheet"]["edition"]
    return sheets().resume(saved)


# The digests were taken from the first release, so they must never change.
@pytest.mark.parametrize(
    ("level", "seed", "digest"),
    [
        (1, 1, "681462c0c11e"),
        (2, 1, "d9df36bdcc65"),
        (3, 1, "f7ba55599ea8"),
        (3, 93, "b0d85cd4d306"),
    ],
)
def test_a_stored_link_finds_the_puzzles_that_it_printed(level, seed, digest):
    sheet = first_release_link(level=level, seed=seed).sheet
    puzzles = worksheet_puzzles(sheet.level, sheet.seed, sheet.edition)
    told = [[it.kind, it.about, it.game.to_data()["moves"], it.choices] for it in puzzles]
    assert hashlib.sha256(json.dumps(told).encode()).hexdigest()[:12] == digest


def test_a_seed_typed_from_old_paper_finds_its_key():
    page = Page(sheets().on_kind("key").on_level("3").on_seed({"seed": "93"}))
    page.choose("Edition", "93 (revised)")
    sheet = page.activity.sheet
    puzzles = worksheet_puzzles(sheet.level, sheet.seed, sheet.edition)
    told = [[it.kind, it.about, it.game.to_data()["moves"], it.choices] for it in puzzles]
    # Taken from the release that printed it.
    assert hashlib.sha256(json.dumps(told).encode()).hexdigest()[:12] == "dd3fe61d0d55"
    page.choose("Edition", "93")
    assert page.activity.sheet == first_release_link(level=3, seed=93).sheet


def test_paper_says_when_a_seed_gives_other_puzzles_than_it_did():
    old = first_release_link(level=3, seed=93)
    for page in old, old.on_kind("worksheet"), old.on_seed({"seed": "93"}):
        assert not any("revised" in it or "edition" in it for it in pages(page.sheet))
    assert "(edition 3)" in pages(old.on_another().sheet)[0]
    for seed, edition, mark in (93, 2, "93 (revised)"), (93, 3, "93 (edition 3)"), (1, 2, "1<"):
        sheet = Sheet("worksheet", level=3, seed=seed, edition=edition)
        assert all(f"Seed {mark}" in page for page in pages(sheet))
    assert old.on_another().on_seed({"seed": "93"}).sheet == Sheet("key", level=3, seed=93)
