"""The mark on a bookmark that opens it presenting."""

from typing import Any

from ...engine import DamagedSave
from .. import links

MARK = "projector"


def presenting(bookmark: dict[str, Any]) -> dict[str, Any]:
    return bookmark | {MARK: True}


def opens_presenting(link: str) -> bool:
    try:
        data = links.unpack(link)
    except DamagedSave:  # Some pages take links of their own, which are no bookmarks.
        return False
    return isinstance(data, dict) and data.get(MARK) is True
