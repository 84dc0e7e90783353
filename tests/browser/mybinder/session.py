"""JupyterLab with the `system` folder here for /etc/jupyter, and a cap on its memory."""

import signal
import sys
from pathlib import Path

from jupyter_core.paths import SYSTEM_CONFIG_PATH
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import main
from traitlets.config.loader import LazyConfigValue

MOST_BYTES = 1_500_000_000


def report_appended(*_):
    """Logs the length of the list that Binder's settings append to, as the server now has it."""
    paths = ServerApp.instance().config.ServerApp.extra_template_paths
    items = paths.to_dict().get("extend", []) if isinstance(paths, LazyConfigValue) else paths
    print("Appended:", len(items), flush=True)


if __name__ == "__main__":
    SYSTEM_CONFIG_PATH[:] = [str(Path(__file__).with_name("system"))]
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        signal.signal(signal.SIGUSR2, report_appended)
    main()
