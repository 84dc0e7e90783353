"""The browser's side of a page, as one ES module."""

from importlib.resources import files


def script(*parts: str) -> str:
    """The shared page code, followed by the parts that connect it to one host."""
    folder = files(__package__) / "js"
    names = dict.fromkeys(("paint", "page", "room", *parts))
    return "\n".join((folder / f"{name}.js").read_text("utf-8") for name in names)
