import random
import unicodedata

import pytest

from gofish_core import Game, Rules
from gofish_core.engine import ImpossibleGame
from gofish_core.engine.word_lists import read_words

CLEAN = ("chat", "café", "la souris")
EMOJI = ("👨‍👩‍👧‍👦", "👨‍👩‍👧", "👍", "👍🏽", "❤️", "1️⃣", "🇫🇷", "🏳️‍🌈")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffchat\r\ncafé\r\nla souris\r\n",
        "chat\rcafé\rla souris",
        "\n  chat \n\n\u200b\n\tcafé\u00a0\nla\u00a0 souris\n \n",
        "chat\t\t\ncafé\t\t\n\t\t\nla souris\t\t",
        "chat,,\ncafé,,\n,,\nla souris,,",
        ";chat;\n;café;\n;la souris;",
        '"chat",\n"café",\n"",\n"la\nsouris",',
        '"chat",""\n"café",""\n"la souris",""',
        "1. chat\n2. café\n3. la souris",
        "1)chat\n2)café\n4)la souris",
        "1\tchat\n2\tcafé\n3\tla souris",
        "9. chat\n10. café\nla souris",
        "•\tchat\n- café\n* la souris",
        unicodedata.normalize("NFD", "chat\ncafé\nla souris"),
        "\u202achat\u202c\ncafé\u200e\nla souris",
    ],
)
def test_a_pasted_list_reads_as_the_clean_one(typed):
    assert read_words(typed) == CLEAN


@pytest.mark.parametrize(
    "words",
    [
        EMOJI,
        ("ou", "où", "si", "sí"),
        ("قطة", "כלב", "猫", "बिल्ली", "می\u200cخواهم", "Τι κάνεις;"),  # noqa: RUF001
        ("1. Mai", "3. Oktober", "25. Dezember"),
        ("1", "2", "3", "1,5", "2.5", "-ing", "1 cat", "2 cats"),
        ("yes, please", "no"),
        ("<b>x</b>", "{rank}", 'say "hi"', '"Hi" he said', "K", "king", "it's"),
    ],
)
def test_words_are_kept_as_written(words):
    assert read_words("\n".join(words)) == words
    game = Game.deal(seed=1, rules=Rules("\n".join(words), hand_size=2, cards="words"))
    assert Game.from_json(game.to_json()).rules.ranks == words


def test_quotes_keep_commas_and_doubled_quotes():
    assert read_words('"a, b, c"\n"say ""hi"""') == ("a, b, c", 'say "hi"')


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("cat\n\ndog\tchien", "Line 3, .* more than one column"),
        ("cat\ndog;chien", "Line 2, .* more than one column"),
        ("cat, chat\ndog, chien", "Line 1, .* more than one column"),
        ('"cat","chat"\n"dog","chien"', "Line 1, .* more than one column"),
        ("cat, dog, fish", "Line 1, .* own line"),
        ("1,2,3,4\n", "Line 1, .* own line"),
        ("\n猫、犬", "Line 2, .* own line"),
        ("cat\tdog", "Line 1, .* own line"),
        ("cat\n\ndog\nCat", "“cat” is in the list twice: on line 1 and on line 4"),
        ("café\ncafe\u0301", "line 1 and on line 2"),
        ("❤\n❤️", "line 1 and on line 2"),
        (" \n", "has none"),
        ("\ncat", "only one, on line 2"),
        ("\n\n".join(f"w{n}" for n in range(22)), "has 22: .*“w20”, on line 41"),
        ("cat\n" + "x" * 3000, "Line 2, .* too long .* 3000 characters"),
        ("cat\n" * 3000, "12,000 characters long"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause_and_line(typed, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        read_words(typed)


def test_reading_a_deck_again_changes_nothing():
    rng, read = random.Random(1), 0
    pieces = [*'ae\u0301"",;\t \u00a0\u200b\u200d\ufeff\r-•', "1. ", "2. ", "Σ", *EMOJI]
    for _ in range(2000):
        lines = ("".join(rng.choices(pieces, k=rng.randrange(6))) for _ in range(4))
        try:
            words = read_words("\n".join(lines))
        except ImpossibleGame:
            continue
        read += 1
        assert read_words(words) == words
    assert read > 500
