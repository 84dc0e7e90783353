"""A refusal translates its own message, once."""

import ast
import pickle

import pytest

from gofish_core import Game, IllegalMove, Refusal
from gofish_core.engine.following import Conflict
from gofish_core.engine.moves import Rule
from gofish_core.locale import gettext, speaking
from gofish_core.locale.upkeep.sources import PACKAGE, REFUSALS

OURS = "It isn't your turn."


def test_the_message_is_in_the_readers_language():
    with speaking("es"):
        assert str(Refusal(OURS)) == gettext(OURS) != OURS
        assert str(Refusal()) == ""
        with pytest.raises(Refusal, match=r"no para 99"):
            Game.deal(players=99)


@pytest.mark.parametrize("text", [OURS, "{name} {", "{{0}}", "C#f", ""])
def test_a_users_words_are_neither_looked_up_nor_filled_in(text):
    with speaking("es"):
        assert str(Refusal.as_is(text)) == text
        assert str(Refusal("“{name}”?", name=text)) == f"“{text}”?"


def test_a_programs_own_message_may_hold_braces():
    assert str(Refusal("Not {'a': 1}")) == "Not {'a': 1}"


def test_pickling_keeps_the_message_and_the_details():
    refusals = IllegalMove.as_is(OURS, Rule.BOOK), Conflict("{name}", [2, 1], name="{x}")
    with speaking("es"):
        illegal, conflict = pickle.loads(pickle.dumps(refusals))
    assert (type(illegal), str(illegal), illegal.rule) == (IllegalMove, OURS, Rule.BOOK)
    assert (type(conflict), str(conflict), conflict.moves) == (Conflict, "{x}", (1, 2))


def test_every_message_that_is_looked_up_can_be_extracted():
    """Any other text goes through `as_is`, and a new kind of refusal is listed in REFUSALS."""
    unlisted, worded = set(), []
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.ClassDef(name, [ast.Name(base)]) if base in REFUSALS:
                    unlisted |= {name} - {*REFUSALS}
                case ast.Call(ast.Name(name), [message, *_]) if name in REFUSALS:
                    if not isinstance(message, ast.Constant) and not ast.unparse(message).isupper():
                        worded.append(f"{path.name}:{node.lineno}")
    assert worded == []
    assert unlisted == {"BotFault", "TooMany"}  # These are not given a message.
