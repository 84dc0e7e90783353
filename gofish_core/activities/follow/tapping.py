"""The buttons that enter a move. A tap writes the line that could have been typed."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...engine import Refusal
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.following import Drawn, Laid, Said
from ...engine.moves import targets
from ..activity import one_of
from ..shorthand import write_ask, write_news
from ..typed import typed
from ..typed.table import followed
from . import page
from .mending import MendPrompt, mended, steps
from .page import Button
from .slips import Mend
from .transcribing import Transcribing


@dataclass(frozen=True, kw_only=True, repr=False)
class Tapping(Transcribing):
    moves: ClassVar[frozenset[str]] = frozenset({"answer", "lucky", "news", "mend"})

    # The line being clicked together: "ask", "book" or "draw", and its parts so far.
    building: str = "ask"
    player: int | None = None
    wanted: str = ""
    # A mend that agrees with the answers about a slip, and how many there have been.
    mending: tuple[int, int] = (0, 0)

    @property
    def last(self) -> Said | None:
        return self.transcript.moves[-1] if self.transcript.moves else None

    @property
    def may_add(self) -> bool:
        """A book or a lucky draw may be just what an impossible last move lacks."""
        return not self.transcript.problem and len(self.heard.ends) >= len(self.transcript.moves)

    @property
    def midway(self) -> bool:
        """Some taps have been made that the transcript doesn't hold yet."""
        return self.building != "ask" or self.player is not None or self.mending[1] > 0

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
        if self.mends:
            return self._mend_choices()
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

    @property
    def open_mends(self) -> dict[int, Mend]:
        """Those that agree with the answers so far, by their numbers."""
        chosen, depth = self.mending
        routes = [self._steps(it)[:depth] for it in self.mends]
        return {at: it for at, it in enumerate(self.mends) if routes[at] == routes[chosen]}

    def _steps(self, mend: Mend) -> tuple[MendPrompt, ...]:
        return steps(mend, self.transcript.moves, self.narrator)

    def _mend_choices(self) -> tuple[str, list[Button]]:
        chosen, depth = self.mending
        answers = {self._steps(it)[depth].answer: at for at, it in self.open_mends.items()}
        return self._steps(self.mends[chosen])[depth].prompt, [
            Button(answer, "mend", {"mend": at, "step": depth}) for answer, at in answers.items()
        ]

    def _players(self, seats: list[int]) -> list[Button]:
        return [Button(self.narrator.shown[seat], "whom", {"player": seat}) for seat in seats]

    def additions(self) -> list[Button]:
        """What can still be added to the last move, or to the deal."""
        if not self.may_add or self.midway:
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
            if not self.mends:  # which include any book that would fit
                buttons.append(Button(say("follow.book_for", last.asker), "add", {"what": "book"}))
        if (known := self.seating.known) is not None and page.untold(events, known):
            buttons.append(Button(say("follow.drew", known), "add", {"what": "draw"}))
        return buttons

    def _fresh(self) -> Self:
        return replace(super()._fresh(), building="ask", player=None, wanted="", mending=(0, 0))

    def _with_line(self, line: str) -> Self:
        return self._written(f"{self.text.rstrip()}\n{line}\n".lstrip("\n"))

    def _with_news(self, news: Drawn | Laid) -> Self:
        words = write_news(news, self.seating.names, self.last)
        on_ask = self.transcript.lines[-1:] == (len(self.text.rstrip().splitlines()),)
        if on_ask and words == typed().lucky:
            return self._written(followed(self.text.rstrip(), words) + "\n")
        return self._with_line(words)

    def on_whom(self, player: int) -> Self:
        return replace(self, player=self._seat(player), at=None)

    def on_wanted(self, rank: str) -> Self:
        return replace(self, wanted=self._rank(rank))

    def on_answer(self, given: int) -> Self:
        if self.asker is None or self.player is None or not self.wanted:
            raise Refusal("First tap who is asked, and for what.")
        one_of(given, range(self.seating.rules.book_size), "answer")
        said = Said(self.asker, self.player, self.wanted, given)
        return self._with_line(write_ask(said, self.seating.names))

    def on_lucky(self) -> Self:
        if not self.last or self.last.given:
            raise Refusal("A lucky draw comes after “Go fish”.")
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

    def on_mend(self, mend: int, step: int) -> Self:
        """Answer one question as this mend would. The last answer enters it."""
        chosen = self.mends[one_of(mend, range(len(self.mends)), "correction")]
        questions = range(len(self._steps(chosen)))
        if one_of(step, questions, "question") != questions[-1]:
            return replace(self._fresh(), mending=(mend, step + 1))
        return self._written(mended(self.text, self.transcript, chosen, self.seating.names))

    def on_undo(self) -> Self:
        chosen, depth = self.mending
        if depth:
            return replace(self, mending=(chosen, depth - 1))
        if self.midway:
            return replace(self, wanted="") if self.wanted else self._fresh()
        return super().on_undo()
