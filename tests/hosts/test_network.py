import socket
from types import SimpleNamespace

import psutil
import pytest

from gofish_core import cli
from gofish_core.hosts.server import standalone

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "unplugged": "10.0.0.9",
    "eth0": "169.254.3.4",
    "wlan0": "192.168.1.20",
}


@pytest.fixture
def share(monkeypatch):
    """Runs the command on a made-up computer, and gives what it would have served."""

    def run(computer, *options):
        addresses = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
                SimpleNamespace(family=socket.AF_INET, address=address),
            ]
            for name, address in computer.items()
        }
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in computer}
        served = {}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(standalone, "run", lambda _, port, **how: served.update(how, port=port))
        cli.main(["--share", *options])
        return served

    return run


def test_it_shares_on_the_real_network_and_names_the_others(share):
    served = share(LAPTOP)
    assert served["shared_at"] == "192.168.1.20"
    assert f"can open http://192.168.1.20:{served['port']}/" in served["greeting"]
    assert "--address with: 169.254.3.4 (eth0), 172.17.0.1 (docker0)\n" in served["greeting"]
    assert len(served["greeting"].splitlines()) > 15, "no QR code"


@pytest.mark.parametrize("typed", ["172.17.0.1", " 172.17.0.1 ", "docker0"])
def test_an_address_can_be_chosen(share, typed):
    assert share(LAPTOP, "--address", typed)["shared_at"] == "172.17.0.1"


@pytest.mark.parametrize("typed", ["0.0.0.0", "10.0.0.9", "127.0.0.1", "wifi", ""])
def test_another_address_is_refused_with_the_choices(share, typed):
    with pytest.raises(SystemExit, match=r"It has: 192\.168\.1\.20 \(wlan0\)"):
        share(LAPTOP, "--address", typed)


def test_having_no_network_is_said(share):
    with pytest.raises(SystemExit, match="on no network"):
        share({"lo": "127.0.0.1", "unplugged": "10.0.0.9"})


def test_a_public_address_is_shared_only_when_named(share):
    server = {"eth0": "1.2.3.4"}
    with pytest.raises(SystemExit, match="whole internet"):
        share(server)
    assert share(server, "--address", "1.2.3.4")["shared_at"] == "1.2.3.4"


@pytest.mark.parametrize(
    ("option", "message"), [("--address=10.0.0.9", "needs --share"), ("--max-pages=-1", "below 0")]
)
def test_options_that_make_no_sense_are_refused(option, message):
    with pytest.raises(SystemExit, match=message):
        cli.main([option])
