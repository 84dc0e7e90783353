"""Reads, updates and compiles the catalogues."""

import io
from copy import deepcopy
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from .faults import faults, is_malformed

FOLDER = Path(__file__).parents[1]


def codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.po"))


def read(code: str) -> Catalog:
    """An empty one, for a language that has none yet."""
    try:
        locale = Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"“{code}” is not a language's code, such as fr or pt-BR.") from None
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(locale, project="Go Fish, explained", header_comment="", fuzzy=False)
    return read_po(io.BytesIO(path.read_bytes()), locale, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    """A malformed translation is left out, so that pages show its English meanwhile."""
    sound = deepcopy(catalogue)
    for message in sound:
        if message.id and is_malformed(message):
            message.flags.add("fuzzy")
    write_mo(data := io.BytesIO(), sound)
    return data.getvalue()


def update(code: str, english: Catalog) -> list[str]:
    """Bring a catalogue into step with the English, compile it, and list what is left to do."""
    catalogue = read(code)
    catalogue.update(english, update_creation_date=False)
    save(code, catalogue)
    return faults(catalogue, english)


def save(code: str, catalogue: Catalog) -> None:
    for message in catalogue:
        # Translators' tools would refuse our forms for agreement, and take "5% of" for a format.
        message.flags -= {"python-brace-format", "python-format"}
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_previous=True)
    (FOLDER / f"{code}.mo").write_bytes(compiled(catalogue))
