"""Cases drawn as cards, and a chart of dealt hands against the exact chance."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import log10
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import deduce
from ...deduction.percent import chance
from ...deduction.stories import Story, stories
from ...engine import Cards, View
from ...locale import gettext, grouped
from ...locale.notebooks import looked_up
from ...render.charts import Frame, Level, line_chart
from ...render.narration import Narrator, one
from ...render.templating import render
from .clues import setting

CHART_FRAME = Frame(520, 240, left=56, right=164, top=12, overhang=True)
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
CHART_POINTS = 200


class Tile(NamedTuple):
    dealt: Cards
    draws: Sequence[Story] = ()
    crossed: bool = False
    tone: str = ""


class Group(NamedTuple):
    ranks: tuple[str, ...]
    hands: int
    ways: int


def other_seat(view: View) -> int:
    return 1 if view.seat == 0 else 0


def deals(view: View) -> list[Cards]:
    """The hands that the other player may have been dealt, with like ones together."""
    order = view.rules.ranks.index
    hands = dict.fromkeys(story.dealt for story in stories(view))
    return sorted(hands, key=lambda hand: [order(card.rank) for card in hand])


def tiles_html(
    view: View,
    narrator: Narrator,
    tiles: Sequence[Tile] = (),
    rank: str = "",
    tappable: bool = False,
    groups: Collection[Group] = (),
    heading: str = "",
    ways: Sequence[Story] = (),
) -> Markup:
    """With a `rank`, those that have it are lit and counted, among `ways` or all that fit."""
    tally = ""
    if rank:
        rank = view.rules.asking.read_in_deck(rank)
        fitting = ways or stories(view)
        hits = sum(story.has(rank) for story in fitting)
        share = Fraction(hits, len(ways)) if ways else deduce(view).holds(other_seat(view), rank)
        tally = narrator.say(
            "stage.tally",
            hits=hits,
            count=len(fitting),
            a_wanted=one(rank),
            share=share,
            chance=chance(share),
        )
    return render(
        "lessons/counting",
        **setting(view, narrator),
        other=other_seat(view),
        tiles=tiles,
        groups=groups,
        rank=rank,
        tappable=tappable,
        tally=tally,
        heading=heading,
    )


@dataclass(frozen=True)
class Cases:
    """A step's picture: each hand that the other player may have been dealt, and its draws."""

    rank: str = ""  # counted once the step's question is answered

    def html(self, opening: View, view: View, narrator: Narrator, revealed: bool) -> Markup:
        view = view if len(view.events) >= len(opening.events) else opening
        tiles = []
        for hand in deals(opening):
            fitting = [story for story in stories(view) if story.dealt == hand]
            tiles.append(Tile(hand, [story for story in fitting if story.drawn], not fitting))
        return tiles_html(view, narrator, tiles, self.rank if revealed else "")


@dataclass(frozen=True)
class Ways:
    """A step's picture: how many different hands there are, and how many ways to get them."""

    rank: str

    def html(self, opening: View, view: View, narrator: Narrator, revealed: bool) -> Markup:
        hands = Counter(opening.rules.sort(it.dealt + it.drawn) for it in stories(opening))
        kinds: dict[tuple[str, ...], list[int]] = {}
        for hand, ways in hands.items():
            kinds.setdefault(tuple(card.rank for card in hand), []).append(ways)
        groups = sorted(Group(ranks, len(ways), sum(ways)) for ranks, ways in kinds.items())
        return tiles_html(opening, narrator, rank=self.rank if revealed else "", groups=groups)


def sampling_html(
    view: View,
    narrator: Narrator,
    player: int,
    rank: str,
    hands: Sequence[Sequence[str]],
    exact: Fraction | float,
    rivals: Mapping[str, Fraction],
) -> Markup:
    """The share of `hands` that hold the rank, deal by deal, on a scale of 1, 10, 100..."""
    hits = list(accumulate(int(rank in hand) for hand in hands))
    count = len(hits)
    decades = max(3, len(str(count - 1)))
    picks = {round(count ** (step / CHART_POINTS)) for step in range(CHART_POINTS + 1)}
    points = [(log10(at) / decades, hits[at - 1] / at) for at in sorted(picks) if hits]
    tally = narrator.say("stage.none_dealt")
    if hits:
        percent = f"{hits[-1] / count:.1%}"
        tally = narrator.say(
            "stage.dealt", hits=hits[-1], count=count, a_wanted=one(rank), chance=percent
        )
    levels = [Level("exact", narrator.say("stage.exact", share=exact), float(exact))]
    levels += [
        Level("rival", f"{looked_up(name)} {share}", float(share)) for name, share in rivals.items()
    ]
    across = {power / decades: grouped(10**power) for power in range(decades + 1)}
    across[1] = gettext("{count:,} deals", count=10**decades)
    label = ". ".join([tally, *(level.label for level in levels)])
    return render(
        "lessons/sampling",
        **setting(view, narrator),
        other=player,
        rank=rank,
        latest=hands[-4:],
        tally=tally,
        chart=line_chart(label, CHART_FRAME, points, across, QUARTERS, levels=levels),
    )
