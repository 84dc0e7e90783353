"""Reasons, hints, comparisons, reviews and puzzles in other languages."""

import re
from dataclasses import replace
from functools import cache
from html import unescape
from random import Random

import pytest
from babel.messages.catalog import Catalog

from gofish_core import Game, Rules
from gofish_core.activities import links
from gofish_core.activities.advice.comparison import PAGES, Comparison
from gofish_core.activities.advice.hint import Hint
from gofish_core.activities.review.replay import replay
from gofish_core.locale import speaking
from gofish_core.locale.upkeep import faults
from gofish_core.render.knowledge import columns, rows
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.reasons import explain, explain_cell, given_away, rest_of_hand
from tests.activities.test_advice import still
from tests.activities.test_review import counted, noted
from tests.activities.test_review_choices import KINGS, QUEENS, TINY, attempt, example, opened
from tests.browser.screens import drawings
from tests.made_up import english, english_in, speaking_made_up
from tests.notebook_cells import activities
from tests.playing import HOUSE_TABLES, SHORT_VARIANT_TABLES, WORDS, finish, random_positions

TIGHT = Rules(ranks="9 10 J Q K", hand_size=4)
TABLES = [*[(3, TIGHT)] * 4, *SHORT_VARIANT_TABLES, *HOUSE_TABLES[:12]]
DECK_WORDS = re.findall(r"\w+", " ".join(WORDS))
KINGS_WIN = Game.arrange(["J J Q K K K", "J Q"], rules=TINY)
UNMODELLED = [
    (3, Rules.named("authors", ranks="A K Q")),
    (6, Rules.named("literature", ranks="2 3")),
]
(PUZZLES,) = activities("08_puzzles")


def narrator_of(game):
    return Narrator(game.rules, NAMES[: game.players])


@cache
def moments():
    found = []
    for seed, (players, rules) in enumerate(TABLES):
        game = finish(Game.deal(players, seed, rules), seed)
        times = Random(seed).choices(range(len(game.rewind(0).events), len(game.events) + 1), k=6)
        seats = (0, 1, None) * 2
        found += [(game.view(*it), narrator_of(game)) for it in zip(seats, times, strict=True)]
    return found


def reasons():
    """Of every cell, in every family of games, about you and about others."""
    for view, narrator in moments():
        for place in rows(view):
            yield from (explain_cell(view, place, it, narrator).text for it in columns(view.rules))
        if view.seat is None:
            yield from given_away(view, 0, narrator)
        if view.rules == TIGHT and (known := rest_of_hand(view, 2, "K", narrator)):
            yield known.text


def test_no_reason_has_english_in_it():
    assert len(set(reasons())) > 1000
    with speaking_made_up():
        assert english_in("<br>".join(set(reasons())).replace("<b>&", ""), DECK_WORDS) == set()


@pytest.mark.parametrize(
    "slip",
    [
        r"[{}#|]|\b(de|a) el\b|\b(de|a|con) [Tt]ú\b|\bTú\b",
        r"\b(un|los|todos sus|todos tus) (cuatro )?(jota|reina|Tortuga|carta)",
        r"\b(una|las|todas sus|todas tus) (cuatro )?(rey|sietes|dieces|ases)",
        r"(^|\. )(Pidió|Dio|Dijo|Bajó|Gastó|Necesitaba|Tenía|Tiene|Pudo)\b",
        r"(^|\. |, |que )(Bo|Cy) (no )?(pediste|diste|dijiste|bajaste|necesitabas|tienes|has)\b",
        r"\b(jota|reina)s?\. Desde entonces[^.]*\bninguno\b|\bcuatro (jotas|reinas), [^.]*\buno\b",
        r"(?<!no )\btienes? (ningun|nada)|\b(uno|una) (están|pueden)\b|\b(dos|tres) (está|puede)\b",
    ],
)
def test_spanish_reasons_agree(slip):
    assert [text for text in spanish_reasons() if re.search(slip, text)] == []


@cache
def spanish_reasons():
    with speaking("es"):
        return set(reasons())


