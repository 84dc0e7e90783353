"""The browser's side of a page, as one ES module."""

from importlib.resources import files


def script(*parts: str) -> str:
    """The shared page code, followed by the parts that connect it to one host."""
    names = dict.fromkeys(("paint", "page", "place", "room", *parts))
    return "\n".join(map(source, names))


def source(name: str) -> str:
    return (files(__package__) / "js" / f"{name}.js").read_text("utf-8")
