"""A position as a teacher writes it, and the game that the writing means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from ...engine import Game, IllegalMove, ImpossibleGame, Refusal, Rules
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.following import Drawn, Laid, Said
from ...engine.notation import REST, card_sign, portable, read_rank, words
from ...engine.rules import STANDARD
from ...locale import N_, gettext
from ...locale.notebooks import looked_up
from ...render.narration import Narrator, listed, one, say, several
from ...render.scene import Scene
from ...render.sight import EVERYTHING, Sight
from ..follow.transcript import MAX_LINES, check_names, read_transcript, retyped
from ..names import check_free, typed_name
from ..shorthand import write_ask

MAX_DRAFT = 20_000  # characters, in all the fields together
OWN_TITLE = N_("Your own position")
WHICH_ASK = (-1, "")  # in place of a cell: the question is about the turn


@dataclass(frozen=True)
class Draft:
    """The fields exactly as typed, whether or not they make sense."""

    names: tuple[str, ...]
    hands: tuple[str, ...]
    ranks: str = ""
    ocean: str = ""
    moves: str = ""

    def __post_init__(self) -> None:
        STANDARD.check_players(len(self.names))
        texts = self.fields().values()
        if not all(isinstance(text, str) for text in texts):
            raise Refusal("Every part of a position must be text.")
        if sum(map(len, texts)) > MAX_DRAFT:
            raise Refusal(
                "That is too much text: a position can have {most:,} characters.", most=MAX_DRAFT
            )

    def fields(self) -> dict[str, str]:
        fields = {"ranks": self.ranks, "ocean": self.ocean, "moves": self.moves}
        for seat, (name, hand) in enumerate(zip(self.names, self.hands, strict=True)):
            fields |= {f"name{seat}": name, f"hand{seat}": hand}
        return fields

    def labels(self) -> dict[str, str]:
        labels = {"ranks": gettext("Ranks in the deck"), "ocean": gettext("Top of the ocean")}
        for seat, name in enumerate(self.names):
            labels[f"name{seat}"] = gettext("Name of player {number}", number=seat + 1)
            labels[f"hand{seat}"] = (
                gettext("Cards dealt to {name}", name=name.strip()[:20])
                if name.strip()
                else gettext("Cards dealt to player {number}", number=seat + 1)
            )
        return labels | {"moves": gettext("Moves so far")}

    def with_fields(self, changes: Mapping[str, str]) -> "Draft":
        new, seats = {**self.fields(), **changes}, range(len(self.names))
        names = tuple(new[f"name{seat}"] for seat in seats)
        hands = tuple(new[f"hand{seat}"] for seat in seats)
        return Draft(names, hands, new["ranks"], new["ocean"], new["moves"])

    def changed_since(self, earlier: "Draft") -> str:
        """The lowest field of cards or moves that differs, if any does."""
        now, then = self.fields(), earlier.fields()
        hands = (f"hand{seat}" for seat in reversed(range(len(self.names))))
        return next((it for it in ("moves", "ocean", *hands, "ranks") if now[it] != then[it]), "")

    def holds(self, other: "Draft") -> bool:
        """Is all of the other one here, perhaps with more after it?"""
        mine = self.fields()
        return all(mine.get(name, "").startswith(text) for name, text in other.fields().items())

    def summary(self) -> str:
        """Enough to tell it from others, with no card named: the class may be watching."""
        names = listed([name.strip()[:20] for name in self.names])
        moves = sum(bool(line.strip()) for line in self.moves.splitlines())
        return say("desk.summary", names=names, moves=moves)

    def to_data(self) -> dict[str, Any]:
        """For a reader of any language. "as" is any Ace in Spanish, and a spade in English."""
        ace = words("as")[0].upper()
        cards = (re.sub(r"\b[Aa]s\b", ace, it) for it in (self.ocean, *self.hands))
        ocean, *hands = (portable(it, card_sign) for it in cards)
        ranks = portable(self.ranks, read_rank)
        return asdict(replace(self, hands=tuple(hands), ranks=ranks, ocean=ocean))

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Draft":
        names, hands = tuple(data["names"]), tuple(data["hands"])
        return cls(names, hands, data["ranks"], data["ocean"], data["moves"])


class Reading(NamedTuple):
    """As much of a draft as makes sense, and the first thing that doesn't."""

    names: tuple[str, ...] = ()
    game: Game | None = None
    field: str = ""
    problem: str = ""
    title: str = ""  # a first line of the moves that says nothing about play


@dataclass(frozen=True)
class Position:
    title: str
    text: str
    draft: Draft
    names: tuple[str, ...]
    game: Game
    spots: tuple[tuple[int, str], ...] = ()  # the cells to ask the class about

    @classmethod
    def of(cls, title: str, draft: Draft, text: str = "") -> "Position":
        reading = read(draft, stored=True)
        if reading.problem or reading.game is None:
            raise ImpossibleGame.as_is(f"In “{title}”: {reading.problem}")
        return cls(title, text, draft, reading.names, reading.game.as_scripted())

    @property
    def heading(self) -> str:
        """Links hold `title`, which is the same in every language."""
        return gettext(OWN_TITLE) if self.title == OWN_TITLE else looked_up(self.title)

    @property
    def retyped(self) -> Draft:
        """With its moves as the buttons would write them for this reader."""
        return replace(self.draft, moves=retyped(self.draft.moves, self.names, self.game.rules))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        sight = Sight.at(self.game, EVERYTHING, len(self.game.events))
        return Scene(sight, Narrator(self.game.rules, self.names), self.text).bundle()

    def played_to(self, game: Game) -> Draft:
        """The draft with this game's moves, or as many of them as a draft has room for."""
        asks = [event for event in game.events if isinstance(event, ev.Asked)]
        lines = [write_ask(Said(it.player, it.target, it.wanted), self.names) for it in asks]
        typed = len(self.game.moves)
        if game.moves[:typed] == self.game.moves:
            if len(lines) == typed:
                return self.draft
            lines[:typed] = self.draft.moves.rstrip().splitlines()
        room = MAX_DRAFT + len(self.draft.moves) - sum(map(len, self.draft.fields().values()))
        moves = "".join(f"{line}\n" for line in lines[:MAX_LINES])[:room]
        return replace(self.draft, moves=moves.rpartition("\n")[0])


