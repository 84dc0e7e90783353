"""Every catalogue stays complete."""

import io
from gettext import GNUTranslations

import pytest
from babel.messages.catalog import Catalog

from gofish_core.locale.upkeep import files
from gofish_core.locale.upkeep.faults import faults
from tests.made_up import english

CODES = sorted({it.stem for it in files.FOLDER.glob("*.[pm]o")})


@pytest.mark.parametrize("code", CODES)
def test_no_sentence_is_missing_stale_or_wrongly_put_together(code):
    assert faults(files.read(code), english()) == []


@pytest.mark.parametrize("code", CODES)
def test_what_pages_read_was_compiled_from_what_translators_edit(code):
    def sentences(data):
        return GNUTranslations(io.BytesIO(data))._catalog | {"": None}  # Editors stamp the header.

    in_use = (files.FOLDER / f"{code}.mo").read_bytes()
    assert sentences(in_use) == sentences(files.compiled(files.read(code)))


def catalogue_of(text, translation=None, **options):
    catalogue = Catalog("de")
    catalogue.add(text, translation, **options)
    return catalogue


ASKS, CARDS = "{player} asks [you](a.ipynb).", ("One card", "{count} cards")


@pytest.mark.parametrize(
    ("text", "catalogue", "fault"),
    [
        (ASKS, Catalog("de"), "is not translated"),
        (ASKS, catalogue_of(ASKS, ""), "is not translated"),
        (ASKS, catalogue_of(ASKS, ASKS, flags=["fuzzy"]), "from other English"),
        (ASKS, catalogue_of("Gone.", "Ya no."), "no longer in the English"),
        (ASKS, catalogue_of(ASKS, "[Te](a.ipynb) pide."), "leaves out {player}"),
        (ASKS, catalogue_of(ASKS, "{player} {x} [te](a.ipynb)"), "lacks: {x}"),
        (ASKS, catalogue_of(ASKS, "{player [te](a.ipynb)"), "can't be read"),
        (ASKS, catalogue_of(ASKS, "{player:el|la} [te](a.ipynb)"), "can't be read"),
        (ASKS, catalogue_of(ASKS, "{player} [te](b.ipynb)"), "other links"),
        (CARDS, catalogue_of(CARDS, ("Una carta", "")), "is not translated"),
        (CARDS, catalogue_of(CARDS, ("Una carta",)), "needs 2 forms"),
    ],
)
def test_each_kind_of_fault_is_named(text, catalogue, fault):
    assert any(fault in it for it in faults(catalogue, catalogue_of(text)))


def test_a_new_language_is_one_file_to_fill_in(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FOLDER", tmp_path)
    wanted = catalogue_of(CARDS)
    assert files.update("pl", wanted) == [": “One card” is not translated"]
    polish = files.read("pl")
    polish[CARDS[0]].string = ("Jedna karta", "{count} karty", "{count} kart")
    files.save("pl", polish)
    assert files.update("pl", wanted) == []
    read = GNUTranslations(io.BytesIO((tmp_path / "pl.mo").read_bytes()))
    assert [read.ngettext(*CARDS, it) for it in (1, 2, 5)] == list(polish[CARDS[0]].string)


@pytest.mark.parametrize("wrong", ["{player} {x} [te](a.ipynb)", "{player [te](a.ipynb)"])
def test_a_translation_that_would_break_a_page_is_not_compiled(wrong):
    catalogue = catalogue_of(ASKS, wrong)
    catalogue.add("Next", "Weiter")
    read = GNUTranslations(io.BytesIO(files.compiled(catalogue)))
    assert (read.gettext(ASKS), read.gettext("Next")) == (ASKS, "Weiter")
    assert not catalogue[ASKS].fuzzy


def test_each_fault_takes_one_line():
    assert faults(Catalog("de"), catalogue_of("- Ask\n- Fish")) == [
        ": “- Ask - Fish” is not translated"
    ]


def test_a_code_that_names_no_language_is_refused():
    with pytest.raises(ValueError, match="not a language's code"):
        files.read("../french")
