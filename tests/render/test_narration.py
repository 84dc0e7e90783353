import pytest
from IPython.core.formatters import DisplayFormatter

from gofish_core import Game, Rules
from gofish_core.render.inspector import LOG_PAGE, changes, log_html
from gofish_core.render.narration import NAMES, WORDINGS, Narrator, phrases
from gofish_core.render.sight import Sight
from tests.playing import VARIANT_TABLES, finish, random_games

MISS = Game.arrange(["7 7 K", "2 3"], ocean="4♣ ...").ask(1, "7")


def story(game, viewer, names=NAMES):
    narrator = Narrator(game.rules, names[: game.players])
    events = Sight.at(game, viewer, len(game.events)).events
    start = len(game.rewind(0).events)
    return [narrator.event(events, index) for index in range(start, len(events))]


def test_a_miss_is_told_to_the_one_who_fished():
    assert story(MISS, 0) == [
        "You ask Bo for 7s.",
        "Bo has no 7s. “Go fish!”",
        "You draw the 4♣, not a 7.",
        "It's Bo's turn.",
    ]


def test_the_other_player_is_not_told_the_card():
    assert story(MISS, 1, ("Ann", "You")) == [
        "Ann asks you for 7s.",
        "You have no 7s. “Go fish!”",
        "Ann draws a card from the ocean.",
        "It's your turn.",
    ]


def test_a_tie_names_everyone_who_shares_the_win():
    game = Game.arrange(["K K K", "K"], rules=Rules(ranks="A K"), books=["", "A"]).ask(1, "K")
    assert story(game, 0)[-1].endswith("You and Bo share the win with 1 book each.")


@pytest.mark.parametrize("wording", WORDINGS)
def test_every_event_has_a_sentence_and_a_rule(wording):
    rules_met = set()
    for game in (*random_games(each=4), *random_games(each=2, tables=VARIANT_TABLES)):
        narrator = Narrator(game.rules, NAMES[: game.players], wording)
        for events in (game.events, game.view(0).events):
            for index, event in enumerate(events):
                sentence = narrator.event(events, index)
                assert sentence[-1] in ".!”"
                assert not any(slip in sentence for slip in ("{", "None", "You's", "to You"))
                assert all(narrator.rule(event.rule))
                rules_met.add(event.rule.value)
    assert rules_met == set(phrases()["rule"]) - {"forfeited_claim"}


def test_the_inspector_says_what_a_draw_changed():
    shown = len(MISS.events) - 1
    before, after = Sight.at(MISS, 0, shown - 1), Sight.at(MISS, 0, shown)
    assert list(changes(before, after, Narrator(MISS.rules, NAMES[:2]))) == [
        ("ocean", "Ocean", 47, 46, ""),
        (0, "You: cards", 3, 4, "+ 4♣"),
    ]


def test_the_log_reaches_every_event_one_page_at_a_time():
    game = finish(Game.deal(4, seed=1))
    narrator = Narrator(game.rules, NAMES[:4])
    for shown in range(1, len(game.events) + 1, 3):
        page = log_html(game.events, shown, narrator)
        assert page.count("aria-current") == 1
        assert page.count("<li") <= LOG_PAGE + 3


def test_games_views_and_events_show_in_a_notebook_as_picture_and_text():
    def shown(value):
        return DisplayFormatter().format(value)[0]

    assert shown(MISS.view(1))["text/plain"].startswith("Seat 0: ? ? ? ?\nSeat 1: 2♠ 3♠\n")
    assert "4♣" in shown(MISS)["text/plain"]
    assert "4♣" in shown(MISS)["image/svg+xml"]
    assert "4♣" not in str(shown(MISS.view(1)))
    for event in finish(MISS).events:
        assert shown(event)["text/plain"][-1] in ".!”"
        assert "Rule: " in shown(event)["text/html"]
