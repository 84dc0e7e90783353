"""Putting a move together by taps: a card, perhaps a wish, and a player; or a claim."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine import Ask, Card, Claim, Move, Pass, View
from ...engine.literature import overclaimed
from ...render.families import family_of
from ...render.narration import Narrator
from ...render.table import Controls
from ..activity import Part, one_of

NOBODY = -1


class Hitch(NamedTuple):
    """A tap that can't count, and the phrase that says why."""

    choosing: "Choosing"
    phrase: str
    player: int | None = None
    facts: Mapping[str, object] = {}


@dataclass(frozen=True)
class Choosing(Part):
    """Each handler is given the view of the player at the screen, if it is their go."""

    holding: str = ""  # the cards that were tapped, where the wish is chosen next
    picked: str = ""  # what to ask for
    claim: Claim | None = None  # with no book while the set is being chosen

    @property
    def begun(self) -> bool:
        return self != Choosing()

    @property
    def _not_now(self) -> Hitch:
        return Hitch(self, "prompt.not_now")

    def on_hold(self, view: View | None, /, cards: str) -> "Outcome":
        if view is None:
            return self._not_now
        held = [family_of(view.rules).hand_key(card) for card in view.hand]
        return Choosing(holding=one_of(cards, held, "card"))

    def on_pick(self, view: View | None, /, wanted: str) -> "Outcome":
        if view is None:
            return self._not_now
        family = family_of(view.rules)
        one_of(wanted, view.rules.asking.asks, family.subject)
        if self.holding and (total := family.wrong_sum(self.holding, wanted)):
            return Hitch(Choosing(self.holding), "prompt.not_ten", facts={"sum": total})
        return Choosing(self.holding, wanted)

    def on_put_down(self, _: View | None, /) -> "Outcome":
        return Choosing()

    def on_ask(self, view: View | None, /, target: int) -> "Outcome":
        if view and not self.picked:
            return Hitch(self, "prompt.wish_first" if self.holding else "prompt.pick_first")
        return Ask(target, self.picked) if view else self._not_now

    def on_pass_to(self, view: View | None, /, target: int) -> "Outcome":
        return Pass(target) if view else self._not_now

    def on_claim_set(self, view: View | None, /, book: str) -> "Outcome":
        if view is None or view.seat is None:
            return self._not_now
        sets = view.claimable()
        cards = view.rules.pack.groups.get(one_of(book, ["", *sets] if sets else [], "set"), ())
        holders = tuple(view.seat if card in view.hand else NOBODY for card in cards)
        return Choosing(claim=Claim(book, holders))

    def on_holder(self, view: View | None, /, index: int, target: int) -> "Outcome":
        if view is None or self.claim is None:
            return self._not_now
        holders = list(self.claim.holders)
        holders[one_of(index, range(len(holders)), "card")] = one_of(target, view.team, "teammate")
        return replace(self, claim=Claim(self.claim.book, tuple(holders)))

    def on_claim(self, view: View | None, /) -> "Outcome":
        if not self.claim or not self.claim.book or NOBODY in self.claim.holders:
            return Hitch(self, "prompt.name_them")
        if view is None:
            return self._not_now
        if (seat := overclaimed(self.claim, view.hand_sizes)) is not None:
            facts = {"named": self.claim.holders.count(seat), "held": view.hand_sizes[seat]}
            return Hitch(self, "prompt.too_many", seat, facts)
        return self.claim

    def prompt(self, view: View, narrator: Narrator) -> str:
        say = narrator.say
        if view.legal_passes():
            return say("prompt.choose_player")
        if self.claim and self.claim.book:
            return say("prompt.holders")
        if self.claim or not view.legal_asks():
            return say("prompt.which_set")
        if self.picked:
            return say("prompt.target", None, None, **narrator.family.facts(self.picked))
        if self.holding and not self._options(view):
            return say("prompt.nothing_to_ask")
        if self.holding:
            return say("prompt.which", held=narrator.look.wanted(self.holding))
        if view.players == 2 and not narrator.family.wishes_apart:
            return say("prompt.tap_to_ask", None, view.opponents[0])
        return say("prompt.pick")

    def controls(self, view: View) -> Controls:
        if passes := view.legal_passes():
            return Controls(tap_players="pass_to", inviting=tuple(it.target for it in passes))
        claiming = self.claim is not None or not view.legal_asks()
        return Controls(
            tap_cards=True,
            awaits_card=True,
            tap_asks=view.players == 2,
            tap_players="ask" if view.players > 2 or self.picked else "",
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
        return family_of(view.rules).wishes(view, self.holding) if self.holding else ()


Outcome = Choosing | Hitch | Move