def position(
    title: str,
    text: str = "",
    *,
    hands: Mapping[str, str],
    ranks: str = "",
    ocean: str = "",
    moves: Sequence[str] | str = (),
    predict: Sequence[tuple[str, str]] = (),
    which_ask: bool = False,
) -> Position:
    """A ready-made position. `predict` lists the (name, rank) questions to pause on.

    With `which_ask`, the class then chooses an ask for the player on turn.
    """
    lines = moves if isinstance(moves, str) else "\n".join(moves)
    made = Position.of(title, Draft(tuple(hands), tuple(hands.values()), ranks, ocean, lines), text)
    for name, rank in predict:
        if name not in hands or read_rank(rank) not in made.game.rules.ranks:
            raise ImpossibleGame.as_is(
                f"In “{title}”: the grid has no cell for {name} and “{rank}”."
            )
    spots = tuple((list(hands).index(name), read_rank(rank)) for name, rank in predict)
    if which_ask and made.game.over:
        raise ImpossibleGame.as_is(f"In “{title}”: the game is over, so there is no ask to choose.")
    return replace(made, spots=(*spots, WHICH_ASK) if which_ask else spots)


def read(draft: Draft, *, stored: bool = False) -> Reading:
    """A `stored` draft, from a notebook or a link, opens even if its names look alike."""
    names: tuple[str, ...] = ()
    game, field, line = None, "ranks", 0
    try:
        rules = Rules(draft.ranks) if words(draft.ranks) else STANDARD
        for seat, typed in enumerate(draft.names):
            field = f"name{seat}"
            names += (_name(typed, names, rules, stored),)
        # Each pile is added in turn, so that a fifth King is blamed on the field that holds it.
        for seat in range(len(names)):
            field = f"hand{seat}"
            game = Game.arrange(
                [*draft.hands[: seat + 1], *[""] * (len(names) - seat - 1)], None, rules
            )
        field, top = "ocean", words(draft.ocean)
        ocean = top if top[-1:] == [REST] else [*top, REST]
        game = Game.arrange(draft.hands, ocean, rules)
        if not all(sizes := game.start.hand_sizes):
            field = f"hand{sizes.index(0)}"
            raise Refusal("There are none yet. Type or pick at least one.")
        field = "moves"
        narrator = Narrator(rules, names)
        told = read_transcript(draft.moves, names, rules, answered=False)
        if told.moves:
            game = Game.arrange(draft.hands, ocean, rules, first=told.moves[0].asker)
        _check_news(told.opening, game.events, narrator)
        for start, said in zip(told.lines, told.moves, strict=True):
            line = start
            game = _played(game, said, narrator)
        if told.problem:
            line = told.problem.line
            raise Refusal.as_is(told.problem.text)
    except Refusal as refusal:
        where = draft.labels()[field]
        if line:
            where = gettext("{field}, line {line}", field=where, line=line)
        return Reading(names, game, field, f"{where}: {refusal}")
    return Reading(names, game, title=told.title)


def _name(typed: str, earlier: tuple[str, ...], rules: Rules, stored: bool) -> str:
    name = typed_name(typed) or (typed.strip() if stored else "")
    if not name:
        raise Refusal("It is empty. Type a name.")
    if not stored:
        check_free(name, earlier)
    check_names((*earlier, name), rules)
    return name


def _played(game: Game, said: Said, narrator: Narrator) -> Game:
    """The game after this ask, provided that the cards bear out all that the line says."""
    if game.turn is None:
        raise Refusal("The game is already over.")
    if said.asker != game.turn:
        raise Refusal.as_is(narrator.say("desk.out_of_turn", game.turn, said.asker))
    try:
        after = game.ask(said.target, said.wanted)
    except IllegalMove as error:
        key, wanted = f"desk.{error.rule.value}", plural(said.wanted)
        raise Refusal.as_is(narrator.say(key, said.asker, said.target, wanted=wanted)) from error
    news = after.events[len(game.events) :]
    given = sum(len(event.cards) for event in news if isinstance(event, ev.HandedOver))
    if said.given not in (None, given):
        cards = several(given, said.wanted)
        raise Refusal.as_is(narrator.say("desk.other_answer", said.target, cards=cards))
    _check_news(said.then, news, narrator)
    return after


def _check_news(told: Sequence[Drawn | Laid], news: Sequence[ev.Event], narrator: Narrator) -> None:
    drawn = [(it.player, it.card.rank) for it in news if isinstance(it, ev.Drew) and it.card]
    laid = [(it.player, it.book) for it in news if isinstance(it, ev.Booked)]
    for claim in told:
        if isinstance(claim, Drawn) and (claim.player, claim.rank) not in drawn:
            real = [one(rank) for seat, rank in drawn if seat == claim.player]
            key, said = "desk.other_draw" if real else "desk.no_draw", one(claim.rank)
            raise Refusal.as_is(
                narrator.say(key, claim.player, real=real and listed(real), said=said)
            )
        if not isinstance(claim, Drawn) and (claim.player, claim.book) not in laid:
            raise Refusal.as_is(
                narrator.say("desk.no_book", claim.player, wanted=plural(claim.book))
            )
