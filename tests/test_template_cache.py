"""Compiled templates are kept, and never at the cost of a wrong or failed page."""

import os
import sys

import pytest
from jinja2 import DictLoader, Environment

from gofish_core.render.template_cache import TemplateCache


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    (tmp_path / "__pycache__").mkdir()
    (file := tmp_path / "settings.py").touch()
    return file


def draw(settings, source="{{ it }}", **options):
    """As a new process would."""
    loader, cache = DictLoader({"page": source}), TemplateCache(str(settings))
    environment = Environment(loader=loader, bytecode_cache=cache, **options)
    return environment.get_template("page").render(it="<")


def test_a_template_is_compiled_again_only_if_it_or_the_settings_change(settings):
    assert draw(settings, autoescape=True) == "&lt;"
    assert draw(settings) == "&lt;"  # as it was compiled
    os.utime(settings, (1, 1))
    assert draw(settings) == "<"
    assert draw(settings, "{{ it }}!") == "<!"


def test_a_cache_that_is_cut_short_or_cannot_be_written_is_done_without(settings):
    draw(settings)
    (kept,) = (settings.parent / "__pycache__").iterdir()
    whole = kept.read_bytes()
    for length in range(0, len(whole), 23):
        kept.write_bytes(whole[:length])
        assert draw(settings) == "<"
    kept.unlink()
    kept.parent.rmdir()
    assert draw(settings) == "<"


def test_the_cache_outlasts_a_container_image_which_keeps_whole_seconds(settings):
    os.utime(settings, (1.5, 1.5))
    draw(settings, autoescape=True)
    os.utime(settings, (1, 1))
    assert draw(settings) == "&lt;"  # as it was compiled
