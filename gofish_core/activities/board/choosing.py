"""Putting a move together by taps: a card, perhaps a wish, and a player; or a claim."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...engine import Ask, Card, Claim, IllegalMove, Move, Pass, View
from ...engine.asking import ForCard
from ...engine.decks import Tens
from ...engine.literature import overclaimed
from ...render.narration import Narrator
from ...render.table import Controls, hand_key
from ..activity import Activity, one_of

NOBODY = -1


@dataclass(frozen=True, kw_only=True, repr=False)
class Choosing(Activity):
    """It needs only the view of the player who is choosing."""

    moves: ClassVar[frozenset[str]] = frozenset({"ask", "claim", "pass_to"})

    holding: str = ""  # the cards that were tapped, where the wish is chosen next
    picked: str = ""  # what to ask for
    claim: Claim | None = None  # with no book while the set is being chosen
    remark: str = ""  # why the last try was refused

    @property
    def narrator(self) -> Narrator:
        raise NotImplementedError

    @property
    def chooser(self) -> View | None:
        """The view of the player at the screen, if the table is waiting for them."""
        raise NotImplementedError

    def made(self, move: Move) -> Self:
        """After the move. Raises `IllegalMove`."""
        raise NotImplementedError

    def afresh(self) -> Self:
        return replace(self, holding="", picked="", claim=None, remark="")

    def remarking(self, key: str, player: int | None = None, **facts: object) -> Self:
        return replace(self, remark=self.narrator.say(key, player, None, **facts))

    def on_hold(self, cards: str) -> Self:
        if (view := self.chooser) is None:
            return self.remarking("prompt.not_now")
        held = [hand_key(view.rules, card) for card in view.hand]
        return replace(self.afresh(), holding=one_of(cards, held, "card"))

    def on_pick(self, wanted: str) -> Self:
        if (view := self.chooser) is None:
            return self.remarking("prompt.not_now")
        one_of(wanted, view.rules.asking.asks, "card" if view.rules.exact else "rank")
        pack = view.rules.pack
        if isinstance(pack, Tens) and self.holding and wanted != pack.partner(self.holding):
            mine, theirs = pack.number(self.holding), pack.number(wanted)
            wrong = replace(self, picked="")
            return wrong.remarking("prompt.not_ten", sum=f"{mine} + {theirs} = {mine + theirs}")
        return replace(self, picked=wanted, claim=None, remark="")

    def on_put_down(self) -> Self:
        return self.afresh()

    def on_ask(self, target: int) -> Self:
        if self.chooser and not self.picked:
            return self.remarking("prompt.wish_first" if self.holding else "prompt.pick_first")
        return self._trying(Ask(target, self.picked))

    def on_pass_to(self, target: int) -> Self:
        return self._trying(Pass(target))

    def on_claim_set(self, book: str) -> Self:
        if (view := self.chooser) is None or view.seat is None:
            return self.remarking("prompt.not_now")
        sets = view.claimable()
        cards = view.rules.pack.groups.get(one_of(book, ["", *sets] if sets else [], "set"), ())
        holders = tuple(view.seat if card in view.hand else NOBODY for card in cards)
        return replace(self.afresh(), claim=Claim(book, holders))

    def on_holder(self, index: int, target: int) -> Self:
        if (view := self.chooser) is None or self.claim is None:
            return self.remarking("prompt.not_now")
        holders = list(self.claim.holders)
        holders[one_of(index, range(len(holders)), "card")] = one_of(target, view.team, "teammate")
        return replace(self, claim=Claim(self.claim.book, tuple(holders)), remark="")

    def on_claim(self) -> Self:
        if not self.claim or not self.claim.book or NOBODY in self.claim.holders:
            return self.remarking("prompt.name_them")
        if (view := self.chooser) and (
            seat := overclaimed(self.claim, view.hand_sizes)
        ) is not None:
            named, held = self.claim.holders.count(seat), view.hand_sizes[seat]
            return self.remarking("prompt.too_many", seat, named=named, held=held)
        return self._trying(self.claim)

    def _trying(self, move: Move) -> Self:
        if self.chooser is None:
            return self.remarking("prompt.not_now")
        try:
            return self.made(move)
        except IllegalMove as error:
            return replace(self, remark=self.narrator.why_illegal(error, move))

    def choice_prompt(self, view: View) -> str:
        say, pack = self.narrator.say, view.rules.pack
        if view.legal_passes():
            return say("prompt.choose_player")
        if self.claim and self.claim.book:
            return say("prompt.holders")
        if self.claim or not view.legal_asks():
            return say("prompt.which_set")
        if self.picked:
            total = ""
            if isinstance(pack, Tens):
                total = f"{10 - pack.number(self.picked)} + {pack.number(self.picked)} = 10"
            return say("prompt.target", wanted=view.rules.asking.name(self.picked), sum=total)
        if self.holding and not self._options(view):
            return say("prompt.nothing_to_ask")
        if self.holding:
            return say("prompt.which", held=self.narrator.look.wanted(self.holding))
        return say("prompt.pick")

    def choice_controls(self, view: View) -> Controls:
        if passes := view.legal_passes():
            return Controls(tap_players="pass_to", inviting=tuple(it.target for it in passes))
        claiming = self.claim is not None or not view.legal_asks()
        return Controls(
            tap_cards=True,
            tap_players="ask",
            holding=self.holding,
            picked=self.picked,
            inviting=tuple(view.opponents) if self.picked else (),
            options=self._options(view),
            may_claim=bool(view.claimable()),
            may_cancel=self.claim is not None and bool(view.legal_asks()),
            sets=tuple(view.claimable()) if claiming else (),
            claim=self.claim if self.claim and self.claim.book else None,
            team=tuple(view.team),
        )

    def _options(self, view: View) -> tuple[tuple[str, Card], ...]:
        """The wishes to choose from, each with a card to show for it."""
        rules = view.rules
        if not self.holding:
            return ()
        if not isinstance(rules.asking, ForCard):
            return tuple((rank, Card(rank, "")) for rank in rules.ranks)
        wishes = {ask.wanted for ask in view.legal_asks()}
        return tuple((repr(it), it) for it in rules.pack.groups[self.holding] if repr(it) in wishes)
