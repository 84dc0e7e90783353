"""The rooms' server: Tornado handlers for `gofish serve`, and a Jupyter server extension."""

from typing import Any

from .routes import handlers, mount_in_jupyter

__all__ = ["handlers"]

_load_jupyter_server_extension = mount_in_jupyter


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]
