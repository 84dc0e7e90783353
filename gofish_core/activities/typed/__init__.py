"""The words of a transcript, one table a language. Every table is read, whoever the reader is."""

from ...locale import ENGLISH, language
from . import english, spanish
from .table import Typed

TYPED = {ENGLISH: english.TABLE, "es": spanish.TABLE}


def typed() -> Typed:
    """What this reader's buttons write: English, if their language has no table."""
    return TYPED.get(language(), TYPED[ENGLISH])
