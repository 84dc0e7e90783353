"""Reads our spreadsheets with a library that had no part in writing them."""

import io
from base64 import b64decode

import openpyxl


def rows_in(file):
    """From a `Download`, or a file's bytes. An empty cell is "", and a formula fails."""
    content = file if isinstance(file, bytes) else b64decode(file.text)
    rows = list(openpyxl.load_workbook(io.BytesIO(content)).active.rows)
    assert {cell.data_type for row in rows for cell in row} <= {"s", "n"}
    return [["" if cell.value is None else cell.value for cell in row] for row in rows]
