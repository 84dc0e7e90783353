"""What Voila shows in place of a notebook that is for writing code."""

import os
from urllib.parse import urlsplit

from ..render.display import Picture
from ..render.templating import render


def lab_notice() -> Picture | None:
    """Under Voila, the way to this notebook in JupyterLab. In JupyterLab, nothing."""
    page = os.environ.get("VOILA_REQUEST_URL")
    if not page:
        return None
    # Only the path is kept, since the query may hold the server's token.
    link = urlsplit(page).path.replace("/voila/render/", "/lab/tree/", 1)
    html = render("lab_notice", link=link if _inside_jupyter_server() else None)
    return Picture(html, "This notebook needs JupyterLab: uv run gofish lab")


def _inside_jupyter_server() -> bool:
    # Imported here because it is slow, and every page imports this module.
    from jupyter_server.serverapp import list_running_servers

    return any(server["pid"] == os.getppid() for server in list_running_servers())
