"""Follow a game played with real cards: a transcript goes in, and who has what comes out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from ...engine import Refusal, View, saves
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.following import Drawn, Followed, Laid, Said, Seating
from ...engine.moves import targets
from ...engine.notation import MAX_TEXT
from ...locale import gettext, worded
from ...render.narration import Narrator
from ...render.templating import render
from ..activity import Activity, one_of
from ..audience import Audience
from ..board import ready_odds
from ..shelf import MOST, chosen, shelved, sweeps
from ..shorthand import write_ask, write_news
from ..typed import typed
from ..typed.table import followed
from . import page
from .audience import listening
from .conflicts import checked
from .forgotten_books import Forgotten, forgotten
from .page import Button
from .renaming import renamed
from .setup import Setup
from .transcript import Transcript, read_transcript

FORMAT = "gofish-follow"
MAX_TRANSCRIPT = 25_000
UNDO_STEPS = 100


def follow(transcript: str = "", names: str = Setup().names) -> "Follow":
    """A page that deduces from what is said: `follow("Ann asks Bo for 7s: go fish")`."""
    return Follow(setup=Setup(names), text=_within_limit(transcript))


def _within_limit(text: str, limit: int = MAX_TRANSCRIPT) -> str:
    if len(text) > limit:
        raise Refusal(
            gettext(
                "That is {length:,} characters long. The limit is {limit:,}.",
                length=len(text),
                limit=limit,
            )
        )
    return text


class _Naming(NamedTuple):
    """The record before the names were edited. Each keystroke renames from here."""

    seating: Seating
    text: str
    shelf: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Follow(Activity):
    """The text is the only record. A click writes the line that could have been typed."""

    moves: ClassVar[frozenset[str]] = frozenset({"answer", "lucky", "news", "mend"})

    setup: Setup
    text: str
    past: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()
    shelf: tuple[str, ...] = ()
    at: int | None = None  # the move on show; None keeps up with the latest
    cell: tuple[int, str] | None = None
    panel: str = ""
    naming: _Naming | None = None
    edited: int | None = None  # the line being typed in, which stays in sight
    # The line being clicked together: "ask", "book" or "draw", and its parts so far.
    building: str = "ask"
    player: int | None = None
    wanted: str = ""

    def __repr__(self) -> str:
        return f"<Following a real game: {self.setup.names}>"

    @property
    def key(self) -> str:
        return "follow"

    @property
    def position(self) -> object:
        return self.setup, self.text

    @worded
    def seating(self) -> Seating:
        return self.setup.seating()

    @worded
    def narrator(self) -> Narrator:
        return Narrator(self.seating.rules, self.seating.names)

    @worded
    def transcript(self) -> Transcript:
        return read_transcript(self.text, self.seating.names, self.seating.rules)

    @worded
    def heard(self) -> Followed:
        return checked(self.seating, self.transcript.opening, self.transcript.moves)

    @property
    def missing(self) -> list[Forgotten]:
        return forgotten(self.seating, self.transcript.opening, self.transcript.moves)

    @property
    def trouble(self) -> page.Trouble | None:
        if self.missing:
            return page.missing_book(self.missing, self.transcript, self.heard, self.narrator)
        return page.trouble(self.text, self.transcript, self.heard)

    @property
    def setup_problem(self) -> str:
        try:
            _ = self.seating
        except Refusal as refusal:
            return str(refusal)
        return ""

    @property
    def reached(self) -> int:
        """The last good move."""
        return max(len(self.heard.ends) - 1, 0)

    @property
    def shown(self) -> int:
        return self.reached if self.at is None else min(self.at, self.reached)

    @cached_property
    def view(self) -> View:
        return self.heard.view.at(self.heard.ends[self.shown] if self.heard.ends else 0)

    @property
    def events_before(self) -> int:
        """How many events came before the move on show."""
        return self.heard.ends[self.shown - 1] if self.shown else 0

    @property
    def last(self) -> Said | None:
        return self.transcript.moves[-1] if self.transcript.moves else None

    @property
    def may_add(self) -> bool:
        """A book or a lucky draw may be just what an impossible last move lacks."""
        return not self.transcript.problem and len(self.heard.ends) >= len(self.transcript.moves)

    @property
    def asker(self) -> int | None:
        return None if self.transcript.problem or self.heard.conflict else self.heard.view.turn

    def choices(self) -> tuple[str, list[Button]]:
        """What to tap next: a prompt and its buttons."""
        names, ranks, say = self.seating.names, self.seating.rules.ranks, self.narrator.say
        if self.building == "book" and self.player is None:
            return say("follow.whose_book"), self._players(list(range(len(names))))
        if self.building != "ask":
            prompt = say(f"follow.which_{self.building}", self.player)
            return prompt, [Button(rank, "news", {"rank": rank}) for rank in ranks]
        if self.missing:
            return "", [self._mending(it.book) for it in self.missing[: page.MOST_SUGGESTED]]
        if (asker := self.asker) is None:
            return "", []
        if self.player is None:
            whom = targets(asker, self.heard.view.hand_sizes)
            return say("follow.whom", asker), self._players(whom)
        if not self.wanted:
            buttons = [Button(rank, "wanted", {"rank": rank}) for rank in ranks]
            return say("follow.for_what", asker, self.player), buttons
        counts = range(self.seating.rules.book_size)
        return say("follow.answer", asker, self.player, wanted=plural(self.wanted)), [
            Button(
                say("follow.gives" if count else "follow.go_fish", count=count),
                "answer",
                {"given": count},
            )
            for count in counts
        ]

    def _mending(self, book: Laid) -> Button:
        label = self.narrator.say("follow.add_book", line=write_news(book, self.seating.names))
        return Button(label, "mend", {"player": book.player, "rank": book.book})

    def _players(self, seats: list[int]) -> list[Button]:
        return [Button(self.narrator.shown[seat], "whom", {"player": seat}) for seat in seats]

    def additions(self) -> list[Button]:
        """What can still be added to the last move, or to the deal."""
        if not self.may_add or self.building != "ask" or self.player is not None:
            return []
        last, heard, say = self.last, self.heard, self.narrator.say
        start = heard.ends[-2] if len(heard.ends) > 1 else 0
        events = () if heard.conflict else heard.view.events[start:]
        drew = bool(heard.conflict) or any(isinstance(event, ev.Drew) for event in events)
        booked = any(isinstance(event, ev.Booked) for event in events)
        buttons = []
        if last is None:
            buttons.append(Button(say("follow.dealt_book"), "add", {"what": "book"}))
        elif not booked and (last.given or drew):
            if not last.given and not last.then:
                buttons.append(Button(say("follow.lucky"), "lucky", {}))
            buttons.append(Button(say("follow.book_for", last.asker), "add", {"what": "book"}))
        if (known := self.seating.known) is not None and page.untold(events, known):
            buttons.append(Button(say("follow.drew", known), "add", {"what": "draw"}))
        return buttons

    def _fresh(self) -> Self:
        return replace(self, building="ask", player=None, wanted="", at=None, edited=None)

    def _written(self, text: str) -> Self:
        past = (*self.past, self.text)[-UNDO_STEPS:]
        return replace(self._fresh(), text=_within_limit(text), past=past, undone=(), naming=None)

    def _shelf_for(self, text: str) -> tuple[str, ...]:
        return shelved(self.shelf, self.text, text, lambda a, b: a.startswith(b.rstrip()))

    def _replaced(self, text: str) -> Self:
        return replace(self._written(text), shelf=self._shelf_for(text))

    def _with_line(self, line: str) -> Self:
        return self._written(f"{self.text.rstrip()}\n{line}\n".lstrip("\n"))

    def _with_news(self, news: Drawn | Laid) -> Self:
        words = write_news(news, self.seating.names, self.last)
        on_ask = self.transcript.lines[-1:] == (len(self.text.rstrip().splitlines()),)
        if on_ask and words == typed().lucky:
            return self._written(followed(self.text.rstrip(), words) + "\n")
        return self._with_line(words)

    def on_type(self, form: dict[str, str]) -> Self:
        text = form.get("text", self.text).replace("\r\n", "\n")
        if text == self.text:
            return self
        written = self._replaced(text) if sweeps(self.text, text) else self._written(text)
        written = replace(written, edited=page.edited_line(self.text, text))
        # Undo goes back a line at a time, not a letter at a time.
        typing_on = text.startswith(self.text) and self.text[-1:] not in ("", "\n")
        return replace(written, past=self.past) if typing_on else written

    def on_setup(self, form: dict[str, str]) -> Self:
        was = None if self.setup_problem else _Naming(self.seating, self.text, self.shelf)
        naming = self.naming or was
        now = replace(self._set_up(form), naming=naming)
        if not naming or now.setup_problem:
            return now
        text, *shelf = (
            renamed(it, naming.seating.names, now.seating.names, naming.seating.rules)
            for it in (naming.text, *naming.shelf)
        )
        if (text, *shelf) == (self.text, *self.shelf):
            return now
        # The steps of Undo hold the old names.
        return replace(now, text=_within_limit(text), shelf=tuple(shelf), past=(), undone=())

    def _set_up(self, form: dict[str, str]) -> Self:
        fields = {
            name: _within_limit(form[name], MAX_TEXT) for name in Setup._fields if name in form
        }
        return replace(self._fresh(), setup=self.setup._replace(**fields), cell=None)

    def on_whom(self, player: int) -> Self:
        return replace(self, player=self._seat(player), at=None)

    def on_wanted(self, rank: str) -> Self:
        return replace(self, wanted=self._rank(rank))

    def on_answer(self, given: int) -> Self:
        if self.asker is None or self.player is None or not self.wanted:
            raise Refusal(gettext("First tap who is asked, and for what."))
        one_of(given, range(self.seating.rules.book_size), "answer")
        said = Said(self.asker, self.player, self.wanted, given)
        return self._with_line(write_ask(said, self.seating.names))

    def on_lucky(self) -> Self:
        if not self.last or self.last.given:
            raise Refusal(gettext("A lucky draw comes after “Go fish”."))
        return self._with_news(Drawn(self.last.asker, self.last.wanted))

    def on_add(self, what: str) -> Self:
        if one_of(what, ("book", "draw"), "thing to add") == "draw":
            return replace(self._fresh(), building=what, player=self._seat(self.seating.known))
        if not (last := self.last):
            return replace(self._fresh(), building=what)
        got = [last.wanted] if last.given else [n.rank for n in last.then if isinstance(n, Drawn)]
        if got:
            return self._with_news(Laid(last.asker, got[0]))
        return replace(self._fresh(), building=what, player=last.asker)

    def on_news(self, rank: str) -> Self:
        kind = Laid if self.building == "book" else Drawn
        return self._with_news(kind(self._seat(self.player), self._rank(rank)))

    def on_mend(self, player: int, rank: str) -> Self:
        """Enter a forgotten book where it belongs."""
        book, moves = Laid(player, rank), dict(self.missing)
        move = moves[one_of(book, moves, "missing book")]
        lines, problem = self.text.rstrip().splitlines(), self.transcript.problem
        following = (*self.transcript.lines, problem.line if problem else len(lines) + 1)[move]
        lines.insert(following - 1, write_news(book, self.seating.names))
        return self._written("\n".join(lines) + "\n")

    def on_undo(self) -> Self:
        if self.building != "ask" or self.player is not None:
            return replace(self, wanted="") if self.wanted else self._fresh()
        if not self.past and not self.text:
            return self
        # A reload forgets the steps, and then Undo takes off the last line.
        shorter = "".join(self.text.rstrip().splitlines(keepends=True)[:-1])
        text = self.past[-1] if self.past else shorter
        return replace(self._replaced(text), past=self.past[:-1], undone=(*self.undone, self.text))

    def on_redo(self) -> Self:
        if not self.undone:
            return self
        return replace(self._replaced(self.undone[-1]), undone=self.undone[:-1])

    def on_clear(self) -> Self:
        return self._replaced("") if self.text else self

    def on_bring_back(self, value: str) -> Self:
        return self._replaced(chosen(self.shelf, value)) if value else self

    def on_back(self) -> Self:
        return self.on_jump(self.shown - 1)

    def on_next(self) -> Self:
        return self.on_jump(self.shown + 1)

    def on_jump(self, value: int) -> Self:
        return replace(self, at=max(value, 0) if value < self.reached else None, edited=None)

    def on_cell(self, player: int, rank: str) -> Self:
        cell = self._seat(player), self._rank(rank)
        return replace(self, cell=None if cell == self.cell else cell, edited=None)

    def on_panel(self, name: str) -> Self:
        naming = self.naming if self.setup_problem else None
        return replace(self, panel=one_of(name, ("", "setup"), "panel"), naming=naming)

    def _seat(self, player: int | None) -> int:
        return int(one_of(player, range(len(self.seating.names)), "player"))

    def _rank(self, rank: str) -> str:
        return str(one_of(rank, self.seating.rules.ranks, "rank"))

    def chore(self) -> Callable[[], None] | None:
        if self.setup_problem:
            return None
        return ready_odds.counting(
            [(self.view, len(self.view.events)), (self.view, self.events_before)]
        )

    @property
    def example(self) -> str:
        """A first line that these players could say."""
        names, first = (
            (("Ann", "Bo"), 0) if self.setup_problem else (self.seating.names, self.seating.first)
        )
        return write_ask(Said(first, first - 1, "7", 0), names)

    def html(self) -> str:
        shelf = list(map(page.summary, self.shelf))
        if problem := self.setup_problem:
            rows = page.rows(self.text, (), None, (), self.edited)
            return render("follow/page", page=self, shelf=shelf, setup_problem=problem, rows=rows)
        grid = page.grid(self.view, self.events_before, self.cell, self.narrator)
        starts, trouble = self.transcript.lines, self.trouble
        cited = [starts[line.move - 1] for line in grid.cited if line.move]
        on_show = None if self.at is None else (1, *starts)[self.shown]
        return render(
            "follow/page",
            page=self,
            setup_problem="",
            grid=grid,
            rows=page.rows(self.text, starts, trouble, cited, self.edited or on_show),
            story=page.story(self.view, self.events_before, self.narrator),
            trouble=trouble,
            counts=page.counts(self.view, self.narrator),
            shelf=shelf,
            untold=page.untold(self.view.events, self.seating.known),
        )

    def audience(self) -> Audience:
        if self.setup_problem:
            return Audience()
        seating = self.setup._replace(known="", hand="").seating()
        return listening(seating, self.transcript, self.shown, self.cell)

    def bookmark(self) -> dict[str, Any]:
        return saves.stamped(
            FORMAT, setup=self.setup._asdict(), text=self.text, at=self.at, shelf=self.shelf
        )

    def shared(self) -> dict[str, Any]:
        return replace(self, shelf=()).bookmark()

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            setup, text, at = saved["setup"], saved["text"], saved["at"]
            shelf = tuple(saved.get("shelf", ())[:MOST]) or self.shelf
            if not all(type(it) is str for it in (text, *shelf, *setup.values())):
                raise TypeError
            opened = replace(self._set_up(setup), shelf=shelf)._replaced(text)
            opened = replace(opened, past=(), undone=())
            return replace(opened, at=None if at is None else max(int(at), 0))
