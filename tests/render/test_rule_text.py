import pytest

from gofish_core import Rules
from gofish_core.render.rule_text import differing, rule_sentences
from tests.playing import VARIANT_TABLES


@pytest.mark.parametrize(
    ("changes", "headings", "words"),
    [
        ({}, set(), "Deal 7 cards each to 2 or 3 players, or 5 each to more."),
        ({"ranks": "A K"}, {"Cards", "The end"}, "only the Aces and Kings: 8 cards"),
        ({"hand_size": 1}, {"Deal"}, "one card each"),
        ({"after_miss": "asked"}, {"Next turn"}, "the player you asked"),
        ({"lucky_draw": "secret"}, {"Lucky draw"}, "keep it secret"),
        ({"empty_hand": "at once"}, {"Empty hand"}, "one card at once"),
        ({"refill": "fresh hand"}, {"Empty hand"}, "fresh hand when"),
        ({"ends": "first empty"}, {"Empty hand", "The end"}, "empties a hand or the ocean"),
        ({"book_size": 2}, {"Books", "If they have it", "The end"}, "all 26 books"),
        ({"ask_for": "card"}, {"Ask", "If they have it", "Lucky draw"}, "the very card"),
    ],
)
def test_a_house_rule_changes_its_own_lines(changes, headings, words):
    rules = Rules(**changes)
    assert differing(rules) == headings
    assert words in " ".join(line.sentence for line in rule_sentences(rules))


def test_different_games_never_read_the_same():
    texts = {}
    for _, rules in VARIANT_TABLES:
        assert texts.setdefault(tuple(rule_sentences(rules)), rules) == rules


def test_the_pond_wording_has_no_ocean_or_books():
    for _, rules in VARIANT_TABLES:
        text = str(rule_sentences(rules, "pond")).lower()
        assert "ocean" not in text
        assert "book" not in text


def test_the_deal_is_for_the_table_if_that_is_known():
    authors = Rules.named("authors")
    assert "Deal 5 cards each." in dict(rule_sentences(Rules(), players=4))["Deal"]
    assert "one card more" in dict(rule_sentences(authors, players=3))["Deal"]
    assert "one card more" not in dict(rule_sentences(authors, players=4))["Deal"]


def test_words_are_not_templates():
    lines = dict(rule_sentences(Rules(["{ocean}", "K"], cards="words", question="{0} ...?")))
    assert "“{ocean}” and “K”" in lines["Cards"]
    assert "“{0} …?”" in lines["Ask"]
