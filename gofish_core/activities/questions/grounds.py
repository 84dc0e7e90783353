"""Why one ask is better than another, as data. `why.py` puts it into words.

The coach's ideas come first. Where the analysis overrules them, or they weren't measured under
these rules, the reason is a plain difference between two asks.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ...bots import coaching
from ...bots.coaching.clues import Clues
from ...bots.simple import best_remembered, of_collectors
from ...deduction import Chance, certainties
from ...engine import Ask, Card, View
from ...engine.events import Asked, HandedOver, Moved

if TYPE_CHECKING:
    from ...analysis import Analysis

CLEARLY_LIKELIER = 0.1  # in the chance of a catch
LONG_SHOT = 0.25  # a chance of a catch
MOST_GROUNDS = 2


class Ground(NamedTuple):
    """`key` is one of the coach's ideas, or else a difference between `ask` and `rival`."""

    key: str
    ask: Ask  # the one to make or, for an idea that warns, the one to avoid
    moves: tuple[int, ...] = ()  # that show it, counted from 1
    since: int = 0  # the move on which the player had none
    cards: int = 0  # of theirs that might be the rank
    rival: Ask | None = None
    chances: tuple[Chance, ...] = ()  # for `ask`, and then for `rival`


def good_asks(analysis: "Analysis", within: float = 0) -> tuple[Ask, ...]:
    """The asks that aren't shown to be behind, or not by this much."""
    if not analysis.final:
        return analysis.asks
    best = analysis.best
    return tuple(it for it in analysis.asks if it in best or (analysis.cost(it) or 0) < within)


def suggested_ask(analysis: "Analysis", within: float = 0) -> Ask:
    """The coach's ask, unless the analysis shows that it is behind."""
    view, good, known = analysis.view, good_asks(analysis, within), certainties(analysis.view)
    catches = catch_chances(view)
    advice = coaching.advise(view)
    liked = advice or [ask for ask in catches if known.least(*ask)] or best_remembered(view)
    if not any(catches[ask] for ask in liked):
        # The coach may miss on purpose, but it doesn't count cards to see who can't have a rank.
        wanted = {ask.wanted for ask in liked if advice and view.ocean_size}
        possible = [ask for ask in catches if catches[ask] and (ask.wanted in wanted or not wanted)]
        liked = possible or liked
    if liked := [ask for ask in liked if ask in good]:
        return max(liked, key=catches.__getitem__)
    return max(good_asks(analysis), key=lambda ask: (catches[ask], analysis.wins(ask) or 0))


@lru_cache(maxsize=64)
def catch_chances(view: View) -> Mapping[Ask, Chance]:
    """Inferred where they can be. A solved position's own rest on how one bot plays."""
    from ...analysis.families import family

    return {ask: family(view.rules).catches(view, ask) for ask in view.legal_asks()}


def grounds(analysis: "Analysis", ask: Ask, within: float = 0) -> tuple[Ground, ...]:
    """Why to make this ask or, if it is behind, why to make the suggested one. Never empty."""
    view, good = analysis.view, good_asks(analysis, within)
    if len(analysis.asks) == 1:
        return (Ground("only", ask),)
    if ask not in good:
        return (_parting(analysis, suggested_ask(analysis, within), ask),)
    ideas = _ideas_followed(analysis, ask)
    if behind := [it for it in analysis.asks if it not in good]:
        advice = coaching.advise(view)
        overruled = [it for it in behind if it in advice]
        if not ideas or (analysis.solved and ideas[0].key != "sure"):
            parting = _parting(
                analysis, ask, max(overruled or behind, key=catch_chances(view).__getitem__)
            )
            if parting.key != "figures" or not ideas:
                return (parting,)
    if ideas:
        return ideas
    return (next(_differences(analysis, ask, analysis.asks), Ground("free", ask)),)


def _parting(analysis: "Analysis", better: Ask, worse: Ask) -> Ground:
    from ...analysis import endings  # A page that gives no advice never loads it.

    view, known = analysis.view, certainties(analysis.view)
    if known.least(*better) and not known.least(*worse):
        return _sure(view, better)
    found = list(_differences(analysis, better, [worse]))
    if analysis.solved:
        secret = next((it for it in found if it.key == "again"), None)
        if secret and endings.is_price_of_secret(view, better, worse):
            return secret
        if parting := endings.parting(view, better, worse):
            return Ground(parting.kind, better, rival=worse, chances=parting[1:])
        found = []  # In a solved position, a difference that doesn't decide it is no reason.
    elif (verdict := coaching.judge(view, worse)) and verdict.against and verdict.instead:
        against = from_evidence(analysis, verdict.against)
        if against and (verdict.against.idea.warns or against.ask == better):
            return against
    wins = (analysis.wins(better) or 0, analysis.wins(worse) or 0)
    return found[0] if found else Ground("figures", better, rival=worse, chances=wins)


