"""The mark on a bookmark that opens it presenting."""

from typing import Any

MARK = "projector"


def presenting(bookmark: dict[str, Any]) -> dict[str, Any]:
    return bookmark | {MARK: True}


def is_presenting(data: object) -> bool:
    return isinstance(data, dict) and data.get(MARK) is True
