"""How much more memory this server and its kernels may take."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

MB = 1_000_000
# A container's limit, under cgroups 2 and 1. With none, the first says "max".
_LIMIT_FILES = (
    Path("/sys/fs/cgroup/memory.max"),
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
)


def limit() -> int | None:
    """The container's limit, or that which JupyterHub states in MEM_LIMIT, whichever is lower."""
    stated = [os.environ.get("MEM_LIMIT", "")]
    for path in _LIMIT_FILES:
        with suppress(OSError):
            stated.append(path.read_text(encoding="ascii").strip())
    return min((int(it) for it in stated if it.isdecimal() and int(it)), default=None)


def used_by(pid: int) -> int:
    """What a process holds, apart from the libraries that it shares with others."""
    try:
        used = psutil.Process(pid).memory_info()
    except psutil.Error:
        return 0
    return int(used.rss - getattr(used, "shared", 0))


def spare() -> int:
    """The bytes that are left under the limit, or on the machine if that is fewer."""
    machine, most = psutil.virtual_memory(), limit()
    if most is None or most >= machine.total:
        return int(machine.available)
    server = psutil.Process()
    ours = sum(used_by(it.pid) for it in (server, *server.children(recursive=True)))
    return min(most - ours, int(machine.available))
