"""The words of a transcript: those that the buttons write, and those that people type."""

import re
import unicodedata

from ...engine import Unreadable
from ...engine.notation import plain

MAX_LINE = 200
_APOSTROPHES = "'’\u2018`"

# The patterns work on `words_of(line)`, where every word, and every run of punctuation (as a
# comma), is followed by one space.
GAP = "(?:, )?"
NUMBERING = r"(?:, )?(?:(?:move |turn )?\d+ (?:, )?)?"
COUNTS = {"a": 1, "an": 1, "no": 0, "none": 0, "one": 1, "two": 2, "three": 3, "four": 4}
RANK = (
    r"(?:(?:10|[1-9atjqk]|ace|one|two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave"
    r"|queen|king)(?:e?s)?)"
)
SOME = "(?:(?:a|an|any|some|the|all|of|more|his|her|their|your|my) )*"
SAYS = "(?:says|said|answers|answered|replies|replied) "
ASKS = "(?:asks|asked|ask) "
POLITE = "(?:(?:hey|hi|ok|okay|so|um|now|and|then|please) (?:, )?)*"
REQUEST = (
    "(?:(?:do|dyou|did) (?:you )?(?:happen to )?(?:have|got)|(?:have you|you have|you)(?: got)?"
    "|(?:can|could|may) i (?:please )?(?:have|get)|(?:give|hand|pass) me|gimme|i want|i need"
    "|(?:id|i would) like|(?:if|whether) (?:he|she|they) (?:has|had|have)(?: got)?"
    "|(?:got |have )?any) "
)
CLAUSES = {
    "fish": (
        f"(?:{SAYS}{GAP})?(?:go {GAP}fish(?:ing)?|gofish|goes fishing|fish|nope|nah|miss"
        f"|(?:dont|do not|havent|have not|doesnt|does not)(?: have| got)?(?: any)?"
        f"(?: (?P<rank>{RANK}))?) "
    ),
    "unlucky": "(?:not lucky|no luck|unlucky) ",
    "lucky": "(?:(?:is|was|gets|got|a) )?lucky (?:draw )?",
    "draws": f"(?:draws|drew) {GAP}{SOME}(?P<rank>{RANK}) ",
    "book": (
        "(?:(?:(?:lays|laid|puts|put) down|makes|made) (?:a )?(?:(?:book|set|pair) )?"
        "|(?:(?:has|have|got) )?(?:a )?(?:books|booked|book|set|pair) )"
        f"(?:of )?(?:{GAP}{SOME}(?P<rank>{RANK}) )?"
    ),
    "count": (
        "(?:(?:(?:(?P<gets>gets|got)|gives|gave|(?:hands|handed)(?: over)?|has|had|have(?: got)?"
        f"|ive got|heres|here is|here are|take) |{SAYS})(?:her |him |them )?{GAP})?"
        f"(?:just |only )?(?P<count>\\d|{'|'.join(COUNTS)}) "
        f"(?:cards? |of them |(?P<rank>{RANK}) )?"
    ),
    "filler": (
        "(?:,|and|then|yes|yeah|yep|sure|sorry|please|thanks|thank you|he|she|they|i do|i|thats"
        f"|here you (?:are|go)|here|goes again) |{SAYS}"
    ),
}
ASKING = re.compile(rf"\b(?:{ASKS}|(?:for |{REQUEST}){SOME}{RANK} )")
NEWS = re.compile(r"\b(?:books|booked|draws|drew|gives|gave|lucky) ")
# In a title, a number after one of these words or in a date is no rank. Nor are "a" and "as".
NO_RANK = re.compile(
    r"\b(?:(?:game|round|class|year|grade|table|room|group|week|lesson|period) (?:, )?\w+ "
    r"|\d+ , \d+ , \d+ |as? )"
)


def words_of(line: str) -> str:
    if len(line.strip()) > MAX_LINE:
        raise Unreadable(f"A line can have {MAX_LINE} characters at most.")
    text = re.sub(f"[{_APOSTROPHES}]", "", plain(line.strip()))
    marked = "".join(" , " if _is_punctuation(letter) else letter for letter in text)
    return re.sub("(?:, )+", ", ", "".join(f"{word} " for word in marked.split()))


def word_spans(line: str) -> list[tuple[int, int]]:
    """Where each word of `words_of(line)` starts and ends."""
    bare = "".join(" " if _is_punctuation(it) and it not in _APOSTROPHES else it for it in line)
    return [word.span() for word in re.finditer(r"\S+", bare)]


def is_note(line: str) -> bool:
    return bool(re.match(r"[\s\ufeff]*#", line))


def _is_punctuation(letter: str) -> bool:
    return unicodedata.category(letter).startswith(("P", "Sm"))


def unaccented(words: str) -> str:
    letters = unicodedata.normalize("NFD", words)
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))
