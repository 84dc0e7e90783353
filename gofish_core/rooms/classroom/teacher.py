"""The teacher's panel: a pill in the corner of any page, and the dialogs that it opens."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from ...activities.activity import Child, Download, one_of
from ...activities.advice import figures
from ...activities.advice.comparison import Comparison
from ...bots.cast import CAST
from ...engine import Refusal, Rules
from ...engine.rules import VARIANTS
from ...locale import ENGLISH
from ...render.narration import phrases, shown
from ...render.templating import render
from ..room import HOST, Invite, Page
from . import by_name
from .duel import LENGTHS, Duel
from .last_ask import LastAsk
from .polls import Poll
from .pupil import PupilPage
from .room import Classroom
from .tables import Tables
from .tallies import tallies_file

PANELS = ("", "invite", "game", "tables", "names", "end")
SIZES = {str(size): size for name in VARIANTS for size in Rules.named(name).player_counts}
_NO_OTHERS: dict[str, str] = {}


@dataclass(frozen=True, kw_only=True, repr=False)
class TeacherPanel(Page):
    room: Classroom
    invite: Invite
    member: int = HOST
    online: frozenset[int] = frozenset()
    panel: str = ""
    put_away: int = 0  # the number of the question whose chart the teacher has hidden
    comparison: Comparison | None = None  # of the class's last ask, in place of the table
    wants_grid: bool = False  # never kept in a bookmark: this screen may be the projector's
    discussing: int = 0  # the number of the question that was picked from the grid

    def seeing(self, room: Classroom, online: frozenset[int]) -> Self:
        page = replace(self, room=room, online=online)
        if page.wants_grid and not page.has_results:
            page = replace(page, wants_grid=False)
        return page if page.last_ask == self.last_ask else replace(page, comparison=None)

    def at_the_invite(self) -> Page:
        return PupilPage(room=self.room, member=HOST)

    def bookmark(self) -> dict[str, Any]:
        return {"panel": self.panel, "put_away": self.put_away}

    def resume(self, data: object) -> Self:
        match data:
            case {"panel": str(panel), "put_away": int(put_away)} if panel in PANELS:
                return replace(self, panel=panel, put_away=put_away)
        return self

    @property
    def last_ask(self) -> LastAsk | None:
        """The class's last ask, if it is on show and another could have been made."""
        last = self.room.duel.last_ask if self.room.duel and self.panel == "game" else None
        return None if last is None or last.was_forced else last

    def chore(self) -> Callable[[], None] | None:
        if self.last_ask is None:
            return None
        view = self.last_ask.view
        return self.comparison.chore(view) if self.comparison else figures.chore(view)

    def children(self) -> Iterator[Child]:
        if self.comparison and self.last_ask:
            given = (self.last_ask.view,)
            yield Child(self.comparison, lambda it: replace(self, comparison=it), given)

    def on_compare(self) -> Self:
        if self.comparison or self.last_ask is None:
            return replace(self, comparison=None)
        ask, label = self.last_ask.ask, phrases()["desk"]["our_choice"]
        return replace(self, comparison=Comparison((ask,), mark=(ask, label)))

    @property
    def question(self) -> Poll | None:
        """The lesson's question, while the class is following the lesson."""
        return None if self.room.duel else self.room.poll

    @property
    def held_up(self) -> int:
        return self.room.tables.held_up(self.online) if self.room.tables else 0

    @property
    def has_results(self) -> bool:
        return bool(by_name.named_polls(self.room))

    @property
    def discussed(self) -> Poll | None:
        polls = by_name.named_polls(self.room) if self.discussing else ()
        return next((it.public for it in polls if it.number == self.discussing), None)

    def grid(self) -> str:
        return by_name.results(self.room).html(action="discuss", hints=False)

    @property
    def looks(self) -> object:
        room, poll = self.room, self.room.poll
        pill = len(room.members), room.locked, bool(room.duel), bool(room.tables), room.ended
        votes = poll and (poll.public, poll.answered, self.put_away, room.answer)
        dialog = self.panel and (room.members, self.online, room.duel, room.tables)
        named = self.panel and (self.has_results, self.discussed, self.wants_grid and room.polls)
        return pill, self.held_up, room.named, votes, self.panel, dialog, named

    def html(self) -> str:
        return render(
            "classroom/panel",
            page=self,
            room=self.room,
            say=phrases()["class"],
            say_names=phrases()["class_names"],
            cast=CAST,
            shown=shown,
            variants=phrases()["class_variants"],
            sizes=SIZES,
        )

    def _in(self, room: Classroom) -> Self:
        return self.seeing(room, self.online)

    def on_show(
        self,
        html: str,
        question: str,
        other_pages: dict[str, str] = _NO_OTHERS,
        other_questions: dict[str, str] = _NO_OTHERS,
    ) -> Self:
        """The first two are in English, and the others hold the same by language."""
        pages, asked = (
            {**other_pages, ENGLISH: html},
            {**other_questions, ENGLISH: question},
        )
        return self._in(self.room.showing(pages, asked))

    def on_panel(self, name: str) -> Self:
        room = self.room if self.room.introduced else replace(self.room, introduced=True)
        page = replace(self, room=room, panel=one_of(name, PANELS, "panel"), comparison=None)
        return page.on_grid(False)

    def on_names(self, on: bool) -> Self:
        return self._in(self.room.naming(on))

    def on_grid(self, shown: bool) -> Self:
        return replace(self, wants_grid=shown and self.has_results, discussing=0)

    def on_discuss(self, index: int) -> Self:
        polls = by_name.named_polls(self.room)
        poll = polls[one_of(index, range(len(polls)), "question")]
        return replace(self, wants_grid=False, discussing=poll.number)

    def on_results(self) -> Download:
        if not self.has_results:
            raise Refusal.as_is(phrases()["class_names"]["nothing"])
        return by_name.file(self.room)

    def on_erase(self) -> Self:
        return self._in(self.room.erased()).on_grid(False)

    def on_chart(self, shown: bool) -> Self:
        return replace(self, put_away=self.question.number if self.question and not shown else 0)

    def on_ask_again(self, poll: int) -> Self:
        return self._in(self.room.asked_again(poll))

    def on_lock(self, locked: bool) -> Self:
        return self._in(replace(self.room, locked=locked))

    def on_remove(self, member: int) -> Self:
        return self._in(self.room.without(one_of(member, self.room.names, "guest")))

    def on_tallies(self) -> Download:
        return tallies_file(self.room.polls.values())

    def on_end(self) -> Self:
        return replace(self, room=type(self.room)(ended=True), panel="")

    def on_duel(self, form: dict[str, str]) -> Self:
        if self.room.tables or (self.room.duel and not self.room.duel.view.over):
            raise Refusal("The class is in a game already. End that one first.")
        rules = LENGTHS[one_of(form.get("length"), LENGTHS, "length of game")]
        duel = Duel.against(one_of(form.get("bot"), CAST, "bot"), rules)
        return replace(self, room=self.room.playing(duel), panel="game")

    def on_close_vote(self, poll: int) -> Self:
        return self._in(self.room.vote_closed(poll))

    def on_split(self, form: dict[str, str]) -> Self:
        if self.room.tables:
            raise Refusal("The class is at tables already. Call everyone back first.")
        tables = Tables.split(
            [pupil for pupil in self.room.members if pupil.id in self.online],
            Rules.named(one_of(form.get("variant"), VARIANTS, "game")),
            SIZES[one_of(form.get("size"), SIZES, "size of table")],
            one_of(form.get("bot"), CAST, "bot"),
        )
        return replace(self, room=self.room.playing(tables=tables), panel="tables")

    @property
    def _tables(self) -> Tables:
        if self.room.tables is None:
            raise Refusal("The class isn't at tables.")
        return self.room.tables

    def on_to_bot(self, member: int) -> Self:
        return self._in(self.room.playing(tables=self._tables.unseating(member)))

    def on_again(self, table: int) -> Self:
        one_of(table, range(len(self._tables.tables)), "table")
        return self._in(self.room.with_table(table, self._tables[table].again()))

    def on_call_back(self) -> Self:
        return replace(self, room=self.room.playing(), panel="")
