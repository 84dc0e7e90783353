"""A limb in words and in cards."""

from typing import TYPE_CHECKING, NamedTuple

from ...engine import Card, View
from ...locale import either
from ...locale.direction import joined
from ..narration import Narrator
from .limbs import Limb

if TYPE_CHECKING:
    from ...analysis import Seen


class Label(NamedTuple):
    kind: str  # "ask", "catch", "miss" or "draw"
    cards: list[Card | None]  # None is face down. A draw is any one of them.
    caption: str  # a word or two, which the cards complete
    text: str  # the same, as whole sentences
    sequel: str = ""  # what must follow, and why the game is then decided


class Teller(NamedTuple):
    view: View
    narrator: Narrator

    def label(self, limb: Limb, after_ask: bool = False) -> Label:
        """`after_ask` if the limb before it has named the ask."""
        if limb.ask:
            wanted = self.narrator.family.many(limb.ask.wanted)
            caption, text = self.say("caption_ask"), self.say("asks", wanted=wanted)
            return Label("ask", [Card(limb.ask.wanted, "")], caption, text)
        seen, *later = limb.seen
        asked, answer, drew, news = self._told(seen)
        sequel = [*news, *(joined(" ", filter(None, self._flat(it))) for it in later)]
        cards: list[Card | None]
        if limb.is_draw or not seen.asked:
            ranks = seen.drew or ((seen.asked,) if seen.lucky and seen.asked else ())
            kind, cards = "draw", [Card(rank, "") for rank in ranks] or [None]
            said = [drew or self.say("draws_unseen", seen.yours)]
        else:
            kind, cards = "catch" if seen.caught else "miss", [Card(seen.asked, "")]
            cards *= seen.caught or 1
            said, sequel = [answer] if after_ask else [asked, answer], [drew, *sequel]
        return Label(
            kind,
            cards,
            self.say(f"caption_{kind}", seen.yours),
            joined(" ", said),
            joined(" ", filter(None, [*sequel, self._ending(limb)])),
        )

    def result(self, limb: Limb) -> str:
        if not limb.is_over:
            return "open"
        return "won" if limb.wins == 1 else "tied" if limb.wins else "lost"

    def say(self, name: str, yours: bool = True, /, **facts: object) -> str:
        player = self.view.seat if yours else self.view.opponents[0]
        return self.narrator.say(f"tree.{name}", player, None, **facts)

    def _ending(self, limb: Limb) -> str:
        if not limb.is_over:
            return ""
        leaf = limb.node
        if leaf.ending == "empty_ocean":
            return self.say("empty_ocean", leaf.yours)
        if leaf.ending == "forced":
            return self.say(f"forced_{self.result(limb)}")
        return self.say("final_books", mine=leaf.books[0], theirs=leaf.books[1])

    def _flat(self, seen: "Seen") -> list[str]:
        asked, answer, drew, news = self._told(seen)
        return [asked, answer, drew, *news]

    def _told(self, seen: "Seen") -> tuple[str, str, str, list[str]]:
        """The ask, its answer, the draw, and any luck or book. What didn't happen is empty."""
        family, yours = self.narrator.family, seen.yours
        asked = answer = drew = ""
        if seen.asked:
            asked = self.say("asks", yours, wanted=family.many(seen.asked))
            answer = self.say("misses", yours)
        if seen.asked and seen.caught:
            answer = self.say("catches", yours, cards=family.counted(seen.caught, seen.asked))
        if seen.drew:
            drew = self.say("draws", yours, cards=either(map(family.one, seen.drew)))
        elif seen.lucky and seen.asked:
            drew = self.say("draws", yours, cards=family.one(seen.asked))
        elif not seen.asked:
            drew = self.say("draws_unseen", yours)
        news = [self.say("lucky", yours)] if seen.lucky else []
        if seen.book:
            news.append(self.say("books", yours, wanted=family.many(seen.book)))
        return asked, answer, drew, news
