"""Number and agreement come from the catalogue."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from markupsafe import Markup

from gofish_core.locale import best_language, either, language, per_language, speaking
from gofish_core.locale.grammar import Sentence
from gofish_core.locale.notebooks import paragraphs
from gofish_core.locale.phrases import translated
from gofish_core.render.narration import listed
from gofish_core.render.templating import ENVIRONMENT


@pytest.mark.parametrize(
    ("noun", "said"),
    [
        (Sentence("cuarteto"), "Cuarteto: baja un cuarteto."),
        (Sentence("pareja#f"), "Pareja: baja una pareja."),
        (Sentence("parejas#fp"), "Parejas: baja unas parejas."),
        ("my word#f", "My word#f: baja un my word#f."),
    ],
)
def test_a_sentence_agrees_with_our_nouns_and_leaves_a_users_word_alone(noun, said):
    assert Sentence("{book!c}: baja {book:un|f=una|fp=unas} {book}.").format(book=noun) == said


@pytest.mark.parametrize(
    ("last", "said"),
    [("Bo", "y Bo"), ("Íñigo", "e Íñigo"), ("Hilda", "e Hilda"), ("Hierro", "y Hierro")],
)
def test_a_word_may_change_with_the_sound_that_follows(last, said):
    with speaking("es"):
        assert listed(["Ana", last]) == f"Ana {said}"
        assert (either([6, 8]), either([2, 4])) == ("6 u 8", "2 o 4")


def test_a_phrase_takes_the_kind_of_its_noun_unless_it_names_one():
    queen, ask = Sentence("reina#f"), Sentence("{cards:lo|f=la|mp=los}")
    assert ask.format(cards=Sentence("al menos {it}").format(it=queen)) == "la"
    assert ask.format(cards=Sentence("{it} y rey#mp").format(it=queen)) == "los"


def test_english_is_filled_in_as_python_would():
    rng = random.Random(1)
    for _ in range(200):
        text = "".join(rng.choices(["{a}", "{b:.1f}", "{{", "}}", " # ", "5%", "|"], k=6))
        facts = {"a": rng.choice(["{b}", "x|y", "", 7, None]), "b": rng.random()}
        assert Sentence(text).format(**facts) == text.format(**facts)


def test_a_counted_phrase_has_a_form_for_each_number():
    cards = translated({"cards": {"one": "One card", "other": "{count} cards"}})["cards"]
    assert [cards.format(count=it) for it in range(3)] == ["0 cards", "One card", "2 cards"]


def test_a_template_escapes_a_sentence_and_its_facts_but_not_their_markup():
    page = ENVIRONMENT.from_string('{{ _("<{name}> & {link}", name=name, link=link) }}')
    assert page.render(name="<i>", link=Markup("<a>")) == "&lt;&lt;i&gt;&gt; &amp; <a>"
    assert page.render(name="<i>", link="<a>") == "&lt;&lt;i&gt;&gt; &amp; &lt;a&gt;"


@pytest.mark.parametrize(
    ("wishes", "chosen"),
    [(["es-MX"], "es"), (["zz", " ES "], "es"), (["en-GB", "es"], "en"), (["../es", None], "en")],
)
def test_a_browser_gets_the_first_of_its_languages_that_we_have(wishes, chosen):
    assert best_language(wishes) == chosen


def test_one_readers_language_reaches_no_other():
    kept = per_language()(language)
    with speaking("es"), ThreadPoolExecutor(1) as other:
        assert (kept(), other.submit(kept).result()) == ("es", "en")
    assert kept() == "en"


def test_prose_is_looked_up_without_its_code_and_addresses():
    text = "# One\n\nTwo\nlines.\n```py\nx\n\ny\n```\n\n[a]: b.ipynb\n\n- Three\n"
    assert paragraphs(text) == ["# One", "Two\nlines.", "- Three"]


def test_a_sentence_with_nothing_to_fill_in_comes_out_as_plain_text():
    assert type(Sentence("Next").format()) is str
