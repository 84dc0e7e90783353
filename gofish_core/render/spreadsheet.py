"""CSV for a teacher's spreadsheet."""

import csv
import io
from collections.abc import Iterable


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """Words that users wrote must already have been through `as_text`."""
    # The byte order mark tells Excel that this is UTF-8.
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_text(words: str) -> str:
    """In curly quotes. What else a spreadsheet takes for a date or a number depends on its
    language, and it ignores a CSV's own quotes."""
    return f"“{words}”" if words else ""
