"""What mybinder.org sets for every session, from Jupyter's system folder."""

import os
from pathlib import Path

config = get_config()  # noqa: F821 - Jupyter provides it.
launch = os.environ.get("BINDER_LAUNCH_HOST", "") + os.environ.get("BINDER_REQUEST", "")
config.ServerApp.extra_template_paths.append(str(Path(__file__).with_name("templates")))
config.ServerApp.jinja_template_vars.update({"binder_url": launch})
config.ServerApp.update(allow_origin="*", shutdown_no_activity_timeout=600)
config.MappingKernelManager.update(cull_idle_timeout=600, cull_interval=60, cull_connected=True)
