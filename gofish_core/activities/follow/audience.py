"""A followed game on the pupils' screens. They hear what is said, and know nothing of any hand."""

from markupsafe import Markup

from ...engine.following import Drawn, Laid, Said, Seating
from ...locale.direction import joined
from ...render.narration import Narrator
from ..audience import Audience
from ..board import ready_odds
from ..shorthand import recap
from ..slide import Slide
from . import page
from .conflicts import checked
from .transcript import Transcript

RECAP = 6  # moves listed on a pupil's screen


def listening(
    seating: Seating, transcript: Transcript, moves: int, cell: tuple[int, str] | None
) -> Audience:
    narrator = Narrator(seating.rules, seating.names)
    opening = tuple(news for news in transcript.opening if isinstance(news, Laid))
    heard = checked(seating, opening, tuple(map(_aloud, transcript.moves[:moves])))
    view = heard.view.at(heard.ends[-1] if heard.ends else 0)
    before = heard.ends[-2] if len(heard.ends) > 1 else 0
    while count := ready_odds.for_grid(view, before, cell):
        count()
    grid = page.grid(view, before, cell, narrator)
    why = grid.why
    reasons = [f"{why.headline}.", why.weighed, why.text] if why else []
    slide = Slide(
        title=narrator.say("audience.real_game"),
        lead=page.story(view, before, narrator),
        narration=joined(" ", filter(None, reasons)),
        grid=Markup('<div class="gf-gridded">{}</div>').format(grid.html),
        moves=recap(view, seating.names)[-RECAP:],
    )
    return Audience.of(slide)


def _aloud(said: Said) -> Said:
    """Without the draws that only their player saw. A lucky one is shown to everybody."""
    lucky = () if said.given else (Drawn(said.asker, said.wanted),)
    shown = lucky if said.then[:1] == lucky else ()
    return said._replace(then=(*shown, *(it for it in said.then if isinstance(it, Laid))))
