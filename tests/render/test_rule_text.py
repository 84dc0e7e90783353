import pytest

from gofish_core import Game, Rules
from gofish_core.engine import ImpossibleGame
from gofish_core.render.rule_text import differing, rule_sentences
from tests.playing import VARIANT_TABLES, finish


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


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (6, Rules.named("literature-54")),
        (6, Rules.named("literature-54", muddled_claim="nobody")),
        (6, Rules.named("literature", ranks="2 3 4", muddled_claim="opponents")),
        (2, Rules(ranks="A K Q", hand_size=2)),
        (3, Rules(ranks="A K Q", hand_size=2)),
        (2, Rules(ranks="A K Q", hand_size=2, ends="first empty")),
        (2, Rules(ranks="A K Q", hand_size=2, book_size=2)),
    ],
)
def test_the_card_speaks_of_a_tie_only_if_a_game_can_end_in_one(players, rules):
    ends = (finish(Game.deal(players, seed, rules), seed) for seed in range(60))
    tied = any(len(game.winners) > (players // 2 if rules.teams else 1) for game in ends)
    assert ("tie" in dict(rule_sentences(rules, players=players))["The end"]) == tied


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (Rules(ranks="A 2 3 4 5 6"), "2 to 4 players."),
        (Rules(ranks="A 2 3 4 5"), "2 or 4 players."),
        (Rules(ranks="A 2 3 4 5", ends="first empty"), "2 players."),
        (Rules(hand_size=10), "2 to 5 players."),
    ],
)
def test_the_card_offers_only_tables_that_can_be_dealt(rules, sentence):
    assert dict(rule_sentences(rules))["Players"] == sentence
    for players in rules.player_counts:
        if players in rules.dealable_counts:
            assert Game.deal(players, 0, rules).players == players
        else:
            with pytest.raises(ImpossibleGame):
                Game.deal(players, 0, rules)


def test_no_rest_lies_face_down_when_the_deal_takes_every_card():
    lines = dict(rule_sentences(Rules(ranks="A 2 3 4 5"), players=4))
    assert "the ocean starts empty" in lines["Deal"]


def test_an_ask_may_be_in_the_ninth_set_which_is_no_half_suit():
    assert "half-suit" not in dict(rule_sentences(Rules.named("literature-54")))["Ask"]
