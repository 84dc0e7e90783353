import re
from pathlib import Path

import pytest

import gofish_core
from gofish_core.engine import Rule, Rules
from gofish_core.engine import rules as engine_rules
from gofish_core.engine.asking import WAYS, ForRank
from gofish_core.engine.decks import Deck
from gofish_core.engine.errors import UnknownFamily
from gofish_core.render.families import FAMILIES
from gofish_core.render.looks import LOOKS
from gofish_core.render.narration import NAMES, Narrator, phrases
from gofish_core.render.rule_text import rule_sentences

SOURCE = Path(gofish_core.__file__).parent
LAYERS = ("render", "activities", "rooms", "hosts")
TABLES = ("render/families.py", "render/looks.py")
CHOOSES_A_FAMILY = re.compile(
    r"(?i:rules)\.(exact|teams|cards|ask_for)\b|asking\.teams\b"
    r"|\b(ForRank|ForTen|ForCard\w*|Tens|HalfSuits)\b"
)


def choosing(paths):
    return [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in paths
        for line in path.read_text("utf-8").splitlines()
        if CHOOSES_A_FAMILY.search(line)
    ]


def test_only_the_two_tables_know_which_family_a_page_is_for():
    tables = [SOURCE / name for name in TABLES]
    pages = [
        path
        for layer in LAYERS
        for path in (SOURCE / layer).rglob("*")
        if path.suffix in (".py", ".html", ".j2") and path not in tables
    ]
    assert all(choosing([table]) for table in tables)
    assert choosing(pages) == []


def test_every_way_of_asking_and_every_deck_has_its_entry_and_its_sentences():
    assert set(FAMILIES) == {way for decks in WAYS.values() for way in decks.values()}
    assert set(LOOKS) == set(engine_rules._DECKS.values())
    for entry in (*FAMILIES.values(), *LOOKS.values()):
        assert all(f"when_{name}" in phrases() for name in entry.phrases)


def test_a_deck_with_no_look_is_refused_and_not_drawn_as_playing_cards(monkeypatch):
    monkeypatch.setitem(engine_rules._DECKS, "tarot", type("Tarot", (Deck,), {}))
    monkeypatch.setitem(engine_rules.CHOICES, "cards", tuple(engine_rules._DECKS))
    monkeypatch.setitem(WAYS["rank"], "tarot", ForRank)
    rules = Rules(cards="tarot")
    with pytest.raises(UnknownFamily, match="tarot"):
        Narrator(rules, NAMES).latest([])
    with pytest.raises(UnknownFamily, match="tarot"):
        rule_sentences(rules)


@pytest.mark.parametrize(("ask_for", "names_a_card"), [("rank", False), ("card", True)])
def test_the_rule_for_an_ask_follows_the_way_of_asking_and_not_the_deck(ask_for, names_a_card):
    _, text = Narrator(Rules(cards="families", ask_for=ask_for), NAMES).rule(Rule.ASK)
    assert "a family that you hold" in text
    assert ("one card" in text) is names_a_card
