"""A table as an ipywidget, with no browser."""

import pytest
from ipywidgets import IntSlider, link
from jinja2 import ChoiceLoader, DictLoader, TemplateSyntaxError
from traitlets import TraitError

from gofish_core import Ask, Game
from gofish_core.activities import links
from gofish_core.hosts.lab_notice import PAGE_LANGUAGE
from gofish_core.locale import languages
from gofish_core.notebook import Watch, lesson, play, replay, sheets, show, variant, variants
from gofish_core.render.templating import ENVIRONMENT

GAME = Game.arrange(["7♠ K♠", "7♥ 2♠ 3♠"], "9♦ ...")
STEPS = (
    Watch("One.", GAME),
    Watch("Two.", GAME, [Ask(1, "7")]),
    Watch("Three.", GAME, seen_by=1),
)


def watched(activity):
    """A table, and the replies that it sends to its views."""
    table, sent = show(activity), []
    table.send = sent.append
    return table, sent


def hear(table, message):
    table._handle_custom_msg(message, [])


def click(table, name, /, **arguments):
    hear(table, {"action": {"do": name, **arguments}, "moment": table.session.moment})


def test_a_lessons_step_is_the_number_on_its_screen():
    table, sent = watched(lesson("Three", *STEPS))
    assert (table.first_step, table.step, table.last_step) == (1, 1, 3)
    table.step = 2
    [reply] = sent
    assert "Step 2 of 3" in reply["html"]
    assert reply["pushed"]
    assert links.unpack(reply["link"])["step"] == 1


def test_a_replays_step_counts_its_events():
    game = GAME.ask(1, "7")
    table, _ = watched(replay(game, seen_by=1))
    assert (table.first_step, table.step, table.last_step) == (0, 6, len(game.events))
    for step in range(len(game.events) + 1):
        table.step = step
        assert table.view == game.view(1, step)


def test_a_step_out_of_range_is_clamped_and_a_word_is_refused():
    table, _ = watched(lesson("Three", *STEPS))
    for wish, step in (99, 3), (-1, 1):
        table.step = wish
        assert table.step == table.session.activity.index + 1 == step
    with pytest.raises(TraitError):
        table.step = "last"


def test_a_linked_slider_leads_and_follows():
    (table, sent), slider = watched(lesson("Three", *STEPS)), IntSlider()
    link((table, "step"), (slider, "value"))
    slider.value = 3
    assert "Step 3 of 3" in sent[-1]["html"]
    click(table, "step", index=1)
    assert slider.value == 2
    assert len(sent) == 2


def test_an_observer_finds_the_view_of_the_new_step():
    (table, _), seen = watched(lesson("Three", *STEPS)), []
    table.observe(lambda change: seen.append((change.new, table.view.seat)), "step")
    table.step = 3
    click(table, "step", index=0)
    assert seen == [(3, 1), (1, 0)]


def test_an_observer_may_move_the_table():
    table, sent = watched(lesson("Three", *STEPS))
    table.observe(lambda _: setattr(table, "step", min(table.step, 2)), "step")
    click(table, "step", index=2)
    assert table.step == 2
    assert "Step 2 of 3" in sent[-1]["html"]


def test_the_view_is_read_only_and_stays_in_the_kernel():
    table, _ = watched(play([("You", "person"), ("Bo", "random")], game=GAME))
    assert table.view == GAME.view(0)
    with pytest.raises(TraitError):
        table.view = GAME.view(1)
    assert "view" not in table.get_state()
    table.set_state({"view": None})
    assert table.view == GAME.view(0)


def test_a_game_cannot_be_stepped_past_what_has_been_shown():
    table, _ = watched(play([("You", "person"), ("Bo", "random")], game=GAME))
    click(table, "pick", wanted="K")
    click(table, "ask", target=1)
    table.step = 99
    assert table.step == table.last_step == len(GAME.events) + 1


def test_a_page_without_a_table_has_no_view_and_one_step():
    table, _ = watched(sheets())
    table.step = 5
    assert (table.step, table.last_step, table.view) == (0, 0, None)


def test_the_traits_follow_the_mode_on_show():
    table, _ = watched(variants(variant("Plain", GAME.rules, *STEPS)))
    click(table, "variants_mode", name="Plain")
    table.step = 3
    assert (table.last_step, table.view) == (3, GAME.view(1))


@pytest.mark.parametrize(("served", "step"), [(False, 2), (True, 3)])
def test_a_step_set_in_a_cell_gives_way_only_to_a_pages_link(served, step, monkeypatch):
    if served:
        monkeypatch.setenv("VOILA_REQUEST_URL", "/voila/render/three.ipynb")
    three = lesson("Three", *STEPS)
    table, _ = watched(three)
    table.step = 2
    hear(table, {"open": links.pack(three.on_step(2).bookmark())})
    assert table.step == step


def test_a_table_that_is_the_same_on_every_run_has_a_picture_but_not_on_a_page(monkeypatch):
    def picture(activity):
        return show(activity)._repr_mimebundle_()[0].get("image/svg+xml")

    assert "You: 7♠ K♠\nBo: ? ? ?" in picture(lesson("Three", *STEPS))
    assert picture(play(seed=1)) == picture(play(seed=1)) != picture(play(seed=2))
    assert picture(play()) is None
    monkeypatch.setenv("VOILA_REQUEST_URL", "/voila/render/three.ipynb")
    assert picture(play(seed=1)) is None


def test_a_table_brings_the_scripts_words_only_where_no_page_of_ours_does(monkeypatch):
    def brought():
        return [it["language"] for it in show(lesson("Three", *STEPS)).get_state()["_words"]]

    assert brought() == list(languages())
    monkeypatch.setenv(PAGE_LANGUAGE, "en")
    assert brought() == []


def test_a_broken_template_fails_in_the_cell(monkeypatch):
    broken = DictLoader({"lessons/lesson.html": "{% if %}"})
    monkeypatch.setattr(ENVIRONMENT, "loader", ChoiceLoader([broken, ENVIRONMENT.loader]))
    with pytest.raises(TemplateSyntaxError):
        show(lesson("Three", *STEPS))
