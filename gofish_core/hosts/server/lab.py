"""`gofish lab`: JupyterLab on the notebooks, with Voila inside it to preview them."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary
from traitlets.config import Config

from gofish_core.hosts import tutorial
from gofish_core.hosts.server import pages
from gofish_core.hosts.server.page_kernels import PageKernels

_HARMLESS = {"image/svg+xml", "text/plain"}  # Lab draws an SVG as an image, which runs no script.


class CullOnlyPages(PageKernels):
    """Ends the idle kernels of Voila's pages, but not one that holds somebody's work in Lab."""

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in self._pages:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


def _offer_no_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    announcements = "@jupyterlab/apputils-extension:announcements"
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), announcements]}


def trust_pictures(folder: Path, notary: NotebookNotary) -> None:
    """Lab shows saved SVGs only in a notebook that it trusts.

    A checkout's folder may hold anybody's notebook, so one with other outputs is left untrusted.
    """
    for path in folder.glob("*.ipynb"):
        with suppress(OSError, ValueError, AttributeError, TypeError, nbformat.ValidationError):
            notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
            outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
            if all(_HARMLESS.issuperset(output.get("data", {})) for output in outputs):
                notary.sign(notebook)  # type: ignore[no-untyped-call]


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
    trust_pictures(tutorial.originals(), server.contents_manager.notary)
    server.start()
