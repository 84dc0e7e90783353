"""`gofish lab`: JupyterLab on the notebooks, with Voila inside it to preview them."""

from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gofish_core.hosts import tutorial
from gofish_core.hosts.server import pages
from gofish_core.hosts.server.page_kernels import PageKernels


class CullOnlyPages(PageKernels):
    """Ends the idle kernels of Voila's pages, but not one that holds somebody's work in Lab."""

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in self._pages:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


def _offer_no_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    announcements = "@jupyterlab/apputils-extension:announcements"
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), announcements]}


def run(notebooks: Path, host: str, port: int, *, open_browser: bool) -> None:
    """Serve until interrupted."""
    config = Config()
    pages.configure(config)
    config.ServerApp.kernel_manager_class = CullOnlyPages
    config.ServerApp.tornado_settings.update({"page_config_hook": _offer_no_news})
    # Arguments outrank the user's own Jupyter settings, which may listen on the network.
    arguments = [
        f"--ServerApp.root_dir={notebooks}",
        f"--ServerApp.ip={host}",
        f"--ServerApp.port={port}",
        "--ServerApp.port_retries=0",
        "--ServerApp.allow_root=True",  # In a container there is often no other user.
        f"--ServerApp.open_browser={open_browser}",
        f"--LabApp.default_url=/lab/tree/{tutorial.INDEX}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = LabApp.initialize_server(arguments, config=config)  # type: ignore[no-untyped-call]
    server.start()
