"""A slip shows up as an impossible move, often much later. Only the players know which it was."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...engine.card_names import plural
from ...engine.following import Laid, Said, Seating
from ...render.narration import Narrator
from ..shorthand import write_news
from .conflicts import check, checked, fits
from .slips import Mend, Moves, Opening, forgotten_books, recounts
from .transcript import Transcript, rewritten


@lru_cache(maxsize=8)
def mends(seating: Seating, opening: Opening, moves: Moves) -> list[Mend]:
    """Every one that makes the whole record fit or, failing that, its first impossible move."""
    heard = checked(seating, opening, moves)
    bad = len(heard.ends)
    if not heard.conflict or not bad:
        return []

    # Inferring books is slow, so it is left out unless the earlier moves depend on it.
    infers = not fits(seating, opening, moves[: bad - 1])

    def works(mend: Mend, told: Moves) -> bool:
        record = mend.applied(opening, told)
        return not check(seating, *record).conflict if infers else fits(seating, *record)

    told = moves[:bad]
    slips = (*forgotten_books(heard, told), *recounts(heard, told))
    some = [it for it in slips if works(it, told)]
    return [it for it in some if told == moves or works(it, moves)] or some


def mended(text: str, transcript: Transcript, mend: Mend, names: Sequence[str]) -> str:
    lines = text.rstrip().splitlines()
    part = transcript.parts(len(lines))[mend.move]
    if isinstance(mend.truth, Laid):
        lines.insert(part.stop, write_news(mend.truth, names))
    else:
        said = transcript.moves[mend.move - 1]._replace(given=mend.truth)
        lines[part] = rewritten(lines[part], said, names)
    return "\n".join(lines) + "\n"


class MendPrompt(NamedTuple):
    prompt: str
    answer: str


def steps(mend: Mend, moves: Sequence[Said], narrator: Narrator) -> tuple[MendPrompt, ...]:
    """The questions that lead to this mend, and its answer to each."""
    say, (move, truth) = narrator.say, mend
    said = moves[move - 1]
    wanted = plural(said.wanted)
    when = say("follow.at_move" if move else "follow.at_deal", move=move, wanted=wanted)
    if isinstance(truth, Laid):
        return (
            MendPrompt("", say("follow.book_for", truth.player)),
            MendPrompt(say("follow.which_book", truth.player), truth.book),
            MendPrompt(say("follow.after_which", line=write_news(truth, narrator.names)), when),
        )
    return (
        MendPrompt("", say("follow.miscount")),
        MendPrompt(say("follow.on_which"), when),
        MendPrompt(
            say("follow.answer", said.asker, said.target, wanted=wanted),
            say("follow.gives", count=truth),
        ),
    )
