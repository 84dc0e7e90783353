"""Choosing a language on served pages. The site's are in test_site.py."""

import pytest
from playwright.sync_api import expect

from gofish_core.locale import speaking
from gofish_core.locale.notebooks import looked_up
from tests import made_up, notebook_cells
from tests.browser import driving, harness

SMALL_PHONE = {"width": 360, "height": 640}
BROKEN_WORDS = """[...document.querySelectorAll(".tiles b, .trail a > b, .rung")].filter((it) => {
  const range = new Range();
  range.selectNodeContents(it);
  return range.getClientRects().length > it.textContent.split(" ").length;
}).map((it) => it.textContent)"""
VOICES = """
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () =>
    %s.map(([lang, localService]) => ({ name: lang, lang, localService }));
  speechSynthesis.speak = ({ text, voice, lang }) => text && said.push([voice.lang, lang]);
"""


def second_step():
    """A lesson, a place in it, and that place's words in Spanish."""
    (lesson,) = notebook_cells.activities("02_asking")
    later = lesson.on_step(1)
    with speaking("es"):
        spanish = looked_up(later.step.text)
    assert spanish != later.step.text
    return lesson, later, spanish


@pytest.mark.smoke
def test_the_browsers_language_holds_until_another_is_chosen(new_page, voila_server):
    page, (lesson, later, spanish) = new_page(locale="es-MX", viewport=SMALL_PHONE), second_step()
    driving.visit(page, voila_server.voila("02_asking"), later)
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page).to_have_title("Pedir")
    expect(page.locator(".gf")).to_contain_text(spanish)
    expect(page.get_by_role("button", name="Empezar de nuevo")).to_be_visible()

    driving.choose_language(page, "English")
    expect(page.locator(".gf")).to_contain_text(later.step.text)
    assert driving.moment_in_address(page, lesson).bookmark() == later.bookmark()
    another = page.context.new_page()
    another.goto(voila_server.url + "no-such-page")
    expect(another.get_by_role("heading")).to_contain_text("There is no such page")


def test_the_menu_fits_a_phone_and_says_who_translated(new_page, voila_server):
    page = new_page(locale="es-MX", viewport=SMALL_PHONE)
    page.goto(voila_server.voila("learn"))
    assert page.locator(".masthead").bounding_box()["height"] == 44
    page.get_by_label("Idioma").press("Enter")
    spanish = page.get_by_role("button", name="Español", pressed=True)
    expect(spanish).to_contain_text("modelo de IA. Ningún hablante nativo")
    expect(spanish).to_be_in_viewport(ratio=1)
    driving.assert_accessible(page, ".masthead")
    page.keyboard.press("Escape")
    expect(spanish).to_be_hidden()
    driving.choose_language(page, "English")
    page.get_by_label("Language").click()
    expect(page.get_by_role("button", name="Español")).to_contain_text("No native speaker")


@pytest.mark.parametrize("name", ["index", "learn"])
def test_no_spanish_word_is_broken_on_a_phone(new_page, voila_server, name):
    page = new_page(locale="es-MX", viewport=SMALL_PHONE)
    page.goto(voila_server.voila(name))
    assert page.evaluate(BROKEN_WORDS) == []


def test_a_link_to_a_heading_reaches_it_in_spanish(new_page, voila_server):
    page = new_page(locale="es")
    page.goto(voila_server.voila("kit") + "#If-the-network-fails")
    expect(page.locator(":target + .prose h2")).to_be_in_viewport()


def test_the_voice_is_of_the_pages_language_or_is_missed(new_page, voila_server):
    def read_aloud(voices):
        page = new_page(locale="es-MX")
        page.add_init_script(VOICES % voices)
        driving.visit(page, voila_server.voila("08_puzzles"))
        driving.press(page, "Leer en voz alta")
        return page

    page = read_aloud([["en-US", 1], ["es-ES", 1], ["es-MX", 0], ["es_MX", 1]])
    assert page.evaluate("said") == [["es_MX", "es"]]
    page = read_aloud([["en-US", 1], ["es-MX", 0]])
    expect(driving.notice(page)).to_contain_text("ninguna voz")
    assert page.evaluate("said") == []


def test_a_choice_outlasts_a_binder_session(page, binder_server):
    page.goto(binder_server.voila("index"))
    driving.choose_language(page, "Español")
    (choice,) = (it for it in page.context.cookies() if it["name"] == "gofish-language")
    assert choice["expires"] > 0
    assert choice["path"] == "/"  # The next session has another.
    driving.visit(page, binder_server.voila("02_asking"), second_step()[1])
    expect(page.locator(".gf")).to_contain_text(second_step()[2])
    page.goto(binder_server.address("voila/tree"))  # Voila's own page, in our shell
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_table_in_jupyterlab_speaks_the_browsers_language(new_page, lab_server):
    page = new_page(locale="es-MX")
    page.goto(lab_server.lab("02_asking"))
    driving.run_all_cells(page)
    expect(page.locator(".gf[lang=es]").first).to_contain_text("Siguiente")
    expect(page.locator(".gf-device").last).to_contain_text("Copia de seguridad")


@pytest.fixture(scope="module")
def third_language(browser, tmp_path_factory):
    """A server of a copy of the project, which has one more catalogue and no other change."""
    project = harness.copy_of_project(tmp_path_factory.mktemp("project"))
    (project / "gofish_core" / "locale" / f"{made_up.CODE}.mo").write_bytes(made_up.compiled())
    with harness.serve(project / "notebooks", env={"PYTHONPATH": str(project)}) as server:
        yield server


@pytest.mark.parametrize("name", [*notebook_cells.PUBLISHED, "no_such_page"])
def test_no_page_has_english_in_a_made_up_language(new_page, third_language, name):
    page = new_page(locale=made_up.CODE)
    page.goto(third_language.voila(name))
    if page.locator("[data-settings]").count():
        driving.settled(page)
    expect(page.locator("html")).to_have_attribute("lang", made_up.CODE)
    page.evaluate("document.querySelector('.languages > div')?.remove()")  # Each names itself.
    assert made_up.english_in(page.content(), allowed={"EO"}) == set()
