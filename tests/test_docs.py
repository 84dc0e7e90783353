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


def without_examples(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", without_examples(page))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def broken_links(page):
    prose = re.sub(r"`[^`]*`", "", without_examples(page))
    for link in re.findall(r"\]\((?!https?:)([^)]+)", prose):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("## The desk's `modes`\n```python\n# note\n```\n")
    good = ["#here", "other.md", "other.md#the-desks-modes"]
    bad = ["#there", "gone.md", "other.md#here", "other.md#note"]
    page = tmp_path / "page.md"
    page.write_text("# Here\n" + " ".join(f"[link]({link})" for link in good + bad))
    assert list(broken_links(page)) == bad


def test_the_readme_lists_every_page():
    readme, *manual = PAGES
    listed = re.findall(r"\]\(docs/(\w+\.md)\)", readme.read_text("utf-8"))
    assert set(listed) == {page.name for page in manual}