def _ideas_followed(analysis: "Analysis", ask: Ask) -> tuple[Ground, ...]:
    """The ideas that lead the coach to this ask: those that say most, in the coach's order."""
    view = analysis.view
    verdict = coaching.judge(view, ask)
    if not verdict or verdict.against:
        return ()
    found = [it for seen in verdict.follows if (it := from_evidence(analysis, seen))]
    if certainties(view).least(*ask):
        return (_sure(view, ask),)
    if view.count(ask.wanted) < max(map(view.count, view.ranks)):
        found = [it for it in found if it.key != "biggest"]  # At low tide, any group will do.
    # A sure catch that is passed over needs its reason most, and any other warning least.
    telling = sorted(found, key=lambda it: (it.key != "wait", coaching.IDEAS[it.key].warns))
    if not certainties(view).most(*ask):
        reasons = [it for it in telling if it.key in ("wait", "biggest", "again")]
        return (*reasons[:1], Ground("must_fish", ask)) if _is_only_in_ocean(view, ask) else ()
    if telling and all(coaching.IDEAS[it.key].warns for it in telling):
        return (telling[0]._replace(rival=ask),)  # A warning alone doesn't say what to ask.
    return tuple(telling[:MOST_GROUNDS])


def from_evidence(analysis: "Analysis", seen: coaching.Evidence) -> Ground | None:
    """None if the odds or the proofs don't bear the coach out."""
    view, key, ask = analysis.view, seen.idea.key, Ask(seen.player, seen.rank)
    if key == "no" and certainties(view).most(*ask):
        return None
    if key == "again" and not _secrets_matter(view):
        return None
    if key == "untaken":
        chosen = tuple(move for move in seen.moves if move > view.scripted)
        return Ground(key, ask, chosen) if chosen and not certainties(view).least(*ask) else None
    if key == "late":
        catches = catch_chances(view)[ask]
        return Ground(key, ask, chances=(catches,)) if catches > LONG_SHOT else None
    if key == "drawn" and not certainties(view).most(*ask):
        return None
    if key == "biggest" and view.count(ask.wanted) < 2:
        return None
    return Ground(key, ask, seen.moves, seen.since, seen.count)


def _differences(analysis: "Analysis", ask: Ask, others: Sequence[Ask]) -> Iterator[Ground]:
    """What this ask has that one of the others lacks. These are true under any rules."""
    view = analysis.view
    known, catches = certainties(view), catch_chances(view)

    def lacking(has: Callable[[Ask], object]) -> list[Ask]:
        return [it for it in others if has(ask) and not has(it)]

    if known.least(*ask):
        yield _sure(view, ask)
    if not known.most(*ask):
        if not any(known.most(*it) for it in analysis.asks):
            yield Ground("must_fish" if view.ocean_size else "no_catch", ask)
    elif lacking(lambda it: of_collectors(view, [it])):
        yield Ground("collector", ask)
    unlikelier = [it for it in others if _is_likelier(view, ask, it)]
    if unlikelier and all(catches[ask] >= catches[it] for it in others):
        rival = max(unlikelier, key=catches.__getitem__)
        yield Ground("likelier", ask, rival=rival, chances=(catches[ask], catches[rival]))
    if lacking(lambda it: len(cards_behind(view, it)) >= max(2, len(cards_behind(view, ask)))):
        yield Ground("biggest" if view.rules.book_size > 2 else "most_held", ask)
    if lacking(lambda it: is_shown(view, it)) and _secrets_matter(view):
        yield Ground("again", ask, _showing(view, Ask(view.seat or 0, ask.wanted)))
    for hopeless in lacking(lambda it: known.most(*it))[:1]:
        yield Ground("no", hopeless)


def cards_behind(view: View, ask: Ask) -> list[Card]:
    """The cards in the hand that allow this ask."""
    asking = view.rules.asking
    return [card for card in view.hand if asking.called(card) in asking.shown_by(ask.wanted)]


def _secrets_matter(view: View) -> bool:
    """Not once every opponent has been seen to pass over a sure catch."""
    return not coaching.covers(view.rules) or Clues(view).someone_listens


def _is_only_in_ocean(view: View, ask: Ask) -> bool:
    return not any(certainties(view).most(seat, ask.wanted) for seat in view.opponents)


def _is_likelier(view: View, ask: Ask, other: Ask) -> bool:
    return catch_chances(view)[ask] - catch_chances(view)[other] >= CLEARLY_LIKELIER


@lru_cache(maxsize=8)
def _as_spectator(view: View) -> View:
    return View.before_the_deal(view.rules, view.players, None).after(view.events)


def is_shown(view: View, ask: Ask) -> bool:
    """Does everyone already know all that this ask would tell them?"""
    if view.rules.asking.shown_by(ask.wanted) != (ask.wanted,):
        return False
    held = Ask(view.seat or 0, ask.wanted)
    return bool(_showing(view, held) and certainties(_as_spectator(view)).least(*held))


def _sure(view: View, ask: Ask) -> Ground:
    return Ground("sure", ask, _showing(view, ask))


def _showing(view: View, held: Ask) -> tuple[int, ...]:
    """The latest move that showed this player with this card, if nobody has asked them since."""
    move, shown, asking = 0, 0, view.rules.asking
    for event in view.events:
        move += isinstance(event, Moved)
        if isinstance(event, Asked) and (event.target, event.wanted) == held:
            shown = 0
        elif isinstance(event, Asked) and event.player == held.target:
            shown = move if asking.shown_by(event.wanted) == (held.wanted,) else shown
        elif isinstance(event, HandedOver) and event.asker == held.target:
            kept = view.rules.book_size > 2 and asking.called(event.cards[0]) == held.wanted
            shown = move if kept else shown
    return (shown,) if shown else ()
