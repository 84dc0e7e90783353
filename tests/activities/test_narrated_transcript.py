"""Follow reads whatever our own pages say about a game."""

from dataclasses import replace
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from gofish_core import Rules, events
from gofish_core.activities.follow import page
from gofish_core.activities.follow.conflicts import checked
from gofish_core.activities.follow.transcript import read_transcript
from gofish_core.activities.shorthand import recap
from gofish_core.engine.following import Drawn, Laid, Said
from gofish_core.locale import speaking
from gofish_core.render.inspector import log_html
from gofish_core.render.narration import WORDINGS, YOU, Narrator
from tests.hearing import record_of
from tests.playing import TABLES, random_games

GAMES = [*random_games(1, TABLES[1:2]), *random_games(4, TABLES[5:10] + TABLES[-1:])]


def spoken(view, narrator):
    """The status line, which Read aloud says, after each event."""
    return [narrator.latest(view.events[:end]) for end in range(len(view.events) + 1)]


def logged(view, narrator):
    """The log's lines, as they are copied from it."""
    pages = (
        log_html(view.events, shown, narrator) for shown in range(60, len(view.events) + 80, 80)
    )
    lines = (it for html in pages for it in BeautifulSoup(html, "html.parser").select("li"))
    by_event = {it["data-key"]: it.get_text(" ", strip=True) for it in lines}
    return [text for event, text in by_event.items() if event.isdigit()]


def retold(view, narrator):
    """Follow's own account, a move to a line."""
    asks = [at for at, event in enumerate(view.events) if isinstance(event, events.Asked)]
    spans = pairwise([0, *asks, len(view.events)])
    return [page.story(view.at(end), start, narrator) for start, end in spans]


def read_back(lines, seating):
    told = read_transcript("\n".join(lines), seating.names, seating.rules)
    assert not told.problem, lines[told.problem.line - 1]
    assert not told.title
    return told


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("wording", WORDINGS)
def test_the_narration_of_a_game_reads_back_as_that_game(language, wording):
    for number, game in enumerate(GAMES):
        seat = number % game.players if number % 3 else None
        seating, opening, moves = record_of(game, seat)
        if number % 4:
            you = seat or 0
            seating = replace(seating, names=(*seating.names[:you], YOU, *seating.names[you + 1 :]))
        real, followed = game.view(seat), checked(seating, opening, moves).view
        with speaking(language):
            narrator = Narrator(game.rules, seating.names, wording)
            texts = spoken(real, narrator), logged(real, narrator), retold(followed, narrator)
        for lines in texts:
            told = read_back(lines, seating)
            assert (sorted(told.opening, key=repr), told.moves) == (
                sorted(opening, key=repr),
                moves,
            )


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_recap_and_the_speech_bubbles_read_back(language):
    for number, game in enumerate(GAMES):
        seating, _, moves = record_of(game)
        view = game.view(None)
        with speaking(language):
            narrator, bubbles = Narrator(game.rules, seating.names), []
            for end, event in enumerate(view.events, 1):
                if words := narrator.bubbles(view.events[:end]).get(getattr(event, "player", None)):
                    bubbles.append(f"{seating.names[event.player]}: {words}")
            names = (YOU, *seating.names[1:]) if number % 2 else seating.names
            recapped = [f"{move}. {line}" for move, line in recap(view, names)]
        assert read_back(recapped, replace(seating, names=names)).moves == moves
        # No bubble tells of a book.
        assert read_back(bubbles, seating).moves == tuple(
            said._replace(then=tuple(it for it in said.then if isinstance(it, Drawn)))
            for said in moves
        )


@pytest.mark.parametrize(
    ("answer", "given", "then"),
    [
        ("go fish. Ann draws a card", 0, ()),
        ("Bo gives Ann two sevens", 2, ()),
        ("gives 2. Ann lays down four sevens", 2, (Laid(0, "7"),)),
        ("go fish. Ann lays down four fours", 0, (Laid(0, "4"),)),
        ("go fish. Ann lays down fours", 0, (Laid(0, "4"),)),
        ("go fish. Ann draws an A", 0, (Drawn(0, "A"),)),
        *((f"{who} le da dos", 2, ()) for who in ("ella", "él", "el", "y ÉL")),
        ("él no tiene", 0, ()),
        ("él le da el 7", 1, ()),
    ],
)
@pytest.mark.parametrize("between", [": ", "\n"])
def test_its_phrases_may_be_typed_on_their_own(between, answer, given, then):
    told = read_transcript(f"Ann asks Bo for 7s{between}{answer}", ("Ann", "Bo"), Rules())
    assert (told.moves, told.problem) == ((Said(0, 1, "7", given, then),), None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bo gives Cy two sevens", "It is Bo who answers"),
        ("Bo hands two sevens to Cy.", "It is Bo who answers"),
        ("Bo reluctantly parts with a couple", "Write it like “Ann asks Bo for Kings: go fish”"),
        ("Bo gives up and sighs", "Write it like “Ann asks Bo for Kings: go fish”"),
    ],
)
def test_other_speech_is_marked_with_its_cause_or_an_example(line, cause):
    problem = read_transcript(f"Ann asks Bo for 7s\n{line}", ("Ann", "Bo", "Cy"), Rules()).problem
    assert problem.line == 2
    assert cause in problem.text
