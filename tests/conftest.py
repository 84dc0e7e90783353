import gc
import os
from random import Random
from types import SimpleNamespace

import pytest

from gofish_core.activities.result_cache import ResultCache
from gofish_core.rooms import shared_game
from gofish_core.rooms.classroom import tables


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since browser tests often wait. Named files run in one process."""
    if config.args_source != pytest.Config.ArgsSource.TESTPATHS:
        return 0
    return min(os.cpu_count() + 1, 6)


@pytest.fixture(autouse=True)
def _seeded_rooms(monkeypatch):
    """A room deals by chance. In this process, a test gets the same deals every time."""
    rng = Random(2)
    dice = SimpleNamespace(token_hex=lambda n: rng.randbytes(n).hex(), randbits=rng.getrandbits)
    monkeypatch.setattr(shared_game, "secrets", dice)
    monkeypatch.setattr(tables, "random", rng)


@pytest.fixture
def _nothing_ready(monkeypatch):
    """A page draws more if an earlier test has left its figures ready."""
    for cache in [it for it in gc.get_objects() if type(it) is ResultCache]:
        monkeypatch.setattr(cache, "_values", {})
