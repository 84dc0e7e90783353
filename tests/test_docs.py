import doctest
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "gofish_core"
SCRIPTS = PACKAGE / "hosts/web/js"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL]
OTHER_PAGES = [ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md", SCRIPTS / "README.md"]
SOURCE_FOLDERS = "benchmarks", "binder", "gofish_core", "notebooks", "training"
SOURCE_SUFFIXES = ".css", ".html", ".ipynb", ".j2", ".js", ".py", ".toml"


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


def resolves(target, anchor):
    return target.exists() and (not anchor or anchor in anchors(target))


def broken_links(page):
    prose = re.sub(r"`[^`]*`", "", without_examples(page))
    for link in re.findall(r"\]\((?!https?:)([^)]+)", prose):
        file, _, anchor = link.partition("#")
        if not resolves(page.parent / file if file else page, anchor):
            yield link


@pytest.mark.parametrize("page", PAGES + OTHER_PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_in_the_manual_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("## The desk's `modes`\n```python\n# note\n```\n")
    good = ["#here", "other.md", "other.md#the-desks-modes"]
    bad = ["#there", "gone.md", "other.md#here", "other.md#note"]
    page = tmp_path / "page.md"
    page.write_text("# Here\n" + " ".join(f"[link]({link})" for link in good + bad))
    assert list(broken_links(page)) == bad


def broken_mentions(text):
    """Missing pages and headings that the text names by their path, in a link or not."""
    mentions = re.findall(r"\b((?:docs|benchmarks)/[\w-]+\.md)(?:#([\w-]+))?", text)
    return [(file, anchor) for file, anchor in mentions if not resolves(ROOT / file, anchor)]


def test_notebooks_templates_code_and_the_changelog_name_only_pages_that_exist():
    sources = [
        path
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SOURCE_SUFFIXES and ".ipynb_checkpoints" not in path.parts
    ]
    found = {path: broken_mentions(path.read_text("utf-8")) for path in sources + OTHER_PAGES}
    assert {path: broken for path, broken in found.items() if broken} == {}


def test_a_mention_of_a_missing_page_or_heading_is_found():
    text = (
        "See docs/rules.md, `docs/gone.md`, [it](../docs/rules.md#rulings) or docs/rules.md#gone."
    )
    assert broken_mentions(text) == [("docs/gone.md", ""), ("docs/rules.md", "gone")]


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/(\w+\.md)\)", (ROOT / "README.md").read_text("utf-8"))
    assert set(listed) == {page.name for page in MANUAL}


@pytest.mark.parametrize("name", ["teaching.md", "connecting.md"])
def test_every_button_that_a_teacher_is_told_to_press_has_that_label(name):
    with (PACKAGE / "locale/es.po").open("rb") as file:
        labels = {re.sub(r"\{\w+\}", "…", it.id) for it in read_po(file) if not it.pluralizable}
    text = " ".join((ROOT / "docs" / name).read_text("utf-8").split())
    in_bold = set(re.findall(r"\*\*(\w[^*]*)\*\*", re.sub(r"\*\*\W\*\*", "", text)))
    assert in_bold
    assert in_bold - labels == set()


def attributes_in(text):
    return set(re.findall(r"\bdata-([a-z]+(?:-[a-z]+)*)", text))


def attributes_read_by(script):
    """Those in its selectors, and those that it takes from a `dataset`."""
    code = re.sub(r"(?m)^\s*//.*", "", script)
    names = re.findall(r"\bdataset\??\.(\w+)", code)
    names += re.findall(r'"(\w+)" in [^&|;]*?\bdataset\b', code)
    for unpacked in re.findall(r"\{([^{}]*(?:\{\}[^{}]*)?)\} = [^;]*\bdataset\b(?!\.)", code):
        names += re.findall(r"(?:^|,)\s*(\w+)", unpacked)
    dashed = {re.sub("[A-Z]", lambda capital: "-" + capital[0].lower(), name) for name in names}
    return attributes_in(code) | dashed


def test_each_way_of_reading_an_attribute_is_found():
    script = """// data-comment
    root.querySelector("[data-in-sight]").dataset.maxBytes;
    if ("on" in button.dataset) return;
    const { openRoom: kind, wishes = "{}" } = button?.dataset ?? {};"""
    assert attributes_read_by(script) == {"in-sight", "max-bytes", "on", "open-room", "wishes"}


def attributes_drawn():
    files = [
        path
        for layer in ("render", "activities", "rooms")
        for path in (PACKAGE / layer).rglob("*")
        if path.suffix in (".html", ".py")
    ]
    return attributes_in("\n".join(path.read_text("utf-8") for path in files))


def test_the_table_of_attributes_has_exactly_those_that_templates_draw_and_scripts_read():
    scripts = SCRIPTS.rglob("*.js")
    read = set().union(*(attributes_read_by(path.read_text("utf-8")) for path in scripts))
    tables = (SCRIPTS / "README.md").read_text("utf-8").split("\n## ")[1:]
    for_scripts, for_others = (
        attributes_in(" ".join(re.findall(r"(?m)^\|(.*?)\|", table))) for table in tables
    )
    assert for_scripts == read & attributes_drawn()
    assert for_others <= attributes_drawn() - read
