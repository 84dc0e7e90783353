"""The puzzle page, drawn for a learner and as slides."""

import random
from collections.abc import Collection
from dataclasses import replace
from typing import Self

from markupsafe import Markup

from ...engine import ImpossibleGame
from ...engine.deal import Seed
from ...locale.direction import authored
from ...render.narration import listed
from ...render.reasons import cases_html
from ...render.sight import EVERYTHING
from ...render.table import table_html
from ...render.templating import render
from ..board import knowledge
from ..board.inspector import Inspector
from ..board.timeline import Timeline, end_of_deal
from ..slide import Slide, Source
from .attempts import THE_REASON, WHICH_MOVES, Attempts
from .puzzle import LEVELS, Puzzle, level_name, story


def puzzles(*written: Puzzle, seed: Seed = None) -> "Puzzles":
    """These puzzles, easiest first and best asks apart. `seed` decides which new ones follow."""
    if not written:
        raise ImpossibleGame.as_is("A puzzle page needs at least one puzzle.")
    # Links hold a puzzle's place, so best asks come last, and move none of the others.
    graded = tuple(sorted(written, key=lambda puzzle: (puzzle.about_choosing, puzzle.level)))
    first, next_seed = graded[0], random.Random(seed).randrange(10_000)
    line = Timeline.at_end(first.game)
    return Puzzles(written=graded, puzzle=first, line=line, next_seed=next_seed)


class Puzzles(Attempts):
    def tab_html(self) -> Markup:
        if compared := self._comparison_on_show:
            return compared.html(self.puzzle.view, self.narrator)
        if self.inspector.tab != "Log":
            return super().tab_html()
        counted = self.puzzle.counted if self.settled else None
        return render(
            "puzzles/log",
            cases=cases_html(self.puzzle.view, *counted, self.narrator) if counted else "",
            story=story(self.logged, self.narrator),
            dealt=end_of_deal(self.puzzle.game),
            shown=self.line.shown,
            lit=self._lit_moves(),
            ranks=self.line.game.rules.ranks,
            house_rules=self.puzzle.house_rules,
        )

    def _lit_moves(self) -> Collection[int]:
        focus = self.inspector.focus
        if self.settled and (lit := knowledge.lit_moves(self.thinker, self.narrator, focus)):
            return lit
        if self.settled and self._answer:
            return self.puzzle.why(self._answer).moves
        return self.puzzle.clues if self.settled or self.hints >= WHICH_MOVES else ()

    def reply(self) -> tuple[str, str, str]:
        """The tone, the words under the question, and a smaller line after them."""
        puzzle, answer, say = self.puzzle, self._answer, self.narrator.say
        if self.remark:
            return "wrong", self.remark, ""
        if (proof := self.proof) and proof.concluded:
            return "right", proof.clue.text, puzzle.luck(puzzle.right[0])
        if proof:
            return "plain", proof.clue.text, ""
        if not self.line.all_shown:
            return "plain", "", self.narrator.latest(self.sight.events)
        if self.choosing.picked:
            return "plain", "", self.prompt
        if answer and not (verdict := self._judge(answer)).right:
            return verdict.tone, verdict.reply, puzzle.luck(answer)
        if self.settled:
            answer = answer or puzzle.right[0]
            verdict = self._judge(answer)
            others = [puzzle.shown(other) for other in puzzle.right if other != answer]
            also = say("puzzle.also", others=listed(others)) if others else ""
            return verdict.tone, verdict.reply, f"{puzzle.luck(answer)} {also}".strip()
        return ("hint", puzzle.hints[self.hints - 1], "") if self.hints else ("plain", "", "")

    def _tone(self, answer: str) -> str:
        verdict = self._judge(answer)
        is_known = self.settled if verdict.right else answer in self.tried
        return verdict.tone if is_known else "plain"

    def html(self) -> str:
        offered = (*self.puzzle.choices, self._answer)
        frame = self.frame() | {"earliest": min(end_of_deal(self.puzzle.game), self.line.shown)}
        if self.played:
            frame["table"] = table_html(self._catch[self.played - 1], self.narrator)
        if proof := self.proof:  # It has its own grid and moves.
            frame |= {"inspector": Inspector(False), "table": proof.html(self.narrator)}
        return render(
            "puzzles/page",
            **frame,
            playing=self._playing,
            story=story(self.logged, self.narrator),
            lit=self._lit_moves(),
            page=self,
            puzzle=self.puzzle,
            levels={level: level_name(level) for level in LEVELS},
            choices=[(it, self._tone(it)) for it in self.puzzle.answers if it in offered],
            answer=self._answer,
            reply=self.reply(),
            assumption="" if self._comparison_on_show else self.puzzle.assumption,
            last_hint=THE_REASON,
            everything=EVERYTHING,
            can_back=bool(self.index or self.played or proof)
            or self.line.shown > end_of_deal(self.puzzle.game),
            can_next=True,
            can_prove=bool(self._clues) and not self.clue,
            urge_next=self.settled or not self.line.all_shown,
        )

    def slide(self) -> Slide:
        puzzle, asked, say = self.puzzle, self.question, self.narrator.say
        # While pupils answer, they keep the table that the question is about.
        shown = (self if self.settled else self.on_jump(self.line.reached)).seen_as(0)
        compared, moves = self._comparison_on_show, story(puzzle.view.events, self.narrator)
        usual = Slide(
            title=authored(say(f"puzzle.heading_{puzzle.level}", title=puzzle.shown_title)),
            key="" if self.index is None else str(self.index),
            number=(self.index or 0) + 1,
            total=1 if self.index is None else len(self.written),
            table=shown.still_table(),
            grid=shown.still_grid(self.inspector.focus),
            comparison=compared.html(puzzle.view, self.narrator) if compared else "",
            lead=asked.text,
            reply=asked.reason if self.settled else "",
            facts=[self.deck_note, *puzzle.house_rules, "" if compared else puzzle.assumption],
            moves=[(move.number, f"{move.ask} {move.outcome}") for move in moves],
            cited=asked.moves if self.settled else (),
            question=asked,
            source=Source(self._source_name, puzzle.view.events),
        )
        return proof.on(usual, self.narrator) if (proof := self.proof) else usual

    @property
    def _source_name(self) -> str:
        puzzle, say = self.puzzle, self.narrator.say
        if self.index is not None:
            return say("puzzle.source", number=self.index + 1, title=puzzle.shown_title)
        key = "puzzle_best.source_new" if puzzle.about_choosing else "puzzle.source_new"
        return say(key, level=level_name(puzzle.level), number=puzzle.seed)

    def next_beat(self) -> Self:
        if not self.settled:
            return self.on_show_answer()
        if (proof := self.proof) and not proof.concluded:
            return self.on_next()
        is_last = self.index == len(self.written) - 1
        return self if is_last else replace(self.on_jump(self.line.reached), clue=0).on_next()

    def previous_beat(self) -> Self:
        if self.clue > 1:
            return replace(self, clue=self.clue - 1)
        if self.settled:
            return self._opening(self.puzzle, self.index)
        if not self.index:
            return self
        earlier = self.on_puzzle(self.index - 1).on_show_answer()
        return replace(earlier, clue=len(earlier._clues))
