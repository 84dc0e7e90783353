"""A name has one face everywhere, and a face shows only what the table has seen."""

from random import Random

import pytest
from bs4 import BeautifulSoup

from gofish_core import Ask, Game, Rules
from gofish_core.activities.first_game.first_game import first_game
from gofish_core.activities.first_game.telling import Tap
from gofish_core.activities.play.play import play
from gofish_core.bots.cast import CAST
from gofish_core.engine import Rule
from gofish_core.engine.events import Settled
from gofish_core.locale import speaking
from gofish_core.render.faces import FACES, faces_of, moods
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.scene import Scene
from gofish_core.render.sight import EVERYTHING, SPECTATOR, Sight
from gofish_core.render.style import ART, drawing, stylesheet
from gofish_core.render.table import table_html
from tests.notebook_cells import activities
from tests.playing import look_alikes, random_games
from tests.pressing import Page
from tests.rooms.test_friends import acting, lobby

DEAL = Game.arrange(["4 6", "4 8"], ocean="8 8 8 6 6 6 4 4", rules=Rules("4 6 8", hand_size=2))


def drawn(html):
    """(name, face, mood) of everyone who is drawn beside their name."""
    found = []
    for it in BeautifulSoup(html, "html.parser").select(":has(> .gf-face):has(b)"):
        face, name = it.select_one(".gf-face"), it.select_one("[translate=no], b").text
        found.append((name, face["class"][1].removeprefix("gf-art-face-"), face.get("data-mood")))
    return found


def faces(html):
    return {name: face for name, face, _ in drawn(html)}


def at_table(game, viewer, shown):
    narrator = Narrator(game.rules, NAMES[: game.players])
    return drawn(table_html(Sight.at(game, viewer, shown), narrator))


def test_a_name_keeps_its_face_in_any_company_and_nobody_shares_one():
    rng = Random(0)
    for _ in range(300):
        names = rng.sample([*FACES, *"abcdefgh"], rng.randint(2, len(NAMES)))
        given = dict(zip(names, faces_of(names), strict=True))
        assert len(set(given.values())) == len(names)
        assert all(face == FACES.get(name, face) for name, face in given.items())


def test_every_face_is_drawn_and_can_show_a_mood():
    in_art = {it.removeprefix("face-") for it in ART if it.startswith("face-")}
    for face in {*FACES.values(), *in_art}:
        assert '<g class="calm">' in drawing(f"face-{face}")
        assert f".gf-art-face-{face}{{--skin:" in stylesheet()


def test_bo_has_one_face_whoever_plays_him_and_wherever_he_sits():
    pages = [first_game(), acting(lobby(), 0, "start")]
    pages += [play([("Bo", "person"), ("Cy", "memory")], seed=1)]
    pages += [play([("You", "person"), ("Bo", bot)], seed=1) for bot in CAST]
    assert {faces(page.html())["Bo"] for page in pages} == {FACES["Bo"]}


@pytest.mark.parametrize("name", ["02_asking", "06_deduction", "08_puzzles", "classroom"])
def test_lessons_puzzles_and_the_desk_draw_the_same_faces(name):
    seen = {it for page in activities(name) for it in faces(page.html()).items()}
    assert ("Bo", FACES["Bo"]) in seen
    assert all(face == FACES.get(name, face) for name, face in seen)


def test_a_still_picture_draws_the_same_faces():
    picture = Scene(Sight.at(DEAL, 0, 4), Narrator(DEAL.rules, ("Cy", "Bo"))).svg()
    in_it = {name for name, face in FACES.items() if drawing(f"face-{face}") in picture}
    assert in_it == {"Cy", "Bo"}


@pytest.mark.parametrize("bot", CAST)
def test_the_face_on_a_rung_is_the_face_that_sits_down(bot):
    page = Page(play(seed=1))
    page.press("New game")
    assert faces(page.session.activity.html())[CAST[bot].title] == bot
    table = page.session.activity.act({"do": "against", "bot": bot})
    assert faces(table.html())[CAST[bot].title] == bot
    with speaking("es"):
        assert set(faces(table.html()).values()) == {FACES["You"], bot}


def test_in_a_room_you_have_the_face_that_the_others_see_from_the_lobby_on():
    room = lobby("Mia", players=4)
    waiting = [face for _, face, _ in drawn(acting(room, 1).html())]
    room = acting(room, 0, "start").room
    hosts, mias = (faces(acting(room, member).html()) for member in (0, 1))
    assert hosts["Mia"] == mias["You"] == waiting[1]
    assert {*hosts.values()} == {*mias.values()} == {*waiting}


def test_a_turn_is_thought_about_hoped_for_and_then_cheered_or_groaned_at():
    start, game = len(DEAL.events), DEAL.play(Ask(1, "4"), Ask(1, "6"))
    felt = [
        {name: mood for name, _, mood in at_table(game, 0, shown) if mood}
        for shown in range(start, len(game.events) + 1)
    ]
    assert felt == [
        {"You": "thinks"},
        {"You": "hopes", "Bo": "thinks"},
        {"You": "cheers", "Bo": "groans"},
        {"You": "thinks"},
        {"You": "hopes", "Bo": "thinks"},
        {"You": "groans"},
        {"You": "hopes"},
        {"Bo": "thinks"},
    ]


def test_bo_shows_every_mood_in_a_childs_first_game():
    table, felt = first_game(), set()
    while not table.sight.view.over:
        felt |= {mood for name, _, mood in drawn(table.html()) if name == "Bo"}
        table = table.made(table.advice) if table.beat.tap is Tap.ASK else table.on_next()
    assert felt == {None, "thinks", "hopes", "groans", "cheers"}


def test_a_claim_is_cheered_only_if_it_was_right():
    claims = [
        it
        for game in random_games(8, [(6, Rules.named("literature", ranks="2 3 4"))])
        for it in game.events
        if isinstance(it, Settled)
    ]
    felt = {(it.rule is Rule.RIGHT_CLAIM, moods(it)[it.player]) for it in claims}
    assert felt == {(True, "cheers"), (False, "groans")}


def test_deals_that_differ_only_in_hidden_cards_give_the_same_faces():
    felt = set()
    for game, twin, seat in look_alikes():
        for shown in range(len(game.events) + 1)[-5:]:
            public = at_table(game, SPECTATOR, shown)
            # Even eyes that see the difference get the faces that a spectator gets.
            assert at_table(twin, EVERYTHING if seat is None else seat, shown) == public
            felt |= {mood for _, _, mood in public if mood}
    assert {f"mood-{it}" for it in felt} == {it for it in ART if it.startswith("mood-")}
