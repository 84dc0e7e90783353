import textwrap
from random import Random
from urllib.parse import quote

import pytest

from gofish_core.activities.homework import codes
from gofish_core.activities.homework.codes import ALPHABET, BadCode, HandIn
from gofish_core.activities.homework.pasted import codes_in
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.own_lesson.setting import IDS

ANA = HandIn("Ana", 5, 9, (Cell(), Cell(0, 2), Cell(passed=True), Cell(3)))
ZOE = HandIn("Zoë O’Neil", IDS[-1], 10, (Cell(1),) * 20)


def read(text):
    return [it.what for it in codes_in(text)]


def test_any_work_comes_back_whole():
    rng = Random(1)
    for _ in range(300):
        name = "".join(rng.choices("aZé李م🐟=", k=rng.randint(1, 20)))
        cells = [
            Cell(choice := rng.choice([None, 0, 2, 99]), rng.choice([0, 9]), choice is None)
            for _ in range(rng.randint(0, 40))
        ]
        work = HandIn(name, rng.randrange(2**24), rng.randrange(2**16), tuple(cells))
        assert read(work._replace(cells=(*cells, Cell(), Cell())).code()) == [work]


def test_a_code_carries_a_mark_for_each_step_whether_or_not_its_lesson_was_set():
    rng = Random(2)
    for _ in range(100):
        cells = [
            Cell(rng.choice([None, 0, 5]), rng.randrange(3), right=rng.choice([None, True, False]))
            for _ in range(rng.randint(0, 39))
        ]
        tag = rng.choice([rng.choice(IDS), rng.randrange(2**24)])
        work = HandIn("Ana", tag, 7, (*cells, Cell(right=False)))
        assert read(work.code()) == [work]


def test_a_code_is_short_and_has_no_look_alikes():
    assert not set(ALPHABET) & set("0O1IL6SZBU")
    assert len(ANA.code()) == 43
    assert len(ZOE.code()) <= 83


MANGLES = {
    "small letters": str.lower,
    "wrapped": lambda code: "\r\n".join(textwrap.wrap(code, 17, break_on_hyphens=False)),
    "quoted at every letter": "\n> > ".join,
    "smart": lambda code: "“" + code.replace("-", " – ") + "”",
    "no dashes": lambda code: code.replace("-", ""),
    "spaces": lambda code: code.replace("-", "\xa0"),
    "soft hyphens": lambda code: code.replace("-", "\xad\u200b\u2011"),
    "full width": lambda code: "".join(chr(ord(it) + 0xFEE0) for it in code),
    "a row": lambda code: f'3/4/2026 9:05\tkid@example.org\t"{code}"\t25',
    "words that touch it": lambda code: f"here{code}thx",
    "a link": lambda code: f"<https://example.org/hand_ins.html#hand-ins={code}>",
    "a link in a link": lambda code: "https://example.org/?u=" + quote(f"p?hand-ins={code}&x"),
}


@pytest.mark.parametrize("mangle", MANGLES.values(), ids=MANGLES)
def test_codes_survive_the_journey(mangle):
    assert read(f"Hi!\n{mangle(ANA.code())}\n{mangle(ZOE.code())}\nBye") == [ANA, ZOE]


def test_a_code_cut_anywhere_is_named_once_and_spoils_no_other():
    whole = ZOE.code()
    for size in range(4, len(whole)):
        first, cut, last = codes_in(f"{ANA.code()}\n\n{whole[:size]}\n{ANA.code()}")
        assert (first.what, cut.what.why, cut.line, last.what) == (ANA, "cut", 3, ANA)
    assert cut.what.name == ZOE.name
    assert read(f"{ANA.code()}\n{whole[9:]}") == [ANA, BadCode("cut")]


def test_every_mistyped_character_is_noticed():
    whole = ANA.code()
    for at in (at for at in range(4, len(whole)) if whole[at] != "-"):
        for typo in set(ALPHABET + "O1") - {whole[at]}:
            assert [it.why for it in read(whole[:at] + typo + whole[at + 1 :])] == ["cut"]


def test_a_newer_code_is_told_from_a_damaged_one(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(HandIn, "version", 3)
        later.setitem(codes._TAG_BYTES, 3, 6)
        newer = ANA.code()
    assert read(newer) == [BadCode("newer")]


def test_prose_holds_no_code():
    assert read("My big fat dog, falling far. eJxgfaXK2345789Q 2345789 555-2345789 GFA") == []
