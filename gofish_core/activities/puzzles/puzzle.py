"""Puzzles as data: a position and a kind of question. The solver supplies everything else.

Only `Puzzle.luck` looks at the hidden cards. Marks, hints and reasons come from seat 0's view.
An answer is its English label in every language, since links and votes hold it. Pages draw `shown`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import comb
from typing import Any, ClassVar, NamedTuple

from ...bots.recall import recall
from ...deduction import Certainties, Odds, cases, certainties, deduce
from ...deduction.reasons import Kind, Reason, Reasons
from ...engine import Ask, Game, ImpossibleGame, View
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.rules import STANDARD
from ...locale import N_, gettext, worded
from ...locale.notebooks import looked_up
from ...render import reasons
from ...render.narration import NAMES, Narrator, listed, one
from ...render.reasons import Explanation, rest_of_hand
from ...render.rule_text import rules_by_topic
from ...render.scene import Scene
from ...render.sight import Sight

LEVELS = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}
MAX_MOVES = 40
SHORT_STORY = 3  # moves
SHORT_LIST = 4  # choices
_NO_CLUE = ("players", "cards", "deal", "end", "score")  # rules in plain sight, or that come later
_COUNTING = frozenset(Kind) - {Kind.ASKED, Kind.REFUSED, Kind.GAVE_AWAY, Kind.UNCERTAIN}


def level_name(level: int) -> str:
    return gettext(LEVELS[level])


def where_to_look(moves: tuple[int, ...], narrator: Narrator) -> str:
    key = "puzzle.hint_moves" if moves else "puzzle.hint_no_move"
    return narrator.say(key, count=len(moves), moves=listed([*map(str, moves)] or [""]))


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A question for seat 0, once the moves have been played on the starting position."""

    kind: ClassVar[str]
    hopes_for_a_card: ClassVar[bool] = True  # does an answer bet that the card is there?
    about_choosing: ClassVar[bool] = False  # or else about what can be known

    title: str
    start: Game
    moves: Sequence[Ask] = ()
    seed: int | None = field(default=None, kw_only=True)  # set if the finder made it
    # How many choices come before the right one. Without it, the most tempting are offered.
    place: int | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", tuple(Ask(*move) for move in self.moves))
        if len(self.start.moves) + len(self.moves) > MAX_MOVES:
            raise self._flaw(f"has more than {MAX_MOVES} moves")
        if self.game.over:
            raise self._flaw("is set after the end of the game")
        self._check()

    def __repr__(self) -> str:
        return f"<{LEVELS[self.level]} puzzle “{self.title}”>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return Scene(Sight.of(self.view), self.narrator, self.text).bundle()

    @cached_property
    def game(self) -> Game:
        return self.start.play(*self.moves)

    @cached_property
    def view(self) -> View:
        return self.game.view(0)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.view.rules, NAMES[: self.view.players])

    @property
    def about(self) -> dict[str, Any]:
        """The player and rank that the question names, as arguments of the constructor."""
        return {}

    @property
    def shown_title(self) -> str:
        if self.seed is None:
            return looked_up(self.title)
        return self.narrator.say("puzzle.found", number=self.seed)

    def shown(self, answer: str) -> str:
        """An answer's label in the reader's language."""
        return looked_up(self.answers[self.answers.index(answer)])

    @property
    def text(self) -> str:
        return self._say("question")

    @property
    def assumption(self) -> str:
        """What the answer takes for granted about the play to come."""
        return ""

    @property
    def answers(self) -> tuple[str, ...]:
        """Every answer that can be marked."""
        raise NotImplementedError

    @property
    def right(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def choices(self) -> tuple[str, ...]:
        """A few of the answers, at least one of them right: enough for a vote or a worksheet."""
        return self.answers

    @property
    def level(self) -> int:
        raise NotImplementedError

    def why(self, answer: str) -> Explanation:
        """Why this answer is right, or why it is wrong."""
        raise NotImplementedError

    @worded
    def reason(self) -> Explanation:
        return self.why(self.right[0])

    def is_plain(self, answer: str) -> bool:
        """Can a person follow why this answer is right or wrong, with no trying of every deal?"""
        claim = self.claim(answer)
        return claim is None or self._grounds(claim).plain

    @cached_property
    def clues(self) -> tuple[int, ...]:
        """The moves to look at: those that the reason cites, or else those that tell."""
        claim, cited = self.claim(self.right[0]), self.reason.moves
        if claim is None or (cited and self._grounds(claim).certain):
            return cited
        views = [self.game.rewind(moves).view(0) for moves in range(len(self.game.moves) + 1)]
        belief = [self._belief(view, claim) for view in views]
        telling = (move for move, (was, now) in enumerate(pairwise(belief), 1) if was != now)
        return tuple(sorted({*cited, *telling}))

    def _belief(self, view: View, claim: Ask) -> object:
        if self.counted:
            return deduce(view).holds(*claim)
        possible = certainties(view).possible(*claim)
        return possible[0] > 0, possible[-1] > 0

    @worded
    def house_rules(self) -> list[str]:
        """The rules of play that are not the standard game's, which a solver must be told."""
        usual, lines = rules_by_topic(STANDARD), rules_by_topic(self.view.rules)
        unusual = (topic for topic in lines if lines[topic] != usual.get(topic))
        return [lines[topic].sentence for topic in unusual if topic not in _NO_CLUE]

    @property
    def hints(self) -> tuple[str, str, str]:
        """Where to look, which moves matter, and then the reason."""
        claim = self.claim(self.right[0])
        counting = claim and not self.counted and self._grounds(claim).kind in _COUNTING
        hard = self.level == max(LEVELS) if self.counted else counting
        look = self._say("look_hard" if hard else "look")
        return look, where_to_look(self.clues, self.narrator), self.reason.text

    def luck(self, answer: str) -> str:
        """How an answer turns out on the real cards, which has no bearing on its mark."""
        if (claim := self.claim(answer)) is None:
            return ""
        held = any(card.rank == claim.wanted for card in self.game.hands[claim.target])
        mark = "right" if answer in self.right else "wrong"
        turn = "hit" if held == self.hopes_for_a_card else "miss"
        fact = self._about(claim, "puzzle.held" if held else "puzzle.not_held")
        return self.narrator.say(f"puzzle.{mark}_{turn}", fact=fact)

    @property
    def counted(self) -> Ask | None:
        """The player and rank whose cases are worth drawing beside the answer."""
        return None

    def claim(self, answer: str) -> Ask | None:
        """The player and rank that an answer bets on."""
        return None

    def _check(self) -> None:
        raise NotImplementedError

    def _has_room(self, choices: Sequence[object], right: object) -> bool:
        """Can the short list hold all of these, in this order, with the right one in its place?"""
        if self.place is None:
            return len(choices) <= SHORT_LIST
        before = choices.index(right)
        return before <= self.place and len(choices) - before <= SHORT_LIST - self.place

    def _flaw(self, flaw: str) -> ImpossibleGame:
        return ImpossibleGame.as_is(f"The puzzle “{self.title}” {flaw}.")

    def _say(self, name: str, **facts: object) -> str:
        if rank := self.about.get("rank"):
            facts |= {"wanted": plural(rank), "a_wanted": one(rank)}
        key = f"puzzle_{self.kind}.{name}"
        return self.narrator.say(key, self.about.get("player"), None, **facts)

    def _about(self, claim: Ask, key: str, **facts: object) -> str:
        player, rank = claim
        return self.narrator.say(
            key, player, None, wanted=plural(rank), a_wanted=one(rank), **facts
        )

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self.view)

    def _grounds(self, claim: Ask) -> Reason:
        return self._reasons.whether(*claim)

    def _explained(self, claim: Ask, name: str, **facts: object) -> Explanation:
        verdict = self._about(claim, f"puzzle_{self.kind}.{name}", **facts)
        grounds = reasons.worded(self._grounds(claim), self.narrator)
        return Explanation(f"{verdict} {grounds.text}".strip(), grounds.moves)

    def _with_ways(self, claim: Ask, why: Explanation) -> Explanation:
        """Add where a chance comes from, with the count if the position is small enough."""
        if self._grounds(claim).certain:
            return why
        if known := rest_of_hand(self.view, *claim, self.narrator):
            why = Explanation(f"{why.text} {known.text}", tuple(sorted({*why.moves, *known.moves})))
        hands = cases(self.view, claim.target)
        if not hands or not hands[0].counts:
            return why
        hits = sum(hand.ways for hand in hands if claim.wanted in hand.ranks)
        ways = sum(hand.ways for hand in hands)
        count = self._about(claim, f"puzzle.{hands[0].counts}", hits=hits, ways=ways)
        return why._replace(text=f"{why.text} {count}")

    @cached_property
    def _known(self) -> Certainties:
        return certainties(self.view)

    @cached_property
    def _odds(self) -> Odds:
        odds = deduce(self.view)
        if not odds.exact:
            raise self._flaw("is too big to count exactly. Use fewer players or moves")
        return odds

    def _must(self, claim: Ask) -> bool:
        return self._known.least(*claim) > 0

    def _cannot(self, claim: Ask) -> bool:
        return self._known.most(*claim) == 0

    def _certain(self, claim: Ask) -> bool:
        return self._must(claim) if self.hopes_for_a_card else self._cannot(claim)

    def _why_certain(self, claim: Ask) -> Explanation:
        unsure = not (self._must(claim) or self._cannot(claim))
        name = "right" if self._certain(claim) else "unsure" if unsure else "opposite"
        return self._explained(claim, name)

    def _level_of_certainty(self, claims: Sequence[Ask]) -> int:
        """Hard if listening is not enough, and otherwise by how much there is to remember."""
        holds, lacks = recall(self.view)
        heard = holds if self.hopes_for_a_card else lacks
        if not any(rank in heard[player] for player, rank in claims):
            return 3
        return 1 if len(self.game.moves) <= SHORT_STORY else 2

    def _fresh_chance(self, claim: Ask, cards: int | None = None) -> Fraction:
        """The chance if the hand had just been dealt from all the cards that seat 0 can't see."""
        view = self.view
        hidden = view.ocean_size + sum(view.hand_sizes) - len(view.hand)
        booked = sum(books.count(claim.wanted) for books in view.books) * view.rules.book_size
        elsewhere = [card for card in view.rules.deck if card not in view.hand]
        copies = sum(card.rank == claim.wanted for card in elsewhere) - booked
        cards = cards or view.hand_sizes[claim.target]
        return 1 - Fraction(comb(hidden - copies, cards), comb(hidden, cards))


class ToldMove(NamedTuple):
    number: int
    ask: str
    outcome: str
    first: int  # the number of events up to and including the ask
    last: int  # and up to the start of the next move


def story(events: Sequence[ev.Event], narrator: Narrator) -> list[ToldMove]:
    """The moves so far, in one short paragraph each."""
    starts = [at for at, event in enumerate(events) if type(event) is ev.Asked]
    told = []
    for number, (start, end) in enumerate(pairwise([*starts, len(events)]), 1):
        news = [at for at in range(start + 1, end) if type(events[at]) is not ev.TookTurn]
        outcome = " ".join(narrator.event(events, at) for at in news)
        told.append(ToldMove(number, narrator.event(events, start), outcome, start + 1, end))
    return told
