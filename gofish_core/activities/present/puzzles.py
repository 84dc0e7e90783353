"""Puzzles by clicker: the question, its answer, and then the next puzzle."""

from ...engine.cards import RANKS
from ...locale.direction import authored
from ..puzzles.puzzle import story
from ..puzzles.solving import Puzzles
from ..slide import Slide
from .slide import Show


def advanced(page: Puzzles) -> Puzzles:
    if not page.settled:
        return page.on_show_answer()
    last = page.index == len(page.written) - 1
    return page if last else page.on_jump(page.line.reached).on_next()


def retreated(page: Puzzles) -> Puzzles:
    if page.settled:
        return page._opening(page.puzzle, page.index)
    return page.on_puzzle(page.index - 1).on_show_answer() if page.index else page


def slide(page: Puzzles) -> Slide:
    puzzle, shown = page.puzzle, page.on_jump(page.line.reached).seen_as(0)
    compared = page._comparison_on_show
    deck = [page.deck_note] if len(puzzle.view.rules.ranks) < len(RANKS) else []
    moves = [(it.number, f"{it.ask} {it.outcome}") for it in story(shown.logged, page.narrator)]
    return Slide(
        title=authored(puzzle.shown_title),
        key="" if page.index is None else str(page.index),
        number=(page.index or 0) + 1,
        total=1 if page.index is None else len(page.written),
        lead=puzzle.text,
        table=compared.html(puzzle.view, page.narrator) if compared else shown.still_table(),
        question=page.question,
        reply=puzzle.reason.text if page.settled else "",
        facts=[] if compared else [*deck, *puzzle.house_rules, puzzle.assumption],
        moves=[] if compared else moves,
        cited=puzzle.clues if page.settled else (),
    )


SHOW = Show(slide, advanced, retreated)
