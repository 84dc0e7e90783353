"""Links between notebooks, as links between the site's pages."""

import re

_NOTEBOOK_LINK = re.compile(r"""(<a\s(?:[^<>]*\s)?href=["'](?:\./)?[^"'/:#?]+)\.ipynb(?=["'#?])""")


def to_pages(html: str) -> str:
    return _NOTEBOOK_LINK.sub(r"\1.html", html)
