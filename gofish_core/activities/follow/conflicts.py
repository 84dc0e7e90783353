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

Opening = tuple[Drawn | Laid, ...]


class Miscount(Conflict):
    """No one move is to blame, so its `moves` are only the first ones to check."""


def check(seating: Seating, opening: Opening, moves: tuple[Said, ...]) -> Followed:
    """The record up to its first impossible move, with any book that must have been laid."""
    heard = follow_record(seating, opening, moves)
    if _possible(heard.view):
        return heard
    # What is impossible stays so, which lets a search by halves find where it began.
    bad = bisect_left(heard.ends, True, key=lambda end: not _possible(heard.view.at(end)))
    ends = heard.ends[:bad]
    before = heard.view.at(max(ends, default=0))
    narrator = Narrator(seating.rules, seating.names)
    if not bad:
        return Followed(before, ends, Conflict(narrator.say("follow.bad_deal")))
    said, earlier = moves[bad - 1], moves[: bad - 1]
    fitting = [
        news
        for news in _unsaid(said, before)
        if fits(follow_record(seating, opening, (*earlier, said.and_then(news))))
    ]
    if len(fitting) == 1 and isinstance(fitting[0], Laid):
        return checked(seating, opening, (*earlier, said.and_then(fitting[0]), *moves[bad:]))
    if fitting:
        unsaid = narrator.say("follow.unsaid", said.asker)
        return Followed(before, ends, Miscount(unsaid, _about(said, earlier)))
    return Followed(before, ends, _why_not(said, earlier, before, narrator))


checked = per_language(8)(check)


def _possible(view: View) -> bool:
    try:
        certainties(view)
    except Contradiction:
        return False
    return True


def fits(heard: Followed) -> bool:
    return not heard.conflict and _possible(heard.view)


def _unsaid(said: Said, before: View) -> list[Drawn | Laid]:
    """What may have happened on this move without anyone saying so."""
    if said.given:
        return [Laid(said.asker, said.wanted)]
    books = [Laid(said.asker, rank) for rank in before.rules.ranks]
    return [*books] if said.then else [*books, Drawn(said.asker, said.wanted)]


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
                return Conflict(reason.text, reason.moves)
            return Miscount(reason.text, _about(said, earlier))
        if greatest < least:
            text = narrator.say("follow.too_few", player, count=greatest, wanted=plural(rank))
            return Miscount(text, _about(said._replace(wanted=rank), earlier))
    return Miscount(narrator.say("follow.whole_count"), _about(said, earlier))


def _about(said: Said, earlier: tuple[Said, ...]) -> list[int]:
    """The earlier asks for the same rank or, if there are none, those between these players."""
    numbered = list(enumerate(earlier, 1))
    players = {said.asker, said.target}
    return [number for number, move in numbered if move.wanted == said.wanted] or [
        number for number, move in numbered if players & {move.asker, move.target}
    ]
