"""Cards and books made of a teacher's words, and numerals for the young."""

import random

import pytest

from gofish_core.engine import Card, Rules
from gofish_core.render.looks import letters, look_of


def tags(*words):
    rules = Rules(words, cards="words")
    return [look_of(rules).book(word).corner for word in rules.ranks]


def test_books_are_labelled_by_what_tells_them_apart():
    assert tags("la tortuga", "la ballena", "el pez", "el pulpo") == [
        "tort",
        "ball",
        "pez",
        "pulpo",
    ]
    assert tags("das Schwein", "die Schwalbe", "der Hund") == ["Schwe", "Schwa", "Hund"]
    assert tags("le livre", "la livre", "👩‍🚀", "नमस्ते") == ["le livre", "la livre", "👩‍🚀", "नमस्ते"]


def test_no_two_books_share_a_label():
    rng = random.Random(0)
    for _ in range(200):
        parts = ["".join(rng.choices("ab", k=rng.randint(1, 8))) for _ in range(6)]
        words = {" ".join(rng.sample(parts, rng.randint(1, 2))) for _ in range(12)}
        assert len(set(tags(*sorted(words)))) == len(words)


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
