"""Names in the order of a class list. The static site has no collation tables to ask."""

import re
import unicodedata

_LAST = "\U0010ffff"
# Letters of their own, which follow the one that they are built on, and letters with no
# decomposition, which go with their plain forms.
_SORTED_AS = str.maketrans(
    {"ñ": f"n{_LAST}", "й": f"и{_LAST}", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict(zip("øłđðħ\N{LATIN SMALL LETTER DOTLESS I}", "olddhi", strict=True))
)


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key. Case is ignored, accents only break a tie, Ñ follows N, and 2 precedes 10."""
    folded = unicodedata.normalize("NFKC", name.casefold())
    letters = unicodedata.normalize("NFD", folded.translate(_SORTED_AS)).replace("-", " ")
    bare = "".join(it for it in letters if it.isalnum() or it in (" ", _LAST))
    return re.sub(r"\d+", lambda it: it[0].zfill(9), bare.strip()), folded