def test_a_spanish_reason_follows_its_rank_and_its_player():
    game = Game.arrange(["Q K", "Q 2", "K 3"], ocean="4 5 ...").ask(2, "Q").ask(2, "2")
    view, narrator = game.view(None), narrator_of(game)
    with speaking("es"):
        assert [explain(view, *it, narrator).text for it in [(0, "Q"), (1, "2"), (2, "Q")]] == [
            "Pediste reinas en la jugada 1, y para eso necesitabas tener una reina. "
            "Desde entonces, no has dado ninguna. Así que tienes que tener una reina.",
            "Bo pidió doses en la jugada 2, y para eso necesitaba tener un 2. "
            "Desde entonces, Bo no ha dado ninguno. Así que Bo tiene que tener un 2.",
            "Cy dijo que no tenía reinas en la jugada 1. "
            "Desde entonces, Cy no ha sacado cartas. Así que Cy no puede tener reinas.",
        ]


@pytest.mark.parametrize(("context", "is_allowed"), [("place.holds", True), ("cases.share", False)])
def test_a_translation_may_use_only_the_placeholders_that_its_note_offers(context, is_allowed):
    wanted, given = Catalog(), Catalog("es")
    (it,) = (it for it in english() if it.context == context)
    wanted.add(it.id, context=context, auto_comments=it.auto_comments)
    given.add(it.id, it.id + " {a_wanted}", context=context)
    assert (faults.faults(given, wanted) == []) is is_allowed


def advice():
    """The hint and each page of the comparison, in a solved game and in every family."""
    for game in (KINGS_WIN, *random_positions(1, SHORT_VARIANT_TABLES)):
        view, narrator = game.view(game.turn), narrator_of(game)
        yield counted(Hint(view)).html(narrator)
        for page in PAGES if view.legal_asks() else ():
            games = 100 if game is KINGS_WIN else 0
            yield still(Comparison(page=page, games=games), view, narrator)
    for path in (0,), (1,), (2,), (0, 0), (1, 1):
        yield Comparison(page="tree", path=path).html(KINGS_WIN.view(0), narrator_of(KINGS_WIN))


def reviews():
    summary = counted(opened(example(QUEENS)))
    puzzle = summary.on_puzzle()
    yield from (summary, summary.on_next(), summary.on_next().on_next(), puzzle)
    yield from (attempt(puzzle, QUEENS), attempt(puzzle, KINGS), puzzle.on_give_up())
    yield replay(example(KINGS))
    for players, rules in UNMODELLED:
        yield (page := counted(opened(finish(Game.deal(players, 1, rules)))))
        for _ in page.asks[:4]:
            yield (page := noted(page.on_next()))


def test_advice_has_no_english():
    assert english_in("".join(advice()))
    with speaking_made_up():
        assert english_in("".join(advice()), DECK_WORDS) == set()


def test_a_review_has_no_english():
    pages = [counted(page) for page in reviews()]
    assert all(page.html() for page in pages)
    with speaking_made_up():
        assert english_in("".join(page.html() for page in pages)) == set()


def test_the_choosing_lesson_has_no_english():
    activities("choosing")[0].html()
    with speaking_made_up():
        assert english_in("".join(drawings("choosing").values())) == set()


def puzzle_pages():
    new = (PUZZLES.on_new(level, best) for level in (1, 2) for best in (False, True))
    yield from (PUZZLES.on_panel("list"), PUZZLES.on_panel("share"))
    for page in (*map(PUZZLES.on_puzzle, range(len(PUZZLES.written))), *new):
        yield from (page.on_hint(), page.on_hint().on_hint())
        yield from (page.on_choose(it) for it in (page.puzzle.right[0], page.puzzle.answers[-1]))


def test_puzzles_have_no_english():
    pages = [counted(page) for page in puzzle_pages()]
    assert all(page.html() for page in pages)
    with speaking_made_up():
        assert english_in("".join(page.html() for page in pages)) == set()
        for question in (page.question for page in pages):
            assert not english_in(" ".join((question.text, question.reason, *question.labels)))


def test_a_puzzle_answered_in_spanish_opens_in_english():
    with speaking("es"):
        page = replace(PUZZLES, next_seed=0).on_new(1)
        wrong = next(it for it in page.puzzle.choices if it not in page.puzzle.right)
        page = page.on_choose(wrong)
        label, link = page.puzzle.shown(wrong), links.pack(page.bookmark())
        assert re.fullmatch(r"[A-Z]\w+ a (Bo|Cy)", label)
        assert f">{label}</button>" in unescape(page.html())
    opened_again = PUZZLES.resume(links.unpack(link))
    assert opened_again.tried == (wrong,)
    assert re.fullmatch(r"(Bo|Cy) for \w+", opened_again.puzzle.shown(wrong))
