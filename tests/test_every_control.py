"""Every control that a page draws is understood, and every handler has a control."""

import pkgutil
import random
from dataclasses import replace
from functools import wraps
from importlib import import_module
from inspect import isfunction
from itertools import accumulate

import pytest

import gofish_core.activities
import gofish_core.rooms
from gofish_core import Game, Rules
from gofish_core.activities.activity import Part
from gofish_core.activities.builder.addresses import builder_link
from gofish_core.activities.desk.desk import FOLLOW
from gofish_core.activities.homework.addresses import setting_link
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.present.presenter import presented
from gofish_core.activities.sheets.addresses import pack_link
from gofish_core.hosts.session import Session
from gofish_core.notebook import Experiment, first_game, lesson, play, replay
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import HOST
from tests.activities.own_lessons import EVERY_KIND
from tests.activities.test_advice import KINGS_WIN, seated
from tests.activities.test_follow_mending import MISCOUNTED
from tests.activities.test_follow_mending import table as followed
from tests.activities.test_play import ONE_PERSON, SHORT, TWO_PEOPLE, finished
from tests.activities.test_review import counted
from tests.activities.test_review_choices import QUEENS, example
from tests.homework.doing import code
from tests.notebook_cells import PUBLISHED, activities
from tests.playing import finish, positions
from tests.pressing import Page
from tests.rooms.class_driving import INVITE, Class, question
from tests.rooms.test_class_games import close_vote, in_a_duel
from tests.rooms.test_friends import acting, history, lobby
from tests.walking import Walk, in_step

UNREACHED = {
    "TeacherPanel.on_show": "The script sends it, with the page that the teacher has open.",
    "PupilPage.on_next": "It takes a table's timer that rings after the class is called back.",
    "SeatBoard.on_retry": "It always refuses, and a room draws no button for it.",
}


def handlers():
    """Every `on_` method of the package's parts, and the class that defines it."""
    for package in (gofish_core.activities, gofish_core.rooms):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    parts = [Part]
    for part in parts:
        parts += [it for it in part.__subclasses__() if it.__module__.startswith("gofish_core.")]
    return {
        method: owner
        for owner in {base for part in parts for base in part.__mro__}
        for name, method in vars(owner).items()
        if name.startswith("on_") and isfunction(method)
    }


def notebooks(walk):
    for name in PUBLISHED:
        for activity in activities.__wrapped__(name):  # Run afresh, to deal from our seed.
            yield [Page(activity, walk.language)]


def first_game_over():
    state = first_game()
    while not state.line.public.over:
        state = state.on_next() if not state.may_ask else state.made(state.sight.legal_asks[0])
    return state


def following(walk):
    desk = Page(activities("classroom")[0], walk.language).press(do="desk_mode", name=FOLLOW)
    yield [desk]
    yield [desk.reloaded().press(do="add").press(do="whom")]
    asked = desk.reloaded().press(do="whom").press(do="wanted").press(do="answer")
    yield [asked.press(do="undo")]


def presenting_a_run():
    lesson = activities("09_strategy")[0]
    at = next(at for at, step in enumerate(lesson.steps) if isinstance(step, Experiment))
    slides = accumulate(
        range(20), lambda it, _: it.on_advance(), initial=presented(lesson.on_step(at))
    )
    return next(it for it in slides if it.slide().running)


def shared_devices(walk):
    table = play(TWO_PEOPLE, seed=1, rules=SHORT)
    yield [Page(table, walk.language)]
    yield [Page(finished(table).on_jump(table.line.shown), walk.language)]


def trees(walk):
    hint = Page(seated(KINGS_WIN), walk.language).press(do="hint").finish_chores()
    yield [hint.press(do="compare").finish_chores()]
    yield [hint.press(do="advice_page", name="tree").press(do="advice_open", index=0)]
    step = shipped().step("classroom", "kings-tree")
    yield [Page(lesson("Trees", step), walk.language).press(do="advice_open", index=0)]


def deep_moments(walk):
    """Moments that lie more presses deep than a walk goes."""
    literature = Rules.named("literature", ranks="2 3 4")
    six = [("You", "person"), *[("", "memory")] * 5]
    games = [it for seed in range(9) for it in positions(Game.deal(6, seed, literature), seed)]
    passing = next(it for it in games if it.turn == 0 and it.view(0).legal_passes())
    for table in (
        finished(play(ONE_PERSON, seed=1, rules=SHORT)),
        finished(play(TWO_PEOPLE, seed=1, rules=SHORT, deals=2)),
        counted(play(ONE_PERSON, game=example(QUEENS)).on_review()),  # with a poor ask
        play(seed=1, rules=Rules.named("happy-families")),
        play(six, seed=1, rules=literature),
        play(six, game=passing),
        first_game_over(),
        presenting_a_run(),
        replay(finish(Game.deal(2, 1, SHORT))),
    ):
        yield [Page(table, walk.language)]
    yield [Page(followed(MISCOUNTED), walk.language)]
    desk = Page(activities("classroom")[0], walk.language)
    yield [desk.press(do="panel", name="play").press(do="play_any").choose(None, "1", do="open")]
    puzzle = Page(activities("08_puzzles")[0], walk.language)
    answered = (puzzle.reloaded().use(it) for it in puzzle.controls if it.name == "choose")
    yield [next(it for it in answered if "data-after" in it.html)]


