"""Links between notebooks, as links between the site's pages."""

import re

from markupsafe import Markup

from ...locale import ENGLISH, language
from ...render.templating import link_to

_NOTEBOOK_LINK = re.compile(r"""(<a\s(?:[^<>]*\s)?href=["'](?:\./)?[^"'/:#?]+)\.ipynb(?=["'#?])""")


def in_edition(file: str, code: str) -> str:
    """The name of a page's file, or of the service worker's, in that language."""
    stem, _, suffix = file.rpartition(".")
    return file if code == ENGLISH else f"{stem}--{code}.{suffix}"


def link_to_page(address: str) -> Markup:
    """A table's link to a notebook in the same folder. It may be handed out, so has no language."""
    return link_to(re.sub(r"^((?:\./)?[^/:#?]+)\.ipynb(?=$|[#?])", r"\1.html", address))


def to_pages(html: str) -> str:
    """For a notebook's prose, whose author may have written a link as HTML."""
    return _NOTEBOOK_LINK.sub(in_edition(r"\1.html", language()), html)
