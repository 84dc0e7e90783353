"""Cards and books made of a teacher's words, and numerals for the young."""

import re

import pytest

from gofish_core.engine import Ask, Card, Game, Rules, events
from gofish_core.render.looks import letters, look_of
from gofish_core.render.narration import Narrator
from gofish_core.render.scene import Scene
from gofish_core.render.sight import Sight


@pytest.mark.parametrize("word", ["butterfly", "la tortuga", "W" * 30, "図" * 30, "नमस्ते"])
def test_a_word_is_whole_on_its_book_and_in_a_picture(word):
    rules = Rules((word, "cat"), 2, 2, cards="words", question="Please, " * 9 + "…?")
    assert look_of(rules).book(word).corner == word
    game = Game.arrange([f"{word}, cat", f"{word}, cat"], rules=rules).play(Ask(1, word))
    asked = next(at for at, it in enumerate(game.events, 1) if isinstance(it, events.Asked))
    svg = Scene(Sight.at(game, 0, asked), Narrator(rules, ("You", "Bo")), "Caption").svg()
    drawn = "".join(re.findall("<text.*?>(.*?)</text>", svg)).replace(" ", "")
    assert drawn.count(word.replace(" ", "")) == 2  # on the card, and in the bubble


@pytest.mark.parametrize(
    ("word", "room"),
    [("das Meerschweinchen", 15), ("die Schildkröte", 11), ("👩‍🚀", 2), ("図書館", 4)],
)
def test_a_line_has_room_for_the_longest_word(word, room):
    assert letters(word) == room


def test_young_players_keep_their_creatures_but_make_ten_keeps_its_frames():
    three = Card("3", "♠")
    assert "gf-art-rank-3" in look_of(Rules(), young=True).card(three).style
    assert "gf-art" not in look_of(Rules.named("make-ten"), young=True).card(three).style