def homework(walk):
    lesson = f"own_lesson.ipynb#lesson={EVERY_KIND.link()}"
    walk.texts += [lesson, code("Ana", *[Cell(0)] * len(EVERY_KIND.questions), own=EVERY_KIND)]
    for address in (lesson, setting_link(EVERY_KIND), builder_link(EVERY_KIND)):
        yield [walk.opened(address)]
    pupil = walk.opened(lesson).submit(do="sign", name="Ana").press(do="step", index=1)
    yield [pupil.reloaded().press(do="change_pupil")]
    yield [pupil.press(do="next")]  # with no answer given, which offers to skip
    marking = walk.opened(f"hand_ins.ipynb#hand-ins={EVERY_KIND.link()}")
    yield [marking.submit(do="add", codes=walk.texts[-1])]


def rooms(walk):
    def seen_by(room, *members):
        return in_step([Page(page_for(room, it, INVITE), walk.language) for it in members], room)

    yield seen_by(lobby("Mia", "Bo", players=4), HOST, 1)
    yield seen_by(lobby("Mia", "Bo"), 1)  # The host and Bo are away.
    first, *_, last = history(acting(lobby("Mia", "Bo", "Zed"), HOST, "start").room)
    yield seen_by(first, HOST, 1, 3)
    yield seen_by(first.given_to_bot(1), HOST, 1)
    yield seen_by(last, HOST)

    pupils = Class(3)
    pupils.act(HOST, "panel", name="")
    yield seen_by(pupils.room, HOST, 1)
    pupils.act(HOST, "names", on=True)
    pupils.show(question())
    pupils.answer(2, 0)
    yield seen_by(pupils.room, HOST, 1)
    pupils.show(question(revealed=True))
    yield seen_by(pupils.room, HOST, 1)
    pupils.show(question())
    yield seen_by(pupils.room, HOST)
    duel = in_a_duel(2)
    duel.answer(1, 0)
    yield seen_by(duel.room, HOST, 2)
    close_vote(duel)
    yield seen_by(duel.room, HOST)
    pupils.split(2)
    pupils.join("Late")
    yield seen_by(pupils.room, HOST, 1, 4)
    over = pupils.room.with_table(
        0, replace(pupils.room.tables[0], game=finish(pupils.room.tables[0].game))
    )
    yield [seen_by(over, HOST)[0].press(do="panel", name="tables")]


def shelves(walk):
    """With enough of a teacher's work that there is some to search, choose from or bring back."""
    desk = walk.opened(builder_link(EVERY_KIND))
    for number in range(12):
        desk.open(builder_link(replace(EVERY_KIND, title=f"Week {number}")).partition("=")[2])
    yield [desk.press(do="panel", name="lessons")]
    hand_ins = walk.opened(setting_link(EVERY_KIND)).submit(do="set", label="5A")
    yield [hand_ins.press(do="set_again").submit(do="set", label="5B").press(do="all_sets")]
    yield [walk.opened(pack_link(EVERY_KIND, EVERY_KIND))]


def links_drawn(walk):
    for address in list(walk.links.values()):
        yield [walk.opened(address)]


WITH_DOORS = homework, shelves, following, shared_devices, rooms


@pytest.fixture
def _seeded(monkeypatch):
    """Whatever is left to chance."""
    dice, seed = random.Random(0), random.Random.seed
    monkeypatch.setattr(
        random.Random, "seed", lambda rng, a=None: seed(rng, dice.random() if a is None else a)
    )


@pytest.fixture
def unreached(monkeypatch):
    """The handlers that have not yet run to their end during a press."""
    names, pressing, receive = set(), [], Session.receive

    def receiving(session, message):
        pressing.append(message)
        reply = receive(session, message)
        pressing.pop()
        return reply

    def watched(method):
        @wraps(method)
        def run(*values, **named):
            result = method(*values, **named)
            if pressing:
                names.discard(method.__qualname__)
            return result

        return run

    monkeypatch.setattr(Session, "receive", receiving)
    for method, owner in handlers().items():
        names.add(method.__qualname__)
        monkeypatch.setattr(owner, method.__name__, watched(method))
    return names


@pytest.mark.usefixtures("_seeded", "_nothing_ready")
@pytest.mark.slow
def test_every_control_is_understood_and_every_handler_is_reached(unreached):
    for seed, language in enumerate(("en", "es")):
        walk = Walk(language, seed)
        for starts in (notebooks, *WITH_DOORS, deep_moments, trees, links_drawn):
            for number, pages in enumerate(starts(walk)):
                # To be quick, the languages take turns at doors that other pages have too.
                walk.explore(*pages, doors=starts in WITH_DOORS and number % 2 == seed)
    missed = sorted(unreached - set(UNREACHED))
    assert not missed, f"Give the walk a start that draws these, or delete them: {missed}"
    assert set(UNREACHED) <= {it.__qualname__ for it in handlers()}
