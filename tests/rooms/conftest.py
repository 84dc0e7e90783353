from random import Random
from types import SimpleNamespace

import pytest

from gofish_core.rooms import shared_game as shared_game


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """A real room's deals can't be guessed. A test's must be the same every time."""
    rng = Random(0)
    seeded = SimpleNamespace(token_hex=lambda n: rng.randbytes(n).hex(), randbits=rng.getrandbits)
    monkeypatch.setattr(shared_game, "secrets", seeded)
