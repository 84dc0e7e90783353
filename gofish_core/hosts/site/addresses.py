"""Links between notebooks, as links between the site's pages."""

import re

from markupsafe import Markup

from ...render.templating import link_to

_NOTEBOOK_LINK = re.compile(r"""(<a\s(?:[^<>]*\s)?href=["'](?:\./)?[^"'/:#?]+)\.ipynb(?=["'#?])""")


def link_to_page(address: str) -> Markup:
    """A table's link to a notebook in the same folder."""
    return link_to(re.sub(r"^((?:\./)?[^/:#?]+)\.ipynb(?=$|[#?])", r"\1.html", address))


def to_pages(html: str) -> str:
    """For a notebook's prose, whose author may have written a link as HTML."""
    return _NOTEBOOK_LINK.sub(r"\1.html", html)
