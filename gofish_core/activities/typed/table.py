"""What a language says about a move: the lines that buttons write, and what people may type.

These are not in the catalogues, since a transcript must open whichever of those is loaded.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from ...engine.cards import RANKS
from ...engine.following import Drawn, Laid, Said
from ...locale.direction import capitalised
from ...render.narration import YOU

# Patterns work on a line in small letters, where every word, and every run of punctuation (as a
# comma), is followed by one space. An accented vowel in a pattern also matches the plain one.
GAP = "(?:, )?"
SUIT = "[♣♦♥♠]"
# These stand for a player's name and its space.
NAME, ASKER, TARGET = "@name", "@asker", "@target"


def followed(line: str, words: str) -> str:
    return f"{line} {capitalised(words)}" if line.endswith("!") else f"{line}, {words}"


class Typed(NamedTuple):
    # Written
    lines: Mapping[str, str]  # a key that ends in "_you" or "_to_you" is for the reader's seat
    lucky: str
    one: Sequence[str]  # a card of each rank
    many: Sequence[str]
    you: Sequence[str]  # what the reader's seat may be called, its usual name first
    # Read
    you_do: str  # how a clause starts when its verb alone says that it is about the reader's seat
    between_names: str  # in the list of players, as it was typed
    move: str  # before a move's number
    rank: str
    words: Mapping[str, str]  # what it matches that isn't English, and the rank of each
    counts: Mapping[str, int]
    # After any numbering. The groups: `rank`; `says` if the first name is clearly the speaker's;
    # `bare` if only a question mark makes it an ask. With two players, either name may be missing.
    # `you` stands for the missing name where the verb says that it is the reader's seat.
    asks: Sequence[str]
    # What may follow an ask, each perhaps after a name. The groups: `rank`; `count`; `gets` if
    # that name is the asker's, and `either` if it may be;
    # `to` or `to_first` for whoever is handed the cards; `by` for a name that comes later.
    # An "aside" is a sentence of our own narration that follows from the rules.
    clauses: Mapping[str, str]
    dealt: str  # the narration of one card of the deal, after any name
    # These only choose between a title and a refusal, and word the refusal.
    loose_asks: Sequence[str]  # with any words as the groups `asker`, `target` and `rank`
    asking: str
    news: str
    no_rank: str

    def ask(self, said: Said, names: Sequence[str]) -> str:
        player, other = names[said.asker], names[said.target]
        ask = self._line("ask", player, other, wanted=self.many[RANKS.index(said.wanted)])
        if said.given is None:
            return ask
        line = self._line("given" if said.given else "fish", player, ask=ask, count=said.given)
        return reduce(followed, (self.told(it, names, said) for it in said.then), line)

    def told(self, news: Drawn | Laid, names: Sequence[str], after: Said | None = None) -> str:
        player = names[news.player]
        if isinstance(news, Laid):
            return self._line("book", player, wanted=self.many[RANKS.index(news.book)])
        if after and not after.given and news == Drawn(after.asker, after.wanted):
            return self.lucky
        return self._line("draw", player, card=self.one[RANKS.index(news.rank)])

    def _line(self, key: str, player: str, other: str = "", **facts: object) -> str:
        person = "_you" if player == YOU else "_to_you" if other == YOU else ""
        line = self.lines.get(key + person, self.lines[key])
        return line.format(player=player, other=other, **facts)
