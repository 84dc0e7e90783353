"""Gives Binder's Jupyter server our template, kernel settings and rooms."""

from gofish_core.hosts.server import pages

config = get_config()  # noqa: F821 - Jupyter provides it.
pages.configure(config)
# These come with Binder's image, and every Voila page would download them for nothing.
config.VoilaConfiguration.extension_denylist = [
    "@jupyter-notebook/lab-extension",
    "@jupyter-server/resource-usage",
    "jupyter-offlinenotebook",
]
