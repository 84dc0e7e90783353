"""A notebook with no code to run, such as the front page, is served without a kernel."""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from tornado.web import Finish

from .templating import environment, has_maths

_TEMPLATES = environment()


def answer_if_prose(request: Any, notebook: NotebookNode, cwd: str) -> None:
    """Ends the request with the whole page, before Voila starts a kernel for it."""
    has_code = any(it.cell_type == "code" and it.source.strip() for it in notebook.cells)
    # Maths is typeset by Voila's scripts, which don't start without a kernel.
    if has_code or has_maths(notebook):
        return
    page = _TEMPLATES.get_template("prose.html.j2").render(
        nb=notebook,
        name=Path(request.path_args[0]).stem,
        base_url=request.base_url,
        pictures_in=Path(request.contents_manager.root_dir, cwd),
    )
    raise Finish(page)
