"""Puzzles as data: a position and a kind of question. `questions/` supplies everything else.

Only `Puzzle.luck` looks at the hidden cards. Marks, hints and reasons come from seat 0's view.
An answer is its English label in every language, since links and votes hold it. Pages draw `shown`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from ...bots.recall import recall
from ...deduction import certainties, deduce
from ...deduction.reasons import Reasons
from ...engine import Ask, Game, ImpossibleGame, View
from ...engine import events as ev
from ...engine.rules import STANDARD
from ...locale import N_, gettext, worded
from ...locale.notebooks import looked_up
from ...render.narration import NAMES, Narrator
from ...render.reasons import Explanation
from ...render.rule_text import rules_by_topic
from ...render.scene import Scene
from ...render.sight import Sight
from ..questions.certain import CANT, MUST, about, certainty, where_to_look
from ..questions.clues import telling_moves
from ..questions.question import Question

LEVELS = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}
MAX_MOVES = 40
SHORT_STORY = 3  # moves
_NO_CLUE = ("players", "cards", "deal", "end", "score")  # rules in plain sight, or that come later


def level_name(level: int) -> str:
    return gettext(LEVELS[level])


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
        if not isinstance(self.title, str) or not isinstance(self.start, Game):
            raise ImpossibleGame.as_is("A puzzle takes its title, then a game, then any asks.")
        moves = [self.moves] if isinstance(self.moves, Ask) else self.moves
        object.__setattr__(self, "moves", tuple(Ask(*move) for move in moves))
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
        return self.start.play(*self.moves).as_scripted()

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

    @worded
    def full_question(self) -> Question:
        """With every answer that can be marked, since the learner may make any ask at the table."""
        return self._pose()

    @worded
    def question(self) -> Question:
        """With the short list of choices, for a vote, a lesson or a worksheet."""
        short = self.full_question.among(self.choices)
        return short._replace(hints=self.hints[:-1], moves=self.clues)

    def shown(self, answer: str) -> str:
        """An answer's label in the reader's language."""
        return self.full_question.label(answer)

    @property
    def text(self) -> str:
        return self.full_question.text

    @property
    def assumption(self) -> str:
        """What the answer takes for granted about the play to come."""
        return ""

    @property
    def answers(self) -> tuple[str, ...]:
        return self.full_question.choices

    @property
    def right(self) -> tuple[str, ...]:
        return tuple(it for it in self.answers if it in self.full_question.right)

    @property
    def choices(self) -> tuple[str, ...]:
        """A few of the answers, at least one of them right."""
        return self.answers

    @property
    def level(self) -> int:
        raise NotImplementedError

    def why(self, answer: str) -> Explanation:
        """Why this answer is right, or why it is wrong."""
        return self.full_question.why(answer)

    @property
    def reason(self) -> Explanation:
        return self.why(self.right[0])

    def is_plain(self, answer: str) -> bool:
        """Can a person follow why this answer is right or wrong, with no trying of every deal?"""
        claim = self.claim(answer)
        return claim is None or self._reasons.whether(*claim).plain

    @cached_property
    def clues(self) -> tuple[int, ...]:
        """The moves to look at: those that a proof cites, or else those that changed the answer."""
        claim, cited = self.claim(self.right[0]), self.reason.moves
        if claim is None or (cited and self._reasons.whether(*claim).certain):
            return cited
        telling = telling_moves(self.view, *claim, by_chance=self.counted is not None)
        return tuple(sorted({*cited, *telling}))

    @worded
    def house_rules(self) -> list[str]:
        """The rules of play that are not the standard game's, which a solver must be told."""
        usual, lines = rules_by_topic(STANDARD), rules_by_topic(self.view.rules)
        unusual = (topic for topic in lines if lines[topic] != usual.get(topic))
        return [lines[topic].sentence for topic in unusual if topic not in _NO_CLUE]

    @property
    def hints(self) -> tuple[str, str, str]:
        """Where to look, which moves matter, and then the reason."""
        look = self.full_question.hints[0]
        return look, where_to_look(self.clues, self.narrator), self.reason.text

    def luck(self, answer: str) -> str:
        """How an answer turns out on the real cards, which has no bearing on its mark."""
        if (claim := self.claim(answer)) is None:
            return ""
        held = any(card.rank == claim.wanted for card in self.game.hands[claim.target])
        mark = "right" if answer in self.right else "wrong"
        turn = "hit" if held == self.hopes_for_a_card else "miss"
        fact = about("puzzle.held" if held else "puzzle.not_held", claim, self.narrator)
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

    def _pose(self) -> Question:
        raise NotImplementedError

    def _check_exact(self) -> None:
        if not deduce(self.view).exact:
            raise self._flaw("is too big to count exactly. Use fewer players or moves")

    def _flaw(self, flaw: str) -> ImpossibleGame:
        return ImpossibleGame.as_is(f"The puzzle “{self.title}” {flaw}.")

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self.view)

    @property
    def _sought(self) -> str:
        return MUST if self.hopes_for_a_card else CANT

    def _certain(self, claims: Iterable[Ask]) -> list[Ask]:
        """Much quicker than wording the question, and the finder tries thousands of positions."""
        known = certainties(self.view)
        return [it for it in claims if certainty(known, it) == self._sought]

    def _level_of_certainty(self, claims: Sequence[Ask]) -> int:
        """Hard if listening is not enough, and otherwise by how much there is to remember."""
        holds, lacks = recall(self.view)
        heard = holds if self.hopes_for_a_card else lacks
        if not any(rank in heard[player] for player, rank in claims):
            return 3
        return 1 if len(self.game.moves) <= SHORT_STORY else 2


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
