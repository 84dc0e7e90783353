"""The three pictures of an ask: what it may catch, what it tells, and what it puts at risk."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import Chance, certainties, percent
from ...engine import Ask, Card, Cards, Rules, View
from ...render.narration import Narrator
from ...render.templating import render
from .kept import ResultCache


class Stakes(NamedTuple):
    catches: Chance
    shows: tuple[str, ...]  # the asker is seen to hold one of these
    is_news: bool
    at_risk: Cards  # none, if the ask is sure to put them in a book
    were_safe: bool  # nobody could be sure of them before


_stakes: ResultCache[Mapping[Ask, Stakes]] = ResultCache(256)


def ready(view: View) -> Mapping[Ask, Stakes] | None:
    return _stakes.get(view)


def stakes(view: View) -> Mapping[Ask, Stakes]:
    known = ready(view)
    return _stakes.put(view, _weighed(view)) if known is None else known


def _weighed(view: View) -> dict[Ask, Stakes]:
    from ...analysis.families import family

    seat, rules, asking = view.seat, view.rules, view.rules.asking
    assert seat is not None
    public = certainties(View.before_the_deal(rules, view.players, None).after(view.events))
    private, weighed = certainties(view), {}
    for ask in view.legal_asks():
        shows = asking.shown_by(ask.wanted)
        held = tuple(card for card in view.hand if asking.called(card) in shows)
        known = [public.least(seat, asking.called(card)) > 0 for card in held]
        shows_a_lack = asking.asker_lacks(ask.wanted) and public.most(seat, ask.wanted) > 0
        sure = private.least(*ask)
        makes_book = asking.lays_books and sure and len(held) + sure >= rules.book_size
        weighed[ask] = Stakes(
            family(rules).catches(view, ask),
            shows,
            is_news=shows_a_lack or not any(known),
            at_risk=() if makes_book else held,
            were_safe=not all(known),
        )
    return weighed


def card_for(wanted: str, rules: Rules) -> Card:
    """A card to stand for what an ask names. A rank has no suit."""
    named = [card for card in rules.deck if rules.asking.called(card) == wanted]
    return named[0] if len(named) == 1 else Card(wanted, "")


def pictures_html(view: View, ask: Ask, narrator: Narrator) -> Markup:
    at_stake, subject = stakes(view)[ask], narrator.family.subject
    # Where an ask names a card, it proves only that the asker lacks that one and has its like.
    told = ask.wanted if subject == "card" else at_stake.shows[0]
    risk = "safe" if not at_stake.at_risk else "new" if at_stake.were_safe else "old"
    return render(
        "advice/pictures",
        say=narrator.say,
        look=narrator.look,
        stakes=at_stake,
        chance=percent.chance(at_stake.catches),
        wanted=card_for(ask.wanted, view.rules),
        told=card_for(told, view.rules),
        subject=subject,
        telling=narrator.say(f"advice.tells_{subject}", a_wanted=narrator.family.one(told)),
        risk=risk,
    )
