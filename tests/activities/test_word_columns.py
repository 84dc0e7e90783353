import random

import pytest

from gofish_core import Rules
from gofish_core.activities.variants.words import FORMAT, word_deck
from gofish_core.engine import ImpossibleGame

FRENCH = ("lapin", "arc-en-ciel", "pomme de terre")
ENGLISH = ("rabbit", "rainbow", "hot potato")
LINES = [
    *(f"{{}}{gap}{{}}" for gap in (" - ", "- ", " -", "--", " \u2013 ", "\u2013", "—", " — ")),
    *(f"{{}}{gap}{{}}" for gap in ("=", " = ", ":", ": ", "\u00a0: ", "\uff1a", " / ", " | ")),
    *(f"{{}}{gap}{{}}" for gap in ("\t", "\t\t", "\t-\t", "  ", "   -   ", " ..... ", "\u3000 ")),
    *(f"{{}}{gap}{{}}" for gap in ("->", " --> ", " => ", " → ", " <-> ", "➡️", ",", ", ", ";")),
    *("{} ({})", "{} [{}]", '"{}","{}"', '"{}";"{}";', ",{},,{},", "| {} | {} |", "• {} - {}"),
]


def typed(text, **more):
    """As the browser sends it: a list that had no columns had no field for one."""
    return word_deck().on_edit({"words": text, "book_size": "2", "players": "2", **more})


def cards(deck):
    return deck.reading.rules.ranks if deck.reading.rules else deck.reading.problem


def listed(line):
    return "\n".join(line.format(*pair) for pair in zip(FRENCH, ENGLISH, strict=True))


@pytest.mark.parametrize("line", LINES)
def test_two_columns_offer_a_choice(line):
    text = listed(line)
    assert cards(typed(text)) == FRENCH
    assert cards(typed(text, column="2")) == ENGLISH
    assert "Column 2: rabbit" in typed(text).html()
    with pytest.raises(ImpossibleGame, match="Line 1, "):
        Rules(text, cards="words")


def test_each_line_may_be_written_in_its_own_way():
    rng = random.Random(1)
    for _ in range(200):
        pairs = zip(rng.choices(LINES, k=3), FRENCH, ENGLISH, strict=True)
        text = "\n".join(line.format(*pair) for line, *pair in pairs)
        assert cards(typed(text, column="2")) == ENGLISH, text


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("1. oui - yes, sure\n2. non - no", "2", ("yes, sure", "no")),
        ("chat (m) = cat\nsouris (f) = mouse", "1", ("chat (m)", "souris (f)")),
        ('"a - b, c",x\nd,"y, z"', "1", ("a - b, c", "d")),
        ("7 - 3 = 4\n8 - 2 = 6", "", ("7 - 3", "8 - 2")),
        ("un - 1\ndeux - 2", "2", ("1", "2")),
        ("1 - un\n2 - deux", "", ("un", "deux")),
        ("| a | b |\n|---|:--|\n| c | d |", "2", ("b", "d")),
        ("chat\tcat\tKatze\n\tdog\tHund", "3", ("Katze", "Hund")),
        ("chat-cat\nchien-dog", "2", ("cat", "dog")),
        ("chat - cat\nchien - dog", "0", ("chat - cat", "chien - dog")),
        ("chat\tcat\nchien\tdog", "7", ("chat", "chien")),
    ],
)
def test_a_column_keeps_its_own_marks(text, column, words):
    assert cards(typed(text, column=column)) == words


@pytest.mark.parametrize(
    "words",
    [
        ("arc-en-ciel", "peut-être", "chat"),
        ("grand-père", "grand-mère"),
        ("10:30", "9:15"),
        ("7 - 3", "8 \u2212 2", "9\u20131", "6 / 2"),
        ("1,5", "2,5"),
        ("-ing", "-ed", "un-"),
        ("ami(e)", "joli(e)"),
        ("Do you have a ___ here", "It is ___ today"),
        ("yes, please", "no", "chat (m)", "la souris"),
    ],
)
def test_one_column_stays_whole(words):
    assert cards(typed("\n".join(words))) == words


def test_a_plain_list_has_no_choice_to_make():
    assert 'name="column"' not in word_deck().html()


def test_a_line_that_lacks_the_column_is_named_and_the_choice_stays():
    deck = typed("Animals\n\nchat - cat\nchien - dog")
    assert "Line 1, “Animals”, has only one column" in cards(deck)
    assert 'name="column"' in deck.html()
    assert "Line 3, “mouse”, has nothing in column 1" in cards(typed("a,b\nc,d\n,mouse"))


def test_a_link_keeps_its_cards():
    text = listed("{} - {}")
    for deck in (typed(text), typed(text, column="2")):
        assert cards(word_deck().resume(deck.bookmark())) == cards(deck)
    form = {"words": text, "question": "", "book_size": "2", "players": "2"}
    released = word_deck().resume({"format": FORMAT, "version": 1, "form": form})
    assert cards(released) == tuple(text.splitlines())
    assert cards(word_deck().resume(released.bookmark())) == cards(released)
