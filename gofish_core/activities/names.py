"""What a person may be called: one rule for rooms, the table, the desk and Follow."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from ..engine import Refusal
from ..render.narration import YOU

MAX_NAME = 20

# Not spaces to Unicode, but drawn as a gap: Hangul fillers, blank Braille and the like.
_GAPS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# Joiners, variation selectors and flag tags. Persian, Indic scripts and emoji need them.
_SHAPING = (
    "[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
# The rest of what is drawn as nothing, with the controls that turn text round.
_UNSEEN = re.compile(
    f"(?!{_SHAPING})[\xad\u061c\u17b4\u17b5\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"
    "\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_SHAPING_NOTHING = re.compile(rf"(?:^|(?<=[\sA-Za-z])){_SHAPING}+")
# Each Latin letter or sign, and the Cyrillic, Greek and other ones that are drawn like it.
_TWINS = {
    **{"A": "\u0410\u0391", "B": "\u0412\u0392", "C": "\u0421", "E": "\u0415\u0395"},
    **{"H": "\u041d\u0397", "J": "\u0408", "K": "\u041a\u039a", "M": "\u041c\u039c"},
    **{"N": "\u039d", "O": "\u041e\u039f", "P": "\u0420\u03a1", "S": "\u0405"},
    **{"T": "\u0422\u03a4", "X": "\u0425\u03a7", "Y": "\u04ae\u03a5", "Z": "\u0396"},
    **{"a": "\u0430\u0251", "c": "\u0441", "d": "\u0501", "e": "\u0435", "g": "\u0261"},
    **{"h": "\u04bb", "i": "\u0456", "j": "\u0458\u03f3", "l": "I\u0406\u04c0\u0399"},
    **{"o": "\u043e\u03bf", "p": "\u0440", "s": "\u0455", "v": "\u03bd", "x": "\u0445"},
    **{"y": "\u0443", "'": "\u2018\u2019\u02bc", "-": "\u2010\u2012\u2013\u2212"},
}
_AS_LATIN = {ord(twin): latin for latin, twins in _TWINS.items() for twin in twins}


def clean_name(text: str) -> str:
    """The name as it is shown and kept. One that would look blank comes back empty."""
    seen = _SHAPING_NOTHING.sub("", _UNSEEN.sub("", _GAPS.sub(" ", text)))
    name = " ".join(unicodedata.normalize("NFC", seen).split())
    if len(name) > MAX_NAME:
        raise Refusal(f"“{name[:MAX_NAME]}…” is too long for a name: the limit is {MAX_NAME}.")
    kinds = set(map(unicodedata.category, name))
    if kinds & {"Cc", "Cs"}:
        raise Refusal("A name can't hold control characters.")
    if kinds <= {"Mn", "Me", "Cf", "Zs"}:
        return ""
    return YOU if same_name(name, YOU) else name


def same_name(one: str, other: str) -> bool:
    """Whether a reader could take one for the other. Capitals make no difference; accents do."""
    (spelling, shape), (other_spelling, other_shape) = _looks(one), _looks(other)
    return spelling == other_spelling or shape == other_shape


def is_taken(name: str, names: Iterable[str]) -> bool:
    return any(same_name(name, other) for other in names)


def told_apart(stored: Iterable[str]) -> list[str]:
    """Names from a saved game or a link, which must open: a look-alike gets a number."""
    names = list(map(clean_name, stored))
    for at, name in enumerate(names):
        if name and is_taken(name, names[:at]):
            numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in count(2))
            names[at] = next(it for it in numbered if not is_taken(it, names))
    return names


@lru_cache(maxsize=1024)
def _looks(name: str) -> tuple[str, str]:
    """The spelling and the shape. They stay apart, or Ian would be Lan by way of "lan"."""
    seen = re.sub(_SHAPING, "", _UNSEEN.sub("", _GAPS.sub(" ", name)))
    letters = " ".join(unicodedata.normalize("NFKD", seen).split())
    return letters.casefold(), letters.translate(_AS_LATIN)
