# ruff: noqa: RUF001
import random
from itertools import combinations

import pytest

from gofish_core.activities.names import clean_name, is_taken, same_name, told_apart
from gofish_core.engine import Refusal

UNSEEN = "\u200b\u200c\u200d\u200e\u202e\u2060\u2066\ufeff\xad\ufe0f\u034f\U000e0041\U000e0001"
GAPS = " \t\xa0\u3000\u3164\u2800\u115f\uffa0"
REAL = [
    *("Ada", "Zoë", "Zoe", "Ian", "Lan", "Miss Lee", "O'Neil", "Nguyễn", "李明", "민준", "Вера"),
    *("Vera", "Νίκος", "שרה", "สมชาย", "प्रिया", "🐟", "❤\ufe0f", "1\ufe0f\u20e3", "葛\U000e0100"),
    "علی\u200cرضا",
    "ശരവണന്\u200d",
    "ශ්\u200dරී",
    "👩\u200d🚀 Jo",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]


def test_real_names_are_kept_whole_and_apart():
    assert [clean_name(name) for name in REAL] == REAL
    assert [pair for pair in combinations(REAL, 2) if same_name(*pair)] == []


def test_what_cannot_be_seen_makes_no_new_name():
    dice = random.Random(1)
    for name in REAL * 10:
        at = dice.randrange(len(name) + 1)
        typed = dice.choice(GAPS) + name[:at] + dice.choice(UNSEEN) + name[at:] + dice.choice(GAPS)
        cleaned = clean_name(typed)
        assert same_name(cleaned, name)
        assert clean_name(cleaned) == cleaned
    assert {clean_name(f"Ada{it}") for it in UNSEEN + GAPS} == {"Ada"}


@pytest.mark.parametrize("typed", [*UNSEEN, *GAPS, UNSEEN + GAPS, "\u0301", "\u0301 \u200d"])
def test_a_name_that_looks_blank_is_blank(typed):
    assert clean_name(typed) == ""


@pytest.mark.parametrize(
    "typed", ["ADA", "\u0410d\u0430", "\uff21da", "\U0001d400da", "Zoe\u0308", "lan", "O\u2019Neil"]
)
def test_look_alikes_are_taken(typed):
    assert is_taken(clean_name(typed), ["Ada", "Zoë", "Ian", "O'Neil"])


def test_you_is_you_however_it_is_typed():
    assert {clean_name(it) for it in ("you", "You\u200b", "Y\u043eu")} == {"You"}


@pytest.mark.parametrize(("typed", "cause"), [("x" * 21, "too long"), ("A\x00", "control")])
def test_refusals_name_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(typed)


def test_stored_look_alikes_are_numbered():
    stored = ["Ada", "Ada\u200b", "Ada 2", "\u200b", "", "x" * 20, "\u0445" * 20]
    assert told_apart(stored) == ["Ada", "Ada 3", "Ada 2", "", "", "x" * 20, "\u0445" * 17 + " 2"]
