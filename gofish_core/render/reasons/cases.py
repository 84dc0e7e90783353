"""The cases behind a chance, to count by hand."""

from fractions import Fraction

from markupsafe import Markup

from ... import deduction
from ...deduction.percent import chance
from ...engine import View
from ...locale import grouped
from ..narration import Narrator
from ..templating import render


def cases_html(view: View, player: int, rank: str, narrator: Narrator) -> Markup:
    """Each hand that `player` could hold, and the share with `rank`. Empty if there are many."""
    rank, cases = view.rules.asking.read_in_deck(rank), deduction.cases(view, player)
    if not cases:
        return Markup()
    hits = [case.ways for case in cases if rank in case.ranks]
    ways, counts = sum(case.ways for case in cases), cases[0].counts
    fraction = Fraction(sum(hits), ways)
    share = narrator.say("cases.share", hits=sum(hits), ways=ways, fraction=fraction)

    def amount(case: deduction.Case) -> str:
        if not counts:
            return chance(Fraction(case.ways, ways))
        return narrator.say("cases.ways", count=case.ways)

    return render(
        "cases",
        narrator=narrator,
        intro=narrator.say(f"cases.{counts or 'shares'}", player),
        rank=rank,
        a_wanted=view.rules.pack.one(rank),
        cases=[(it.ranks, amount(it)) for it in sorted(cases, key=lambda it: rank not in it.ranks)],
        terms=" + ".join(map(grouped, hits)) if counts and len(hits) > 1 else "",
        share=share if counts else chance(fraction),
    )
