"""What Voila shows in place of a notebook that is for writing code."""

import os
import sys
from urllib.parse import urlsplit

from ..locale import ENGLISH, speaking
from ..render.display import NotebookHtml
from ..render.templating import render

INSIDE_JUPYTER_SERVER = "GOFISH_INSIDE_JUPYTER_SERVER"
PAGE_LANGUAGE = "GOFISH_PAGE_LANGUAGE"  # A picture, unlike a table, hears nothing from its page.


def lab_notice() -> NotebookHtml | None:
    """Under Voila or on a site, the way to this notebook in JupyterLab. In JupyterLab, nothing."""
    page = os.environ.get("VOILA_REQUEST_URL", "")
    if not page and sys.platform != "emscripten":
        return None
    # Only the path is kept, since the query may hold the server's token.
    link = urlsplit(page).path.replace("/voila/render/", "/lab/tree/", 1)
    with speaking(os.environ.get(PAGE_LANGUAGE, ENGLISH)):
        html = render("lab_notice", link=link if _inside_jupyter_server() else None)
    return NotebookHtml(html, "This notebook needs JupyterLab: python3 run.py lab")


def _inside_jupyter_server() -> bool:
    return bool(os.environ.get(INSIDE_JUPYTER_SERVER))
