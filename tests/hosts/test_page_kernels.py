"""Who gets a kernel, and for how long. There is no process behind these kernels."""

import asyncio
import functools
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from jupyter_server import CallContext
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError

from gofish_core.hosts.server import memory, page_kernels
from gofish_core.hosts.server.page_kernels import KERNEL_BYTES, PLACES_TO_TURN_PAGES, RESERVE_BYTES
from gofish_core.hosts.server.sharing import Access
from gofish_core.hosts.server.visitor_kernels import CappedKernels
from tests.hosts.test_sharing import OURS, TABLET, request


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        # In a thread: once a browser test has run, this one has Playwright's loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


@pytest.fixture
def machine():
    return SimpleNamespace(places=1000)


@pytest.fixture
def kernels(monkeypatch, machine):
    """A kernel here takes its memory only when its page has been sent."""

    async def start(self, kernel_id, env, extra_arguments):
        await asyncio.sleep(0)
        if "BROKEN" in env:
            raise OSError
        self._kernels[kernel_id] = SimpleNamespace(provisioner=None, _restarter=SimpleNamespace())

    async def stop(self, kernel_id, now=False):
        self.remove_kernel(kernel_id)

    def spare():
        grown = sum(page.is_sent for page in manager._pages.values())
        return RESERVE_BYTES + (machine.places - grown) * KERNEL_BYTES

    monkeypatch.setattr(AsyncMappingKernelManager, "start_kernel", start)
    monkeypatch.setattr(AsyncMappingKernelManager, "shutdown_kernel", stop)
    monkeypatch.setattr(memory, "spare", spare)
    manager = CappedKernels(max_pages=10)
    return manager


async def visit(kernels, source=OURS, earlier=None, is_wanted=lambda: True, **env):
    """The visitor's kernel id, or the status that turned them away."""
    handler = SimpleNamespace(request=request(source), settings={"access": Access(None, OURS)})
    CallContext.set(CallContext.JUPYTER_HANDLER, handler)
    try:
        return await kernels.start_for_page(earlier, is_wanted, env=env)
    except HTTPError as refusal:
        return refusal.status_code


def come_together(kernels, sources):
    return asyncio.gather(*(visit(kernels, source) for source in sources))


async def load(kernels):
    page = await visit(kernels)
    await time_passes()
    kernels.page_sent(page)
    return page


async def time_passes():
    for _ in range(5):
        await asyncio.sleep(0)


@in_a_loop
async def test_a_crowd_fills_the_cap_and_the_host_still_gets_in(kernels):
    crowd = [f"192.168.1.{100 + n}" for n in range(30)]
    *visitors, host = await come_together(kernels, [*crowd, OURS])
    assert visitors.count(503) == 20
    assert isinstance(host, str)
    kernels.remove_kernel(visitors[0])
    assert (await come_together(kernels, crowd[-2:])).count(503) == 1


@in_a_loop
async def test_a_device_has_a_share_and_gets_back_only_what_it_abandoned(kernels, monkeypatch):
    monkeypatch.setattr(page_kernels, "SECONDS_TO_CONNECT", 0)
    *pages, refused = await come_together(kernels, [TABLET] * 5)
    assert refused == 429
    for page in pages[1:]:
        kernels.page_sent(page)
        kernels.notify_connect(page)
    await time_passes()
    assert await visit(kernels, TABLET) == 429
    kernels.page_sent(pages[0])
    await time_passes()
    assert await visit(kernels, TABLET) != 429


@in_a_loop
async def test_a_kernel_that_fails_to_start_takes_no_place(kernels):
    for _ in range(5):
        with pytest.raises(OSError):  # noqa: PT011
            await visit(kernels, TABLET, BROKEN="")
    assert 429 not in await come_together(kernels, [TABLET] * 4)


@in_a_loop
async def test_thirty_who_come_together_get_only_the_memory_that_there_is(kernels, machine):
    machine.places = 12 + PLACES_TO_TURN_PAGES
    assert (await asyncio.gather(*(load(kernels) for _ in range(30)))).count(503) == 18


@in_a_loop
async def test_the_only_page_is_never_refused(kernels, machine):
    machine.places = 0
    assert [await load(kernels) == 503 for _ in range(2)] == [False, True]


@in_a_loop
async def test_a_reload_gets_the_place_of_the_page_that_it_replaces(kernels, machine):
    machine.places = 5 + PLACES_TO_TURN_PAGES
    first_tries = await come_together(kernels, [OURS] * 5)
    reloads = come_together(kernels, [OURS] * 5)
    await time_passes()
    for page in first_tries:
        kernels.abandon(page)
    assert 503 not in await reloads


@in_a_loop
async def test_a_class_that_fills_the_memory_can_all_turn_the_page(kernels, machine):
    machine.places = 6 + PLACES_TO_TURN_PAGES
    pupils = await come_together(kernels, [OURS] * 6)
    for page in pupils:
        kernels.page_sent(page)
    assert await visit(kernels) == 503

    async def turn(old):
        new = await visit(kernels, earlier=old)
        assert len(kernels) <= machine.places
        kernels.page_sent(new)
        await time_passes()
        kernels.remove_kernel(old)
        return new

    assert sorted(await asyncio.gather(*map(turn, pupils))) == sorted(kernels.list_kernel_ids())
    machine.places = 0
    assert await visit(kernels, earlier=kernels.list_kernel_ids()[0], is_wanted=bool) == 503


@in_a_loop
async def test_a_kernel_ends_just_if_its_page_was_sent_and_never_came(kernels, monkeypatch):
    monkeypatch.setattr(page_kernels, "SECONDS_TO_CONNECT", 0)
    sent, came, went = kernels.page_sent, kernels.notify_connect, kernels.notify_disconnect
    for events in [], [sent], [came], [sent, came], [came, sent], [sent, came, went]:
        page = await visit(kernels)
        for event in events:
            event(page)
        await time_passes()
        assert (page not in kernels) == (events == [sent])


@pytest.mark.parametrize(
    ("stated", "in_file", "limit"),
    [("", "max\n", None), ("0", "max\n", None), ("2000", "max\n", 2000), ("2000", "900\n", 900)],
)
def test_the_limit_is_the_lowest_that_is_stated(stated, in_file, limit, monkeypatch, tmp_path):
    (tmp_path / "memory.max").write_text(in_file)
    monkeypatch.setattr(memory, "_LIMIT_FILES", [tmp_path / "missing", tmp_path / "memory.max"])
    monkeypatch.setenv("MEM_LIMIT", stated)
    assert memory.limit() == limit


def test_what_is_spare_is_under_both_the_limit_and_the_machines(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=99, available=50))
    monkeypatch.setattr(psutil.Process, "children", lambda self, recursive: [self, self])
    monkeypatch.setattr(memory, "used_by", lambda pid: 10)
    for limit, spare in (None, 50), (2**63, 50), (90, 50), (70, 40):
        monkeypatch.setattr(memory, "limit", lambda limit=limit: limit)
        assert memory.spare() == spare
