"""A notebook and its outputs as a page, in the Voila template's markup."""

import html
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat

from ...locale import ENGLISH, languages, speaking
from ..web import cells, navigation
from ..web.templating import environment
from .addresses import in_edition, to_pages

_PICTURE = re.compile(r"""<img\s(?:[^<>]*\s)?src=["']([^"':#?]+)["']""")

Notebook = Any
Outputs = list[list[dict[str, str]]]


def read(path: Path) -> Notebook:
    """A notebook as Voila shows it: with nothing in the cells that are for coders."""
    try:
        notebook = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
        navigation.add(notebook, path, path.parent)
        cells.trim(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a notebook that can be read: {error}") from error
    return notebook


def code(notebook: Notebook) -> list[str]:
    """The code of each cell, which for prose is none."""
    return [cell.source if cell.cell_type == "code" else "" for cell in notebook.cells]


def render(name: str, notebook: Notebook, outputs: Outputs, site: dict[str, Any]) -> str:
    live = [at for at, shown in enumerate(outputs) if any("key" in each for each in shown)]
    needed = [source for source in code(notebook)[: live[-1] + 1] if source] if live else []
    template = _TEMPLATES.get_template("site.html.j2")
    tables = (each for shown in outputs for each in shown if each.get("opening"))
    page = template.render(
        nb=notebook,
        outputs=outputs,
        code=needed,
        site=site,
        openings=[site["openings"][it["opening"]] for it in tables],
        editions=[(it, quote(in_edition(f"{name}.html", it))) for it in languages()],
    )
    return to_pages(page)


def missing() -> str:
    """The 404 page, which needs no other file."""

    def words() -> str:
        error = _TEMPLATES.get_template("error.html")
        facts = error.new_context({"status_code": 404, "base_url": "./"})
        return "".join(error.blocks["main"](facts))

    editions = {code: speaking(code)(words)() for code in languages()}
    return speaking(ENGLISH)(_TEMPLATES.get_template("missing.html").render)(editions=editions)


def pictures(page: str, folder: Path) -> dict[str, bytes]:
    """The pictures that a page takes from the notebooks' folder."""
    paths = ((folder / unquote(html.unescape(it))).resolve() for it in _PICTURE.findall(page))
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if path.is_relative_to(folder) and path.is_file()
    }


def _as_cell(output: dict[str, str]) -> dict[str, Any]:
    """An output in the form that Voila's template draws."""
    if "markdown" in output:
        return {"cell_type": "markdown", "source": output["markdown"], "metadata": {}}
    if "text" in output:
        return {"outputs": [{"output_type": "stream", "name": "stdout", "text": output["text"]}]}
    return {"outputs": [{"output_type": "display_data", "data": {"text/html": output["html"]}}]}


_TEMPLATES = environment(Path(__file__).parent / "templates", autoescape=False)
_TEMPLATES.filters["as_cell"] = _as_cell
