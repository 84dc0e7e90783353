"""What our page templates need, whether Voila fills them in or we do."""

import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, pass_context
from jinja2.runtime import Context
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from ...render.display import banner
from ...render.translating import install_translations
from . import assets
from .language import offered, script_words
from .script import script, source

_VOILA = Path(__file__).parent / "jupyter" / "voila" / "templates" / "gofish"
_MATHS = re.compile(r"\$.+\$|\\[(\[]|\\begin\{", re.DOTALL)


def has_maths(notebook: NotebookNode) -> bool:
    return any(_MATHS.search(it.source) for it in notebook.cells if it.cell_type == "markdown")


def needs_kernel(notebook: NotebookNode) -> bool:
    has_code = any(it.cell_type == "code" and it.source.strip() for it in notebook.cells)
    # Maths is typeset by Voila's scripts, which don't start without a kernel.
    return has_code or has_maths(notebook)


def _drawn_by(output: dict[str, Any]) -> str:
    """Only a "widget" that is no table of ours, and "voila", need Voila's scripts."""
    data = output.get("data", {})
    if "application/vnd.jupyter.widget-view+json" in data:
        return "table" if "gofish" in output["metadata"] else "widget"
    return "voila" if data and "text/html" not in data else "template"


def _as_banner(markdown: str) -> str:
    """The first line is the headline."""
    headline, _, text = markdown.strip().partition("\n")
    return banner(headline.lstrip("# "), text.strip()).html


async def _kernel_for(notebook: NotebookNode, start: Callable[..., Awaitable[str]]) -> str | None:
    """The kernel's id, or None if it died. Left to Voila, that page would load for ever."""
    try:
        return await start(notebook)
    except RuntimeError:
        return None


FILTERS: dict[str, Callable[..., Any]] = {
    "as_banner": _as_banner,
    "asset": assets.address,
    "drawn_by": _drawn_by,
    "has_maths": has_maths,
    "kernel_for": _kernel_for,
    "script": script,
    "source": source,
}


@pass_context
def _markdown(context: Context, text: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = IPythonRenderer(escape=False, attachments=attachments)
    return str(MarkdownWithMath(renderer=renderer).render(text))


def environment(folder: Path, *, autoescape: bool) -> Environment:
    """The templates without Voila. A notebook's are written, as Voila's are, for no autoescape."""
    templates = Environment(loader=FileSystemLoader([folder, _VOILA]), autoescape=autoescape)
    templates.filters.update(FILTERS, markdown2html=_markdown, strip_ansi=strip_ansi)
    add_words(templates)
    return templates


def add_words(templates: Environment) -> None:
    """Lets our templates be drawn in the language being spoken, whoever made the environment."""
    templates.add_extension("jinja2.ext.i18n")
    install_translations(templates)
    templates.globals.update(offered=offered, script_words=script_words)
    templates.filters.update(script=script)
