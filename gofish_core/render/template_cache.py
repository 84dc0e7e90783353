"""Keeps compiled templates beside Python's own bytecode, so that a new kernel needn't compile."""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from pickle import UnpicklingError

import jinja2
from jinja2.bccache import Bucket


class TemplateCache(jinja2.FileSystemBytecodeCache):
    """Like `__pycache__`, it is done without wherever it can't be read or written."""

    def __init__(self, settings: str) -> None:
        """`settings` is the file that makes the environment, whose options are compiled in."""
        super().__init__(str(Path(cache_from_source(settings)).parent), "template-%s.cache")
        self._settings = Path(settings)

    def get_source_checksum(self, source: str) -> str:
        made_by = f"{jinja2.__file__} {_changed(jinja2.__file__)} {_changed(self._settings)}"
        return super().get_source_checksum(made_by + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)


def _changed(file: Path | str) -> int:
    """In whole seconds, which is all that a container's image keeps."""
    return int(Path(file).stat().st_mtime)
