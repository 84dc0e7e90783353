import pytest


def pytest_collectstart(collector):
    # Notebooks are saved with text and SVG only; see tests/refresh_notebooks.py.
    if isinstance(collector, pytest.File) and collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
