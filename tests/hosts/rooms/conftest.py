import pytest

from gofish_core.rooms.kinds import KINDS
from tests.hosts.rooms.serving import THOUGHT_ENDS, Counter


@pytest.fixture(autouse=True)
def counting_rooms(monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setitem(KINDS, "counter", Counter)
    THOUGHT_ENDS.clear()
