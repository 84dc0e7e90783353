"""What mybinder.org sets for every session, from Jupyter's system folder."""

import os
from pathlib import Path

config = get_config()  # noqa: F821 - Jupyter provides it.
launch = os.environ.get("BINDER_LAUNCH_HOST", "") + os.environ.get("BINDER_REQUEST", "")
for server in config.NotebookApp, config.ServerApp:
    server.extra_template_paths.append(str(Path(__file__).with_name("templates")))
    server.jinja_template_vars.update({"binder_url": launch})
    server.allow_origin = "*"
    server.shutdown_no_activity_timeout = 600
config.MappingKernelManager.update(cull_idle_timeout=600, cull_interval=60, cull_connected=True)
