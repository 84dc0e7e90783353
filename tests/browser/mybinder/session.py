"""JupyterLab with the `system` folder here for /etc/jupyter, and a cap on its memory."""

import signal
import sys
from pathlib import Path

from jupyter_core import paths
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import main
from traitlets.config.loader import Config, LazyConfigValue

MOST_BYTES = 1_500_000_000


def report_appended(*_):
    """Logs how many items the settings files have appended to lists, as the server now has it."""
    sections = [it for it in ServerApp.instance().config.values() if isinstance(it, Config)]
    lists = [it for part in sections for it in part.values() if isinstance(it, LazyConfigValue)]
    print("Appended:", sum(len(it.to_dict().get("extend", [])) for it in lists), flush=True)


if __name__ == "__main__":
    paths.SYSTEM_CONFIG_PATH[:] = [str(Path(__file__).with_name("system"))]
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        signal.signal(signal.SIGUSR2, report_appended)
    main()
