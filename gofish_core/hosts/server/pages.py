"""How Voila turns a notebook into one of our pages, the same on every server."""

import os
import re
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from nbformat import NotebookNode
from traitlets import default
from traitlets.config.loader import Config
from voila.configuration import VoilaConfiguration
from voila.paths import collect_template_paths

from .. import jupyter_internals
from ..lab_notice import INSIDE_JUPYTER_SERVER
from ..web import cells, navigation, templating
from .page_handler import PageHandler, StillReading
from .page_kernels import PageKernels

# An open page pings its kernel once a minute, so a kernel this quiet has lost its reader.
IDLE_SECONDS = 600
_JUPYTER_DATA = Path(__file__).parents[1] / "web" / "jupyter"


class ThisPythonOnly(KernelSpecManager):
    """Offers one kernel, this environment's. Another `python3` would not have the engine."""

    @default("kernel_dirs")
    def _kernel_dirs_default(self) -> list[str]:
        return []


def configure(config: Config) -> None:
    """Add our template and kernel settings to a server, and the rooms if it is Jupyter's."""
    # Voila looks for templates only on Jupyter's search path.
    search_path = [str(_JUPYTER_DATA), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search_path))

    voila = config.VoilaConfiguration
    voila.template = "gofish"
    voila.allow_template_override = voila.allow_theme_override = "NO"
    voila.prelaunch_hook = _prepare
    voila.show_tracebacks = True  # The template shows the message and drops the traceback.
    voila.kernel_spec_manager_class = config.ServerApp.kernel_spec_manager_class = ThisPythonOnly
    config.VoilaExporter.filters = templating.FILTERS

    kernels = config.MappingKernelManager
    kernels.cull_idle_timeout = IDLE_SECONDS
    kernels.cull_interval = max(1, IDLE_SECONDS // 10)
    kernels.cull_connected = True
    # Without this, every kernel prints a warning about eavesdroppers.
    kernels.transport_encryption = "auto" if zmq.has("curve") else "disabled"

    config.ServerApp.jpserver_extensions.update({__name__: True, "gofish_core.hosts.rooms": True})
    config.ServerApp.kernel_manager_class = PageKernels
    config.ServerApp.kernel_websocket_connection_class = jupyter_internals.PromptConnection
    config.ServerApp.websocket_compression_options = {}
    config.ServerApp.tornado_settings.update({"compress_response": True})


def routes(base_url: str, config: Config, voila: VoilaConfiguration) -> list[Any]:
    """The pages' addresses, which have to come before Voila's own."""
    page = {
        "config": config,
        "template_paths": collect_template_paths(["voila", "nbconvert"], voila.template),
        "voila_configuration": voila,
    }
    base = re.escape(base_url)
    return [
        (base + r"voila/render/(.+)", PageHandler, page),
        # From a launch link that was encoded twice. Our 404 page mends it, and Jupyter's doesn't.
        (base + r"(voila%.+)", PageHandler, page),
        (base + r"gofish/reading", StillReading),
    ]


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    jupyter_internals.settle(server.config)
    # Extensions load in the order of their names, so this one is ahead of Voila's.
    voila = VoilaConfiguration(parent=server)
    server.web_app.add_handlers(".*$", routes(server.base_url, server.config, voila))


def _prepare(request: PageHandler, notebook: NotebookNode, cwd: str) -> None:
    # Reading the token sets its cookie, without which a page may not shut its kernel down.
    _ = request.xsrf_token
    # The kernel, which starts next, inherits this.
    os.environ[INSIDE_JUPYTER_SERVER] = "yes" if "serverapp" in request.settings else ""
    root = Path(request.contents_manager.root_dir)
    navigation.add(notebook, root / request.path_args[0].strip("/"), root)
    cells.trim(notebook)
    notebook.cells = cells.in_fewer_runs(notebook.cells)
