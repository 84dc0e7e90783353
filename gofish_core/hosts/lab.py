"""`gofish lab`: JupyterLab on the notebooks, with Voila inside it to preview them."""

from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gofish_core.hosts import pages, tutorial


class CullOnlyPages(AsyncMappingKernelManager):
    """Ends the idle kernels of Voila's pages, but not one that holds somebody's work in Lab."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._page_kernels: set[str] = set()

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        kernel_id: str = await super().start_kernel(**kwargs)
        if "VOILA_REQUEST_URL" in kwargs.get("env", {}):
            self._page_kernels.add(kernel_id)
        return kernel_id

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in self._page_kernels:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


def run(notebooks: Path, host: str, port: int, *, open_browser: bool) -> None:
    """Serve until interrupted."""
    config = Config()
    pages.configure(config)
    config.ServerApp.update(
        root_dir=str(notebooks),
        ip=host,
        port=port,
        port_retries=0,
        open_browser=open_browser,
        allow_root=True,  # In a container there is often no other user.
        kernel_manager_class=CullOnlyPages,
    )
    config.LabApp.update(
        default_url=f"/lab/tree/{tutorial.INDEX}",
        # Each of these would otherwise call another host.
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
    )
    LabApp.launch_instance(argv=[], config=config)
