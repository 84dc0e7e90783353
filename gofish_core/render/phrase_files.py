"""Every feature's tables of phrases. A file is parsed only when one of its sections is wanted."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ..locale import language, speaking
from ..locale.phrases import translated
from .resources import by_name, resources

_SECTION = re.compile(r"\n\[+(\w+)")
_TEXTS = {file: "\n" + file.read_text("utf-8") for file in resources(".toml").values()}
_FILES = by_name(
    "section of phrases",
    ((name, file) for file, text in _TEXTS.items() for name in set(_SECTION.findall(text))),
)
_parsed = cache(tomllib.loads)


@cache
def _section(name: str, code: str) -> Any:
    with speaking(code):
        return translated(_parsed(_TEXTS[_FILES[name]])[name], name)


class _Phrases(Mapping[str, Any]):
    def __init__(self, code: str) -> None:
        self._code = code

    def __getitem__(self, name: str) -> Any:
        return _section(name, self._code)

    def __iter__(self) -> Iterator[str]:
        return iter(_FILES)

    def __len__(self) -> int:
        return len(_FILES)


def phrases() -> Mapping[str, Any]:
    """Every table of phrases, in the reader's language."""
    return _Phrases(language())
