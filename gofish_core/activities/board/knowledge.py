"""The inspector's Knowledge tab and the clues on the cards, drawn from one view alone."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from ...deduction import Certainties, Odds, certainties, evident, has_odds
from ...engine import View
from ...engine.events import Asked, Moved
from ...render import knowledge as grid
from ...render.charts import Frame, line_chart
from ...render.families import family_of
from ...render.knowledge import OCEAN, Cell
from ...render.known import Known, known_hands
from ...render.narration import Narrator
from ...render.reasons import explain_cell, given_away
from ...render.sight import Sight
from ...render.templating import render
from ..activity import one_of
from . import ready_odds, square

TOPICS = ("table", "given")
TREND_POINTS = 64
TREND_FRAME = Frame(480, 64, left=46, right=10, top=24, bottom=22)
SHELF = -2  # stands for a player, in the row of buttons that choose a book


@dataclass(frozen=True)
class Focus:
    topic: str = "table"
    cell: tuple[int, str] | None = None
    book: str | None = None  # whose cards the grid shows, if it isn't to follow the asks

    def choosing(self, view: View, player: int, rank: str) -> "Focus":
        """Tapping the chosen cell or book again lets go of it."""
        if player == SHELF and (shelves := family_of(view.rules).shelves()):
            book = one_of(rank, shelves, "book")
            return Focus(self.topic, None, None if (book, None) == (self.book, self.cell) else book)
        one_of(player, range(OCEAN, view.players), "player")
        cell = player, one_of(rank, grid.columns(view.rules), "rank")
        return Focus(self.topic, None if cell == self.cell else cell, self.book)

    def cell_in(self, view: View) -> tuple[int, str] | None:
        """The chosen cell, if it is still on the grid."""
        cell = self.cell
        if cell and cell[0] in _rows(view, self) and cell[1] in grid.columns(view.rules):
            return cell
        return None

    def book_in(self, view: View) -> str | None:
        """The book on the grid, where an ask names a card. At first, the last one asked about."""
        if not family_of(view.rules).shelves():
            return None
        book_of = {repr(card): book for card, book in view.rules.pack.group_of.items()}
        if cell := self.cell_in(view):
            return book_of[cell[1]]
        live = grid.in_play(view)
        if self.book in {book_of[card] for card in live}:
            return self.book
        asked = [event.wanted for event in reversed(view.events) if type(event) is Asked]
        cards = [*asked, *map(repr, view.hand), *book_of]
        return book_of[next((card for card in cards if card in live), cards[0])]


def chore(view: View, focus: Focus, trend: bool = True) -> Callable[[], None] | None:
    if not has_odds(view.rules):
        return None
    thinker, cell = _thinker(view, focus), focus.cell_in(view)
    if first := ready_odds.for_grid(thinker, max(len(view.events) - 1, 0), cell):
        return first
    moments = _trend_moments(view) if cell and trend else []
    return ready_odds.counting((thinker, events) for _, events in reversed(moments))


def lit_moves(view: View, narrator: Narrator, focus: Focus) -> tuple[int, ...]:
    thinker, cell = _thinker(view, focus), focus.cell_in(view)
    if cell is None:
        return ()
    proof = explain_cell(thinker, *cell, narrator)
    return (*proof.moves, *square.weighed(thinker, cell, narrator).moves)


def panel_html(
    view: View, narrator: Narrator, focus: Focus, topics: tuple[str, ...] = TOPICS
) -> Markup:
    """Its buttons send the actions `cell(player, rank)`, `topic(name)` and `jump(value)`."""
    thinker, now = _thinker(view, focus), len(view.events)
    odds, earlier = _known(thinker, now), _known(thinker, max(now - 1, 0))
    rows, chosen, book = _rows(view, focus), focus.cell_in(view), focus.book_in(view)
    columns = grid.columns(view.rules, book)
    cells = [Cell(player, rank, "blank") for player in rows for rank in columns]
    if earlier:
        before = thinker.at(max(now - 1, 0))
        cells = grid.cells(earlier, before, [row for row in rows if row in grid.rows(before)], book)
    if odds:
        cells = grid.compared(grid.cells(odds, thinker, rows, book), cells if earlier else [])
    cells = [cell._replace(chosen=(cell.player, cell.rank) == chosen) for cell in cells]
    exact = not isinstance(odds, Odds) or odds.exact
    return render(
        "board/knowledge",
        narrator=narrator,
        topics=topics if view.seat is not None or focus.topic != "table" else (),
        focus=focus,
        intro=_intro(view, narrator, focus),
        books=_books(view, book) if book and cells else [],
        book=book,
        shelf=SHELF,
        grid=grid.grid_html(cells, narrator, exact=exact) if cells else "",
        working=odds is None,
        footnote=square.footnote(view, exact, narrator),
        why=square.why(thinker, odds, chosen, narrator) if odds and chosen else None,
        trend=_trend(thinker, narrator, *chosen) if isinstance(odds, Odds) and chosen else "",
        giveaways=_giveaways(thinker, rows[0], narrator)
        if odds and cells and focus.topic == "given" and not chosen
        else [],
    )


def on_cards(sight: Sight) -> tuple[Known, ...]:
    """What to draw on each hand. It never waits for odds, but agrees with any that are counted."""
    if sight.dealing:
        return ()
    return known_hands(sight, _proved(sight.view), _proved(_public(sight.view)))


def _proved(view: View) -> Certainties:
    odds = ready_odds.ready(view, len(view.events))
    return odds.certain if odds else evident(view)


def _known(view: View, events: int) -> Odds | Certainties | None:
    """None until a chore has counted the odds. Certainties alone are quick enough to need none."""
    return ready_odds.ready(view, events) if has_odds(view.rules) else certainties(view.at(events))


def _books(view: View, shown: str) -> list[str]:
    live = grid.in_play(view)
    groups = view.rules.pack.groups
    return [book for book, cards in groups.items() if book == shown or repr(cards[0]) in live]


def _thinker(view: View, focus: Focus) -> View:
    """What a seat has given away is what a spectator knows."""
    return _public(view) if focus.topic == "given" else view


def _public(view: View) -> View:
    return View.before_the_deal(view.rules, view.players, None, view.scripted).after(view.events)


def _rows(view: View, focus: Focus) -> list[int]:
    if focus.topic == "table":
        return grid.rows(view)
    return [] if view.seat is None else [view.seat]


def _intro(view: View, narrator: Narrator, focus: Focus) -> str:
    if focus.topic == "given":
        key = "given_spectator" if view.seat is None else "given_intro"
    else:
        key = "spectator" if view.seat is None else "seat"
    return narrator.say(f"knowledge.{key}", view.seat)


def _trend(view: View, narrator: Narrator, player: int, rank: str) -> Markup:
    moments = _trend_moments(view)
    last, title = moments[-1][0], narrator.say("knowledge.trend")
    counted = ((move / max(last, 1), ready_odds.ready(view, events)) for move, events in moments)
    points = [(part, float(grid.share_of(then, player, rank))) for part, then in counted if then]
    across = {0.0: narrator.say("knowledge.trend_start")}
    if last:
        across[1] = narrator.say("knowledge.trend_end", move=last)
    return line_chart(title, TREND_FRAME, points, across, title=title)


def _trend_moments(view: View) -> list[tuple[int, int]]:
    """(move, events) after the deal and after each move, thinned out in a long game."""
    ends = [at for at, event in enumerate(view.events) if isinstance(event, Moved)]
    # A power of two, so that the points already counted stay in use as the game grows.
    stride = 1 << (len(ends) // TREND_POINTS).bit_length()
    return [*list(enumerate(ends))[::stride], (len(ends), len(view.events))]


def _giveaways(public: View, player: int, narrator: Narrator) -> list[str]:
    return given_away(public, player, narrator) or [narrator.say("knowledge.given_nothing")]
