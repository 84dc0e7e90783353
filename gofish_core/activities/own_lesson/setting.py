"""What tells one setting of a lesson as homework from every other."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from ...engine import Refusal
from .own_step import tidied

MAX_CLASS = 30  # characters
# Smaller numbers are the tags of lessons that were handed out with no setting.
IDS = range(2**24, 2**48)


@dataclass(frozen=True)
class Setting:
    id: int
    label: str  # the class
    at: int  # seconds since 1970

    def __post_init__(self) -> None:
        if not (type(self.id) is type(self.at) is int and self.id in IDS and 0 <= self.at < 2**34):
            raise ValueError("not a setting's id and time")
        object.__setattr__(self, "label", tidied(self.label, MAX_CLASS))
        if not self.label:
            raise Refusal("Type the name of the class first.")

    @classmethod
    def new(cls, label: str) -> Self:
        # Not `random`, which a notebook may have seeded.
        return cls(IDS.start + secrets.randbelow(IDS.stop - IDS.start), label, int(time.time()))

    @property
    def day(self) -> str:
        return datetime.fromtimestamp(self.at).date().isoformat()

    def to_data(self) -> dict[str, Any]:
        return {"id": self.id, "class": self.label, "at": self.at}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(data["id"], data["class"], data["at"])
