"""Gives Binder's Jupyter server our template and kernel settings."""

from gofish_core.hosts import pages

pages.configure(get_config())  # noqa: F821 - Jupyter provides get_config.
