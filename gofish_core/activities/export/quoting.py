"""A teacher's words as Python and as Markdown, in which they are only ever text."""

import json
import re
import string
import textwrap
from collections.abc import Iterable, Mapping

WIDTH = 100
_INDENT = "    "
# Any sign but those of plain prose, which can't start a list, a link or a formula.
_PROSE = r"""[,'"?%/(]|(?<=[^\W_])(?:-|[:;!](?:\s|$))|(?:(?<=[^\W\d_])|(?<=[ /]\d))[.)](?:\s|$)"""
_SIGN = re.compile(rf"(?!{_PROSE})[{re.escape(string.punctuation)}]")


class Code(str):
    """Python that is written as it stands."""

    __slots__ = ()


def markdown(text: str) -> str:
    def entity(sign: re.Match[str]) -> str:
        written = f"&#{ord(sign[0])};"
        # MathJax reads the drawn page, but pairs no delimiters across elements.
        return f"<span>{written}</span>" if sign[0] in "$\\" else written

    return _SIGN.sub(entity, text).replace("\n", "<br>")


def python(value: object) -> Code:
    match value:
        case Code():
            return value
        case str():
            pieces = textwrap.wrap(
                value,
                WIDTH - 20,
                drop_whitespace=False,
                expand_tabs=False,
                replace_whitespace=False,
            )
            return Code("\n".join(json.dumps(it, ensure_ascii=False) for it in pieces or [""]))
        case Mapping():
            return _bracketed("{", (f"{python(a)}: {python(b)}" for a, b in value.items()), "}")
        case list():
            return _bracketed("[", map(python, value), "]")
        case tuple():
            return _bracketed("(", map(python, value), ")")
    return Code(repr(value))


def call(function: str, /, *values: object, **options: object) -> Code:
    """Options that are None or empty are left out."""
    named = (f"{key}={python(it)}" for key, it in options.items() if it not in (None, "", []))
    return _bracketed(f"{function}(", [*map(python, values), *named], ")")


def _bracketed(opening: str, items: Iterable[str], closing: str) -> Code:
    listed = list(items)
    line = opening + ", ".join(listed) + closing
    if len(line) <= WIDTH - 16 and "\n" not in line:
        return Code(line)
    rows = "".join(f"{_INDENT}{row}\n" for it in listed for row in f"{it},".split("\n"))
    return Code(f"{opening}\n{rows}{closing}")
