"""Names and cards, as a reader of Spanish types them."""

import pytest

from gofish_core.activities.names import clean_name, told_apart, typed_name
from gofish_core.activities.players import PERSON, seated
from gofish_core.engine import Game, Rules, Unreadable
from gofish_core.engine.cards import RANKS
from gofish_core.engine.notation import read_card, read_rank, words
from gofish_core.locale import speaking
from gofish_core.render.narration import YOU, Narrator, shown

EITHER = pytest.mark.parametrize("code", ["en", "es"])


def goes_again(name):
    return Narrator(Rules(), (name, "Bo")).say("event.go_again", 0)


@pytest.mark.parametrize("typed", ["Tú", "tu", " TÚ ", "Tu\u0301", "\u0422ú", "you"])
def test_the_reader_is_stored_alike_and_addressed_in_each_language(typed):
    with speaking("es"):
        assert typed_name(typed) == YOU
        you, _ = seated([(typed, PERSON), ("Bo", "memory")], ["memory"])
        assert goes_again(you.name) == "Vuelves a pedir."
    assert goes_again(you.name) == "You go again."


def test_someone_called_tu_keeps_the_name_and_cannot_pass_for_the_reader():
    assert typed_name("Tú") == shown("Tú") == "Tú"
    with speaking("es"):
        assert clean_name("Tú") == "Tú"
        stored = [(name, PERSON) for name in told_apart(["Tú", "Ana"])]
        assert [player.name for player in seated(stored, ())] == ["Tú", "Ana"]
        names = Narrator(Rules(), (YOU, "Tú", "tu", "\u0422ú", "Tuan")).shown
        assert names == ("Tú", "«Tú»", "«tu»", "«\u0422ú»", "Tuan")


def test_a_bots_title_is_translated_and_no_other_name():
    with speaking("es"):
        assert goes_again("Sleepy seal") == "Foca dormilona vuelve a pedir."
        assert [shown(name) for name in ("Next", "{count}", "a#f")] == ["Next", "{count}", "a#f"]


@pytest.mark.parametrize("variant", ["standard", "make-ten", "happy-families", "literature-54"])
@EITHER
def test_what_a_spanish_page_prints_is_read_back(variant, code):
    rules = Rules.named(variant)
    pack, look = rules.pack, Narrator(rules, ()).look
    with speaking("es"):
        ranks = {rank: pack.many(rank) for rank in rules.ranks}
        cards = {card: look.chip(card) for card in rules.deck if not look.numerals}
        books = {book: look.label(book) for book in pack.groups}
    with speaking(code):
        assert [pack.read_rank(it) for it in ranks.values()] == list(ranks)
        listed = pack.split(", ".join(cards.values()))
        assert [pack.read_card(it) for it in listed] == list(cards)
        assert [pack.read_book(it) for it in books.values()] == list(books)


@EITHER
def test_words_are_read_with_or_without_accents(code):
    typed = "ases DOS tres cuatros cinco seises sietes ocho nueves diez jotas reinas y reyes"
    with speaking(code):
        assert tuple(map(read_rank, words(typed))) == RANKS
        hand = words("as de corazones, Reina de Tréboles y 7 treboles rey♦ dama")
        suited = [("A", "♥"), ("Q", "♣"), ("7", "♣"), ("K", "♦"), ("Q", None)]
        assert list(map(read_card, hand)) == suited
        families = Rules.named("happy-families").pack
        assert families.read_card("bebe delfin") == ("Dolphin", "Baby")
        assert Rules.named("literature").pack.read_book("corazones altos") == "high ♥"
        for wrong in ("reinas", "reina de", "de corazones", "reina de reyes"):
            with pytest.raises(Unreadable):
                read_card(wrong)


def test_as_is_any_ace_in_spanish_and_in_capitals_the_ace_of_spades():
    with speaking("es"):
        game = Game.arrange(["as As", "AS rey"])
        assert [repr(hand) for hand in game.hands] == ["(A♥, A♦)", "(A♠, K♠)"]
    assert read_card(*words("as")) == ("A", "♠")
