"""A picture of what an ask may catch, tells or puts at risk: whichever explains the verdict."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import Chance, percent
from ...engine import Ask, Card, Cards, Rules, View
from ...render.narration import Narrator
from ...render.templating import render
from ..questions import words
from ..questions.grounds import cards_behind, is_shown
from ..result_cache import ResultCache


class Stakes(NamedTuple):
    catches: Chance
    is_news: bool  # nobody else could be sure that the asker holds these cards
    at_risk: Cards


_stakes: ResultCache[Mapping[Ask, Stakes]] = ResultCache(256)


def ready(view: View) -> Mapping[Ask, Stakes] | None:
    return _stakes.get(view)


def stakes(view: View) -> Mapping[Ask, Stakes]:
    known = ready(view)
    return _stakes.put(view, _weighed(view)) if known is None else known


def _weighed(view: View) -> dict[Ask, Stakes]:
    from ...analysis import catches

    return {
        ask: Stakes(catches(view, ask), not is_shown(view, ask), tuple(cards_behind(view, ask)))
        for ask in view.legal_asks()
    }


def card_for(wanted: str, rules: Rules) -> Card:
    """A card to stand for what an ask names. A rank has no suit."""
    named = [card for card in rules.deck if rules.asking.called(card) == wanted]
    return named[0] if len(named) == 1 else Card(wanted, "")


def picture_html(view: View, ask: Ask, stake: str, narrator: Narrator) -> Markup:
    at_stake = stakes(view)[ask]
    return render(
        "advice/pictures",
        say=narrator.say,
        look=narrator.look,
        stake=stake,
        stakes=at_stake,
        chance=percent.chance(at_stake.catches),
        card=card_for(ask.wanted, view.rules),
        telling=words.about("advice.tells_rank", ask, view, narrator),
    )
