"""The shell, the prose and the scripts' sentences, and whose language they are in."""

from types import SimpleNamespace

import pytest

from gofish_core.hosts.site import bundle, pages
from gofish_core.hosts.web.language import COOKIE, language_for, script_sentences, script_words
from gofish_core.hosts.web.templating import environment
from gofish_core.locale import speaking
from tests import made_up
from tests.notebook_cells import NOTEBOOKS, PUBLISHED

SITE = dict.fromkeys(["build", "style", "script", "worker", "offline", "python"], "")


@pytest.fixture(scope="module")
def in_made_up():
    with made_up.speaking_made_up():
        yield


@pytest.mark.parametrize(
    ("accepted", "chosen", "wanted"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "", "es"),
        ("de, en;q=0.3, ES-419 ; q=0.7", "", "es"),
        ("es;q=0, *", "", "en"),
        ("es;q=lots,,;", "", "es"),
        ("", "", "en"),
        ("es-MX", "en", "en"),
        ("en-GB", "es", "es"),
        ("es", "a language that we have dropped", "es"),
    ],
)
def test_a_choice_comes_before_the_browsers_wishes(accepted, chosen, wanted):
    request = SimpleNamespace(headers={"Accept-Language": accepted})
    assert language_for(SimpleNamespace(request=request, get_cookie={COOKIE: chosen}.get)) == wanted


def test_scripts_are_sent_each_sentence_that_the_catalogue_has_for_them():
    scripts = (it for it in made_up.english() if any(at.endswith(".js") for at, _ in it.locations))
    assert script_sentences() == sorted(it.id for it in scripts)
    with speaking("es"):
        assert script_words()["words"]["Copied"] == "Copiado"


def test_a_sites_edition_has_only_its_own_catalogue():
    def catalogues(code):
        with speaking(code):
            return [name for name in bundle.sources() if name.endswith((".mo", ".po"))]

    assert (catalogues("en"), catalogues("es")) == ([], ["gofish_core/locale/es.mo"])


def english_in(page):
    """Apart from the menu, where each language describes itself."""
    before, _, rest = page.partition('<button type="button" lang="en"')
    return made_up.english_in(before + rest.partition("</details>")[2], allowed={"EO"})


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_pages_shell_and_prose_have_no_english(in_made_up, name):
    notebook = pages.read(NOTEBOOKS / f"{name}.ipynb")
    table = {"key": "table", "first": ""}
    outputs = [[table] if code else [] for code in pages.code(notebook)]
    assert english_in(pages.render(name, notebook, outputs, SITE)) == set()


@pytest.mark.parametrize("status", [404, 429, 500, 503])
def test_an_error_page_has_no_english(in_made_up, status):
    template = environment(NOTEBOOKS, autoescape=True).select_template(
        [f"{status}.html", "error.html"]
    )
    for memory in False, True:
        page = template.render(status_code=status, exception={"is_about_memory": memory})
        assert english_in(page) == set()
