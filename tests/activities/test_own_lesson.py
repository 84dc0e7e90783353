"""A teacher's lesson as data: what it keeps, what it refuses, and where its answers come from."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random
from urllib.parse import quote

import pytest

from gofish_core import Game, Rules, analysis
from gofish_core.activities import links
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import MAX_STEPS, OwnLesson
from gofish_core.activities.own_lesson.own_step import MAX_WORDS, Kind, Option, OwnStep, Shipped
from gofish_core.activities.own_lesson.steps import step_of
from gofish_core.activities.questions.chances import spelled
from gofish_core.deduction import deduce
from gofish_core.engine import DamagedSave, Refusal
from gofish_core.locale.direction import Verbatim
from gofish_core.render.sight import EVERYTHING
from tests.activities.own_lessons import EVERY_KIND, NAMES, OPTIONS, SMALL, moment, played, spot
from tests.notebook_cells import NOTEBOOKS

SEEDS = range(60)
BINDER = "https://mybinder.org/v2/gh/a-school-with-a-long-name/go-fish-explained/main?urlpath="


def at_end(game, seen_by="spectator"):
    return StepPosition(game, NAMES[: game.players], len(game.events), seen_by)


def question(at, kind, **options):
    step = OwnStep("1", at, kind, **options)
    step_of(step)
    return OwnLesson(steps=(step,)).question(0)


def in_play(seeds):
    return [(seed, at) for seed in seeds if (at := moment(seed)).view.turn is not None]


@pytest.mark.parametrize("seed", range(6))
def test_a_file_and_a_link_give_the_lesson_back(seed):
    steps = [
        OwnStep(
            str(at),
            moment(seed * 10 + at),
            kind,
            "é",
            "مرحبا Bo",
            "a\n\nb",
            "h",
            (1, "K"),
            OPTIONS,
            0,
        )
        for at, kind in enumerate([*Kind, *Kind])
    ]
    own = OwnLesson("Fish 🐟", (*steps, OwnStep("x", Shipped("a", "b"))))
    assert OwnLesson.from_text(own.to_text()) == own
    assert OwnLesson.from_link(own.link()) == own.for_pupils() != own
    for step, again in zip(steps, OwnLesson.from_text(own.to_text()).steps, strict=False):
        assert again.source.game.events == step.source.game.events


def test_notes_are_in_the_file_and_not_in_the_link():
    assert "He is shy" in EVERY_KIND.file().text
    assert "He is shy" not in json.dumps(links.unpack(EVERY_KIND.link()))
    assert EVERY_KIND.file().filename == "year-5-clues-lesson.json"


def test_twenty_full_deals_with_words_pass_through_binder():
    rng = Random(1)
    words = (NOTEBOOKS.parent / "docs/rules.md").read_text("utf-8").split()
    steps = [
        OwnStep(
            str(at),
            at_end(played(rng, rng.randint(2, 6), 13, 12)),
            Kind.MUST,
            name=" ".join(rng.sample(words, 3))[:60],
            words=" ".join(rng.sample(words, 20)),
            spot=(1, "K"),
        )
        for at in range(20)
    ]
    link = OwnLesson("Twenty", steps).link()
    assert len(BINDER + quote(f"voila/render/own_lesson.ipynb?lesson={link}", safe="")) < 6000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_an_editor_saves_it(encoding):
    text = json.dumps(EVERY_KIND.to_data(), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert OwnLesson.from_text(text.encode(encoding)) == EVERY_KIND


def test_a_link_opens_as_it_is_pasted():
    link = EVERY_KIND.link()
    page = f"http://school.example/{EVERY_KIND.address()}"
    for pasted in (
        f" {link}\n",
        f"<{page}>.",
        "\r\n> ".join(page[at : at + 72] for at in range(0, len(page), 72)),
        BINDER + quote(f"voila/render/own_lesson.ipynb?lesson={link}", safe=""),
        *(f"Here it is: {page}\n\n{'Thanks'[:size]}" for size in range(4)),
    ):
        assert OwnLesson.from_link(pasted) == EVERY_KIND.for_pupils()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a saved lesson"),
        (EVERY_KIND.to_text()[:-20], "not a saved lesson, or it is damaged at line 1"),
        ('{"cells": []}', "not saved by Go Fish"),
        (SMALL.game.to_json(), "“gofish-game” save"),
        (json.dumps(EVERY_KIND.to_data() | {"version": 2}), "newer version"),
        (EVERY_KIND.to_text().replace('"likely"', '"eval"'), "Step 3 of that lesson"),
        (EVERY_KIND.to_text().replace('"id":"2"', '"id":"1"'), "same id"),
        (json.dumps(EVERY_KIND.to_data() | {"steps": [{}] * 41}), "can have 40 steps"),
        (" " * 1_000_001, "too big to be a saved lesson"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(DamagedSave, match=cause):
        OwnLesson.from_text(text)


def test_a_cut_or_foreign_link_is_refused():
    for size in range(10, len(EVERY_KIND.link()) - 6, 7):  # The rest is its checksum.
        with pytest.raises(DamagedSave, match=r"cut short|damaged"):
            OwnLesson.from_link(EVERY_KIND.link()[:size])
    with pytest.raises(DamagedSave, match="not the right kind of link"):
        OwnLesson.from_link("http://school.example/classroom.ipynb#desk=eJyr")


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def test_data_changed_anywhere_is_refused_or_can_be_played():
    rng, outcomes = Random(0), set()
    for _ in range(400):
        data = EVERY_KIND.to_data()
        holder, key = rng.choice(list(places(data)))
        holder[key] = rng.choice(
            [None, True, -1, 0, 3, 10**9, 1.5, "", "K", "é" * 400, [], [0], {}]
        )
        try:
            own = OwnLesson.from_data(data)
        except DamagedSave:
            outcomes.add("refused")
            continue
        outcomes.add("played")
        for index in range(len(own.steps)):
            assert own.lesson(index).on_next().html()
    assert outcomes == {"refused", "played"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": "a" * (MAX_WORDS + 1)}, "The limit is 300"),
        ({"kind": Kind.MUST, "spot": (2, "K")}, "Choose a player and a rank"),
        ({"kind": Kind.CHOICES, "choices": OPTIONS}, "Type the question"),
        ({"kind": Kind.CHOICES, "choices": OPTIONS[:1]}, "from 2 to 6"),
        ({"kind": Kind.CHOICES, "choices": (*OPTIONS, Option(" yes\u200b"))}, "Two choices"),
        ({"kind": Kind.CHOICES, "choices": (Option("a"), Option("b"))}, "at least one choice"),
    ],
)
def test_a_step_of_the_wrong_form_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        OwnStep("1", SMALL, **options)


def test_a_lesson_too_big_for_its_link_is_refused():
    rng = Random(0)
    steps = [OwnStep(str(at), SMALL, notes=rng.randbytes(1000).hex()) for at in range(MAX_STEPS)]
    with pytest.raises(Refusal, match="too much text"):
        OwnLesson(steps=steps)


def test_typed_words_are_tidied():
    typed = OwnStep(
        "1", SMALL, words="\ufeff Zoe\u0308\u00a0asks\r\n\u202e now ", notes="a \r\nb\n"
    )
    assert (typed.words, typed.notes) == ("Zoë asks now", "a\nb")


def test_must_cant_or_maybe_agrees_with_the_odds():
    seen = set()
    for seed, at in in_play(SEEDS):
        asked = question(at, Kind.MUST, spot=spot(at, seed))
        share = deduce(at.view).holds(*spot(at, seed))
        assert asked.right == {asked.choices[0 if share == 1 else 1 if share == 0 else 2]}
        assert len(set(asked.replies)) == 3
        seen |= asked.right
    assert seen == set(asked.choices)


def test_how_likely_agrees_with_the_odds_or_is_refused():
    asked_count = 0
    for seed, at in in_play(SEEDS):
        share = deduce(at.view).holds(*spot(at, seed))
        if share in (0, 1):
            with pytest.raises(Refusal, match="The moves settle that"):
                question(at, Kind.LIKELY, spot=spot(at, seed))
            continue
        asked = question(at, Kind.LIKELY, spot=spot(at, seed))
        assert list(asked.right) == [spelled(Fraction(share))]
        assert len(set(asked.replies)) == len(asked.choices) > 1
        asked_count += 1
    assert asked_count > 10


def test_which_ask_agrees_with_the_analysis():
    asked_count = 0
    for seed in range(25):
        game = played(Random(seed), 2, 4, 1)
        if game.over:
            continue
        solved = analysis.solved(game.view(game.turn))
        if len(solved.best) == len(solved.asks):
            with pytest.raises(Refusal, match=r"no answer would be best|only one ask"):
                question(at_end(game), Kind.WHICH_ASK)
            continue
        asked = question(at_end(game), Kind.WHICH_ASK)
        assert {solved.asks[asked.choices.index(it)] for it in asked.right} == set(solved.best)
        assert len(set(asked.replies)) == len(solved.asks)
        asked_count += 1
    assert asked_count > 5


@pytest.mark.parametrize(
    ("at", "kind", "cause"),
    [
        (replace(SMALL, shown=2), Kind.MUST, "still being dealt"),
        (replace(SMALL, shown=10), Kind.WHICH_ASK, "under way"),
        (at_end(played(Random(0), 2, 4, 40)), Kind.MUST, "game is over"),
        (at_end(played(Random(0), 4, 13, 41)), Kind.MUST, "over 40 moves"),
        (at_end(played(Random(0), 3, 13, 2)), Kind.WHICH_ASK, "only estimates"),
        (at_end(played(Random(3), 6, 13, 25)), Kind.LIKELY, "only an estimate"),
    ],
    ids=range(6),
)
def test_an_unsettled_question_is_refused_with_its_cause(at, kind, cause):
    step = OwnStep("1", at, kind, spot=(1, "Q"))
    with pytest.raises(Refusal, match=cause):
        step_of(step)
    own = OwnLesson(steps=(step, EVERY_KIND.steps[1]))
    assert cause in own.lesson().html()
    assert list(own.questions) == [1]


@pytest.mark.parametrize(
    ("index", "seen_by"), [*product(range(5), ["spectator", 0]), *product([1, 2, 3], [EVERYTHING])]
)
def test_other_hidden_cards_give_the_same_page_and_key(index, seen_by):
    other = Game.arrange(["K Q Q J", "K J J J"], "Q ...", Rules("K Q J")).ask(1, "K")
    drawn = []
    for game in (SMALL.game, other):
        own = OwnLesson(steps=(replace(EVERY_KIND.steps[index], source=at_end(game, seen_by)),))
        lesson = replace(own.lesson(), identity="same").forward("inspector")
        looks = [lesson.on_see(str(viewer)) for viewer, _ in lesson.frame()["viewers"]]
        states = [it.forward("tab", tab) for it in looks for tab in lesson.tabs]
        states += [lesson.on_hint(), lesson.on_jump(99), lesson.on_next()]
        drawn.append(([it.html() for it in states], lesson.audience().action(), own.questions))
    assert drawn[0] == drawn[1]


def test_a_step_can_not_be_played_on():
    lesson = OwnLesson(steps=(OwnStep("1", replace(SMALL, seen_by=0)),)).lesson()
    assert lesson.on_ask_for("Q").line == lesson.line


def test_the_teachers_words_stay_text_and_are_marked_as_theirs():
    words = "<b>{player}</b> هل مع"
    choices = (Option("Next", True, "<i>{0}</i>"), Option("<u>"))
    own = OwnLesson("<s>", (OwnStep("1", SMALL, Kind.CHOICES, "Watch", words, choices=choices),))
    html, asked = own.lesson().on_choose("Next").html(), own.question(0)
    assert "\u200f&lt;b&gt;{player}&lt;/b&gt; هل مع" in html
    assert "&lt;i&gt;{0}&lt;/i&gt;" in html
    assert "<u>" not in html
    for text in (own.heading, own.step(0).title, asked.text, *asked.choices, asked.replies[0]):
        assert isinstance(text, Verbatim)


def test_the_solvers_question_follows_the_teachers_words():
    assert EVERY_KIND.question(1).text == "Listen to the ask. Does Mohammed have a King?"


def test_a_link_that_holds_a_chance_as_its_button_read_still_opens_on_that_answer():
    """Where the answer has no handy fraction, the first release kept "50%" for "1/2 (50%)"."""
    game = Game.arrange(["2 3 4 5 6 7 8", "2 3 4 5 6 7 8"])
    own = OwnLesson(steps=(OwnStep("1", at_end(game, 0), Kind.LIKELY, spot=(1, "K")),)).lesson()
    reopened = own.resume(own.bookmark() | {"choice": "50%"})
    assert [it.shown for it in reopened.cue().choices if it.chosen] == ["50%"]


def test_the_fingerprint_follows_the_questions_alone():
    first, second, *rest = EVERY_KIND.steps

    def of(*steps):
        return OwnLesson("Another title", (*steps, *rest)).fingerprint

    assert of(first, replace(second, words="Hm", name="Hm", notes="Hm")) == EVERY_KIND.fingerprint
    others = {of(second, first), of(second), of(first, replace(second, spot=(1, "K")))}
    assert len(others - {EVERY_KIND.fingerprint}) == 3
