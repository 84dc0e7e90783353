"""An argument after some of its presses: the picture, and the slide that holds it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...render.moves_told import moves_told
from ...render.narration import YOU, Narrator
from ...render.reasons import Bound, ProofStep
from ...render.templating import render
from ..questions.argument import Argument
from ..slide import Slide

MOST_COLUMNS = 5  # on a phone
MOST_MOVES = 3  # in type that the back of a room can read


class Square(NamedTuple):
    least: int
    most: int
    kind: str  # "has", "lacks", "maybe", "blank", or "lacked" for a clue that may have got old
    new: bool  # the latest clue changed it


class Column(NamedTuple):
    wanted: str
    rank: str
    suit: str  # only where an ask names one card
    cards: list[tuple[str, bool]]  # each copy: "held", "out" or "open", and whether that is new
    squares: list[Square]  # by seat


class Showing(NamedTuple):
    argument: Argument
    shown: int  # how many of its clues, from 1

    @property
    def clue(self) -> ProofStep:
        return self.argument.clues[self.shown - 1]

    @property
    def concluded(self) -> bool:
        return self.shown == len(self.argument.clues)

    def columns(self) -> list[Column]:
        """The same ones at every press. Of a large deck, only those that the proof is about."""
        view, _, subject, clues = self.argument
        asks = view.rules.asking.asks
        touched = [bound.wanted for clue in clues for bound in clue.settles]
        spare = asks if len(asks) < MOST_COLUMNS else ()
        kept = list(dict.fromkeys([subject, *touched, *spare]))[:MOST_COLUMNS]
        return [self._column(wanted) for wanted in asks if wanted in kept]

    def _column(self, wanted: str) -> Column:
        view, player, subject, clues = self.argument
        copies = [card for card in view.rules.deck if view.rules.asking.called(card) == wanted]
        now, before = (
            _ranges(clues[:count], wanted, len(copies)) for count in (self.shown, self.shown - 1)
        )
        old = {it.place for it in self.clue.settles if it.after and it.wanted == wanted}
        squares = []
        for seat in range(view.players):
            least, most = known = now.get(seat, (0, len(copies)))
            answers = self.concluded and (seat, wanted) == (player, subject)
            is_open = "maybe" if answers or seat in now else "blank"
            kind = "has" if least else is_open if most else "lacks"
            new = answers or known != before.get(seat, (0, len(copies)))
            new = new or (seat in now) != (seat in before)
            if kind == "blank" and seat in old:
                kind, new = "lacked", True
            squares.append(Square(least, most, kind, new))
        fates, earlier = (_fates(it, player, len(copies)) for it in (now, before))
        cards = [(fate, fate != was) for fate, was in zip(fates, earlier, strict=True)]
        return Column(wanted, copies[0].rank, copies[0].suit * (len(copies) == 1), cards, squares)

    def html(self, narrator: Narrator) -> Markup:
        view, clues = self.argument.view, self.argument.clues
        used = {move for clue in clues[: self.shown] for move in clue.moves}
        told = list(enumerate(moves_told(view, narrator), 1))
        if len(told) > MOST_MOVES:
            # The latest clue's moves come first, and then any others that the proof cites.
            cited = {move for clue in clues for move in clue.moves}
            by_need = sorted(cited, key=lambda it: (it not in self.clue.moves, it not in used, -it))
            told = [it for it in told if it[0] in by_need[:MOST_MOVES]]
        return render(
            "proofs/picture",
            showing=self,
            view=view,
            narrator=narrator,
            columns=self.columns(),
            moves=told,
            lit=used if self.concluded else self.clue.moves,
            is_reader=narrator.names[self.argument.player] == YOU,
        )

    def on(self, usual: Slide, narrator: Narrator) -> Slide:
        """The slide of this press. Until the conclusion, its question gives no reason."""
        asked = usual.question
        if asked and not self.concluded:
            asked = asked._replace(reason="", replies=())
        return usual._replace(
            table=self.html(narrator),
            grid="",
            empty_grid="",
            comparison="",
            wall_omits="",
            lead=asked.text if asked else usual.lead,
            narration="",
            reply=self.clue.text,
            facts=(),
            moves=(),
            question=asked,
            proving=not self.concluded,
        )


def presses(*arguments: Argument | None) -> list[Showing]:
    """Each clue of each argument, in order."""
    return [Showing(it, at + 1) for it in arguments if it for at in range(len(it.clues))]


def _ranges(clues: Sequence[ProofStep], wanted: str, copies: int) -> dict[int, tuple[int, int]]:
    """The least and the most that these clues leave for each place that they speak of."""
    bounds: dict[int, list[Bound]] = {}
    for bound in (bound for clue in clues for bound in clue.settles):
        if bound.wanted == wanted and not bound.after:
            bounds.setdefault(bound.place, []).append(bound)
    return {
        place: (max(it.least for it in each), min(copies, *(it.most for it in each)))
        for place, each in bounds.items()
    }


def _fates(ranges: dict[int, tuple[int, int]], player: int, copies: int) -> list[str]:
    """A copy is out if it is in another hand or a book, or the player has no room for it."""
    least, most = ranges.get(player, (0, copies))
    elsewhere = sum(known[0] for place, known in ranges.items() if place != player)
    out = max(elsewhere, copies - most)
    return ["held"] * least + ["open"] * (copies - least - out) + ["out"] * out
