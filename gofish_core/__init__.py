"""Go Fish, explained: the engine, and bots to play against."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import bots
from .bots import tips
from .deduction import deduce, fitting_deals, infer
from .engine import (
    Ask,
    Card,
    Claim,
    DamagedSave,
    Game,
    IllegalMove,
    ImpossibleGame,
    Match,
    Pass,
    Refusal,
    Rule,
    Rules,
    Unreadable,
    View,
    events,
)
from .engine.display import Displayable
from .engine.events import (
    Asked,
    Booked,
    Claimed,
    Dealt,
    Drew,
    Ended,
    FoundOceanEmpty,
    HandedOver,
    Passed,
    SatOut,
    Settled,
    Showed,
    ToldToFish,
    TookTurn,
)
from .engine.moves import allies

if TYPE_CHECKING:
    from . import analysis
    from .analysis import analyse
    from .bots.tournament import tournament
else:

    def __getattr__(name: str) -> object:
        """These are loaded on first use, so that no page waits for them to open."""
        if name == "tournament":
            return import_module(".bots.tournament", __name__).tournament
        if name not in ("analysis", "analyse"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(".analysis", __name__)
        return module if name == "analysis" else module.analyse

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Ask",
    "Asked",
    "Booked",
    "Card",
    "Claim",
    "Claimed",
    "DamagedSave",
    "Dealt",
    "Drew",
    "Ended",
    "FoundOceanEmpty",
    "Game",
    "HandedOver",
    "IllegalMove",
    "ImpossibleGame",
    "Match",
    "Pass",
    "Passed",
    "Refusal",
    "Rule",
    "Rules",
    "SatOut",
    "Settled",
    "Showed",
    "ToldToFish",
    "TookTurn",
    "Unreadable",
    "View",
    "allies",
    "analyse",
    "analysis",
    "bots",
    "deduce",
    "events",
    "fitting_deals",
    "infer",
    "tips",
    "tournament",
]


# The renderer is loaded on first use, so that playing needs only the standard library.
def _as_html(value: Displayable) -> str:
    from .bots.tournament import Result
    from .render import display, standings

    return standings.as_html(value) if isinstance(value, Result) else display.as_html(value)


def _as_svg(value: Displayable) -> str | None:
    from .bots.tournament import Result
    from .render.display import as_svg

    return None if isinstance(value, Result) else as_svg(value)


def _as_text(value: Displayable) -> str:
    from .render.display import as_text

    return as_text(value)


Displayable.as_html = _as_html
Displayable.as_svg = _as_svg
Displayable.as_text = _as_text
