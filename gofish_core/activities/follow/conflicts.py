"""Could what was said have happened? If not: at which move, and against which earlier ones."""

from bisect import bisect_left
from typing import NamedTuple

from ...deduction import Contradiction, certainties
from ...engine import View
from ...engine.card_names import plural
from ...engine.following import Conflict, Drawn, Followed, Laid, Said, Seating, follow_record
from ...locale import per_language
from ...render.narration import Narrator
from ...render.reasons import explain
from .slips import Mend, Moves, Opening, forgotten_books


class Miscount(Conflict):
    """No one move is to blame, so its `moves` are only the first ones to check."""


def check(seating: Seating, opening: Opening, moves: Moves) -> Followed:
    """The record up to its first impossible move, with any book that must have been laid."""
    heard = follow_record(seating, opening, moves)
    if _possible(heard.view):
        return heard
    before = _while_possible(heard)
    bad, narrator = len(before.ends), Narrator(seating.rules, seating.names)
    if not bad:
        return before._replace(conflict=Conflict.as_is(narrator.say("follow.bad_deal")))
    said, earlier = moves[bad - 1], moves[: bad - 1]
    fitting = _unsaid(seating, opening, moves[:bad])
    if book := _undoubted(fitting, seating, opening, moves[:bad], before):
        return checked(seating, *book.applied(opening, moves))
    if fitting:
        unsaid = narrator.say("follow.unsaid", said.asker)
        return before._replace(conflict=Miscount.as_is(unsaid, _about(said, earlier)))
    return before._replace(conflict=_why_not(said, earlier, before.view, narrator))


checked = per_language(8)(check)


def _possible(view: View) -> bool:
    try:
        certainties(view)
    except Contradiction:
        return False
    return True


def fits(seating: Seating, opening: Opening, moves: Moves) -> bool:
    heard = follow_record(seating, opening, moves)
    return not heard.conflict and _possible(heard.view)


def _while_possible(heard: Followed) -> Followed:
    # What is impossible stays so, which lets a search by halves find where it began.
    bad = bisect_left(heard.ends, True, key=lambda end: not _possible(heard.view.at(end)))
    ends = heard.ends[:bad]
    return Followed(heard.view.at(max(ends, default=0)), ends, None)


def _unsaid(seating: Seating, opening: Opening, moves: Moves) -> list[Drawn | Laid]:
    """What may have happened on the last move without anyone saying so, and makes it fit."""
    *earlier, said = moves
    ranks = [said.wanted] if said.given else seating.rules.ranks
    news: list[Drawn | Laid] = [Laid(said.asker, rank) for rank in ranks]
    if not said.given and not said.then:
        news.append(Drawn(said.asker, said.wanted))
    return [it for it in news if fits(seating, opening, (*earlier, said.and_then(it)))]


def _undoubted(
    fitting: list[Drawn | Laid], seating: Seating, opening: Opening, moves: Moves, before: Followed
) -> Mend | None:
    """A book on the last move, if nothing else that went unsaid, then or earlier, would fit."""
    if len(fitting) != 1 or not isinstance(fitting[0], Laid):
        return None
    earlier = (it for it in forgotten_books(before, moves) if it.move < len(moves))
    if any(fits(seating, *it.applied(opening, moves)) for it in earlier):
        return None
    return Mend(len(moves), fitting[0])


class _Claim(NamedTuple):
    """That a player held between `least` and `most` of a rank, before the move."""

    player: int
    rank: str
    least: int
    most: int


def _why_not(said: Said, earlier: tuple[Said, ...], before: View, narrator: Narrator) -> Conflict:
    size, given = before.rules.book_size, said.given or 0
    claims = [
        _Claim(said.asker, said.wanted, 1, size),
        _Claim(said.target, said.wanted, given, given),
    ]
    claims += [
        _Claim(news.player, news.book, size - (given or 1), size)
        for news in said.then
        if isinstance(news, Laid)
    ]
    sure = certainties(before)
    for player, rank, least, most in claims:
        fewest, greatest = sure.least(player, rank), sure.most(player, rank)
        if greatest == 0 < least or fewest > most:
            reason = explain(before, player, rank, narrator)
            if reason.moves:
                return Conflict.as_is(reason.text, reason.moves)
            return Miscount.as_is(reason.text, _about(said, earlier))
        if greatest < least:
            text = narrator.say("follow.too_few", player, count=greatest, wanted=plural(rank))
            return Miscount.as_is(text, _about(said._replace(wanted=rank), earlier))
    return Miscount.as_is(narrator.say("follow.whole_count"), _about(said, earlier))


def _about(said: Said, earlier: tuple[Said, ...]) -> list[int]:
    """The earlier asks for the same rank or, if there are none, those between these players."""
    numbered = list(enumerate(earlier, 1))
    players = {said.asker, said.target}
    return [number for number, move in numbered if move.wanted == said.wanted] or [
        number for number, move in numbered if players & {move.asker, move.target}
    ]
