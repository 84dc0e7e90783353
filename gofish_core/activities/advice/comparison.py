"""The asks of one position compared: by their reason, in a list, as a tree, and by playing them."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from ...deduction import Chance, percent
from ...engine import Ask, Refusal, View
from ...render.narration import Narrator
from ...render.templating import render
from ..activity import Part, one_of
from ..questions import words
from ..questions.grounds import catch_chances, good_asks, suggested_ask
from ..questions.why import Reason, explain
from . import figures, pictures, trials
from .figures import Chore
from .tree import nodes_along, tree_html

if TYPE_CHECKING:
    from ...analysis import Analysis

PAGES = ("why", "all", "tree", "trials")


class ShownAsk(NamedTuple):
    """An ask, as the comparison shows it."""

    ask: Ask
    place: int  # among the legal asks
    name: str
    catches: Chance
    wins: Chance | None
    margin: float
    standing: str  # "best", "close" or "behind"; empty if no ask stands out
    cost: int  # in points


@dataclass(frozen=True)
class Comparison(Part):
    """Each method is given the view of the seat on turn, and uses nothing else of the game."""

    asks: tuple[Ask, ...] = ()  # side by side; with fewer than two, the rest are chosen to suit
    page: str = "why"
    path: tuple[int, ...] = ()  # the branches opened in the tree
    games: int = 0
    runs: int = 0  # so that playing again gives other games
    mark: tuple[Ask, str] | None = None  # a label for one ask, such as "Your choice"

    def on_advice_page(self, _: View, /, name: str) -> "Comparison":
        return replace(self, page=one_of(name, PAGES, "page"))

    def on_advice_first(self, view: View, /, value: str) -> "Comparison":
        return self._putting(view, 0, value)

    def on_advice_second(self, view: View, /, value: str) -> "Comparison":
        return self._putting(view, 1, value)

    def on_advice_look(self, view: View, /, value: str) -> "Comparison":
        return replace(self, asks=(_ask_at(view, value),), page="why", games=0)

    def on_advice_open(self, view: View, /, index: int) -> "Comparison":
        path = (*self.path, index)
        if len(nodes_along(view, path)) <= len(path):
            raise Refusal("There is no such branch.")
        return replace(self, path=path)

    def on_advice_climb(self, _: View, /, depth: int) -> "Comparison":
        return replace(self, path=self.path[: max(depth, 0)])

    def on_advice_play(self, _: View, /, games: int) -> "Comparison":
        games = one_of(games, trials.COLUMNS, "number of games")
        return replace(self, games=games, runs=self.runs + 1)

    def _putting(self, view: View, side: int, value: str) -> "Comparison":
        ask, analysis = _ask_at(view, value), figures.ready(view)
        pair = self.pair(analysis) if analysis else self.asks
        others = [it for it in (*pair[1 - side : 2 - side], *pair) if it != ask][:1]
        return replace(self, asks=(*others, ask) if side else (ask, *others), games=0)

    def pair(self, analysis: "Analysis") -> tuple[Ask, ...]:
        """Those chosen; then the one to suggest; then the most tempting of the rest."""
        stakes = pictures.stakes(analysis.view)
        tempting = sorted(stakes, key=lambda ask: -stakes[ask].catches)
        chosen = [ask for ask in self.asks if ask in stakes]
        return tuple(dict.fromkeys([*chosen, suggested_ask(analysis), *tempting]))[:2]

    def chore(self, view: View) -> Chore | None:
        def prepare() -> None:
            catch_chances(view)
            pictures.stakes(view)

        if pictures.ready(view) is None:
            return prepare
        if narrow := figures.chore(view):
            return narrow
        analysis = figures.final(view)
        if not self.games or analysis.top is None:
            return None
        runs = [self._run(view, ask) for ask in self.pair(analysis)]
        return trials.chore(min(runs, key=lambda run: len(trials.played(run))))

    def html(self, view: View, narrator: Narrator, pages: tuple[str, ...] = PAGES) -> Markup:
        analysis = figures.ready(view)
        if analysis is None or pictures.ready(view) is None:
            return render("advice/waiting", say=narrator.say)
        has = {"tree": analysis.exact, "trials": analysis.top is not None}
        offered = [page for page in pages if has.get(page, True)] or ["why"]
        page = self.page if self.page in offered else offered[0]
        entries = _entries(analysis, narrator)
        return render(
            "advice/comparison",
            say=narrator.say,
            percent=percent.chance,
            pages=offered,
            page=page,
            marks=dict([self.mark] if self.mark else []),
            entries=entries,
            pair=[entries[ask] for ask in self.pair(analysis)],
            analysis=analysis,
            reason=self._reason(analysis, narrator) if page == "why" else None,
            verdict=words.verdict(analysis, narrator),
            assumption=words.assumption(analysis, narrator),
            **self._drawers(view, narrator),
        )

    def _reason(self, analysis: "Analysis", narrator: Narrator) -> Reason:
        """Why one of the two asks is behind or, if neither is, why the suggested ask is good."""
        behind = (ask for ask in self.pair(analysis) if ask not in good_asks(analysis))
        return explain(analysis, next(behind, suggested_ask(analysis)), narrator)[0]

    def _drawers(self, view: View, narrator: Narrator) -> dict[str, Any]:
        """The template calls only those that its page needs."""
        return {
            "picture": lambda ask, stake: pictures.picture_html(view, ask, stake, narrator),
            "tree": lambda: tree_html(view, self.path, narrator),
            "tally": lambda ask: trials.tally(self._run(view, ask)) if self.games else None,
            "sizes": trials.COLUMNS,
        }

    def _run(self, view: View, ask: Ask) -> trials.Run:
        return trials.Run(view, ask, self.games, self.runs)


def _ask_at(view: View, place: str) -> Ask:
    asks = {str(at): ask for at, ask in enumerate(view.legal_asks())}
    return asks[one_of(place, asks, "ask")]


def _entries(analysis: "Analysis", narrator: Narrator) -> dict[Ask, ShownAsk]:
    view, best = analysis.view, good_asks(analysis)
    stakes = pictures.stakes(view)
    leading = "best" if analysis.solved or len(best) == 1 else "close"
    return {
        ask: ShownAsk(
            ask,
            place,
            words.named(ask, view, narrator),
            stakes[ask].catches,
            analysis.wins(ask),
            analysis.margin(ask) or 0,
            "" if len(best) == len(stakes) else leading if ask in best else "behind",
            round((analysis.cost(ask) or 0) * 100),
        )
        for place, ask in enumerate(analysis.asks)
    }
