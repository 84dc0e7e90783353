"""This computer's address on the local network, read from its interfaces. Nothing is sent."""

import socket
import threading
import webbrowser
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and VPNs have addresses too, which a tablet in the room can't reach.
_VIRTUAL = (
    *("br-", "bridge", "docker", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun"),
    *("vboxnet", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "zt"),
)


@dataclass(frozen=True)
class Interface:
    name: str
    address: str

    def __str__(self) -> str:
        return f"{self.address} ({self.name})"


def open_in_browser(port: int) -> None:
    """In a thread, since some browsers return only when they close."""
    url = f"http://{LOOPBACK}:{port}/"
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def interfaces() -> list[Interface]:
    """The IPv4 addresses that other devices might reach, the likeliest first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        Interface(name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not IPv4Address(entry.address).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(interface: Interface) -> tuple[bool, bool]:
    virtual = interface.name.lower().startswith(_VIRTUAL)
    return virtual, IPv4Address(interface.address).is_link_local


def choose(found: list[Interface], wanted: str | None) -> Interface:
    """The interface to share on. One that is open to the internet has to be asked for."""
    if not found:
        raise OSError(
            "This computer is on no network that can be shared (it has no IPv4 address). "
            "Join the Wi-Fi or plug in a cable, or leave --share out."
        )
    choices = ", ".join(map(str, found))
    if wanted is not None:
        for interface in found:
            if wanted.strip() in {interface.address, interface.name}:
                return interface
        raise ValueError(f"{wanted} is not a network address of this computer. It has: {choices}.")
    for interface in found:
        if not IPv4Address(interface.address).is_global:
            return interface
    raise OSError(
        f"This computer has only public addresses, which the whole internet may reach: {choices}. "
        "To share on one all the same, name it with --address."
    )
