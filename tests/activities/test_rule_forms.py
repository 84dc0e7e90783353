import pytest
from markupsafe import escape

from gofish_core import Game, Rules
from gofish_core.activities import links
from gofish_core.activities.play.table_links import table_link
from gofish_core.activities.variants.house_rules import house_rules
from gofish_core.activities.variants.words import word_deck
from gofish_core.engine import DamagedSave, Refusal
from gofish_core.engine.rules import VARIANTS
from tests.playing import VARIANT_TABLES


def edit(activity, **fields):
    return activity.act({"do": "edit", "form": dict(activity.draft) | fields})


def reloaded(activity, blank):
    return blank.resume(links.unpack(links.pack(activity.bookmark())))


def test_the_form_can_say_any_rules_and_its_link_keeps_them():
    for players, rules in VARIANT_TABLES:
        form = reloaded(house_rules(rules, players), house_rules())
        assert form.reading == (rules, players, "")
        assert form.html().count(" selected") == form.html().count("<select")


@pytest.mark.parametrize("name", VARIANTS)
def test_starting_from_a_variant_keeps_the_name_and_can_be_undone(name):
    mine = edit(house_rules(), title="Gran's", refill="fresh hand", players="2")
    started = mine.act({"do": "start_from", "value": name})
    assert started.reading.rules == Rules.named(name)
    assert dict(started.draft)["title"] == "Gran's"
    assert f'value="{name}" selected' in started.html()
    assert started.act({"do": "undo"}) == mine


def test_the_sentences_and_the_play_link_follow_the_form():
    form = {name: it for name, it in house_rules().draft if name != "rank K"}
    html = house_rules().on_edit(form | {"lucky_draw": "secret", "hand": "4"}).html()
    assert "Take out the Kings" in html
    assert html.count("gf-rule-differs") == 4
    rules = Rules("A 2 3 4 5 6 7 8 9 10 J Q", hand_size=4, lucky_draw="secret")
    assert f'href="{escape(table_link(rules, 3))}"' in html


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"book_size": "2", "ask_for": "card"}, "With pairs any card"),
        ({"hand": "all", "refill": "fresh hand"}, "no rule about drawing"),
        ({"hand": "all", "players": "2"}, "3 to 6 players"),
        ({"hand": "20"}, "The hands need 60 cards"),
        ({"hand": "13", "players": "4", "ends": "first empty"}, "would end at once"),
        ({"title": "x" * 41}, "name is too long"),
    ],
)
def test_rules_that_make_no_game_are_refused_and_kept(fields, reason):
    form = reloaded(edit(house_rules(), **fields), house_rules())
    assert fields.items() <= dict(form.draft).items()
    assert reason in form.html()
    assert "href" not in form.html()


@pytest.mark.parametrize("book_size", ["2", "4"])
def test_any_number_of_words_can_be_dealt_to_any_table(book_size):
    for count in range(2, 21):
        for players in range(2, 7):
            words = "\n".join(f"w{n}" for n in range(count))
            deck = edit(word_deck(), words=words, players=str(players), book_size=book_size)
            game = Game.deal(players=players, seed=count, rules=deck.reading.rules)
            assert not game.over
            assert game.rules.book_size == int(book_size)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"words": "\n cat\t\ndog\nCAT"}, "on line 2 and on line 4"),
        ({"words": "".join(chr(0x1F300 + n * n % 701) for n in range(9900))}, "too long"),
        ({"question": "Got one?"}, "three dots"),
    ],
    ids=["twice", "long", "no blank"],
)
def test_a_refused_deck_survives_a_reload(fields, reason):
    html = reloaded(edit(word_deck(), **fields), word_deck()).html()
    assert reason in html
    assert all(typed in html for typed in fields.values())
    assert "href" not in html


def test_words_stay_text():
    words = ("<i>x</i>", "</textarea>", "{{ 7 * 7 }}", "{0}", 'a "b', "K")
    deck = edit(word_deck(), words="\n".join(words), question="<u> ___ {x}?", title="<s>")
    deck = reloaded(deck, word_deck())
    assert deck.reading.rules.ranks == words
    html = deck.act({"do": "preview", "place": 3}).html()
    assert "&lt;u&gt; <bdi>{0}</bdi> {x}?" in html
    assert all(f">{escape(word)}</span>" in html for word in words)
    assert not any(tag in html for tag in ("<i>x", "<u>", "<s>"))
    assert html.count("</textarea>") == 1


def test_more_than_a_link_can_hold_is_refused_at_once():
    with pytest.raises(Refusal, match="The form holds 10,000"):
        edit(word_deck(), words="x" * 10_001)


@pytest.mark.parametrize("form", [None, 3, {"title": 5}, {"title": ["x"]}])
@pytest.mark.parametrize("activity", [house_rules(), word_deck()])
def test_a_damaged_link_is_refused(activity, form):
    with pytest.raises(DamagedSave):
        activity.resume(activity.bookmark() | {"form": form})
