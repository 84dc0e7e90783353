import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"(?s)```(?:python|pycon)\n(.*?)```", page.read_text("utf-8"))


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_every_example_runs_and_prints_what_the_page_says(page, tmp_path, monkeypatch):
    """A page's examples run in order, as the cells of one notebook would."""
    monkeypatch.chdir(tmp_path)
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner()
    for example in examples(page):
        if example.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(example, names, page.name, None, None)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(example, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_example_is_in_a_block_that_would_not_be_run(page):
    assert page.read_text("utf-8").count(">>> ") == "".join(examples(page)).count(">>> ")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
