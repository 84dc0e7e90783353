import pytest

from gofish_core import Game, Rules
from gofish_core.bots.recall import recall
from tests.playing import positions, random_deals


@pytest.mark.parametrize(
    ("drawn", "lacks"),
    [("2", {"7"}), ("K", {"7", "K"}), ("9", set())],
    ids=["shown", "completes a book", "secret"],
)
def test_only_a_secret_draw_wipes_what_a_player_is_known_to_lack(drawn, lacks):
    game = Game.arrange(["7", "2 K K K"], f"4 {drawn} ...").ask(1, "7").ask(0, "2")
    assert recall(game.view(0)).lacks[1] == lacks


def test_a_dealt_pair_may_leave_a_third_card():
    game = Game.arrange(["7", "7 7 7"], rules=Rules(book_size=2))
    assert "7" not in recall(game.view(0)).lacks[1]


def test_nothing_recalled_is_ever_false():
    facts = 0
    for start in random_deals(3):
        for game in positions(start):
            for hand, holds, lacks in zip(game.hands, *recall(game.view(None)), strict=True):
                held = {card.rank for card in hand}
                assert holds <= held
                assert not lacks & held
                facts += len(holds) + len(lacks)
    assert facts > 1000
