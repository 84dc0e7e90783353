"""A held card can always be put down, and never hides the way to claim."""

import json
import re
from html import unescape

import pytest

from gofish_core import Game, Rules
from gofish_core.activities.play.play import play
from gofish_core.activities.play.table_links import usual_players
from gofish_core.engine.rules import VARIANTS


def buttons(table):
    found = re.findall(r'<button[^>]*data-do="(.*?)"', table.frame()["table"])
    return [json.loads(unescape(action)) for action in found]


def dealt(variant):
    rules = Rules.named(variant)
    return play(usual_players(rules, max(3, rules.player_counts[0])), seed=1, rules=rules)


@pytest.mark.parametrize("variant", VARIANTS)
def test_whatever_is_tapped_can_be_put_down(variant):
    start = dealt(variant)
    reached = [start]
    for _ in range(3):
        taps = [it for it in buttons(reached[-1]) if it["do"] in ("hold", "pick")]
        reached.append(reached[-1].act(taps[0]))
    for table in reached[1:]:
        assert table != start
        assert {"do": "put_down"} in buttons(table)
        assert table.forward("put_down") == start
        assert ({"do": "claim_set", "book": ""} in buttons(table)) == start.line.game.rules.teams


def test_a_claim_can_be_cancelled_at_each_stage():
    start = dealt("literature")
    choosing = start.forward("claim_set", "")
    for table in (choosing, choosing.forward("claim_set", "low ♠")):
        assert {"do": "put_down"} in buttons(table)
        assert table.forward("put_down") == start


def test_tapping_a_whole_half_suit_says_to_claim_it():
    rules = Rules.named("literature", ranks="2 3 4")
    hands = ["2S 3S 4S 2H", "3H 4H", "2D 3D", "4D", "2C 3C", "4C"]
    table = play(usual_players(rules), game=Game.arrange(hands, rules=rules))
    whole = next(it for it, cards in rules.pack.groups.items() if repr(cards[0]) == "2♠")
    holding = table.on_hold(whole)
    assert "Claim it" in holding.prompt
    assert {"do": "claim_set", "book": ""} in buttons(holding)


def test_a_claim_that_gives_someone_more_cards_than_they_hold_can_be_mended():
    rules = Rules.named("literature", ranks="2 3 4")
    game = Game.arrange(["2♠", "2♥ 2♦", "3♠", "3♥ 3♦", "4♠ 2♣ 3♣", "4♥ 4♦ 4♣"], rules=rules)
    claiming = play(usual_players(rules), game=game).forward("claim_set", "low ♠")
    stopped = claiming.forward("holder", 1, 2).forward("holder", 2, 2).forward("claim")
    assert stopped.remark == "Count again: you gave Cy 2 of these, but Cy's whole hand is 1."
    assert stopped.line.game == game
    assert stopped.forward("holder", 2, 4).forward("claim").line.game.scores[0] == 1
