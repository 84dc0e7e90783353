"""The reader's own seat, which sentences address as "you"."""

from . import per_language, pgettext
from .likeness import same_name, unaccented
from .store import catalogue

YOU = "You"  # marks that seat, in saved games too, whatever the language


def reads_as_you(name: str) -> bool:
    return same_name(unaccented(name), unaccented(shown(YOU)))


@per_language(1024)
def shown(name: str) -> str:
    """A player's name as a page shows it. Ours, in the context "player", are translated."""
    if name == YOU:
        return pgettext("the reader's own seat", "You")
    if reads_as_you(name):  # In Spanish, someone called Tú must not pass for the reader.
        return pgettext("a name like “You”", "“{name}”", name=name)
    return catalogue().pgettext("player", name)
