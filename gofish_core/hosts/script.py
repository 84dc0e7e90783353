"""The browser's side of a page, as one ES module."""

from importlib.resources import files


def script(host: str) -> str:
    """The shared page code, followed by the part that connects it to one host."""
    folder = files(__package__) / "js"
    return "\n".join((folder / f"{name}.js").read_text("utf-8") for name in ("paint", "page", host))
