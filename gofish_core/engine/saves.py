"""The saved form of a game. It holds the deck's order, so no shuffle has to be repeated."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..locale import pgettext
from .deal import Deal
from .errors import DamagedSave, Refusal
from .moves import Ask, Claim, Move, Pass
from .rules import Rules

VERSION = 1
MAX_BYTES = 1_000_000
GAME_FORMAT = "gofish-game"


def _called(what: str) -> str:
    """What was being read, as a refusal names it."""
    names = {
        "draft": pgettext("being read", "draft"),
        "file": pgettext("being read", "file"),
        "game": pgettext("being read", "game"),
        "homework": pgettext("being read", "homework"),
        "lesson": pgettext("being read", "lesson"),
        "link": pgettext("being read", "link"),
        "list of hand-ins": pgettext("being read", "list of hand-ins"),
        "request": pgettext("being read", "request"),
        "review": pgettext("being read", "review"),
        "saved game": pgettext("being read", "saved game"),
        "step": pgettext("being read", "step"),
    }
    return names.get(what, what)


def dumps(data: object) -> str:
    # ASCII with escapes comes through any editor's choice of encoding unharmed.
    text = json.dumps(data, separators=(",", ":"))
    if len(text) < MAX_BYTES:
        return text
    # A long match with long words in another script is a third of the size without them.
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def loads(text: str | bytes | memoryview, what: str = "game") -> Any:
    if len(text) > MAX_BYTES:
        raise DamagedSave(
            "That is too big to be a saved {what}: the limit is {limit:,} bytes.",
            what=_called(what),
            limit=MAX_BYTES,
        )
    try:
        # Given bytes, json deals with the byte order marks that Windows editors add.
        return json.loads(text.encode() if isinstance(text, str) else bytes(text))
    except json.JSONDecodeError as error:
        raise DamagedSave(
            "That is not a saved {what}, or it is damaged at line {line}, column {column}.",
            what=_called(what),
            line=error.lineno,
            column=error.colno,
        ) from error
    except (ValueError, RecursionError) as error:
        raise DamagedSave(
            "That is not a saved {what}: it can't be read as one.", what=_called(what)
        ) from error


def stamped(kind: str, **fields: object) -> dict[str, Any]:
    return {"format": kind, "version": VERSION, **fields}


def check_stamp(data: object, kind: str) -> dict[str, Any]:
    if not isinstance(data, dict) or not _is_ours(data.get("format")):
        raise DamagedSave("That was not saved by Go Fish.")
    if type(data.get("version")) is not int or data["version"] < 1:
        raise DamagedSave("That save is damaged: it has no version number.")
    if data["version"] > VERSION:
        raise DamagedSave(
            "That was saved by a newer version of Go Fish (format {version}; this one reads "
            "{known}). Update Go Fish to open it.",
            version=data["version"],
            known=VERSION,
        )
    if data["format"] != kind:
        raise DamagedSave(
            "That is a “{found}” save, and this needs a “{kind}” one.",
            found=data["format"],
            kind=kind,
        )
    return data


def _is_ours(kind: object) -> bool:
    return isinstance(kind, str) and re.fullmatch(r"gofish-[\w-]{1,30}", kind) is not None


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Report data of the wrong shape as damage."""
    try:
        yield
    except DamagedSave:
        raise
    except Refusal as error:
        raise DamagedSave("That {what} is damaged. {why}", what=_called(what), why=error) from error
    except KeyError as error:
        raise DamagedSave(
            "That {what} is damaged: {part} is missing.", what=_called(what), part=str(error)
        ) from error
    except (
        AttributeError,
        IndexError,
        OverflowError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise DamagedSave(
            "That {what} is damaged: part of it has the wrong form.", what=_called(what)
        ) from error


def write_game(rules: Rules, deal: Deal, moves: Sequence[Move]) -> dict[str, Any]:
    return stamped(
        GAME_FORMAT,
        rules=rules.changes(),
        deck=[repr(card) for card in deal.deck],
        hand_sizes=list(deal.hand_sizes),
        first=deal.first,
        moves=[_written(move) for move in moves],
    )


def read_game(data: object) -> tuple[Rules, Deal, list[Move]]:
    saved = check_stamp(data, GAME_FORMAT)
    rules = Rules(**saved["rules"])
    _list_of(str, saved["rules"].get("ranks", []), "ranks")
    cards = {repr(card): card for card in rules.deck}
    if strangers := [name for name in _list_of(str, saved["deck"], "deck") if name not in cards]:
        raise Refusal("“{card}” is not a card of its deck.", card=strangers[0][:20])
    deck = tuple(cards[name] for name in saved["deck"])
    deal = Deal(deck, tuple(_list_of(int, saved["hand_sizes"], "hand_sizes")), saved["first"])
    return rules, deal, [_read_move(move) for move in _list_of(list, saved["moves"], "moves")]


def _written(move: Move) -> list[object]:
    if isinstance(move, Claim):
        return ["claim", move.book, list(move.holders)]
    return ["pass", move.target] if isinstance(move, Pass) else list(move)


def _read_move(written: list[object]) -> Move:
    match written:
        case ["claim", str(book), list(holders)]:
            return Claim(book, tuple(holders))
        case ["pass", int(target)]:
            return Pass(target)
        case [int(target), str(wanted)]:
            return Ask(target, wanted)
    raise Refusal("The part called “{field}” has the wrong form.", field="moves")


def _list_of(kind: type, items: object, field: str) -> Sequence[Any]:
    if not isinstance(items, list | tuple) or any(type(item) is not kind for item in items):
        raise Refusal("The part called “{field}” has the wrong form.", field=field)
    return items
