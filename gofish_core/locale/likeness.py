"""Which words a reader could take for each other."""

import re
import unicodedata
from functools import lru_cache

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


def visible(text: str) -> str:
    """Without what is drawn as nothing, and with plain spaces for what is drawn as a gap."""
    return _SHAPING_NOTHING.sub("", _UNSEEN.sub("", _GAPS.sub(" ", text)))


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


def same_name(one: str, other: str) -> bool:
    """Whether a reader could take one for the other. Capitals make no difference; accents do."""
    (spelling, shape), (other_spelling, other_shape) = _looks(one), _looks(other)
    return spelling == other_spelling or shape == other_shape


@lru_cache(maxsize=1024)
def _looks(name: str) -> tuple[str, str]:
    """The spelling and the shape. They stay apart, or Ian would be Lan by way of "lan"."""
    seen = re.sub(_SHAPING, "", _UNSEEN.sub("", _GAPS.sub(" ", name)))
    letters = " ".join(unicodedata.normalize("NFKD", seen).split())
    return letters.casefold(), letters.translate(_AS_LATIN)
